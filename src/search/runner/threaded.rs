//! Runs a search on its own threads while the caller watches. So the caller gets its answer promptly even while
//! varisat is deep in a call.

use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::thread::JoinHandle;
use std::time::Duration;

use web_time::Instant;

use super::conveyor::{Receiver, conveyor};
use super::watch::{Event, Outbox, Waiting, Watch};
use crate::base::error::{Error, Result};
use crate::base::halt::{Halt, Stoppable};
use crate::engines::no_threads;
use crate::search::outcome::Answer;
use crate::search::steps::Search;

/// The watch is asked this often, and more often only near the memory budget.
const POLL: Duration = Duration::from_millis(20);
const SHORTEST_POLL: Duration = Duration::from_millis(1);
/// How long stopped work gets to hand in its last figures and clean up.
const GRACE: Duration = Duration::from_millis(250);

enum Message<T> {
    Item(T),
    End(Box<Stoppable<Answer>>),
}

/// A search that hands out items of `T`. Dropping it stops the search.
pub(super) struct Background<T> {
    inbox: Receiver<Message<T>>,
    thread: Option<JoinHandle<()>>,
    halt: Halt,
    watch: Arc<Watch>,
    process: u32,
}

impl<T: Send + 'static> Background<T> {
    pub fn start(
        search: Search,
        watch: &Arc<Watch>,
        work: impl FnOnce(&Search, &Halt, Outbox<T>) -> Stoppable<Answer> + Send + 'static,
    ) -> Result<Self> {
        let (halt, process) = (Halt::new(search.options.awaits_stop()), std::process::id());
        let ((sender, inbox), signal) = (conveyor(), halt.clone());
        let run = move || {
            let send = |item| sender.send(Message::Item(item));
            let result = work(&search, &signal, &send);
            // The caller may have gone.
            let _ = sender.send(Message::End(result.into()));
        };
        let thread = std::thread::Builder::new().spawn(run).map_err(no_threads)?;
        Ok(Background { inbox, thread: Some(thread), halt, watch: Arc::clone(watch), process })
    }

    pub fn next(&mut self, waiting: Waiting) -> Result<Event<T>> {
        let mut waited = Duration::ZERO;
        while !self.watch.must_stop() {
            let wait = self.watch.safe_time().clamp(SHORTEST_POLL, POLL);
            match self.inbox.recv_timeout(wait) {
                Ok(Message::Item(item)) => return Ok(Event::Item(item)),
                Ok(Message::End(end)) => return Event::of(*end),
                Err(RecvTimeoutError::Timeout) if std::process::id() != self.process => {
                    return Err(Error::input(
                        "this search was started before a fork, and its threads are not in the new process",
                    )
                    .help("start the search in the process that reads it"));
                }
                Err(RecvTimeoutError::Timeout) => {
                    waited += wait;
                    waiting(waited)?;
                }
                Err(RecvTimeoutError::Disconnected) => match self.thread.take().map(JoinHandle::join) {
                    Some(Err(panic)) => std::panic::resume_unwind(panic),
                    _ => return Ok(Event::Stopped),
                },
            }
        }
        self.halt.stop();
        // Work that has outgrown its budget might grow on meanwhile.
        let deadline = Instant::now() + if self.watch.is_over_budget() { Duration::ZERO } else { GRACE };
        while let Ok(Message::Item(_)) = self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())) {}
        Ok(Event::Stopped)
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.halt.stop();
    }
}
