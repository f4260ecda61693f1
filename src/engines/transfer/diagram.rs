//! Conditions as reduced, ordered decision diagrams (Bryant 1986), all in one store.
//!
//! A node is what is left of a condition once some sites are decided. Equal remainders are one node, whichever
//! rule they came from, and that is what lets partial boards with the same future merge.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::meter::Meter;
use super::network::{Condition, Network};
use super::sites::Pick;
use crate::base::halt::Stoppable;
use crate::base::lists::Lists;
use crate::lower::{Span, Var};

pub(super) type Node = u32;
pub(super) const BROKEN: Node = 0;
pub(super) const MET: Node = 1;

/// A node with its entries in the two maps, beside its children.
const NODE_BYTES: f64 = 100.0;
const NODE_NANOS: usize = 100;

pub(super) struct Diagram {
    /// The place of each site in the order.
    level_of_site: Vec<u32>,
    /// The number of options at each level.
    arity: Vec<usize>,
    /// For each node, where its level and then its children are in `records`.
    starts: Vec<usize>,
    records: Vec<u32>,
    unique: FxHashMap<Box<[u32]>, Node>,
    /// The results of `choose` for the present sum.
    chosen: FxHashMap<[Node; 3], Node>,
    /// The node of each variable that has been needed.
    of_var: Vec<Option<Node>>,
}

