//! The backtracker's side of a search.

use super::enumerate::{Classes, Enumeration, PartSolver};
use super::split::{Part, Probe};
use super::{Search, Worker};
use crate::base::halt::{Effort, Halt, Run};
use crate::base::shortcut::Shortcut;
use crate::engines::backtrack::{Masks, Node, RowSweep, Visitor, WithMasks, with_masks};
use crate::model::{Cube, Model, Slot, SlotSet};

/// Parts are split down to this share, for threads and for the progress estimate.
const LARGEST_SHARE: f64 = 1.0 / 256.0;
/// A part that still has a group is searched board by board, so it is worth splitting further.
const LARGEST_SYMMETRIC_SHARE: f64 = 1.0 / 20_000.0;
/// A part with no more open slots than this is too quick to split.
const FEW_OPEN_SLOTS: usize = 40;

impl Search {
    pub(super) fn backtrack_all(
        &self,
        model: &Model,
        enumeration: Enumeration,
        parts: Vec<Part>,
        halt: &Halt,
    ) -> Run<()> {
        struct Explore<'a>(Enumeration<'a>, Vec<Part>, &'a Halt);

        impl WithMasks for Explore<'_> {
            type Output = Run<()>;

            fn run<const N: usize>(self, masks: &Masks<N>) -> Run<()> {
                let Explore(enumeration, parts, halt) = self;
                let search = enumeration.search;
                let sweep = (enumeration.emit.is_none() && search.allows(Shortcut::Lanes))
                    .then(|| RowSweep::new(masks))
                    .flatten();
                sweep.iter().for_each(|_| search.note(Shortcut::Lanes));
                let solver = Backtracker { masks, sweep };
                search.for_each(parts, halt, |part| enumeration.explore(&solver, part, halt))
            }
        }

        self.begin_stage(Worker::Backtrack);
        halt.spend(Effort(500).times(model.slot_count() as u64))?;
        self.timed("backtracking", || with_masks(model, self.options.budget(), Explore(enumeration, parts, halt)))?
    }
}

struct Backtracker<'a, const N: usize> {
    masks: &'a Masks<N>,
    sweep: Option<RowSweep>,
}

pub(crate) struct NodeProbe<'a, const N: usize> {
    pub masks: &'a Masks<N>,
    pub node: Node<N>,
}

impl<const N: usize> PartSolver for Backtracker<'_, N> {
    type Probe<'a>
        = NodeProbe<'a, N>
    where
        Self: 'a;

    fn probe(&self, cube: &Cube) -> Option<NodeProbe<'_, N>> {
        Some(NodeProbe { masks: self.masks, node: self.masks.start(cube)? })
    }

    fn prefers_split(&self, part: &Part, probe: &NodeProbe<N>) -> bool {
        let is_symmetric = part.is_invariant && !part.group.is_trivial();
        let is_first = part.cube.placed.is_empty();
        (is_symmetric && is_first)
            || (probe.open_slots() > FEW_OPEN_SLOTS
                && part.share > if is_symmetric { LARGEST_SYMMETRIC_SHARE } else { LARGEST_SHARE })
    }

    fn solve(
        &self,
        _: &Part,
        probe: &NodeProbe<N>,
        _: bool,
        classes: &mut Classes,
        halt: &Halt,
    ) -> Run<Option<Vec<SlotSet>>> {
        match self.sweep.as_ref().filter(|_| classes.only_counts()) {
            Some(sweep) => sweep.count(self.masks, &probe.node, classes, halt)?,
            None => self.masks.search(probe.node, classes, halt)?,
        }
        Ok(None)
    }
}

impl<const N: usize> Probe for NodeProbe<'_, N> {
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

    fn split_slots(&self) -> Option<Vec<Slot>> {
        self.masks.split_slots(&self.node)
    }
}
