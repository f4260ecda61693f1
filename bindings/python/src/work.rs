//! Every call into the library runs on a thread of its own. So Python stays free to run its other threads and its
//! signal handlers, and a panic ends only that thread.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use queens::Cancel;

use crate::errors;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);
/// As much as a program's main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// A thread that sends values. Dropping this stops it.
pub struct Worker<T> {
    receiver: Mutex<Receiver<queens::Result<T>>>,
    cancel: Cancel,
}

/// Hands a value to Python, and says whether more are wanted.
pub type Outbox<'a, T> = &'a dyn Fn(T) -> bool;

impl<T: Send + 'static> Worker<T> {
    /// The thread gets at most `lead` values ahead of the reader.
    pub fn start(
        lead: usize,
        task: impl FnOnce(&Cancel, Outbox<T>) -> queens::Result<()> + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, receiver), cancel) = (mpsc::sync_channel(lead), Cancel::new());
        let signal = cancel.clone();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            if let Err(error) = task(&signal, &|value| sender.send(Ok(value)).is_ok()) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Worker { receiver: Mutex::new(receiver), cancel })
    }

    /// Waits for the next value, which the task must send. Ctrl-C ends the wait.
    pub fn receive(&self, py: Python) -> PyResult<T> {
        let wait = || self.receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(BETWEEN_SIGNAL_CHECKS);
        loop {
            py.check_signals()?;
            match py.detach(wait) {
                Ok(result) => return result.map_err(|error| errors::exception(py, &error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(errors::bug(py)),
            }
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// Gives the one value of a task.
pub fn work<T: Send + 'static>(
    py: Python,
    task: impl FnOnce(&Cancel) -> queens::Result<T> + Send + 'static,
) -> PyResult<T> {
    let worker = Worker::start(1, |cancel, send| {
        send(task(cancel)?);
        Ok(())
    });
    worker?.receive(py)
}
