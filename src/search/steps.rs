//! The steps that questions are made of.

use std::sync::{Arc, Mutex};

use super::options::Options;
use super::outcome::Answer;
use super::portfolio::Portfolio;
use crate::base::halt::{Halt, Run};
use crate::base::memory::Bytes;
use crate::check::{Solution, accept};
use crate::engines::parts::Emit;
use crate::engines::{Context, Tally, lock, optimise};
use crate::model::{Amount, Model, SlotSet};
use crate::symmetry::Group;

/// What a board takes in a list, beside its slots: the allocator's share, and the room for the list to grow.
const BYTES_PER_KEPT_BOARD: usize = 128;
/// Those who ask for all boards go on to copy and index them.
const COPIES_OF_KEPT_BOARDS: f64 = 4.0;

/// One question being answered.
pub(crate) struct Search {
    pub options: Options,
    pub context: Context,
    pub portfolio: Portfolio,
}

impl Search {
    pub fn new(options: &Options) -> Self {
        Search { options: options.clone(), context: options.context(), portfolio: Portfolio::of(options) }
    }

    /// The same question, threads and ledger, under other options.
    pub fn with_options(&self, options: &Options) -> Self {
        let mut search = Search::new(options);
        search.context.threads = self.context.threads;
        search.context.ledger = Arc::clone(&self.context.ledger);
        search
    }

    /// Any solution of the model and its bound.
    pub fn find(&self, model: &Model, halt: &Halt) -> Run<Option<Solution>> {
        self.portfolio.engine().find(model, &self.context, halt)
    }

    /// A solution; with an objective and no bound, an optimal one.
    pub fn solve(&self, model: &Model, halt: &Halt) -> Run<Answer> {
        let engine = self.portfolio.engine();
        if let Some(objective) = model.open_objective() {
            let answer = Answer::optimal(engine.optimum(model, objective, &self.context, halt)?);
            // A later stage may yet be stopped.
            let mut ledger = self.context.ledger();
            (ledger.best, ledger.bound) = (answer.solution.clone(), answer.bound);
            return Ok(answer);
        }
        let solution = self.find(model, halt)?;
        let bound = match (model.objective().zip(model.bound()), &solution) {
            (None, _) => None,
            (Some((objective, _)), Some(_)) => Some(optimise::first_bound(engine, model, objective, &self.context)),
            (Some((objective, asked)), None) => objective.sense.worse(asked),
        };
        Ok(Answer { solution, bound, ..Answer::default() })
    }

    /// The model with its optimal value, if that is open, as one more rule; and the answer that proves the value.
    /// There is no model if the optimisation finds no solution.
    pub fn settle_objective(&self, model: &Model, halt: &Halt) -> Run<(Option<Model>, Answer)> {
        if model.open_objective().is_none() {
            return Ok((Some(model.clone()), Answer::default()));
        }
        let answer = self.solve(model, halt)?;
        Ok((answer.bound.map(|optimum| model.bounded(Some(Amount::exactly(optimum)))), answer))
    }

    /// The group under which solutions are `distinct`.
    pub fn group(&self, model: &Model) -> Run<Group> {
        Ok(self.context.timed("symmetries", || Group::of(model))?)
    }

    /// Counts the solutions, and their classes if there is a group. With an open objective those are the optimal ones.
    pub fn count(&self, model: &Model, group: Option<&Group>, halt: &Halt) -> Run<Answer> {
        self.tally(model, group, halt, |settled| self.portfolio.engine().count(settled, group, &self.context, halt))
    }

    /// As [`Self::count`], and gives `emit` one board of each class.
    pub fn enumerate(&self, model: &Model, group: &Group, emit: Emit, halt: &Halt) -> Run<Answer> {
        self.tally(model, Some(group), halt, |settled| {
            self.portfolio.engine().enumerate(settled, group, Some(emit), &self.context, halt)
        })
    }

    /// Every solution, checked, in no order.
    pub fn all_boards(&self, model: &Model, group: &Group, halt: &Halt) -> Run<(Answer, Vec<SlotSet>)> {
        let kept = Mutex::new((Vec::new(), Bytes(0.0)));
        let keep = |board: &SlotSet| {
            for board in group.orbit(board) {
                let board = accept(model, board, "an engine")?.into_slots();
                let (boards, needed) = &mut *lock(&kept);
                needed.0 += COPIES_OF_KEPT_BOARDS * board_bytes(&board).0;
                self.context.settings.budget.admit("keeping all the solutions", *needed)?;
                boards.push(board);
            }
            Ok(())
        };
        let answer = self.enumerate(model, group, &keep, halt)?;
        Ok((answer, std::mem::take(&mut lock(&kept).0)))
    }

    fn tally(
        &self,
        model: &Model,
        group: Option<&Group>,
        halt: &Halt,
        count: impl FnOnce(&Model) -> Run<Tally>,
    ) -> Run<Answer> {
        let symmetries = group.map(Group::summary);
        {
            let mut ledger = self.context.ledger();
            (ledger.symmetries, ledger.is_counting, ledger.visited) = (symmetries.clone(), true, None);
        }
        let (settled, answer) = self.settle_objective(model, halt)?;
        self.context.ledger().visited = Some(0);
        let mut tally = match settled {
            Some(settled) => count(&settled)?,
            None => Tally::zero(),
        };
        if group.is_none() {
            tally.classes = None;
        }
        Ok(Answer { tally: Some(tally), symmetries, ..answer })
    }
}

/// About what a kept board takes.
pub(crate) fn board_bytes(board: &SlotSet) -> Bytes {
    Bytes((BYTES_PER_KEPT_BOARD + size_of_val(board.slots())) as f64)
}
