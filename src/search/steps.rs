//! The steps that questions are made of.

use std::sync::{Arc, Mutex};

use super::options::Options;
use super::outcome::Answer;
use super::portfolio::{Portfolio, Task};
use crate::base::error::Result;
use crate::base::halt::{Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::base::shortcut::Shortcut;
use crate::check::{Solution, accept};
use crate::engines::parts::Emit;
use crate::engines::simplify::simplified;
use crate::engines::{Context, Tally, Wanted, lock};
use crate::model::{Model, SlotSet};
use crate::symmetry::{Group, Symmetries};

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
        search.context.threads = self.context.threads.clone();
        search.context.ledger = Arc::clone(&self.context.ledger);
        search
    }

    /// The answer of the engine that has it first.
    pub fn ask<T: Send>(&self, model: &Model, wanted: Wanted, task: Task<T>, halt: &Halt) -> Stoppable<T> {
        self.portfolio.answer(model, wanted, task, &self.context, halt)
    }

    /// Any solution of the model and its bound.
    pub fn find(&self, model: &Model, halt: &Halt) -> Stoppable<Option<Solution>> {
        let model = &self.simplify(model, halt)?;
        self.ask(model, Wanted::OneBoard, &|engine, context, halt| engine.find(model, context, halt), halt)
    }

    /// A model with the same solutions, which may be far smaller.
    pub fn simplify(&self, model: &Model, halt: &Halt) -> Stoppable<Model> {
        if self.context.allows(Shortcut::Simplify)
            && !model.is_simplified()
            && let Some(smaller) = self.context.timed("simplifying", || simplified(model, &self.context, halt))?
        {
            self.context.note(Shortcut::Simplify);
            return Ok(smaller);
        }
        Ok(model.clone())
    }

    /// A solution; with an objective and no bound, an optimal one.
    pub fn solve(&self, model: &Model, halt: &Halt) -> Stoppable<Answer> {
        if model.open_objective().is_some() {
            return Ok(self.settle(model, halt)?.1);
        }
        let solution = self.find(model, halt)?;
        let bound = match (model.objective().zip(model.bound()), &solution) {
            (None, _) => None,
            (Some((objective, _)), Some(_)) => {
                Some(objective.sense.value(self.portfolio.first_floor(model, &self.context)))
            }
            (Some((objective, asked)), None) => objective.sense.worse(asked),
        };
        Ok(Answer { solution, bound, ..Answer::default() })
    }

    /// The model simplified, and with its optimal value as one more rule if that is open; and the answer that proves the
    /// value. There is no model if the optimisation finds no solution.
    pub fn settle(&self, model: &Model, halt: &Halt) -> Stoppable<(Option<Model>, Answer)> {
        let model = self.simplify(model, halt)?;
        let Some(objective) = model.open_objective() else { return Ok((Some(model), Answer::default())) };
        let best = self.portfolio.optimum(&model, objective, &self.context, halt)?;
        let answer = Answer::optimal(best.map(|best| accept(&model, best.into_slots(), "the search")).transpose()?);
        self.context.ledger().bound = answer.bound;
        let settled =
            answer.bound.zip(answer.solution.as_ref()).map(|(value, best)| model.at_optimum(value, &best.slots));
        Ok((settled, answer))
    }

    /// The group under which solutions are `distinct`.
    pub fn group(&self, model: &Model) -> Stoppable<Group> {
        Ok(self.context.timed("symmetries", || Group::of(model, self.context.settings.budget))?)
    }

    /// As [`Self::group`], for work that can do without the classes if that group is too large.
    pub fn group_or_smaller(&self, model: &Model) -> Result<Group> {
        self.context.timed("symmetries", || Group::of_or_smaller(model, self.context.settings.budget))
    }

    /// Counts the solutions, and their classes if there is a group. With an open objective those are the optimal ones.
    pub fn count(&self, model: &Model, group: Option<&Group>, halt: &Halt) -> Stoppable<Answer> {
        self.visit(model, group, halt, |settled| {
            self.ask(settled, Wanted::Count, &|engine, context, halt| engine.count(settled, group, context, halt), halt)
        })
    }

    /// As [`Self::count`], and gives `emit` one board of each class.
    pub fn enumerate(&self, model: &Model, group: &Group, emit: Emit, halt: &Halt) -> Stoppable<Answer> {
        self.visit(model, Some(group), halt, |settled| {
            self.portfolio.enumerate(settled, group, emit, &self.context, halt)
        })
    }

    /// Settles any objective, and then has `visit` go through the solutions.
    pub fn visit(
        &self,
        model: &Model,
        group: Option<&Group>,
        halt: &Halt,
        visit: impl FnOnce(&Model) -> Stoppable<Tally>,
    ) -> Stoppable<Answer> {
        self.portfolio.admit_counting()?;
        let symmetries = self.begin_count(group);
        let (settled, optimum) = self.settle(model, halt)?;
        self.context.ledger().visited = Some(0);
        let tally = settled.map_or(Ok(Tally::zero()), |settled| visit(&settled))?;
        let tally = Tally { classes: tally.classes.filter(|_| symmetries.is_some()), ..tally };
        Ok(Answer { tally: Some(tally), symmetries, ..optimum })
    }

    /// Every solution, checked, in no order.
    pub fn all_boards(&self, model: &Model, group: &Group, halt: &Halt) -> Stoppable<(Answer, Vec<SlotSet>)> {
        let kept = Mutex::new((Vec::new(), Bytes(0.0)));
        let keep = |board: &SlotSet| {
            for board in group.orbit(board).into_boards() {
                let board = accept(model, board, "an engine")?.into_slots();
                let (boards, needed) = &mut *lock(&kept);
                needed.0 += COPIES_OF_KEPT_BOARDS * board.bytes_when_kept().0;
                self.context.settings.budget.admit("keeping all the solutions", *needed)?;
                boards.push(board);
            }
            Ok(())
        };
        let answer = self.enumerate(model, group, &keep, halt)?;
        Ok((answer, std::mem::take(&mut lock(&kept).0)))
    }

    /// Tells the ledger that the question is a count, and returns the group in words.
    fn begin_count(&self, group: Option<&Group>) -> Option<Symmetries> {
        let (symmetries, mut ledger) = (group.and_then(Group::summary), self.context.ledger());
        (ledger.symmetries, ledger.is_counting, ledger.visited) = (symmetries.clone(), true, None);
        symmetries
    }
}
