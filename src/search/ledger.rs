//! What a search has established so far. It is kept apart from the search so that a stop loses nothing.

use std::collections::BTreeSet;
use std::ops::AddAssign;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use itertools::Itertools;

use super::{Count, Outcome, Progress, Stats, Status};
use crate::check::Solution;
use crate::symmetry::Symmetries;

/// The engines, in the order in which output names them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Worker {
    Local,
    Varisat,
    Backtrack,
    Outside(String),
}

impl Worker {
    pub fn name(&self) -> &str {
        match self {
            Worker::Local => "local",
            Worker::Varisat => "varisat",
            Worker::Backtrack => "backtrack",
            Worker::Outside(name) => name,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub solutions: u128,
    pub classes: u128,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.solutions += other.solutions;
        self.classes += other.classes;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub workers: BTreeSet<Worker>,
    pub best: Option<Solution>,
    /// No placement is better than this.
    pub bound: Option<usize>,
    /// Present once the solutions themselves are being counted.
    pub tally: Option<Tally>,
    pub symmetries: Option<Symmetries>,
    /// The estimated share of the current stage that is done.
    pub done: f64,
    pub stats: Stats,
    /// During a race, the ledger of the engine that is expected to win. It stands in for progress.
    pub favourite: Option<Arc<Mutex<Ledger>>>,
}

impl Ledger {
    /// Keeps the solution if it is the first or the best.
    pub fn offer(&mut self, solution: &Solution) {
        let improves = |best: &Solution| match (solution.model().objective(), solution.objective(), best.objective()) {
            (Some(objective), Some(new), Some(old)) => !objective.sense.as_good_as(new).contains(old),
            _ => false,
        };
        if self.best.as_ref().is_none_or(improves) {
            self.best = Some(solution.clone());
        }
    }

    /// Takes over what the winner of a race established, its tally aside.
    pub fn adopt(&mut self, winner: Ledger) {
        self.workers.extend(winner.workers);
        winner.best.iter().for_each(|best| self.offer(best));
        self.bound = winner.bound.or(self.bound);
        self.stats.add(winner.stats);
        self.favourite = None;
    }

    /// With the progress of a race that is still on.
    fn current(&self) -> Ledger {
        let mut current = self.clone();
        if let Some(favourite) = &self.favourite {
            let favourite = super::lock(favourite).clone();
            (current.done, current.tally) = (favourite.done, self.tally.and(favourite.tally).or(self.tally));
            current.adopt(favourite);
        }
        current
    }

    pub fn engine(&self) -> String {
        if self.workers.is_empty() { "none".to_owned() } else { self.workers.iter().map(Worker::name).join("+") }
    }

    pub fn progress(&self, elapsed: Duration) -> Progress {
        let current = self.current();
        Progress {
            elapsed,
            fraction: (current.done > 0.0).then_some(current.done.min(1.0)),
            found: current.tally.map(|tally| Count::of(tally.solutions)),
            objective: self.best.as_ref().and_then(|best| best.objective()),
            bound: self.bound,
        }
    }

    pub fn outcome(&self, is_finished: bool, elapsed: Duration) -> Outcome {
        if !is_finished && self.favourite.is_some() {
            return self.current().outcome(false, elapsed);
        }
        let has_solution = self.best.is_some() || self.tally.is_some_and(|tally| tally.solutions > 0);
        let total = self.tally.filter(|_| is_finished);
        let is_counting = self.symmetries.is_some();
        Outcome {
            status: match (is_finished, has_solution) {
                (false, _) => Status::Stopped,
                (true, true) => Status::Solved,
                (true, false) => Status::Unsolvable,
            },
            engine: self.engine(),
            elapsed,
            solution: self.best.clone(),
            bound: self.bound,
            count: total.map(|tally| Count::of(tally.solutions)),
            distinct: total.map(|tally| Count::of(tally.classes)),
            at_least: (is_counting && !is_finished).then(|| Count::of(self.tally.unwrap_or_default().solutions)),
            symmetries: self.symmetries.clone(),
            stats: self.stats.clone(),
        }
    }
}