impl Diagram {
    pub fn new(network: &Network, order: &[usize]) -> Self {
        let mut level_of_site = vec![0; order.len()];
        for (level, &site) in order.iter().enumerate() {
            level_of_site[site] = level as u32;
        }
        Diagram {
            level_of_site,
            arity: order.iter().map(|&site| network.sites[site].options.len()).collect(),
            starts: vec![0, 0],
            records: vec![u32::MAX],
            unique: FxHashMap::default(),
            chosen: FxHashMap::default(),
            of_var: vec![None; network.lowered.var_count()],
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn level_of_site(&self, site: usize) -> usize {
        self.level_of_site[site] as usize
    }

    /// The first level that the node looks at. `BROKEN` and `MET` are beyond all levels.
    pub fn level(&self, node: Node) -> usize {
        self.records[self.starts[node as usize]] as usize
    }

    /// What is left of the node when the site at `level` takes this option. No earlier level may be open.
    pub fn child(&self, node: Node, level: usize, option: usize) -> Node {
        if self.level(node) == level { self.records[self.starts[node as usize] + 1 + option] } else { node }
    }

    pub fn arity(&self, level: usize) -> usize {
        self.arity[level]
    }

    /// One for each option. `BROKEN` and `MET` have none.
    pub fn children(&self, node: Node) -> &[Node] {
        &self.records[self.starts[node as usize] + 1..][..self.arity.get(self.level(node)).copied().unwrap_or(0)]
    }

    /// The node with a child for each option of this level. They may look only at later levels.
    pub fn branch(&mut self, level: usize, children: impl Iterator<Item = Node>) -> Node {
        self.node(&std::iter::once(level as u32).chain(children).collect::<Vec<_>>())
    }

    /// As [`Self::branch`], for children that may look at any level.
    pub fn select(&mut self, level: usize, children: &[Node], meter: &mut Meter) -> Stoppable<Node> {
        if children.iter().all(|&child| self.level(child) > level) {
            return Ok(self.branch(level, children.iter().copied()));
        }
        children.iter().enumerate().skip(1).try_fold(children[0], |otherwise, (option, &child)| {
            let is_taken = self.taking(level, |other| other == option);
            self.choose([is_taken, child, otherwise], meter)
        })
    }

    pub fn pick(&mut self, pick: Pick) -> Node {
        self.taking(self.level_of_site(pick.site), |option| pick.has(option))
    }

    fn taking(&mut self, level: usize, is_met: impl Fn(usize) -> bool) -> Node {
        self.branch(level, (0..self.arity[level]).map(|option| if is_met(option) { MET } else { BROKEN }))
    }

    pub fn condition(
        &mut self,
        network: &Network,
        Condition { guard, terms, span, .. }: &Condition,
        meter: &mut Meter,
    ) -> Stoppable<Node> {
        let terms = terms
            .iter()
            .map(|&(var, weight)| Ok((self.var(network, var, meter)?, weight)))
            .collect::<Stoppable<_>>()?;
        let is_within = self.sum_within(terms, *span, meter)?;
        let Some((guard, value)) = guard.parts() else { return Ok(is_within) };
        let guard = self.var(network, guard, meter)?;
        self.choose(if value { [guard, is_within, MET] } else { [guard, MET, is_within] }, meter)
    }

    /// That a helper site takes its second option just if its gate is true.
    pub fn helper(&mut self, network: &Network, (site, gate): (usize, Var), meter: &mut Meter) -> Stoppable<Node> {
        let [first, second] = [0b01, 0b10].map(|options| self.pick(Pick { site, options }));
        let gate = self.var(network, gate, meter)?;
        self.choose([gate, second, first], meter)
    }

    /// It keeps its own stack, since a chain of gates may be as long as the board.
    fn var(&mut self, network: &Network, wanted: Var, meter: &mut Meter) -> Stoppable<Node> {
        let mut pending = Vec::new();
        loop {
            let var = pending.last().copied().unwrap_or(wanted);
            let node = match (self.of_var[var.index()], network.lowered.gate(var)) {
                (Some(node), _) => node,
                (None, None) => network.choices[var.index()].map_or(BROKEN, |choice| self.pick(choice.into())),
                (None, Some(gate)) => {
                    let inputs = network.lowered.sum(gate.sum);
                    let known = inputs.terms().map(|(input, weight)| Some((self.of_var[input.index()]?, weight)));
                    let Some(terms) = known.collect() else {
                        pending.extend(inputs.vars.iter().filter(|input| self.of_var[input.index()].is_none()));
                        continue;
                    };
                    self.sum_within(terms, Span::at_least(gate.least), meter)?
                }
            };
            self.of_var[var.index()] = Some(node);
            if pending.pop().is_none() {
                return Ok(node);
            }
        }
    }

    /// That the weights of the nodes that hold add up to within the span.
    fn sum_within(&mut self, mut terms: Vec<(Node, i64)>, span: Span, meter: &mut Meter) -> Stoppable<Node> {
        self.chosen = FxHashMap::default();
        terms.sort_by_key(|term| self.level(term.0));
        // What the terms from each one on can add, and whether that settles the question for a sum so far.
        let mut reach = vec![Span::exactly(0); terms.len() + 1];
        for (index, &(_, weight)) in terms.iter().enumerate().rev() {
            reach[index] =
                Span { least: reach[index + 1].least + weight.min(0), most: reach[index + 1].most + weight.max(0) };
        }
        let settled = |index: usize, sum: i64| {
            let possible = reach[index].shifted(sum);
            if possible.and(span).is_empty() { Some(BROKEN) } else { (possible.and(span) == possible).then_some(MET) }
        };
        // Before each term, the sums of the earlier ones that leave the question open.
        let mut sums: Lists<i64> = [settled(0, 0).is_none().then_some(0)].into_iter().collect();
        for (index, &(_, weight)) in terms.iter().enumerate() {
            let before = sums.get(index).iter().copied();
            let after = before.clone().merge(before.map(|sum| sum + weight)).dedup();
            sums.push(after.filter(|&sum| settled(index + 1, sum).is_none()).collect_vec());
            meter.spend(sums.get(index).len() * NODE_NANOS / 4)?;
            meter.admit(self.bytes() + sums.size() as f64 * NODE_BYTES)?;
        }
        let mut rest: Vec<Node> = Vec::new();
        for (index, &(term, weight)) in terms.iter().enumerate().rev() {
            let after = |sum: i64| {
                settled(index + 1, sum)
                    .unwrap_or_else(|| rest[sums.get(index + 1).partition_point(|&other| other < sum)])
            };
            rest = sums
                .get(index)
                .iter()
                .map(|&sum| self.choose([term, after(sum + weight), after(sum)], meter))
                .collect::<Stoppable<_>>()?;
        }
        Ok(settled(0, 0).unwrap_or_else(|| rest[0]))
    }

    /// If, then, else. It keeps its own stack, since a diagram may be as deep as the board is large.
    fn choose(&mut self, question: [Node; 3], meter: &mut Meter) -> Stoppable<Node> {
        let (mut pending, mut record) = (Vec::new(), Vec::new());
        loop {
            let triple = pending.last().copied().unwrap_or(question);
            if let Some(node) = self.known(triple) {
                match pending.pop() {
                    Some(_) => continue,
                    None => return Ok(node),
                }
            }
            let level = triple.into_iter().fold(usize::MAX, |level, node| level.min(self.level(node)));
            record.clear();
            record.push(level as u32);
            for option in 0..self.arity[level] {
                let below = triple.map(|node| self.child(node, level, option));
                match self.known(below) {
                    Some(child) => record.push(child),
                    None => pending.push(below),
                }
            }
            if record.len() > self.arity[level] {
                let node = self.node(&record);
                self.chosen.insert(triple, node);
                meter.spend(2 * NODE_NANOS)?;
                meter.admit(self.bytes())?;
            }
        }
    }

    fn known(&self, triple: [Node; 3]) -> Option<Node> {
        match triple {
            [MET, then, _] => Some(then),
            [BROKEN, _, otherwise] => Some(otherwise),
            [condition, MET, BROKEN] => Some(condition),
            [_, then, otherwise] if then == otherwise => Some(then),
            _ => self.chosen.get(&triple).copied(),
        }
    }

    /// The node with this level and these children.
    fn node(&mut self, record: &[u32]) -> Node {
        let first = record.get(1).copied().unwrap_or(BROKEN);
        if record[1..].iter().all(|&child| child == first) {
            return first;
        }
        if let Some(&node) = self.unique.get(record) {
            return node;
        }
        let node = self.starts.len() as Node;
        self.starts.push(self.records.len());
        self.records.extend(record);
        self.unique.insert(record.into(), node);
        node
    }

    pub fn bytes(&self) -> f64 {
        (self.starts.len() + self.chosen.len() / 2) as f64 * NODE_BYTES + self.records.len() as f64 * 8.0
    }
}
