//! What a search has found so far. It is read for progress, and for the report of a search that is stopped.
//! A search that finishes returns its answer as a value, and only the engines' names and the statistics come from here.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::name::EngineName;
use super::stats::Stats;
use crate::check::Solution;
use crate::sat::Conflicts;
use crate::symmetry::Symmetries;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// Those whose work is in the answer, apart from the finder and the prover. The latest is last.
    pub engines: Vec<EngineName>,
    pub best: Option<Solution>,
    pub finder: Option<EngineName>,
    /// No placement is better than this.
    pub bound: Option<usize>,
    pub prover: Option<EngineName>,
    /// Whether the question is a count or a list.
    pub is_counting: bool,
    /// How many solutions have been visited, once any objective is settled. An engine may leave it at 0.
    pub visited: Option<u128>,
    pub symmetries: Option<Symmetries>,
    /// The estimated share of the current stage that is done.
    pub done: f64,
    /// How many components are still to be counted after the current one.
    pub components_left: usize,
    /// How many stages have begun.
    pub stages: u64,
    /// How often its engine has bettered the board or the bound of a gap, or a bound of its own.
    pub gains: u64,
    pub stats: Stats,
    /// Of solvers that may still be running. They are not in `stats` yet.
    pub conflicts: Option<Conflicts>,
    /// During a race, the ledger of the engine that is expected to win. It stands in for progress.
    pub favourite: Option<Arc<Mutex<Ledger>>>,
}

impl Ledger {
    /// Keeps the solution if it is the first or the best.
    pub fn offer(&mut self, solution: &Solution) {
        solution.keep_if_best(&mut self.best);
    }

    pub fn credit(&mut self, engine: EngineName) {
        self.engines.retain(|earlier| *earlier != engine);
        self.engines.push(engine);
    }

    /// All whose work is in the answer, each once.
    pub fn credited(&self) -> Vec<EngineName> {
        let mut all = Ledger::default();
        self.finder.iter().chain(&self.prover).chain(&self.engines).for_each(|engine| all.credit(engine.clone()));
        all.engines
    }

    /// Takes over the record of the winner of a race.
    pub fn adopt(&mut self, winner: Ledger) {
        winner.credited().into_iter().for_each(|engine| self.credit(engine));
        if let Some(best) = &winner.best {
            self.offer(best);
        }
        self.bound = winner.bound.or(self.bound);
        self.stats.add(winner.stats);
        self.stats.add_conflicts(winner.conflicts.as_ref().map(Conflicts::total));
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
            // In an optimisation, the credit goes by the board and the bound.
            let engines =
                if self.finder.is_some() && self.visited.is_none() { Vec::new() } else { favourite.engines.clone() };
            current.adopt(Ledger { engines, ..favourite });
        }
        current
    }
}

/// A panic on another thread is reported by the runner; what it held stays readable.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
