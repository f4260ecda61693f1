//! Counts a few pieces on a board of any size, in a time that goes by their clashes and not by their boards.
//!
//! The boards are the independent sets of a graph, and the polynomial `I(G)` counts them by size. Take the vertices away
//! one by one: `I(G)` is the product of the ratios `I(G) / I(G - v) = 1 + x I(G - N[v]) / I(G - v)`. The last fraction is
//! again a product of such ratios, one for each neighbour of `v` (Weitz, 2006). Each level of that recursion brings a
//! factor `x`, so for k pieces it ends after k levels, and never looks further than k moves from `v`.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

use crate::base::count::Count;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::lists::Lists;
use crate::base::union_find::UnionFind;
use crate::engines::{Context, Tally};
use crate::lower::{Lowered, Propagator, Row, Span, SumId, Var};
use crate::model::Amount;
use crate::symmetry::{Group, Symmetry};

const MOST_PIECES: usize = 10;
/// Steps between two reports of effort.
const LOT: u64 = 50_000;
const PER_STEP: Effort = Effort(3);
const PER_SLOT: f64 = 1000.0;

/// The first coefficients of a power series.
type Series = [i128; MOST_PIECES + 1];

/// A model that says nothing but which slots clash, and how many pieces there are.
pub(super) struct Expansion {
    lowered: Lowered,
    /// What the givens decide, for each slot.
    known: Vec<Option<bool>>,
    /// Of each, at most one slot is placed.
    cliques: Vec<SumId>,
    /// How many pieces are still to be placed.
    pieces: Amount,
    slots: f64,
    /// For a slot, on average.
    neighbours: f64,
    memberships: f64,
}

impl Expansion {
    pub fn of(lowered: &Lowered) -> Option<Expansion> {
        let is_total = |row: &Row| lowered.counted(row).is_some_and(|slots| slots.len() == lowered.open_count());
        let total = lowered.rows().filter(|row| is_total(row)).map(|row| row.span).fold(Span::ANY, Span::and);
        if total.most > (MOST_PIECES + lowered.model.givens().count()) as i64 || !lowered.has_plain_rules() {
            return None;
        }
        let propagator = Propagator::new(lowered, lowered.rows())?;
        let known = (0..lowered.slot_count()).map(|slot| propagator.value(Var::new(slot))).collect_vec();
        let (mut cliques, mut degrees, mut memberships) = (Vec::new(), vec![0; known.len()], 0);
        for row in lowered.rows().filter(|row| !is_total(row)) {
            let slots = lowered.counted(row)?;
            let having = |value| slots.iter().filter(|slot| known[slot.index()] == value).count() as i64;
            let (placed, free) = (having(Some(true)), having(None));
            let span = row.span.shifted(-placed).within(Span { least: 0, most: free });
            if span == Span::at_most(1) {
                slots.iter().for_each(|slot| degrees[slot.index()] += free - 1);
                memberships += free;
                cliques.push(row.sum);
            } else if span != Span::ANY {
                return None;
            }
        }
        let [placed, slots] = [Some(true), None].map(|value| known.iter().filter(|&&it| it == value).count());
        let pieces = total.shifted(-(placed as i64)).amount();
        // A coefficient counts trees in the graph, of which there are fewer than this many for each further vertex.
        let growth = 4.0 * (1 + degrees.iter().copied().max()?) as f64;
        let fits = pieces.most() <= MOST_PIECES && growth.powi(pieces.most() as i32) < 2_f64.powi(120);
        let [neighbours, memberships] = [degrees.iter().sum(), memberships].map(|all| all as f64 / slots.max(1) as f64);
        let lowered = lowered.clone();
        fits.then_some(Expansion { lowered, known, cliques, pieces, slots: slots as f64, neighbours, memberships })
    }

    /// What it is expected to take. A level of the recursion finds about half of its neighbours still there.
    pub fn effort(&self) -> Effort {
        let leaves = (1.0 + self.neighbours / 2.0).powi((self.pieces.most() as i32 - 2).max(0));
        Effort((self.slots * (PER_SLOT + (leaves + 10.0) * (25.0 + 3.0 * self.memberships))) as u64)
    }

