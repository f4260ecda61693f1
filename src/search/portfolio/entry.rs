//! One engine's entry in a race.

use crate::base::error::ErrorKind;
use crate::base::halt::{Abort, Effort, Halt, Stoppable};

/// It drops out by returning `Abort::Stopped` of its own accord, or by passing a limit. It may be started again.
type Work<'a, T> = Box<dyn Fn(&Halt) -> Stoppable<T> + Send + 'a>;

pub(super) struct Entry<'a, T> {
    /// Its part of the effort, relative to the others'.
    pub share: u64,
    /// How far behind it starts, so that a costly set-up waits until the cheaper entries have had their chance.
    pub setup: Effort,
    pub work: Work<'a, T>,
}

/// Whether this result leaves the question to the other entries.
pub(super) fn passes_limit<T>(result: &Stoppable<T>) -> bool {
    matches!(result, Err(Abort::Failed(error)) if error.kind() == ErrorKind::Limit)
}
