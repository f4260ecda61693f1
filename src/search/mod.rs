//! Solving, counting and listing: which engine runs, on which parts, within which limits.

mod auto;
mod by_backtracking;
mod by_frame;
mod by_local;
mod by_sat;
mod compare;
mod cores;
mod divide;
mod enumerate;
pub(crate) mod explain;
mod gains;
mod hint;
mod job;
mod ledger;
mod optimise;
mod options;
mod outcome;
mod route;
mod solutions;
mod split;
mod stats;
mod turns;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

pub use crate::base::count::Count;
pub(crate) use by_frame::least_cases;
pub use compare::{Comparison, Side};
pub(crate) use divide::divide;
pub(crate) use enumerate::Emit;
pub use explain::{Cause, CauseKind, Explanation};
pub use hint::Hint;
pub(crate) use job::Job;
pub(crate) use ledger::{Ledger, Tally, Worker};
pub use options::{Engine, Options};
pub use outcome::{Outcome, Progress, Status};
use rayon::prelude::*;
pub(crate) use route::first_board;
pub use solutions::Solutions;
pub(crate) use split::Part;
pub use stats::Stats;

use crate::base::error::Result;
use crate::base::halt::{Abort, Halt, Run};
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::model::{Amount, Model};
use crate::symmetry::Group;

impl Model {
    /// Finds one solution. With an objective and no bound it is an optimal one, and that is proved.
    ///
    /// # Errors
    /// If the work would pass a limit. An unsolvable model and a stopped search are outcomes.
    pub fn solve(&self, options: &Options) -> Result<Outcome> {
        let model = self.clone();
        Ok(Job::run(options, move |search, halt| search.solve(&model, halt))?.1)
    }

    /// Counts the solutions, and their classes under the model's symmetries.
    /// With an objective and no bound, the solutions are the optimal placements.
    ///
    /// # Errors
    /// If the work would pass a limit. An unsolvable model and a stopped search are outcomes.
    pub fn count(&self, options: &Options) -> Result<Outcome> {
        let model = self.clone();
        Ok(Job::run(options, move |search, halt| search.count(&model, &Group::of(&model)?, None, halt))?.1)
    }
}

/// One question being answered: the options, and the ledger that all its threads write to.
pub(crate) struct Search {
    pub options: Options,
    threads: usize,
    /// Set once varisat has failed to answer in an instant, so that later stages do not try it again.
    is_hard: AtomicBool,
    ledger: Arc<Mutex<Ledger>>,
}

impl Search {
    pub fn new(options: &Options) -> Self {
        Self::with_threads(options.clone(), options.thread_count())
    }

    fn with_threads(options: Options, threads: usize) -> Self {
        Search { options, threads, is_hard: false.into(), ledger: Arc::default() }
    }

    /// The same question and ledger, under other options.
    pub fn with_options(&self, options: Options) -> Self {
        Search { ledger: self.ledger.clone(), ..Self::with_threads(options, self.threads) }
    }

    pub fn solve(&self, model: &Model, halt: &Halt) -> Run<Option<Solution>> {
        if let Some(objective) = model.open_objective() {
            return self.optimise(model, objective, halt);
        }
        let solution = self.decide(model, halt)?;
        let first_bound = model.objective().map(|objective| self.first_bound(model, objective));
        let mut ledger = self.ledger();
        solution.iter().for_each(|solution| ledger.offer(solution));
        if let (Some(objective), Some(asked)) = (model.objective(), model.bound()) {
            ledger.bound = if solution.is_some() { first_bound } else { objective.sense.worse(asked) };
        }
        Ok(solution)
    }

    /// Counts the model's solutions into the ledger, and gives `emit` one board of each class under `group`.
    pub fn count(&self, model: &Model, group: &Group, emit: Option<Emit>, halt: &Halt) -> Run<()> {
        self.ledger().symmetries = Some(group.summary());
        let settled = self.settle_objective(model, halt)?;
        self.ledger().tally = Some(Tally::default());
        settled.map_or(Ok(()), |model| self.enumerate(&model, group, emit, halt))
    }

    /// The model with its optimal value as one more rule, or `None` if it has no optimum.
    pub fn settle_objective(&self, model: &Model, halt: &Halt) -> Run<Option<Model>> {
        let Some(objective) = model.open_objective() else { return Ok(Some(model.clone())) };
        let best = self.optimise(model, objective, halt)?;
        Ok(best.map(|best| model.bounded(best.objective().map(Amount::exactly))))
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }

    /// The name of the one engine that this search is set to.
    fn worker(&self) -> Worker {
        match &self.options.solver {
            _ if self.options.engine == Engine::Backtrack => Worker::Backtrack,
            Some(program) => Worker::Outside(program.name()),
            None => Worker::Varisat,
        }
    }

    fn allows(&self, shortcut: Shortcut) -> bool {
        self.options.shortcuts.has(shortcut)
    }

    fn note(&self, shortcut: Shortcut) {
        let stats = &mut self.ledger().stats;
        stats.shortcuts = stats.shortcuts.with(shortcut);
    }

    fn speed_group(&self, model: &Model) -> Group {
        if self.allows(Shortcut::LexLeader) { Group::for_speed(model) } else { Group::trivial(model) }
    }

    pub fn begin_stage(&self, worker: Worker) {
        let mut ledger = self.ledger();
        ledger.workers.insert(worker);
        ledger.done = 0.0;
    }

    pub fn finish_cube(&self, share: f64) {
        let mut ledger = self.ledger();
        ledger.done += share;
        ledger.stats.cubes += 1;
    }

    pub fn timed<T>(&self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.ledger().stats.record_time(stage, started.elapsed());
        result
    }

    /// In order on one thread; otherwise in parallel, where the first abort stops `halt` and so the others.
    pub fn for_each<T: Send>(&self, items: Vec<T>, halt: &Halt, work: impl Fn(T) -> Run<()> + Sync) -> Run<()> {
        if self.threads == 1 || items.len() <= 1 {
            return items.into_iter().try_for_each(work);
        }
        let abort = |item| work(item).err().inspect(|_| halt.stop());
        // A failure must not be hidden by the stops that it causes.
        let graver = |a, b| if matches!(a, Abort::Failed(_)) { a } else { b };
        items.into_par_iter().with_max_len(1).filter_map(abort).reduce_with(graver).map_or(Ok(()), Err)
    }
}

/// A panic on another thread is reported by the job; the ledger itself stays readable.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
