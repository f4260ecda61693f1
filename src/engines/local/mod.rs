//! Local search with constraint weights. It finds boards and proves nothing.
//!
//! The model is read as counters over slots, each with a range. A step picks a broken counter and moves a piece
//! to mend it; counters that stay broken gain weight, which pushes the search out of local minima (after Gao and
//! others' row weighting for set cover, 2015, and Minton and others' min-conflicts, 1992). What counters cannot
//! state, such as blocking or `connected`, is left to the checker, which sees every candidate.

mod counters;
mod walk;

use counters::Counters;
use walk::Walk;

use super::{Context, EngineName};
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::check::Solution;
use crate::model::Model;

/// It reports its effort this often.
const TURN: Effort = Effort(200_000);
const SETUP_PER_MEMBERSHIP: Effort = Effort(20);
/// A quick try gets this much for each membership of a slot in a counter, since harder boards are also larger.
const QUICK_PER_MEMBERSHIP: Effort = Effort(300);
/// When it has failed for this long, it is charged double for its turns, and so on: it can never prove anything.
const PATIENCE: Effort = Effort::millis(50);
const HIGHEST_CHARGE: u64 = 8;

/// A board, if local search finds one at once.
pub(crate) fn find_quickly(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
    let turns = |counters: &Counters| 2 + QUICK_PER_MEMBERSHIP.times(counters.memberships() as u64).0 / TURN.0;
    search(model, turns, context, halt)
}

/// Goes on until it has a board or is stopped. It drops out, as if stopped, if it has little hope.
pub(crate) fn find_eventually(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Solution> {
    let turns = |counters: &Counters| if counters.is_faithful { u64::MAX } else { PATIENCE.0 / TURN.0 };
    search(model, turns, context, halt)?.ok_or(Abort::Stopped)
}

fn search(
    model: &Model,
    turns: impl Fn(&Counters) -> u64,
    context: &Context,
    halt: &Halt,
) -> Stoppable<Option<Solution>> {
    context.timed("local search", || {
        let Some(counters) = Counters::new(model, context.settings.budget) else { return Ok(None) };
        let memberships = counters.memberships() as u64;
        halt.spend(SETUP_PER_MEMBERSHIP.times(memberships))?;
        let patience = (PATIENCE.0 + QUICK_PER_MEMBERSHIP.times(memberships).0) / TURN.0;
        let (turns, mut walk) = (turns(&counters), Walk::new(counters, context.settings.seed));
        for turn in 0..turns {
            if let Some(solution) = walk.run(TURN) {
                context.begin_stage(EngineName::Local);
                return Ok(Some(solution));
            }
            halt.spend(TURN.times((1 + turn / patience).min(HIGHEST_CHARGE)))?;
        }
        Ok(None)
    })
}