    /// The same for a search with bit masks, which takes one board of each class, and hundreds of last pieces at once.
    pub fn effort_of_search(&self) -> f64 {
        let pieces = self.pieces.most() as i32;
        let sets: f64 = (1..=pieces).map(|piece| self.slots / f64::from(piece)).product();
        let boards = sets / (1.0 + self.neighbours / self.slots.max(1.0)).powi(pieces * (pieces - 1) / 2);
        1.0 + boards / 4000.0 + self.slots * self.slots
    }

    pub fn count(&self, group: Option<&Group>, context: &Context, halt: &Halt) -> Stoppable<Tally> {
        let solutions = self.graph(None, halt)?.count(self.pieces, context, halt)?;
        let mut classes = None;
        if let Some(group) = group {
            let burnside = group.short_burnside(context.settings.budget, halt)?;
            let kept = |map| self.graph(Some((group, map)), halt)?.count(self.pieces, context, halt);
            classes = Some(burnside.classes(&solutions, burnside.maps().map(kept).collect::<Stoppable<Vec<_>>>()?)?);
        }
        Ok(Tally { solutions: Count::of(solutions), classes })
    }

    /// Its vertices are the map's cycles of undecided slots, which a board that the map keeps has whole or not at all.
    fn graph(&self, fold: Option<(&Group, &Symmetry)>, halt: &Halt) -> Stoppable<Graph> {
        let (lowered, slots) = (&self.lowered, self.known.len());
        halt.spend(Effort(20 * (slots + lowered.size()) as u64))?;
        let mut cycles = UnionFind::new(slots);
        for (slot, (group, map)) in (0..slots).cartesian_product(fold) {
            cycles.unite(slot, lowered.var(group.image(map, lowered.slot(Var::new(slot)))).index());
        }
        let cycle_of = (0..slots).map(|slot| cycles.first(slot) as u32).collect_vec();
        let (mut weights, mut is_alive) = (vec![0; slots], vec![true; slots]);
        for (&cycle, &known) in cycle_of.iter().zip(&self.known) {
            weights[cycle as usize] += usize::from(known.is_none());
            is_alive[cycle as usize] &= known != Some(false);
        }
        let members = |sum: &SumId| {
            let free = lowered.sum(*sum).vars.iter().filter(|slot| self.known[slot.index()].is_none());
            free.map(|slot| cycle_of[slot.index()])
        };
        let mut last_clique = vec![usize::MAX; slots];
        for (clique, sum) in self.cliques.iter().enumerate() {
            for vertex in members(sum).map(|vertex| vertex as usize) {
                is_alive[vertex] &= std::mem::replace(&mut last_clique[vertex], clique) != clique;
            }
        }
        for (is_alive, weight) in is_alive.iter_mut().zip(&weights) {
            *is_alive &= (1..=self.pieces.most()).contains(weight);
        }
        let cliques = self.cliques.iter().map(|sum| members(sum).filter(|&vertex| is_alive[vertex as usize])).collect();
        Ok(Graph::new(weights, is_alive, cliques))
    }
}

struct Graph {
    /// The pieces of each vertex.
    weights: Vec<usize>,
    is_alive: Vec<bool>,
    cliques: Lists<u32>,
    cliques_of: Lists<u32>,
    /// For each clique, its living vertices of one piece. `None` if two cliques share an edge, so that these do not add up.
    singles: Option<Vec<i64>>,
    removed: Vec<u32>,
    steps: u64,
}

