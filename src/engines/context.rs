//! What an engine is given beside the model: settings to read, threads to use, and a ledger to report to.

use std::sync::{Arc, Mutex, MutexGuard};

use web_time::Instant;

use super::ledger::{EngineName, Ledger, lock};
use super::threads::Threads;
use crate::base::memory::Bytes;
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::model::Model;
use crate::sat::{Encodings, Program};
use crate::symmetry::Group;

/// The options that engines read.
#[derive(Clone)]
pub(crate) struct Settings {
    pub shortcuts: Shortcuts,
    pub encodings: Encodings,
    pub counts_conflicts: bool,
    /// For all threads together.
    pub budget: Bytes,
    pub seed: u64,
    /// The outside solver that takes varisat's place.
    pub solver: Option<Arc<Program>>,
    /// Lets a test spoil each formula, to see the fault caught.
    #[cfg(test)]
    pub tamper: Option<fn(&mut crate::encode::Encoding)>,
}

/// Clones share the ledger.
#[derive(Clone)]
pub(crate) struct Context {
    pub settings: Settings,
    pub threads: Threads,
    pub ledger: Arc<Mutex<Ledger>>,
}

impl Context {
    pub fn new(settings: Settings, threads: Threads) -> Self {
        Context { settings, threads, ledger: Arc::default() }
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }

    pub fn allows(&self, shortcut: Shortcut) -> bool {
        self.settings.shortcuts.has(shortcut)
    }

    pub fn is_plain(&self) -> bool {
        self.settings.shortcuts == Shortcuts::NONE
    }

    /// The group for a search that wants just one solution.
    pub fn speed_group(&self, model: &Model) -> Group {
        if self.allows(Shortcut::LexLeader) {
            self.timed("symmetries", || Group::for_speed(model))
        } else {
            Group::trivial(model)
        }
    }

    /// Records that a shortcut was used.
    pub fn note(&self, shortcut: Shortcut) {
        let stats = &mut self.ledger().stats;
        stats.shortcuts = stats.shortcuts.with(shortcut);
    }

    pub fn begin_stage(&self, engine: EngineName) {
        let mut ledger = self.ledger();
        ledger.engines.insert(engine);
        ledger.done = 0.0;
    }

    /// Records that this share of the stage is done.
    pub fn finish_cube(&self, share: f64) {
        let mut ledger = self.ledger();
        ledger.done += share;
        ledger.stats.cubes += 1;
    }

    /// Books the time of `work` to a stage, without what stages inside it have booked.
    /// No two threads of one context may be in it at once.
    pub fn timed<T>(&self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        let (started, booked) = (Instant::now(), self.ledger().stats.booked_time());
        let result = work();
        let stats = &mut self.ledger().stats;
        let inside = stats.booked_time().saturating_sub(booked);
        stats.record_time(stage, started.elapsed().saturating_sub(inside));
        result
    }
}
