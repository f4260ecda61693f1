//! The one trait of the engines. Three or four methods make an engine; the others have answers that are built on
//! those, for an engine to replace where it knows a better way.
//!
//! Unless a method says otherwise, it searches the model and its bound, and passes over an objective without one.

use std::sync::OnceLock;

use super::components::{self, Visitor};
use super::context::Context;
use super::gap::Gap;
use super::name::EngineName;
use super::narrowing::{Narrowing, SlotOracle};
use super::numbering::{Listed, Numbered};
use super::parts::{Emit, Portion};
use super::questions::{self, Oracle};
use super::tally::{SquareCounts, Table, Tally};
use crate::base::error::{Error, Setting};
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::check::{Solution, accept};
use crate::model::{Amount, Kinds, Model, SlotSet};
use crate::symmetry::Group;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    OneBoard,
    Optimum,
    AllBoards,
    Count,
    /// Many questions about single slots.
    Slots,
}

/// What an engine expects of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    /// What it must spend before it can have any answer.
    pub setup: Effort,
    pub outlook: Outlook,
    /// Whether it spreads its work over all the threads.
    pub is_parallel: bool,
    pub reach: Reach,
}

/// How well an engine's methods suit a model. The cost of a search cannot be foretold more closely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outlook {
    Poor,
    Fair,
    Good,
    /// Its method usually settles such a model at once, but may get stuck.
    Strong,
    /// It has a method for just this structure.
    Decisive,
}

/// How much of the boards an engine goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Some, so it proves nothing.
    Some,
    /// All, unless it meets its answer on the way.
    AllIfNeeded,
    /// All, one by one.
    EachBoard,
    /// All, and it has no answer until the end.
    AllAtOnce,
}

impl Estimate {
    /// For an engine that visits boards, on one thread.
    pub fn new(wanted: Wanted, setup: Effort, outlook: Outlook) -> Estimate {
        let reach =
            if matches!(wanted, Wanted::AllBoards | Wanted::Count) { Reach::EachBoard } else { Reach::AllIfNeeded };
        Estimate { setup, outlook, is_parallel: false, reach }
    }
}

pub(crate) trait Searcher: Send + Sync {
    fn name(&self, context: &Context) -> EngineName;

    /// Refuses a model that it cannot search within its limits and the budget. Beside lowering it, it must be quick.
    fn admit(&self, model: &Model, wanted: Wanted, context: &Context, halt: &Halt) -> Stoppable<Estimate>;

    /// Any solution. `None` means that there is none.
    fn find(&self, model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>>;

    /// Counts the solutions and their classes under the group, and gives `emit` one board of each class.
    fn enumerate(&self, _: &Model, _: &Group, _emit: Option<Emit>, context: &Context, _: &Halt) -> Stoppable<Tally> {
        Err(cannot(&self.name(context), "count or list the solutions").into())
    }

    /// Offers boards and proves floors until the gap is closed.
    fn close(&self, gap: &Gap, context: &Context, halt: &Halt) -> Stoppable<()> {
        let oracle = Oracle {
            find: &|question, halt| self.find(question, context, halt),
            derive_total: &|kinds| self.derive_total(&gap.model, kinds, context),
            needs_tight_bound: &|question| self.needs_tight_bound(question, context),
        };
        questions::close(oracle, gap, context, halt)
    }

    /// Counts the solutions, and their classes if there is a group. It need not look at any board.
    fn count(&self, model: &Model, group: Option<&Group>, context: &Context, halt: &Halt) -> Stoppable<Tally> {
        count_by_visiting(self, model, group, context, halt)
    }

    /// As [`Self::count`], and for each number of these pieces. The second group keeps that number.
    fn count_by(
        &self,
        model: &Model,
        by: Kinds,
        groups: Option<(&Group, &Group)>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Table> {
        Table::row_by_row(model, by, groups, |model, group| {
            // The rows visit the same solutions again.
            self.count(model, group, context, halt).inspect(|_| context.ledger().visited = None)
        })
    }

    /// Counts the solutions that have a piece on each square. `group` maps the model onto itself.
    fn count_per_square(
        &self,
        model: &Model,
        group: &Group,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<SquareCounts> {
        SquareCounts::of_classes(group, |emit| self.enumerate(model, group, Some(emit), context, halt))
    }

    /// Gives every solution a number.
    fn number(&self, model: &Model, group: &Group, context: &Context, halt: &Halt) -> Stoppable<Box<dyn Numbered>> {
        Ok(Box::new(Listed::new(group, context.settings.budget, |emit| {
            self.enumerate(model, group, Some(emit), context, halt)
        })?))
    }

    /// As [`Self::enumerate`], for the classes of one shard.
    fn enumerate_portion(&self, _: &Portion, _: Option<Emit>, context: &Context, _: &Halt) -> Stoppable<Tally> {
        Err(cannot(&self.name(context), "search a shard").into())
    }

    /// A range that holds the number of these pieces in every solution, by reasoning without search.
    fn derive_total(&self, _: &Model, _: Kinds, _: &Context) -> Amount {
        Amount::any()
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
        Ok(narrowing(self, model, context, halt))
    }
}

pub(super) fn count_by_visiting<S: Searcher + ?Sized>(
    engine: &S,
    model: &Model,
    group: Option<&Group>,
    context: &Context,
    halt: &Halt,
) -> Stoppable<Tally> {
    let visitor = Visitor {
        enumerate: &|model, group, emit| engine.enumerate(model, group, emit, context, halt),
        find: &|model| engine.find(model, context, halt),
    };
    components::count(visitor, model, group, context, halt)
}

/// Has the engine search afresh for each question.
pub(super) fn narrowing<'a, S: Searcher + ?Sized>(
    engine: &'a S,
    model: &'a Model,
    context: &'a Context,
    halt: &'a Halt,
) -> Box<dyn SlotOracle + 'a> {
    let find = move |narrowed: &Model| {
        // The progress on one question must not pass for that on them all.
        let mut own = context.clone();
        own.ledger = Default::default();
        engine.find(narrowed, &own, halt).inspect(|_| context.ledger().adopt(own.ledger().clone()))
    };
    Box::new(Narrowing { model, halt, find })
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

/// The refusal of an engine that was chosen for work which it does not do.
pub(crate) fn cannot(engine: &EngineName, work: &str) -> Error {
    Error::input(format!("the engine `{}` cannot {work}", engine.as_str()))
        .help("leave the engine out, and one that can do it is chosen")
        .mended_by(Setting::Engine)
}
