//! What an engine is given beside the model: settings to read, threads to use, and a ledger to report to.

use std::sync::{Arc, Mutex, MutexGuard};

use web_time::Instant;

use super::ledger::{Ledger, lock};
use super::name::EngineName;
use super::threads::Threads;
use crate::base::error::Result;
use crate::base::halt::{Abort, Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::base::thresholds::Thresholds;
use crate::lower::Lowered;
use crate::model::{Geometry, Model};
use crate::sat::{Encodings, Program};
use crate::symmetry::Group;

/// A whole model, and the narrowed ones that two entries of a race may be working on.
const LOWERED_KEPT: usize = 3;

type Lowering = (Model, Result<Lowered>);

/// The options that engines read.
#[derive(Clone)]
pub(crate) struct Settings {
    pub shortcuts: Shortcuts,
    pub thresholds: Thresholds,
    /// By which models are lowered.
    pub geometry: Geometry,
    /// Whether the search is a second opinion, which takes nothing on trust that it can do without.
    pub is_second_route: bool,
    pub encodings: Encodings,
    pub wants_stats: bool,
    /// For all threads together.
    pub budget: Bytes,
    pub seed: u64,
    /// The outside solver that takes varisat's place.
    pub solver: Option<Arc<Program>>,
    /// Lets a test spoil each formula, to see the fault caught.
    #[cfg(test)]
    pub tamper: Option<fn(&mut crate::encode::Encoding)>,
    #[cfg(test)]
    pub overstated_bounds: i64,
}

/// Clones share the ledger.
#[derive(Clone)]
pub(crate) struct Context {
    pub settings: Settings,
    pub threads: Threads,
    pub ledger: Arc<Mutex<Ledger>>,
    /// Whether other engines work on the same question, and can take over from one that gives up.
    pub is_racing: bool,
    /// The models that were lowered last, the latest first. All the contexts of a question share them.
    lowered: Arc<Mutex<Vec<Lowering>>>,
}

impl Context {
    pub fn new(settings: Settings, threads: Threads) -> Self {
        Context { settings, threads, ledger: Arc::default(), is_racing: false, lowered: Arc::default() }
    }

    /// A context with a ledger and threads of its own, so that its work leaves no trace here and holds nothing up.
    pub fn apart(&self) -> Context {
        Context { threads: self.threads.apart(), ledger: Arc::default(), ..self.clone() }
    }

    /// The model as sums. Models that differ only in their bound are lowered once.
    pub fn lowered(&self, model: &Model, halt: &Halt) -> Stoppable<Lowered> {
        // The lock is not held during the work, in which a race may pause this thread.
        let known =
            lock(&self.lowered).iter().find(|entry| entry.0.shares_rules_with(model)).map(|entry| entry.1.clone());
        let lowered = match known {
            Some(lowered) => lowered,
            None => {
                let lowered = match self
                    .timed("lowering", || Lowered::new(model, self.settings.geometry, self.settings.budget, halt))
                {
                    Ok(lowered) => Ok(lowered),
                    Err(Abort::Failed(error)) => Err(error),
                    Err(stopped) => return Err(stopped),
                };
                let mut known = lock(&self.lowered);
                known.insert(0, (model.clone(), lowered.clone()));
                known.truncate(LOWERED_KEPT);
                lowered
            }
        };
        Ok(lowered?.for_model(model))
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

    /// Whether the answer must not rest on the model's symmetries, nor on a bound that all engines are given.
    pub fn is_wary(&self) -> bool {
        self.settings.is_second_route && !self.allows(Shortcut::LexLeader)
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

    pub fn begin_stage(&self, engine: impl Into<EngineName>) {
        let mut ledger = self.ledger();
        ledger.credit(engine.into());
        (ledger.done, ledger.stages) = (0.0, ledger.stages + 1);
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
