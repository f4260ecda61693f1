//! Whether the automatic engine gives a question to the transfer engine.
//!
//! The other engines begin. Meanwhile a sweep is set up, which gives a forecast. If that is hopeless, the others go on
//! undisturbed. Otherwise they race the sweep, with shares that follow the forecast.

use std::sync::Mutex;

use super::automatic::{INSTANT, LARGEST_SHARE, apart, race};
use super::entry::{Entry, passes_limit};
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::engines::transfer::{Forecast, Purpose, Sweep, Transfer};
use crate::engines::{Context, Outlook, Searcher, Wanted, lock};
use crate::model::Model;

/// The other engines need some of the memory too.
const BUDGET_SHARE: f64 = 0.75;
/// In a search for one board it is an outsider, and gets far less.
const BUDGET_SHARE_TO_FIND: f64 = 1.0 / 32.0;
/// A forecast is often this many times too high, so a sweep that seems to need that much more than the budget may fit.
const USUAL_EXCESS: f64 = 100.0;
/// And now and then this many times. That chance is worth taking for a count, which can seldom be had otherwise.
const RARE_EXCESS: f64 = 1e6;
/// The others are first left alone for this part of the forecast, but for no more than the longest head start.
const HEAD_START_PARTS: u64 = 32;
const LONGEST_HEAD_START: Effort = Effort::millis(1000);
/// The sweep's share against the others' one, where they cannot do better than it.
const DECISIVE_SHARE: u64 = LARGEST_SHARE * LARGEST_SHARE;
/// Where the engine's methods do not suit the pieces, even the forecast waits this long.
const POOR_OUTLOOK_DELAY: Effort = Effort::millis(20);

pub(super) type BySweep<'a, T> = &'a (dyn Fn(&mut Sweep, &Context, &Halt) -> Stoppable<T> + Sync);
pub(super) type Otherwise<'a, T> = &'a (dyn Fn(&Halt) -> Stoppable<T> + Sync);

enum Winner<T, S> {
    Others(T),
    Sweep(S),
}

/// The answer, and the sweep if it was the sweep's.
pub(super) fn sweep_or<T: Send>(
    (model, purpose): (&Model, Purpose),
    by_sweep: BySweep<T>,
    otherwise: Otherwise<T>,
    context: &Context,
    halt: &Halt,
) -> Stoppable<(T, Option<Sweep>)> {
    let estimate = match Transfer.admit(model, Wanted::AllBoards, context) {
        Ok(estimate) if context.allows(Shortcut::Sweep) => estimate,
        _ => return Ok((otherwise(halt)?, None)),
    };
    let outlook = estimate.outlook;
    let before = context.ledger().clone();
    // Its threads are its own, so it needs no place in the pool.
    let mut own = apart(context, context.threads);
    own.settings.budget.0 *= BUDGET_SHARE;

    let begin = |halt: &Halt| {
        let begun = Sweep::begin(model, purpose, &own, halt);
        let sweep = if passes_limit(&begun) { return Err(Abort::Stopped) } else { begun? };
        let shares = shares(model, sweep.forecast(), outlook, &own).ok_or(Abort::Stopped)?;
        Ok(Winner::Sweep((sweep, shares)))
    };
    let short_wait = Effort(2 * INSTANT.0 + estimate.setup.0 / 2);
    let (wait, share, others_share) = match outlook {
        Outlook::Decisive => (short_wait, DECISIVE_SHARE, 1),
        Outlook::Good => (short_wait, 1, 1),
        Outlook::Fair | Outlook::Poor => (Effort(POOR_OUTLOOK_DELAY.0 + estimate.setup.0), 1, LARGEST_SHARE),
    };
    let wait = if context.allows(Shortcut::VarisatFirst) { wait } else { Effort(0) };
    let entries = vec![others(others_share, otherwise), Entry { share, setup: wait, work: Box::new(begin) }];
    let (sweep, (share, others_share)) = match race(entries, context, halt)? {
        Winner::Others(answer) => return Ok((answer, None)),
        Winner::Sweep(begun) => begun,
    };

    let head_start = match outlook {
        Outlook::Decisive => Effort(0),
        _ => Effort(sweep.forecast().effort.0 / HEAD_START_PARTS).min(LONGEST_HEAD_START),
    };
    // It is kept between starts, and dropped as soon as it passes a limit.
    let sweep = Mutex::new(Some(sweep));
    let finish = |halt: &Halt| {
        let mut sweep = lock(&sweep);
        context.ledger().sweep = (share > others_share).then(|| own.ledger.clone());
        let result = by_sweep(sweep.as_mut().ok_or(Abort::Stopped)?, &own, halt);
        if passes_limit(&result) {
            (*sweep, context.ledger().sweep) = (None, None);
        }
        result.map(Winner::Sweep)
    };
    let entries = vec![others(others_share, otherwise), Entry { share, setup: head_start, work: Box::new(finish) }];
    let winner = race(entries, context, halt)?;
    let mut ledger = context.ledger();
    ledger.sweep = None;
    match winner {
        Winner::Others(answer) => Ok((answer, None)),
        Winner::Sweep(answer) => {
            own.note(Shortcut::Sweep);
            (ledger.engines, ledger.stats, ledger.conflicts) = (before.engines, before.stats, before.conflicts);
            ledger.adopt(own.ledger().clone());
            Ok((answer, lock(&sweep).take()))
        }
    }
}

