//! The one trait of the engines. Four methods make an engine; the others have answers that are built on those,
//! for an engine to replace where it knows a better way.
//!
//! Unless a method says otherwise, it searches the model and its bound, and passes over an objective without one.

use std::sync::OnceLock;

use super::context::Context;
use super::gap::{Gap, Opening};
use super::ledger::EngineName;
use super::narrowing::{Narrowing, SlotOracle};
use super::optimise;
use super::parts::{Emit, Portion};
use super::tally::Tally;
use crate::base::error::{Error, Result};
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::check::{Solution, accept};
use crate::model::{Amount, Kinds, Model, Objective, SlotSet};
use crate::symmetry::Group;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    OneBoard,
    AllBoards,
}

/// What an engine expects a search to cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    /// What it must spend before it can have any answer.
    pub setup: Effort,
    pub outlook: Outlook,
}

/// How well an engine's methods suit a model. The cost of a search cannot be foretold more closely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outlook {
    Poor,
    Fair,
    Good,
    /// It has a method for just this structure.
    Decisive,
}

pub(crate) trait Searcher: Send + Sync {
    fn name(&self, context: &Context) -> EngineName;

    /// Refuses a model that it cannot search within its limits and the budget. It must be quick.
    fn admit(&self, model: &Model, wanted: Wanted, context: &Context) -> Result<Estimate>;

    /// Any solution. `None` means that there is none.
    fn find(&self, model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>>;

    /// Counts the solutions and their classes under `group`, and gives `emit` one board of each class.
    fn enumerate(
        &self,
        model: &Model,
        group: &Group,
        emit: Option<Emit>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally>;

    /// Counts the solutions, and their classes if there is a group. It need not look at any board.
    fn count(&self, model: &Model, group: Option<&Group>, context: &Context, halt: &Halt) -> Stoppable<Tally> {
        match group {
            Some(group) => self.enumerate(model, group, None, context, halt),
            None => {
                let tally = self.enumerate(model, &Group::for_counting(model), None, context, halt)?;
                Ok(Tally { classes: None, ..tally })
            }
        }
    }

    /// As [`Self::enumerate`], for the classes of one shard.
    fn enumerate_portion(&self, _: &Portion, _: Option<Emit>, context: &Context, _: &Halt) -> Stoppable<Tally> {
        Err(no_shards(&self.name(context)).into())
    }

    /// An optimal solution, proved. `None` means that there is no solution.
    fn optimum(
        &self,
        model: &Model,
        objective: Objective,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Option<Solution>> {
        optimise::by_questions(self, model, objective, context, halt)
    }

    /// What the model's structure says about an objective, before any search.
    fn opening(&self, _: &Model, _: Objective, _: &Context, _: &Halt) -> Stoppable<Option<Opening>> {
        Ok(None)
    }

    /// A solution, if one turns up at once. `None` proves nothing.
    fn guess(&self, _: &Model, _: &Context, _: &Halt) -> Stoppable<Option<Solution>> {
        Ok(None)
    }

    /// A range that holds the number of these pieces in every solution, by reasoning without search.
    fn derive_total(&self, _: &Model, _: Kinds, _: &Context) -> Amount {
        Amount::any()
    }

    /// Narrows the gap of an optimisation by other means than yes-or-no questions.
    fn narrow_gap(&self, _: &mut Gap, _: &Context, _: &Halt) -> Stoppable<()> {
        Ok(())
    }

    /// Whether it decides this question far sooner than any with a looser bound.
    fn needs_tight_bound(&self, _: &Model, _: &Context) -> bool {
        false
    }

    /// Prepares for many questions about single slots. `group` maps the model onto itself.
    fn slot_oracle<'a>(
        &'a self,
        model: &'a Model,
        _group: &'a Group,
        context: &'a Context,
        halt: &'a Halt,
    ) -> Stoppable<Box<dyn SlotOracle + 'a>> {
        Ok(Box::new(Narrowing { model, find: move |narrowed: &Model| self.find(narrowed, context, halt) }))
    }
}

/// The first board that `enumerate` emits, checked.
pub(crate) fn first_board(
    model: &Model,
    halt: &Halt,
    enumerate: impl FnOnce(Emit, &Halt) -> Stoppable<Tally>,
) -> Stoppable<Option<Solution>> {
    let found = OnceLock::new();
    let keep = |board: &SlotSet| {
        found.get_or_init(|| board.clone());
        Err(Abort::Stopped)
    };
    let result = enumerate(&keep, &halt.child(false));
    match found.into_inner() {
        Some(board) => Ok(Some(accept(model, board, "the search")?)),
        None => result.map(|_| None),
    }
}

/// The refusal of an engine whose work cannot be cut up.
pub(crate) fn no_shards(engine: &EngineName) -> Error {
    Error::input(format!("the {} engine cannot search a shard", engine.as_str()))
        .help("choose another engine, or do without shards")
}
