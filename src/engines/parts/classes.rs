//! Adds up classes of solutions.

use std::sync::Mutex;

use crate::base::count::Count;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::engines::context::Context;
use crate::engines::ledger::lock;
use crate::engines::tally::Tally;
use crate::model::SlotSet;
use crate::symmetry::Group;

/// The sums are shared between threads, so counts in bulk are added to them only this often.
const REPORTS_HELD_BACK: u32 = 64;
/// Whoever receives a class makes its boards, and often checks them. This is for each piece of each.
const PER_PIECE_EMITTED: Effort = Effort(15);

/// Comparing a board with no more images than this is part of what finding it costs.
const FEW_MAPS: usize = 16;
const PER_PIECE_MAPPED: Effort = Effort(1);

/// Receives one board of each class.
pub(crate) type Emit<'a> = &'a (dyn Fn(&SlotSet) -> Stoppable<()> + Sync);

/// No search lives to visit 2^128 boards, even in bulk.
#[derive(Clone, Copy, Default)]
struct Sums {
    solutions: u128,
    classes: u128,
}

/// One pass over the classes of a model.
#[derive(Clone, Copy)]
pub(crate) struct Enumeration<'a> {
    pub context: &'a Context,
    /// The group whose classes are counted.
    pub group: &'a Group,
    pub emit: Option<Emit<'a>>,
    /// Boards that it turns down are not counted.
    pub sieve: Option<&'a (dyn Fn(&SlotSet) -> bool + Sync)>,
    /// Whether it ends at the first board, which then need not be the one that stands for its class.
    pub wants_any_board: bool,
    total: &'a Mutex<Sums>,
}

impl<'a> Enumeration<'a> {
    /// The tally of all that `work` counts.
    pub fn tally(
        context: &Context,
        group: &Group,
        emit: Option<Emit>,
        work: impl FnOnce(Enumeration) -> Stoppable<()>,
    ) -> Stoppable<Tally> {
        let total = Mutex::default();
        work(Enumeration { context, group, emit, sieve: None, wants_any_board: false, total: &total })?;
        let Sums { solutions, classes } = *lock(&total);
        Ok(Tally { solutions: Count::of(solutions), classes: Some(Count::of(classes)) })
    }

    pub fn sifted(self, sieve: &'a (dyn Fn(&SlotSet) -> bool + Sync)) -> Self {
        Enumeration { sieve: Some(sieve), ..self }
    }

    pub fn for_any_board(self) -> Self {
        Enumeration { wants_any_board: true, ..self }
    }

    /// A counter for boards that stand for their class when they are least under `within`.
    pub fn classes(&self, within: &'a Group) -> Classes<'a> {
        Classes { enumeration: *self, within, sums: Sums::default(), held_back: 0 }
    }
}

/// Adds up the classes of one part. Dropping it reports them.
pub(crate) struct Classes<'a> {
    enumeration: Enumeration<'a>,
    within: &'a Group,
    sums: Sums,
    held_back: u32,
}

impl Classes<'_> {
    /// Counts the board's class if the board is the one that stands for it, and says whether it was.
    pub fn add(&mut self, board: &SlotSet, halt: &Halt) -> Stoppable<bool> {
        if self.within.listed_order() > FEW_MAPS {
            halt.spend(PER_PIECE_MAPPED.times((self.within.listed_order() * board.slots().len()) as u64))?;
        }
        let Some(fixers) = self.within.fixers_if_least(board) else { return Ok(false) };
        if self.enumeration.sieve.is_some_and(|keeps| !keeps(board)) {
            return Ok(false);
        }
        self.sums.solutions += (self.enumeration.group.order() / fixers) as u128;
        self.sums.classes += 1;
        if let Some(emit) = self.enumeration.emit {
            emit(board)?;
            halt.spend(PER_PIECE_EMITTED.times((self.enumeration.group.listed_order() * board.slots().len()) as u64))?;
        }
        Ok(true)
    }

    /// Whether a number of solutions will do in place of their boards.
    pub fn only_counts(&self) -> bool {
        self.enumeration.emit.is_none() && self.enumeration.sieve.is_none() && self.within.is_trivial()
    }

    /// Where it [only counts](Self::only_counts), each solution is a class of full size.
    pub fn add_in_bulk(&mut self, classes: u64) {
        self.sums.solutions += u128::from(classes) * self.enumeration.group.order() as u128;
        self.sums.classes += u128::from(classes);
        self.held_back += 1;
        if self.held_back == REPORTS_HELD_BACK {
            self.report();
        }
    }

    pub fn report(&mut self) {
        let Sums { solutions, classes } = std::mem::take(&mut self.sums);
        self.held_back = 0;
        let mut total = lock(self.enumeration.total);
        total.solutions += solutions;
        total.classes += classes;
        if let Some(visited) = &mut self.enumeration.context.ledger().visited {
            *visited += solutions;
        }
    }
}

impl Drop for Classes<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
