//! Walks the parts of a search, on one thread or several, and adds up their classes.

use super::split::{Part, Probe};
use super::{Search, Tally};
use crate::base::halt::{Halt, Run};
use crate::base::shortcut::Shortcut;
use crate::engines::backtrack::Visitor;
use crate::model::{Cube, SlotSet};
use crate::symmetry::Group;

/// The ledger is shared between threads, so fast engines report to it only this often.
const REPORTS_HELD_BACK: u32 = 64;

/// Receives one board of each class.
pub(crate) type Emit<'a> = &'a (dyn Fn(&SlotSet) -> Run<()> + Sync);

/// An engine that can search any part of one model.
pub(crate) trait PartSolver: Sync {
    type Probe<'a>: Probe
    where
        Self: 'a;

    /// `None` if the cube plainly has no solution.
    fn probe(&self, cube: &Cube) -> Option<Self::Probe<'_>>;

    fn prefers_split(&self, part: &Part, probe: &Self::Probe<'_>) -> bool;

    /// Gives `classes` the part's solutions: all of them, or at least those that are least under its group.
    /// If `may_give_up`, it may instead return the boards that it has counted, to have the rest split.
    fn solve(
        &self,
        part: &Part,
        probe: &Self::Probe<'_>,
        may_give_up: bool,
        classes: &mut Classes,
        halt: &Halt,
    ) -> Run<Option<Vec<SlotSet>>>;
}

/// One pass over the classes of a model.
#[derive(Clone, Copy)]
pub(crate) struct Enumeration<'a> {
    pub search: &'a Search,
    /// The group whose classes are counted.
    pub group: &'a Group,
    pub emit: Option<Emit<'a>>,
    /// Boards that it turns down are not counted.
    pub sieve: Option<&'a (dyn Fn(&SlotSet) -> bool + Sync)>,
}

impl<'a> Enumeration<'a> {
    pub fn explore(&self, solver: &impl PartSolver, mut part: Part, halt: &Halt) -> Run<()> {
        halt.check()?;
        let may_split = part.is_divisible && self.search.allows(Shortcut::Cubes);
        let mut parts = Vec::new();
        if let Some(mut probe) = solver.probe(&part.cube) {
            let counted = if may_split && solver.prefers_split(&part, &probe) {
                Some(Vec::new())
            } else {
                solver.solve(&part, &probe, may_split, &mut self.classes(&part.group), halt)?
            };
            if let Some(counted) = counted {
                self.search.note(Shortcut::Cubes);
                part.counted.extend(counted.iter().flat_map(|board| part.group.orbit(board)));
                parts = part.split(&mut probe);
            }
        }
        if parts.is_empty() {
            self.search.finish_cube(part.share);
        }
        self.search.for_each(parts, halt, |part| self.explore(solver, part, halt))
    }

    /// A counter for boards that stand for their class when they are least under `within`.
    pub fn classes(&self, within: &'a Group) -> Classes<'a> {
        Classes { enumeration: *self, within, tally: Tally::default(), held_back: 0 }
    }
}

/// Adds up the classes of one part. Dropping it reports them.
pub(crate) struct Classes<'a> {
    enumeration: Enumeration<'a>,
    within: &'a Group,
    tally: Tally,
    held_back: u32,
}

impl Classes<'_> {
    /// Counts the board's class if the board is the one that stands for it, and says whether it was.
    pub fn add(&mut self, board: &SlotSet) -> Run<bool> {
        let Some(fixers) =
            self.within.fixers_if_least(board).filter(|_| self.enumeration.sieve.is_none_or(|keeps| keeps(board)))
        else {
            return Ok(false);
        };
        self.tally += Tally { solutions: (self.enumeration.group.order() / fixers) as u128, classes: 1 };
        self.enumeration.emit.map_or(Ok(()), |emit| emit(board)).map(|()| true)
    }

    pub fn report(&mut self) {
        if let Some(total) = &mut self.enumeration.search.ledger().tally {
            *total += std::mem::take(&mut self.tally);
        }
    }
}

impl Visitor for Classes<'_> {
    fn only_counts(&self) -> bool {
        self.enumeration.emit.is_none() && self.enumeration.sieve.is_none() && self.within.is_trivial()
    }

    fn board(&mut self, board: SlotSet) -> Run<()> {
        self.add(&board).map(drop)
    }

    fn count(&mut self, classes: u64) {
        self.tally +=
            Tally { solutions: u128::from(classes) * self.enumeration.group.order() as u128, classes: classes.into() };
        self.held_back += 1;
        if self.held_back.is_multiple_of(REPORTS_HELD_BACK) {
            self.report();
        }
    }
}

impl Drop for Classes<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
