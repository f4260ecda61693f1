//! Watches a search's clock, signal and memory, and reports its progress. So no engine reads the time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use crate::base::error::Result;
use crate::base::halt::{Abort, Stoppable};
use crate::base::heap::MeteredAllocator;
use crate::base::memory::Bytes;
use crate::engines::{Context, lock};
use crate::search::options::Options;
use crate::search::outcome::{Answer, Outcome, Progress};
use crate::search::steps::Search;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// No thread fills fresh memory faster.
const FASTEST_GROWTH_PER_SECOND: f64 = 4e9;

/// Takes a search's items.
pub(crate) type Outbox<'a, T> = &'a (dyn Fn(T) -> Stoppable<()> + Sync);

/// Hears, now and again, how long the next item has been waited for.
pub(crate) type Waiting<'a> = &'a mut dyn FnMut(Duration) -> Result<()>;

pub(super) enum Event<T> {
    Item(T),
    Finished(Box<Answer>),
    Stopped,
}

impl<T> Event<T> {
    pub fn of(end: Stoppable<Answer>) -> Result<Self> {
        match end {
            Ok(answer) => Ok(Event::Finished(answer.into())),
            Err(Abort::Stopped) => Ok(Event::Stopped),
            Err(Abort::Failed(error)) => Err(error),
        }
    }
}

pub(super) struct Watch {
    pub options: Options,
    context: Context,
    started: Instant,
    /// The bytes held at the start, if they are counted.
    baseline: Option<isize>,
    state: Mutex<State>,
}

/// Times are since the start.
#[derive(Default)]
struct State {
    last_progress: Duration,
    is_over_budget: bool,
}

impl Watch {
    pub fn new(search: &Search) -> Arc<Watch> {
        let Search { options, context, .. } = search;
        let baseline = MeteredAllocator::bytes_held();
        let (options, context) = (options.clone(), context.clone());
        Arc::new(Watch { options, context, started: Instant::now(), baseline, state: Mutex::default() })
    }

    pub fn must_stop(&self) -> bool {
        let (elapsed, mut state) = (self.started.elapsed(), lock(&self.state));
        if let Some(observer) = &self.options.observer
            && elapsed >= state.last_progress + PROGRESS_INTERVAL
        {
            state.last_progress = elapsed;
            let progress = Progress::of(&self.context.ledger(), elapsed);
            observer(&progress);
        }
        state.is_over_budget |= self.room() < 0.0;
        state.is_over_budget
            || self.options.timeout.is_some_and(|timeout| elapsed >= timeout)
            || self.options.is_cancelled()
    }

    /// The bytes by which the search may still grow.
    fn room(&self) -> f64 {
        let grown = MeteredAllocator::bytes_held().zip(self.baseline).map_or(0, |(now, before)| now - before);
        self.budget().0 - grown as f64
    }

    /// The least time in which the search could outgrow its budget.
    pub fn safe_time(&self) -> Duration {
        let seconds = self.room().max(0.0) / (FASTEST_GROWTH_PER_SECOND * self.context.threads.count() as f64);
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    pub fn is_over_budget(&self) -> bool {
        lock(&self.state).is_over_budget
    }

    pub fn finished(&self, answer: Answer) -> Result<Outcome> {
        Outcome::finished(answer, &self.context.ledger(), self.started.elapsed())
    }

    pub fn so_far(&self) -> Outcome {
        let exceeded_memory = self.is_over_budget().then(|| self.budget());
        Outcome { exceeded_memory, ..Outcome::so_far(&self.context.ledger(), self.started.elapsed()) }
    }

    fn budget(&self) -> Bytes {
        self.context.settings.budget
    }
}
