//! Conditions as reduced, ordered decision diagrams (Bryant 1986), all in one store.
//!
//! A node is what is left of a condition once some sites are decided. Equal remainders are one node, whichever
//! rule they came from, and that is what lets partial boards with the same future merge.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::meter::Meter;
use super::network::{Load, Logic, Network, Pick, Quota, Term};
use crate::base::halt::Stoppable;
use crate::logic::{Gate, Wire};
use crate::model::Amount;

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
    /// The results of `choose` for the present quota.
    chosen: FxHashMap<[Node; 3], Node>,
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

    pub fn pick(&mut self, pick: Pick) -> Node {
        let level = self.level_of_site(pick.site);
        let children = (0..self.arity[level]).map(|option| if pick.has(option) { MET } else { BROKEN });
        self.node(&std::iter::once(level as u32).chain(children).collect::<Vec<_>>())
    }

    pub fn quota(&mut self, quota: &Quota, meter: &mut Meter) -> Stoppable<Node> {
        self.chosen = FxHashMap::default();
        let terms = quota.terms.iter().map(|term| self.term(term, meter)).collect::<Stoppable<Vec<Node>>>()?;
        let is_within = self.count_within(terms, quota.amount, meter)?;
        let guard = quota.guard.map_or(MET, |guard| self.pick(guard));
        self.choose([guard, is_within, MET], meter)
    }

    /// A node for each of the wires.
    pub fn logic(&mut self, Logic { circuit, wires, picks }: &Logic, meter: &mut Meter) -> Stoppable<Vec<Node>> {
        let mut nodes = vec![MET; circuit.gates().len()];
        for gate in circuit.gates_behind(wires) {
            self.chosen = FxHashMap::default();
            nodes[gate] = match circuit.gates()[gate] {
                Gate::True => MET,
                Gate::Holds(..) => picks[gate].map_or(BROKEN, |pick| self.pick(pick)),
                Gate::AtLeast(least, list) => {
                    let inputs = circuit.inputs(list).iter().map(|&wire| self.wire(wire, &nodes, meter));
                    let inputs = inputs.collect::<Stoppable<_>>()?;
                    self.count_within(inputs, Amount::at_least(least), meter)?
                }
            };
        }
        wires.iter().map(|&wire| self.wire(wire, &nodes, meter)).collect()
    }

    fn wire(&mut self, wire: Wire, nodes: &[Node], meter: &mut Meter) -> Stoppable<Node> {
        let node = nodes[wire.gate()];
        if wire.is_negated() { self.choose([node, BROKEN, MET], meter) } else { Ok(node) }
    }

    pub fn load(&mut self, Load { terms, amount }: &Load, meter: &mut Meter) -> Stoppable<Node> {
        self.chosen = FxHashMap::default();
        let mut terms: Vec<(Node, usize)> = terms.iter().map(|&(pick, weight)| (self.pick(pick), weight)).collect();
        terms.sort_by_key(|term| self.level(term.0));
        // Sums from this one on are all alike.
        let top = if amount.is_capped() { amount.most() + 1 } else { amount.least() };
        // Before each term, the sums that the earlier ones can have.
        let mut sums = vec![vec![0]];
        for (index, (_, weight)) in terms.iter().enumerate() {
            let raised = sums[index].iter().map(|&sum: &usize| top.min(sum.saturating_add(*weight)));
            sums.push(sums[index].iter().copied().merge(raised).dedup().collect());
            meter.spend(sums[index].len() * NODE_NANOS)?;
            meter.admit(self.bytes() + ((index + 1) * sums[index + 1].len()) as f64 * NODE_BYTES)?;
        }
        let mut rest: Vec<Node> =
            sums[terms.len()].iter().map(|&sum| if amount.contains(sum) { MET } else { BROKEN }).collect();
        for (index, &(term, weight)) in terms.iter().enumerate().rev() {
            let after = |sum: usize| rest[sums[index + 1].partition_point(|&other| other < top.min(sum))];
            let before = sums[index]
                .iter()
                .map(|&sum| self.choose([term, after(sum.saturating_add(weight)), after(sum)], meter));
            rest = before.collect::<Stoppable<_>>()?;
        }
        Ok(rest[0])
    }

    /// That the number of `terms` that hold is within the amount.
    fn count_within(&mut self, mut terms: Vec<Node>, amount: Amount, meter: &mut Meter) -> Stoppable<Node> {
        terms.sort_by_key(|&term| self.level(term));
        let (least, most) = (amount.least(), amount.most());
        // Without a cap, the counts from `least` on are all alike.
        let (top, beyond) = if most < terms.len() { (most + 1, BROKEN) } else { (least.min(terms.len() + 1), MET) };
        // What the terms from `index` on must do, for each number of earlier ones that hold.
        let mut rest: Vec<Node> = (0..top).map(|count| if count >= least { MET } else { BROKEN }).collect();
        rest.push(beyond);
        for (index, &term) in terms.iter().enumerate().rev() {
            for count in least.saturating_sub(terms.len() - index)..top.min(index + 1) {
                rest[count] = self.choose([term, rest[count + 1], rest[count]], meter)?;
            }
        }
        Ok(rest[0])
    }

    fn term(&mut self, term: &Term, meter: &mut Meter) -> Stoppable<Node> {
        let mut any_is_open = if term.routes.is_empty() { MET } else { BROKEN };
        for route in &term.routes {
            let mut picks: Vec<Node> = route.iter().map(|&pick| self.pick(pick)).collect();
            picks.sort_by_key(|&pick| self.level(pick));
            let mut is_open = MET;
            for pick in picks.into_iter().rev() {
                is_open = self.choose([pick, is_open, BROKEN], meter)?;
            }
            any_is_open = self.choose([is_open, MET, any_is_open], meter)?;
        }
        let pick = self.pick(term.pick);
        self.choose([pick, any_is_open, BROKEN], meter)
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