impl Graph {
    fn new(weights: Vec<usize>, is_alive: Vec<bool>, cliques: Lists<u32>) -> Graph {
        let cliques_of = Lists::gathered(weights.len(), |lists| {
            for (members, clique) in cliques.iter().zip(0..) {
                members.iter().for_each(|&vertex| lists.add(vertex as usize, clique));
            }
        });
        let mut last_met = vec![u32::MAX; cliques.len()];
        let shares_edge = cliques.iter().zip(0..).any(|(members, own)| {
            let others = members.iter().flat_map(|&vertex| cliques_of.get(vertex as usize));
            others.filter(|&&it| it != own).any(|&other| std::mem::replace(&mut last_met[other as usize], own) == own)
        });
        let singles = |members: &[u32]| members.iter().filter(|&&vertex| weights[vertex as usize] == 1).count() as i64;
        let singles = (!shares_edge).then(|| cliques.iter().map(singles).collect());
        Graph { weights, is_alive, cliques, cliques_of, singles, removed: Vec::new(), steps: 0 }
    }

    /// The independent sets with so many pieces.
    fn count(mut self, pieces: Amount, context: &Context, halt: &Halt) -> Stoppable<BigUint> {
        let (most, vertices) = (pieces.most(), self.weights.len());
        let mut sets = vec![BigInt::ZERO; most + 1];
        sets[0] = 1.into();
        for vertex in 0..vertices {
            if self.is_alive[vertex] {
                let mut ratio = Series::default();
                self.remove(vertex as u32, &mut ratio[..=most], halt)?;
                for size in (1..=most).rev() {
                    let more: BigInt = (1..=size).map(|power| &sets[size - power] * ratio[power]).sum();
                    sets[size] += more;
                }
                self.steps += 10 * (most * most) as u64;
            }
            if vertex.is_multiple_of(64) {
                context.ledger().done = vertex as f64 / vertices as f64;
            }
        }
        Ok(sets.iter().skip(pieces.least()).map(BigInt::magnitude).sum())
    }

    /// Takes the vertex away, and writes the start of the ratio of the polynomials before and after.
    fn remove(&mut self, vertex: u32, ratio: &mut [i128], halt: &Halt) -> Stoppable<()> {
        self.set_alive(vertex, false);
        self.removed.push(vertex);
        let (weight, mark) = (self.weights[vertex as usize], self.removed.len());
        ratio.fill(0);
        (ratio[0], ratio[weight]) = (1, 1);
        let (rest, cliques) = (&mut ratio[weight..], self.cliques_of.get(vertex as usize));
        match (rest.len(), &self.singles) {
            (1, _) => {}
            (2, Some(singles)) => rest[1] -= i128::from(cliques.iter().map(|&it| singles[it as usize]).sum::<i64>()),
            (length, _) => {
                let mut divisor = Series::default();
                for place in 0..cliques.len() {
                    let clique = self.cliques_of.get(vertex as usize)[place] as usize;
                    for place in 0..self.cliques.get(clique).len() {
                        let near = self.cliques.get(clique)[place];
                        if self.is_alive[near as usize] && self.weights[near as usize] < length {
                            self.remove(near, &mut divisor[..length], halt)?;
                            divide(rest, &divisor);
                        }
                    }
                }
            }
        }
        while self.removed.len() > mark {
            self.removed.pop().into_iter().for_each(|near| self.set_alive(near, true));
        }
        self.steps += 10 + self.cliques_of.get(vertex as usize).len() as u64;
        if self.steps > LOT {
            halt.spend(PER_STEP.times(std::mem::take(&mut self.steps)))?;
        }
        Ok(())
    }

    fn set_alive(&mut self, vertex: u32, is_alive: bool) {
        self.is_alive[vertex as usize] = is_alive;
        if let Some(singles) = self.singles.as_mut().filter(|_| self.weights[vertex as usize] == 1) {
            let change = if is_alive { 1 } else { -1 };
            self.cliques_of.get(vertex as usize).iter().for_each(|&clique| singles[clique as usize] += change);
        }
    }
}

/// The divisor starts with 1.
fn divide(series: &mut [i128], divisor: &Series) {
    for power in 1..series.len() {
        series[power] -= (1..=power).map(|part| divisor[part] * series[power - part]).sum::<i128>();
    }
}
