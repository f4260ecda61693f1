//! Runs a search on its own thread while the caller watches the clock. So no engine reads the time,
//! and the caller gets its answer promptly even while varisat is deep in a call.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Ledger, Options, Outcome, Search};
use crate::base::error::{Error, Result, Setting};
use crate::base::halt::{Abort, Halt, Run};

const POLL: Duration = Duration::from_millis(20);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// How long stopped work gets to hand in its last figures and clean up.
const GRACE: Duration = Duration::from_millis(250);
/// The backtracker recurses once for each piece. Untouched stack costs nothing.
pub(super) const STACK_BYTES: usize = 128 << 20;
/// How many items a stream runs ahead of its reader.
const READ_AHEAD: usize = 16;

enum Message<T> {
    Item(T),
    End(Run<()>),
}

/// Hands items to the caller, waiting while the caller is behind.
pub(crate) struct Outbox<T>(SyncSender<Message<T>>);

impl<T> Outbox<T> {
    pub fn send(&self, item: T) -> Run<()> {
        self.0.send(Message::Item(item)).map_err(|_| Abort::Stopped)
    }
}

pub(crate) struct Job<T> {
    inbox: Receiver<Message<T>>,
    thread: Option<JoinHandle<()>>,
    halt: Halt,
    ledger: Arc<Mutex<Ledger>>,
    options: Options,
    started: Instant,
    last_progress: Instant,
    /// Once it has ended: whether it finished, and when.
    end: Option<(bool, Duration)>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        options: &Options,
        work: impl FnOnce(&Search, &Halt, &Outbox<T>) -> Run<()> + Send + 'static,
    ) -> Result<Self> {
        let (started, halt, (sender, inbox)) =
            (Instant::now(), Halt::new(options.awaits_stop()), sync_channel(READ_AHEAD));
        let search = Search::new(options);
        let (ledger, signal) = (search.ledger.clone(), halt.clone());
        let run = move || {
            let outbox = Outbox(sender);
            let result = in_pool(search.threads, || work(&search, &signal, &outbox));
            // The caller may have gone.
            let _ = outbox.0.send(Message::End(result));
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).map_err(no_threads)?;
        Ok(Job {
            inbox,
            thread: Some(thread),
            halt,
            ledger,
            options: options.clone(),
            started,
            last_progress: started,
            end: None,
        })
    }

    /// Runs work that gives one value. There is none if it was stopped.
    pub fn run(
        options: &Options,
        work: impl FnOnce(&Search, &Halt) -> Run<T> + Send + 'static,
    ) -> Result<(Option<T>, Outcome)> {
        let mut job = Self::start(options, |search, halt, outbox| outbox.send(work(search, halt)?))?;
        let value = job.next()?;
        job.end = Some((value.is_some(), job.started.elapsed()));
        Ok((value, job.outcome()))
    }

    pub fn next(&mut self) -> Result<Option<T>> {
        while self.end.is_none() {
            let is_finished = if self.must_stop() {
                self.wind_down();
                Ok(false)
            } else {
                match self.inbox.recv_timeout(POLL) {
                    Ok(Message::Item(item)) => return Ok(Some(item)),
                    Ok(Message::End(Ok(()))) => Ok(true),
                    Ok(Message::End(Err(Abort::Stopped))) => Ok(false),
                    Ok(Message::End(Err(Abort::Failed(error)))) => Err(error),
                    Err(RecvTimeoutError::Timeout) => continue,
                    Err(RecvTimeoutError::Disconnected) => match self.thread.take().map(JoinHandle::join) {
                        Some(Err(panic)) => std::panic::resume_unwind(panic),
                        _ => Ok(false),
                    },
                }
            };
            self.end = Some((matches!(is_finished, Ok(true)), self.started.elapsed()));
            is_finished?;
        }
        Ok(None)
    }

    fn must_stop(&mut self) -> bool {
        let now = Instant::now();
        if let Some(observer) = &self.options.observer
            && now - self.last_progress >= PROGRESS_INTERVAL
        {
            self.last_progress = now;
            let progress = super::lock(&self.ledger).progress(now - self.started);
            observer(&progress);
        }
        self.options.timeout.is_some_and(|timeout| now - self.started >= timeout)
            || self.options.cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled())
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// What is established so far.
    pub fn outcome(&self) -> Outcome {
        let (is_finished, elapsed) = self.end.unwrap_or((false, self.started.elapsed()));
        super::lock(&self.ledger).outcome(is_finished, elapsed)
    }
}

impl<T> Job<T> {
    fn wind_down(&self) {
        self.halt.stop();
        let deadline = Instant::now() + GRACE;
        while let Ok(Message::Item(_)) = self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())) {}
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.halt.stop();
        if self.options.solver.is_some() {
            // The program may exit next, and must not leave a solver running.
            self.wind_down();
        }
    }
}

fn in_pool(threads: usize, work: impl FnOnce() -> Run<()> + Send) -> Run<()> {
    if threads == 1 {
        return work();
    }
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .build()
        .map_err(no_threads)?
        .install(work)
}

pub(super) fn no_threads(cause: impl std::fmt::Display) -> Error {
    Error::io("cannot start a thread", cause).help("ask for fewer").mended_by(Setting::Threads)
}
