//! How a search is told to stop, and how it gives up after a set effort.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};

use crate::base::error::{Error, ErrorKind};

/// Why work ended without its answer.
#[derive(Debug)]
pub(crate) enum Abort {
    Stopped,
    Failed(Error),
}

impl Abort {
    /// Whether the work was refused for its size, so that another method might still do it.
    pub fn is_limit(&self) -> bool {
        matches!(self, Abort::Failed(error) if error.kind() == ErrorKind::Limit)
    }
}

impl From<Error> for Abort {
    fn from(error: Error) -> Self {
        Abort::Failed(error)
    }
}

/// The result of work that may be stopped.
pub(crate) type Stoppable<T> = Result<T, Abort>;

/// `None` if the work was refused for its size. It is for an aid that the answer can do without.
pub(crate) fn unless_too_large<T>(result: Stoppable<T>) -> Stoppable<Option<T>> {
    match result {
        Err(abort) if abort.is_limit() => Ok(None),
        result => result.map(Some),
    }
}

/// Work done, counted from an engine's own steps and never from the clock, so that runs repeat exactly.
/// The engines scale their steps so that a unit is about a nanosecond on a desktop core.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort(pub u64);

impl Effort {
    pub const fn millis(millis: u64) -> Self {
        Effort(millis.saturating_mul(1_000_000))
    }

    pub fn times(self, factor: u64) -> Self {
        Effort(self.0.saturating_mul(factor))
    }
}

/// See [`Halt::counting`].
pub(crate) struct Spent(Arc<AtomicU64>);

impl Spent {
    pub fn get(&self) -> Effort {
        Effort(self.0.load(Relaxed))
    }
}

/// Reading the clock costs little beside this, and nobody notices a stop that comes this late.
const BETWEEN_POLLS: Effort = Effort::millis(1);
/// Loops that check without reporting their effort must come to a poll too.
const LEAST_PER_CHECK: Effort = Effort(20_000);

/// A stop signal. A child stops with its parent, and may also be stopped, or run out of effort, by itself.
#[derive(Clone, Default)]
pub(crate) struct Halt(Arc<Signal>);

#[derive(Default)]
struct Signal {
    stopped: AtomicBool,
    allowance: Option<AtomicI64>,
    /// Whether someone waits for the work to end after a stop. Only then is varisat made interruptible,
    /// since that slows it.
    awaited: bool,
    /// Hears of all effort spent, and says whether to stop.
    meter: Option<Box<dyn Fn(Effort) -> bool + Send + Sync>>,
    parent: Option<Halt>,
}

impl Halt {
    pub fn new(awaited: bool) -> Self {
        Halt(Arc::new(Signal { awaited, ..Signal::default() }))
    }

    /// For work that no other thread watches: it asks `must_stop` at the first check, and then now and again.
    pub fn polling(must_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let since_poll = AtomicU64::new(BETWEEN_POLLS.0);
        let meter = move |effort: Effort| {
            let spent = since_poll.load(Relaxed).saturating_add(effort.max(LEAST_PER_CHECK).0);
            let is_due = spent >= BETWEEN_POLLS.0;
            since_poll.store(if is_due { 0 } else { spent }, Relaxed);
            is_due && must_stop()
        };
        Halt(Arc::new(Signal { awaited: true, meter: Some(Box::new(meter)), ..Signal::default() }))
    }

    pub fn child(&self, awaited: bool) -> Halt {
        Halt(Arc::new(Signal { awaited: awaited || self.0.awaited, parent: Some(self.clone()), ..Signal::default() }))
    }

    /// A child that tells `meter` of all effort spent, and stops if that says so. The meter may hold the work up.
    pub fn metered(&self, meter: impl Fn(Effort) -> bool + Send + Sync + 'static) -> Halt {
        Halt(Arc::new(Signal {
            awaited: true,
            meter: Some(Box::new(meter)),
            parent: Some(self.clone()),
            ..Signal::default()
        }))
    }

    /// A child, with the total of the effort that is spent under it.
    pub fn counting(&self) -> (Spent, Halt) {
        let spent = Spent(Arc::default());
        let total = Arc::clone(&spent.0);
        let meter = move |effort: Effort| {
            total.fetch_add(effort.0, Relaxed);
            false
        };
        (spent, self.metered(meter))
    }

    /// A child that stops once it has spent the allowance.
    pub fn limited(&self, allowance: Effort) -> Halt {
        let allowance = Some(AtomicI64::new(allowance.0.try_into().unwrap_or(i64::MAX)));
        Halt(Arc::new(Signal { allowance, awaited: true, parent: Some(self.clone()), ..Signal::default() }))
    }

    /// Runs `work` with an allowance. `None` means that the allowance ran out.
    pub fn within<T>(&self, allowance: Effort, work: impl FnOnce(&Halt) -> Stoppable<T>) -> Stoppable<Option<T>> {
        self.unless_given_up(work(&self.limited(allowance)))
    }

    /// `None` if the work, under a child of this signal, was stopped by that child alone.
    pub fn unless_given_up<T>(&self, result: Stoppable<T>) -> Stoppable<Option<T>> {
        match result {
            Err(Abort::Stopped) => self.check().map(|()| None),
            result => result.map(Some),
        }
    }

    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    pub fn is_awaited(&self) -> bool {
        self.0.awaited
    }

    pub fn check(&self) -> Stoppable<()> {
        self.spend(Effort(0))
    }

    pub fn spend(&self, effort: Effort) -> Stoppable<()> {
        let Signal { stopped, allowance, meter, parent, .. } = &*self.0;
        if meter.as_ref().is_some_and(|meter| meter(effort)) {
            self.stop();
        }
        // An estimate may be as good as endless, and must not wrap the allowance round.
        let cost = effort.0.min(1 << 56) as i64;
        let runs_out = |left: &AtomicI64| left.load(Relaxed) < 0 || left.fetch_sub(cost, Relaxed) < cost;
        if stopped.load(Relaxed) || allowance.as_ref().is_some_and(runs_out) {
            return Err(Abort::Stopped);
        }
        parent.as_ref().map_or(Ok(()), |parent| parent.spend(effort))
    }
}
