//! Local search's side of a search.

use super::{Search, Worker};
use crate::base::halt::{Abort, Effort, Halt, Run};
use crate::check::Solution;
use crate::engines::local::{Counters, Walk};
use crate::model::Model;

/// It reports its effort this often.
const TURN: Effort = Effort(200_000);
/// A quick try gets this much for each membership of a slot in a counter, since harder boards are also larger.
const QUICK_PER_MEMBERSHIP: Effort = Effort(300);
/// When it has failed for this long, it is charged double for its turns, and so on: it can never prove anything.
const PATIENCE: Effort = Effort::millis(50);
const HIGHEST_CHARGE: u64 = 8;

impl Search {
    /// A board, if local search finds one at once.
    pub(super) fn find_quickly(&self, model: &Model, halt: &Halt) -> Run<Option<Solution>> {
        let turns = |counters: &Counters| 2 + QUICK_PER_MEMBERSHIP.times(counters.memberships() as u64).0 / TURN.0;
        self.walk(model, turns, halt)
    }

    /// Goes on until it has a board or is stopped. It drops out, as if stopped, if it has little hope.
    pub(super) fn find_eventually(&self, model: &Model, halt: &Halt) -> Run<Solution> {
        let turns = |counters: &Counters| if counters.is_faithful { u64::MAX } else { PATIENCE.0 / TURN.0 };
        self.walk(model, turns, halt)?.ok_or(Abort::Stopped)
    }

    fn walk(&self, model: &Model, turns: impl Fn(&Counters) -> u64, halt: &Halt) -> Run<Option<Solution>> {
        let Some(counters) = self.timed("local search", || Counters::new(model, self.options.budget())) else {
            return Ok(None);
        };
        halt.spend(Effort(20).times(counters.memberships() as u64))?;
        let patience = (PATIENCE.0 + QUICK_PER_MEMBERSHIP.0 * counters.memberships() as u64) / TURN.0;
        let (turns, mut walk) = (turns(&counters), Walk::new(counters, self.options.seed));
        for turn in 0..turns {
            if let Some(solution) = self.timed("local search", || walk.run(TURN)) {
                self.begin_stage(Worker::Local);
                return Ok(Some(solution));
            }
            halt.spend(TURN.times((1 + turn / patience).min(HIGHEST_CHARGE)))?;
        }
        Ok(None)
    }
}
