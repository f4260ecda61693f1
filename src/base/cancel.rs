//! The signal by which a caller stops work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Stops searches from another thread or a signal handler. Clones share one signal.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_cancelled: Arc<AtomicBool>,
    abandons_solver: bool,
}

impl Cancel {
    /// A signal that ends all work. Making varisat listen for it slows that engine a little.
    pub fn new() -> Self {
        Self::default()
    }

    /// A signal for programs that exit once cancelled. The search returns at once and is not slowed,
    /// but a running varisat call goes on in the background until it ends by itself.
    pub fn before_exit() -> Self {
        Cancel { abandons_solver: true, ..Self::default() }
    }

    /// Tells every search that has this signal to stop.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// Whether the caller waits for the work to end.
    pub(crate) fn is_awaited(&self) -> bool {
        !self.abandons_solver
    }
}
