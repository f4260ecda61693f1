//! The backtracker on the parts of a search.

use super::lanes::RowCounter;
use super::masks::Masks;
use super::node::Node;
use super::visitor::Visitor;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::engines::Context;
use crate::engines::parts::{Classes, Enumeration, Part, PartSolver, Propagation, Solved, walk};
use crate::model::{Cube, Slot, SlotSet};

/// Parts are split down to this share, for threads and for the progress estimate.
const LARGEST_SHARE: f64 = 1.0 / 256.0;
/// A part that still has a group is searched board by board, so it is worth splitting further.
const LARGEST_SYMMETRIC_SHARE: f64 = 1.0 / 20_000.0;
/// A part with no more open slots than this is too quick to split.
const FEW_OPEN_SLOTS: usize = 40;
/// About how many passes over a mask it takes to place a piece.
const PASSES_PER_PIECE: usize = 16;

/// Counts the classes of the parts.
pub(super) fn search<const N: usize>(
    masks: &Masks<N>,
    parts: Vec<Part>,
    enumeration: Enumeration,
    halt: &Halt,
) -> Stoppable<()> {
    let context = enumeration.context;
    let may_use_lanes = enumeration.emit.is_none() && context.allows(Shortcut::Lanes);
    let lanes = if may_use_lanes { RowCounter::new(masks) } else { None };
    if lanes.is_some() {
        context.note(Shortcut::Lanes);
    }
    walk(&Solver { masks, lanes, context }, parts, enumeration, halt)
}

struct Solver<'a, const N: usize> {
    masks: &'a Masks<N>,
    lanes: Option<RowCounter>,
    context: &'a Context,
}

struct Propagated<'a, const N: usize> {
    masks: &'a Masks<N>,
    node: Node<N>,
    /// The lanes follow one order through a whole part, so there it pays to split with care.
    looks_ahead: bool,
}

impl<const N: usize> PartSolver for Solver<'_, N> {
    type State<'a>
        = Propagated<'a, N>
    where
        Self: 'a;

    fn propagate(&self, cube: &Cube) -> Option<Propagated<'_, N>> {
        Some(Propagated { masks: self.masks, node: self.masks.start(cube)?, looks_ahead: self.lanes.is_some() })
    }

    /// A split on a forced piece leaves the share as it is, so a puzzle may be split once for each of its pieces.
    fn effort_of_splitting(&self, cube: &Cube) -> Effort {
        Effort(self.masks.effort_per_node().0 + (cube.placed.len() * PASSES_PER_PIECE * N) as u64)
    }

    fn prefers_split(&self, part: &Part, state: &Propagated<N>) -> bool {
        let is_symmetric = part.is_invariant && !part.group.is_trivial();
        let largest_share = if is_symmetric { LARGEST_SYMMETRIC_SHARE } else { LARGEST_SHARE };
        (is_symmetric && part.cube.placed.is_empty())
            || (state.open_slots() > FEW_OPEN_SLOTS && part.share > largest_share)
    }

    fn solve(&self, _: &Part, state: &Propagated<N>, _: bool, classes: &mut Classes, halt: &Halt) -> Stoppable<Solved> {
        let mut collector = Collector { classes, halt, nodes: 0 };
        let result = match &self.lanes {
            Some(lanes) if collector.only_counts() => lanes.count(self.masks, &state.node, &mut collector, halt),
            _ => self.masks.search(state.node, &mut collector, halt),
        };
        *self.context.ledger().stats.nodes.get_or_insert(0) += collector.nodes;
        result.map(|()| Solved::Wholly)
    }
}

struct Collector<'a, 'b> {
    classes: &'a mut Classes<'b>,
    halt: &'a Halt,
    nodes: u64,
}

impl Visitor for Collector<'_, '_> {
    fn only_counts(&self) -> bool {
        self.classes.only_counts()
    }

    fn board(&mut self, board: SlotSet) -> Stoppable<()> {
        self.classes.add(&board, self.halt).map(drop)
    }

    fn report(&mut self, solutions: u64, nodes: u64) {
        self.classes.add_in_bulk(solutions);
        self.nodes += nodes;
    }
}

impl<const N: usize> Propagation for Propagated<'_, N> {
    type Mark = Node<N>;

    fn mark(&self) -> Node<N> {
        self.node
    }

    fn undo(&mut self, mark: Node<N>) {
        self.node = mark;
    }

    fn decide(&mut self, slot: Slot, is_placed: bool) -> bool {
        self.masks.decide(&mut self.node, slot, is_placed)
    }

    fn open_slots(&self) -> usize {
        self.masks.open_slots(&self.node)
    }

    fn first_open_slot(&self) -> Option<Slot> {
        self.node.open.first().map(|bit| self.masks.numbering.slots[bit])
    }

    fn split_slots(&self) -> Option<Vec<Slot>> {
        if self.looks_ahead { self.masks.lightest_need(&self.node) } else { self.masks.split_slots(&self.node) }
    }
}
