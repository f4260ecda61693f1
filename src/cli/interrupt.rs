//! Ctrl-C, SIGTERM and SIGHUP, which all mean the same. During a search a signal stops the search, so that what was
//! found is printed. At any other time, or a second time, it ends the program at once.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Cancel;

use crate::cli::scratch;

/// The exit code after a signal.
pub const EXIT_CODE: u8 = 130;
/// A signal this soon after the first is the same one: `timeout` sends its signal to the program and to its group, and a
/// terminal that closes has both the kernel and the shell send one.
const ECHO: Duration = Duration::from_millis(500);

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::before_exit);
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);

/// Call this before any thread is started.
pub fn listen() {
    #[cfg(unix)]
    unix::block_signals();
    let mut first: Option<Instant> = None;
    // Without a handler, a signal still ends the program; only the partial result is lost.
    let _ = ctrlc::set_handler(move || {
        let is_first = first.get_or_insert_with(Instant::now).elapsed() < ECHO;
        CANCEL.cancel();
        if !(is_first && IS_SEARCHING.load(Relaxed)) {
            scratch::abandon_and_exit(EXIT_CODE);
        }
    });
}

/// The signal, for work that has nothing to show when it is stopped.
pub fn signal() -> &'static Cancel {
    &CANCEL
}

/// The signal for a search that is about to start.
pub fn for_search() -> Cancel {
    IS_SEARCHING.store(true, Relaxed);
    CANCEL.clone()
}

/// From here on, a signal ends the program at once.
pub fn search_has_ended() {
    IS_SEARCHING.store(false, Relaxed);
}

pub fn has_come() -> bool {
    CANCEL.is_cancelled()
}

#[cfg(unix)]
mod unix {
    use nix::sys::signal::{SigSet, Signal};

    pub fn block_signals() {
        // A write past `ulimit -f` then fails as any other does, and does not kill the program.
        let mut signals = SigSet::from(Signal::SIGXFSZ);
        // Our handler would undo `nohup`, and a long run would end with its terminal.
        if may_ignore_hangup() {
            signals.add(Signal::SIGHUP);
        }
        let _ = signals.thread_block();
    }

    /// Linux shows the ignored signals as a mask in hexadecimal (proc_pid_status(5)). Elsewhere it cannot be asked
    /// without `unsafe`, but `nohup` never leaves the output on a terminal.
    fn may_ignore_hangup() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
            Some(mask) => mask >> (Signal::SIGHUP as u32 - 1) & 1 == 1,
            None => !std::io::IsTerminal::is_terminal(&std::io::stdout()),
        }
    }
}
