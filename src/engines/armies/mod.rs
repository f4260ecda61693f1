//! Two armies of riders that may not attack each other. No line can hold both, so this engine colours whole lines, and
//! each army takes the squares that have only lines of its colour. It walks the board as the checker does.
//!
//! `field` says which models are such, `tree` how the colourings are gone through, and `sieve` what prunes them.

mod anneal;
mod census;
mod climb;
mod field;
mod geometry;
mod lines;
mod mirror;
mod shards;
mod sieve;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

use census::Census;
use climb::Climb;
use field::Field;
use lines::{BLACK, Start, WHITE};
pub(crate) use shards::Colourings;

use super::parts::Emit;
use super::{Context, EngineName, Estimate, Outlook, Searcher, Tally, Wanted};
use crate::base::error::{Error, Result};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::check::Solution;
use crate::model::{Amount, Kind, Kinds, Measure, Model, Objective};
use crate::symmetry::Group;

/// Armies on less than one square in this many each leave most lines empty, and have more boards than can be visited
/// one by one.
const SQUARES_PER_PIECE_WHEN_LOOSE: usize = 14;
/// At worst, a thread keeps a list of the posts for each lane at each level of the tree.
const BYTES_PER_POST_AND_LINE: usize = 13;

pub(crate) struct Armies;

impl Searcher for Armies {
    fn name(&self, _: &Context) -> EngineName {
        EngineName::Lines
    }

    fn admit(&self, model: &Model, wanted: Wanted, context: &Context) -> Result<Estimate> {
        let field = admitted(model, context)?;
        let [white, black] = field.needs();
        let is_loose = white.saturating_mul(black) < (field.posts.len() / 2 / SQUARES_PER_PIECE_WHEN_LOOSE).pow(2);
        let is_poor = is_loose && wanted == Wanted::AllBoards && model.open_objective().is_none();
        Ok(Estimate { setup: Effort(0), outlook: if is_poor { Outlook::Poor } else { Outlook::Decisive } })
    }

    fn find(&self, model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
        searching(model, context, |field| {
            let Some(climb) = Climb::new(model, field, None, context) else { return Ok(None) };
            climb.anneal(halt)?;
            climb.exhaust(halt)?;
            Ok(climb.into_best())
        })
    }

    fn enumerate(
        &self,
        model: &Model,
        group: &Group,
        emit: Option<Emit>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally> {
        searching(model, context, |field| {
            let census = Census::new(model, field, group, emit, context);
            census.search(&[Start::default()], halt)?;
            Ok(census.tally())
        })
    }

    fn optimum(
        &self,
        model: &Model,
        objective: Objective,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Option<Solution>> {
        let Measure::Pieces(kinds) = objective.measure else { return Err(refusal().into()) };
        let army = if kinds.contains(Kind::new(WHITE)) { WHITE } else { BLACK };
        searching(model, context, |field| {
            let Some(climb) = Climb::new(model, field, Some(army), context) else { return Ok(None) };
            context.ledger().bound = Some(climb.ceiling() * kinds.len());
            climb.anneal(halt)?;
            climb.exhaust(halt)?;
            Ok(climb.into_best())
        })
    }

    fn derive_total(&self, model: &Model, kinds: Kinds, _: &Context) -> Amount {
        let Some(field) = Field::of(model) else { return Amount::any() };
        kinds.iter().map(|kind| Amount::at_most(field.ceiling(kind.index()).unwrap_or(0))).sum()
    }
}

fn searching<T>(model: &Model, context: &Context, work: impl FnOnce(&Field) -> Stoppable<T>) -> Stoppable<T> {
    let field = admitted(model, context)?;
    context.begin_stage(EngineName::Lines);
    context.timed("colouring lines", || work(&field))
}

fn admitted(model: &Model, context: &Context) -> Result<Field> {
    let field = field_of(model)?;
    let bytes = BYTES_PER_POST_AND_LINE * field.posts.len() * field.lines.count();
    context.settings.budget.admit("the search by lines", Bytes(bytes as f64 * context.threads.count() as f64))?;
    Ok(field)
}

fn field_of(model: &Model) -> Result<Field> {
    Field::of(model).ok_or_else(refusal)
}

fn refusal() -> Error {
    Error::limit("the search by lines takes only two armies of riders that may not attack each other")
}
