//! Listing under a race. Several engines may come to one class, which must go out once.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::tuning::classes_to_win;
use super::{Portfolio, booked};
use crate::base::halt::{Abort, Halt, Stoppable};
use crate::engines::parts::Emit;
use crate::engines::{Context, Engine, EngineName, Searcher, Tally, Wanted, lock};
use crate::model::{Model, SlotSet};
use crate::symmetry::Group;

/// How an engine's try at listing ended.
enum Trial {
    Finished(Tally),
    /// It has shown that there are many classes, and that it finds them.
    FoundEnough(EngineName),
}

impl Portfolio {
    /// Counts the solutions and their classes, and gives `emit` one board of each class.
    pub fn enumerate(
        &self,
        model: &Model,
        group: &Group,
        emit: Emit,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally> {
        let alone = |engine: &dyn Searcher, emit: Emit| {
            booked(engine, context, halt, |halt| engine.enumerate(model, group, Some(emit), context, halt))
        };
        if self.choice != Engine::Auto {
            return alone(self.chosen(), emit);
        }
        let (gone, least) = (Mutex::new(BTreeSet::new()), |board: &SlotSet| group.orbit(board).into_least());
        let trial = |engine: &dyn Searcher, own: &Context, halt: &Halt| {
            let (found, name) = (AtomicUsize::new(0), engine.name(own));
            let pass_on = |board: &SlotSet| {
                if lock(&gone).insert(least(board)) {
                    // The reader gets its boards even if it loses.
                    context.ledger().credit(name.clone());
                    emit(board)?;
                }
                if found.fetch_add(1, Relaxed) + 1 >= classes_to_win(&name) { Err(Abort::Stopped) } else { Ok(()) }
            };
            match engine.enumerate(model, group, Some(&pass_on), own, &halt.child(false)) {
                Err(Abort::Stopped) if found.load(Relaxed) >= classes_to_win(&name) => Ok(Trial::FoundEnough(name)),
                result => result.map(Trial::Finished),
            }
        };
        let winner = match self.answer(model, Wanted::AllBoards, &trial, context, halt)? {
            Trial::Finished(tally) => return Ok(tally),
            Trial::FoundEnough(EngineName::Own(winner)) => self.searcher(winner),
            Trial::FoundEnough(EngineName::Outside(_)) => self.chosen(),
        };
        // It lists from the start, without what has gone out.
        let gone = std::mem::take(&mut *lock(&gone));
        let pass_on = |board: &SlotSet| if gone.contains(&least(board)) { Ok(()) } else { emit(board) };
        halt.check().and_then(|()| alone(winner, &pass_on))
    }
}
