//! Listing under a race. Several engines may come to one class, which must go out once.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::base::halt::{Abort, Halt, Stoppable};
use crate::engines::parts::Emit;
use crate::engines::{Context, Searcher, Tally, lock};
use crate::model::{Model, SlotSet};
use crate::symmetry::Group;

/// How an engine's try at listing ended.
pub(super) enum Trial {
    Finished(Tally),
    /// It has shown that there are many classes, and that it finds them.
    FoundEnough,
}

/// The classes that have gone out while engines were tried.
pub(super) struct Emitted<'a> {
    group: &'a Group,
    emit: Option<Emit<'a>>,
    context: &'a Context,
    least_boards: Mutex<BTreeSet<SlotSet>>,
}

impl<'a> Emitted<'a> {
    pub fn new(group: &'a Group, emit: Option<Emit<'a>>, context: &'a Context) -> Self {
        Emitted { group, emit, context, least_boards: Mutex::default() }
    }

    /// Lets the engine list, in its `own` context, until it has found `enough` classes.
    pub fn try_engine(
        &self,
        engine: &dyn Searcher,
        enough: usize,
        model: &Model,
        own: &Context,
        halt: &Halt,
    ) -> Stoppable<Trial> {
        let found = AtomicUsize::new(0);
        let pass_on = |board: &SlotSet| {
            if let Some(emit) = self.emit {
                // The reader gets its boards even if it loses.
                self.context.ledger().engines.insert(engine.name(own));
                if lock(&self.least_boards).insert(self.least(board)) {
                    emit(board)?;
                }
            }
            if found.fetch_add(1, Relaxed) + 1 >= enough { Err(Abort::Stopped) } else { Ok(()) }
        };
        own.ledger().visited = Some(0);
        match engine.enumerate(model, self.group, Some(&pass_on), own, &halt.child(false)) {
            Err(Abort::Stopped) if found.load(Relaxed) >= enough => halt.check().map(|()| Trial::FoundEnough),
            result => result.map(Trial::Finished),
        }
    }

    /// Lets the engine list from the start, without what has gone out.
    pub fn finish_with(&self, engine: &dyn Searcher, model: &Model, halt: &Halt) -> Stoppable<Tally> {
        let Some(emit) = self.emit else { return engine.enumerate(model, self.group, None, self.context, halt) };
        let gone = std::mem::take(&mut *lock(&self.least_boards));
        let pass_on = |board: &SlotSet| if gone.contains(&self.least(board)) { Ok(()) } else { emit(board) };
        engine.enumerate(model, self.group, Some(&pass_on), self.context, halt)
    }

    fn least(&self, board: &SlotSet) -> SlotSet {
        self.group.orbit(board).into_least()
    }
}
