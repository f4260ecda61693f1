//! Which entries of a race should run: those that are expected to need least.
//!
//! Expectations rest on effort and progress, never on the clock, so a race on one thread repeats exactly.

use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::tuning::{
    AFTER_A_WIN, FEW_BOARDS, FIRST_TURN, FORGIVEN, LAST_CHANCE, LONG_WAY, SILENCE, most_patience, patience, trusted,
};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::engines::{Engine, Estimate, Ledger, Outlook, Reach, Wanted, lock};

pub(super) struct Standing {
    engine: Engine,
    estimate: Estimate,
    ledger: Arc<Mutex<Ledger>>,
    wanted: Wanted,
    pub won_last_race: bool,
    pub spent: Effort,
    pub is_out: bool,
    /// The number of its current stage, and what it had spent when that began.
    stage: (u64, Effort),
    /// How often it has narrowed a gap, and what it had spent by the last time.
    gains: (u64, Effort),
    done: f64,
    components_left: usize,
    /// The share that was left when that last halved, and what it had spent by then.
    halved: (f64, Effort),
    visited: Option<u128>,
}

impl Standing {
    pub fn new(engine: Engine, estimate: Estimate, wanted: Wanted, ledger: &Arc<Mutex<Ledger>>) -> Standing {
        let (ledger, spent) = (Arc::clone(ledger), Effort(0));
        Standing {
            engine,
            estimate,
            ledger,
            wanted,
            won_last_race: false,
            spent,
            is_out: false,
            stage: (0, spent),
            gains: (0, spent),
            done: 0.0,
            components_left: 0,
            halved: (1.0, spent),
            visited: None,
        }
    }

    /// Books the effort, and reads what has come of it.
    pub fn advance(&mut self, effort: Effort) {
        let ledger = lock(&self.ledger);
        if ledger.stages != self.stage.0 {
            (self.stage, self.halved) = ((ledger.stages, self.spent), (1.0, self.spent));
        }
        (self.spent.0, self.done, self.visited) = (self.spent.0.saturating_add(effort.0), ledger.done, ledger.visited);
        self.components_left = ledger.components_left;
        if 1.0 - self.done < self.halved.0 / 2.0 {
            self.halved = (1.0 - self.done, self.spent);
        }
        if ledger.gains != self.gains.0 {
            self.gains = (ledger.gains, self.spent);
        }
    }

    /// The effort that it still needs, where some entry has seen `most_visited` solutions.
    fn expected(&self, most_visited: u128) -> f64 {
        let Estimate { setup, outlook, reach, .. } = self.estimate;
        let invested = (self.spent.0.max(setup.0) + FIRST_TURN.0) as f64;
        let idle =
            if self.wanted == Wanted::Optimum || reach == Reach::Some { self.spent.0 - self.gains.1.0 } else { 0 };
        let usual = patience(outlook, reach, Effort(idle));
        let stage_effort = self.spent.0 - self.stage.1.0;
        let is_silent = self.done == 0.0 && reach == Reach::EachBoard && stage_effort > setup.0 + SILENCE.0.0;
        let (in_stage, done) = (stage_effort as f64 / invested, if is_silent { SILENCE.1 } else { self.done });
        // At a steady pace, more is left than has been spent since the rest last halved. That exposes a false "nearly done".
        let overdue = (self.spent.0 - self.halved.1.0) as f64 / invested;
        // The components that are still to come are taken to be as hard as this one.
        let left = 1.0 - done + self.components_left as f64;
        let by_progress = (done > 0.0).then(|| trusted((in_stage * left / done).max(overdue)));
        let multiple = match (reach, by_progress) {
            (Reach::AllIfNeeded, Some(multiple)) if outlook >= Outlook::Strong => multiple.min(usual),
            // It may come upon its answer long before the end.
            (Reach::Some | Reach::AllIfNeeded, Some(multiple)) => multiple.min((multiple * usual).sqrt()),
            (Reach::AllAtOnce, Some(multiple)) if outlook == Outlook::Decisive => (multiple * usual).sqrt(),
            // The states of a sweep that does not suit the model multiply faster than it foretells.
            (Reach::AllAtOnce, Some(multiple)) if outlook == Outlook::Poor => {
                multiple.max(multiple.min(LONG_WAY) * usual)
            }
            _ => by_progress.unwrap_or(usual),
        };
        // In a count, one that has yet to visit most of what another has seen cannot end all at once.
        let behind = self.visited.filter(|_| reach == Reach::EachBoard);
        let behind = behind.map_or(0.0, |own| trusted(in_stage * (most_visited - own) as f64 / (own + 1) as f64));
        let most = most_patience(self.engine, self.wanted);
        let multiple =
            if self.wanted == Wanted::Count { multiple.min(most).max(behind) } else { multiple.max(behind).min(most) };
        let multiple = match reach {
            _ if !self.won_last_race => multiple,
            Reach::EachBoard if self.visited.is_none_or(|visited| visited > FEW_BOARDS) => multiple,
            Reach::EachBoard => AFTER_A_WIN * multiple.min(1.0),
            _ => AFTER_A_WIN * multiple,
        };
        (invested - FORGIVEN * self.gains.1.0 as f64) * multiple
    }
}

pub(super) struct Standings {
    pub entries: Vec<Standing>,
    /// The question's own, which shows the progress of the entry that has seen most solutions, or else worked most.
    pub ledger: Arc<Mutex<Ledger>>,
}

impl Standings {
    /// The entries that should run on so many threads, the leader first. Those that are `running` count as so many times
    /// better than they are.
    pub fn choose(&self, threads: usize, running: &[usize], staying_power: f64) -> Vec<usize> {
        let most_visited = self.entries.iter().filter_map(|entry| entry.visited).max().unwrap_or(0);
        let expected = |entry: usize| {
            self.entries[entry].expected(most_visited) / if running.contains(&entry) { staying_power } else { 1.0 }
        };
        let ranked = self.entries.iter().positions(|entry| !entry.is_out);
        let mut ranked = ranked.sorted_by(|&a, &b| expected(a).total_cmp(&expected(b)));
        let Some(leader) = ranked.next() else { return Vec::new() };
        let still_in = self.entries.iter().rev().filter(|entry| !entry.is_out);
        let favourite = still_in.max_by_key(|entry| (entry.visited.unwrap_or(0), entry.spent));
        lock(&self.ledger).favourite = favourite.map(|entry| Arc::clone(&entry.ledger));
        let spare = if self.entries[leader].estimate.is_parallel { 0 } else { threads - 1 };
        // A costly set-up takes memory too, so it waits until the race has gone on for as long.
        let so_far: u64 = self.entries.iter().map(|entry| entry.spent.0).sum();
        let fits = |&entry: &usize| {
            !self.entries[entry].estimate.is_parallel && self.entries[entry].estimate.setup.0 <= so_far
        };
        [leader].into_iter().chain(ranked.filter(fits).take(spare)).collect()
    }

    /// Whether the entry must give up, since it would otherwise look for ever for a board that may not exist.
    pub fn is_hopeless(&self, entry: usize) -> bool {
        let Standing { estimate, spent, .. } = &self.entries[entry];
        spent.0 > LAST_CHANCE.0.0 + estimate.setup.times(LAST_CHANCE.1).0
            && self.entries.iter().all(|entry| entry.is_out || entry.estimate.reach == Reach::Some)
    }
}

/// The work of the entry with this number. It drops out by stopping of its own accord, or by passing a limit.
pub(super) type Work<'a> = &'a (dyn Fn(usize, &Halt) -> Stoppable<()> + Sync);
