//! What a search has found so far. It is read for progress, and for the report of a search that is stopped.
//! A search that finishes returns its answer as a value, and only the engines' names and the statistics come from here.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::stats::Stats;
use crate::check::Solution;
use crate::sat::Conflicts;
use crate::symmetry::Symmetries;

/// The engines, in the order in which output names them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EngineName {
    Local,
    Varisat,
    Backtrack,
    Transfer,
    Lines,
    Covers,
    Outside(String),
}

impl EngineName {
    pub fn as_str(&self) -> &str {
        match self {
            EngineName::Local => "local",
            EngineName::Varisat => "varisat",
            EngineName::Backtrack => "backtrack",
            EngineName::Transfer => "transfer",
            EngineName::Lines => "lines",
            EngineName::Covers => "covers",
            EngineName::Outside(name) => name,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// Those whose work is in the answer.
    pub engines: BTreeSet<EngineName>,
    pub best: Option<Solution>,
    /// No placement is better than this.
    pub bound: Option<usize>,
    /// Whether the question is a count or a list.
    pub is_counting: bool,
    /// How many solutions have been visited, once any objective is settled. An engine may leave it at 0.
    pub visited: Option<u128>,
    pub symmetries: Option<Symmetries>,
    /// The estimated share of the current stage that is done.
    pub done: f64,
    pub stats: Stats,
    /// Of solvers that may still be running. They are not in `stats` yet.
    pub conflicts: Option<Conflicts>,
    /// During a race, the ledger of the engine that is expected to win. It stands in for progress.
    pub favourite: Option<Arc<Mutex<Ledger>>>,
    /// The same for a sweep that is expected to beat all the other engines.
    pub sweep: Option<Arc<Mutex<Ledger>>>,
}

impl Ledger {
    /// Keeps the solution if it is the first or the best.
    pub fn offer(&mut self, solution: &Solution) {
        solution.keep_if_best(&mut self.best);
    }

    /// Takes over the record of the winner of a race.
    pub fn adopt(&mut self, winner: Ledger) {
        self.engines.extend(winner.engines);
        if let Some(best) = &winner.best {
            self.offer(best);
        }
        self.bound = winner.bound.or(self.bound);
        self.stats.add(winner.stats);
        self.stats.add_conflicts(winner.conflicts.as_ref().map(Conflicts::total));
        self.favourite = None;
    }

    /// With the progress of a race that is still on.
    pub fn current(&self) -> Ledger {
        let mut current = Ledger { conflicts: None, ..self.clone() };
        current.stats.add_conflicts(self.conflicts.as_ref().map(Conflicts::total));
        if let Some(favourite) = &self.favourite {
            let favourite = lock(favourite).clone();
            current.done = favourite.done;
            if self.visited.is_some() {
                current.visited = favourite.visited.or(self.visited);
            }
            current.adopt(favourite);
        }
        if let Some(sweep) = &self.sweep {
            let sweep = lock(sweep).clone();
            current.done = sweep.done;
            current.adopt(sweep);
        }
        current
    }
}

/// A panic on another thread is reported by the runner; what it held stays readable.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
