//! The transfer engine behind the engines' one trait. It finds and lists boards by walking back through a sweep.

use itertools::Itertools;
use num_bigint::BigUint;

use super::burnside::tally;
use super::rules;
use super::sweep::{Purpose, Sweep};
use crate::base::count::Count;
use crate::base::error::Result;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::check::Solution;
use crate::engines::parts::Emit;
use crate::engines::{Context, EngineName, Estimate, Outlook, Searcher, Tally, Wanted};
use crate::model::{Amount, Constraint, Model, Objective};
use crate::symmetry::Group;

/// What choosing an order takes.
const SETUP_PER_SLOT: Effort = Effort(10_000);
/// A sweep can follow one family of lines and remember another. With more, few partial boards have the same future.
const MOST_FAMILIES_OF_LINES: usize = 2;

pub(crate) struct Transfer;

impl Searcher for Transfer {
    fn name(&self, _: &Context) -> EngineName {
        EngineName::Transfer
    }

    fn admit(&self, model: &Model, _: Wanted, _: &Context) -> Result<Estimate> {
        rules::accept(model)?;
        let rides = model.kinds().flat_map(|kind| model.piece(kind).moves.rides());
        let families = rides.map(|step| step.max(step.reversed())).unique().count();
        let outlook = if families > MOST_FAMILIES_OF_LINES {
            Outlook::Poor
        } else if has_no_dead_ends(model) {
            Outlook::Decisive
        } else {
            Outlook::Good
        };
        Ok(Estimate { setup: SETUP_PER_SLOT.times(model.slot_count() as u64), outlook })
    }

    fn find(&self, model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
        Sweep::begin(&without_open_objective(model), Purpose::BOARDS, context, halt)?.first_solution(context, halt)
    }

    fn optimum(&self, model: &Model, _: Objective, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
        Sweep::begin(model, Purpose::BOARDS, context, halt)?.first_solution(context, halt)
    }

    fn enumerate(
        &self,
        model: &Model,
        group: &Group,
        emit: Option<Emit>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally> {
        let purpose = Purpose { by: None, boards: emit.is_some() };
        let mut sweep = Sweep::begin(&without_open_objective(model), purpose, context, halt)?;
        match emit {
            Some(emit) => list(&mut sweep, group, emit, context, halt),
            None => tally(&mut sweep, Some(group), context, halt),
        }
    }
}

/// Finishes a sweep that was begun for boards, and gives `emit` one board of each class.
pub(crate) fn list(sweep: &mut Sweep, group: &Group, emit: Emit, context: &Context, halt: &Halt) -> Stoppable<Tally> {
    let count: BigUint = sweep.finish(context, halt)?.values().sum();
    let (stride, mut left, mut number) = (stride(&count), count.clone(), BigUint::ZERO);
    let mut classes = 0_u64;
    for size in sweep.batch_sizes(context) {
        let mut numbers = Vec::new();
        while numbers.len() < size && left != BigUint::ZERO {
            number = (number + &stride) % &count;
            numbers.push(number.clone());
            left -= 1_u8;
        }
        if numbers.is_empty() {
            break;
        }
        for board in sweep.boards(numbers, context, halt)? {
            let Some(fixers) = group.fixers_if_least(&board) else { continue };
            emit(&board)?;
            classes += 1;
            if let Some(visited) = &mut context.ledger().visited {
                *visited += (group.order() / fixers) as u128;
            }
        }
    }
    Ok(Tally { solutions: Count::of(count), classes: Some(classes.into()) })
}

/// Whether pieces can be dropped at will, or added at will. Then a search has nothing to prune, and visits at least
/// as many partial boards as a sweep.
fn has_no_dead_ends(model: &Model) -> bool {
    let forbids = |rule: &Constraint| matches!(rule, Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_));
    let demands = |rule: &Constraint| matches!(rule, Constraint::Cover(cover) if !cover.times.is_capped());
    let rules = model.constraints();
    model.objective().is_none()
        && model.kinds().all(|kind| model.piece(kind).count == Amount::any())
        && (rules.iter().all(forbids) || rules.iter().all(demands))
}

/// A sweep settles an open objective, where the trait asks to pass over it.
fn without_open_objective(model: &Model) -> Model {
    if model.open_objective().is_some() { model.edited(|parts| parts.objective = None) } else { model.clone() }
}

/// A step that visits every number below `count`, and spreads its visits: about `count` over the golden ratio.
/// Neighbouring numbers have like boards, of which none might be the least of its class for a very long time.
fn stride(count: &BigUint) -> BigUint {
    let mut stride = count * 1_134_903_170_u32 / 1_836_311_903_u32;
    while *count > BigUint::from(1_u8) && stride.modinv(count).is_none() {
        stride += 1_u8;
    }
    stride
}