/// How long a sweep waits before it joins a search for one board. `None` if it stays out.
pub(super) fn wait_to_find(model: &Model, context: &Context) -> Option<Effort> {
    let estimate = Transfer.admit(model, Wanted::OneBoard, context).ok()?;
    (context.allows(Shortcut::Sweep) && estimate.outlook >= Outlook::Good).then_some(estimate.setup)
}

/// Looks for one board. It drops out, as if stopped, unless the sweep is small.
pub(super) fn find(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
    let mut own = context.clone();
    own.settings.budget.0 *= BUDGET_SHARE_TO_FIND;
    let mut sweep = Sweep::begin(model, Purpose::BOARDS, &own, halt)?;
    if sweep.forecast().memory.0 > USUAL_EXCESS * own.settings.budget.0 {
        return Err(Abort::Stopped);
    }
    own.note(Shortcut::Sweep);
    sweep.first_solution(&own, halt)
}

fn others<'a, T, S>(share: u64, otherwise: Otherwise<'a, T>) -> Entry<'a, Winner<T, S>> {
    Entry { share, setup: Effort(0), work: Box::new(move |halt| otherwise(halt).map(Winner::Others)) }
}

/// The shares of the sweep and of the others, unless the sweep is hopeless.
fn shares(model: &Model, forecast: Forecast, outlook: Outlook, context: &Context) -> Option<(u64, u64)> {
    let excess = forecast.memory.0 / context.settings.budget.0;
    let effort = forecast.effort.0 as f64;
    match model.open_objective() {
        _ if outlook == Outlook::Decisive => (excess <= RARE_EXCESS).then_some((DECISIVE_SHARE, 1)),
        _ if outlook < Outlook::Good => (excess <= 1.0).then_some((1, LARGEST_SHARE / 2)),
        // A proof by bounds may come at any time.
        Some(_) => (excess <= USUAL_EXCESS).then_some((LARGEST_SHARE / 2, 1)),
        None if partial_boards(model) < effort => (excess <= USUAL_EXCESS).then_some((1, 1)),
        None => (excess <= RARE_EXCESS).then_some((2 * LARGEST_SHARE, 1)),
    }
}

/// About the most boards that backtracking visits, since it counts the last piece without placing it.
fn partial_boards(model: &Model) -> f64 {
    let pieces: usize = model.implied_counts(&[]).iter().map(|count| count.most()).sum();
    let slots = model.slot_count();
    (1..pieces.min(slots / 2)).map(|placed| (slots + 1 - placed) as f64 / placed as f64).product()
}
