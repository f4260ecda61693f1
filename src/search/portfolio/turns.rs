//! A race on threads. Each entry gets one when it first runs, since varisat cannot be paused any other way. An entry
//! that is not among the chosen waits where it next reports its effort.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::standings::{Standings, Work};
use super::tuning::{QUANTUM, STAYING_POWER};
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::engines::{lock, no_threads};

struct Track {
    standings: Arc<Mutex<Standings>>,
    threads: usize,
    state: Mutex<State>,
    changed: Condvar,
    /// Stops the entries once there is a verdict.
    over: Halt,
}

struct State {
    running: Vec<usize>,
    verdict: Stoppable<usize>,
    is_over: bool,
}

impl Track {
    fn choose(&self, state: &mut State) {
        // Once it is over, the favourite stays, and is not whichever entry is the last to leave.
        let choose = || lock(&self.standings).choose(self.threads, &state.running, STAYING_POWER);
        let chosen = if state.is_over { Vec::new() } else { choose() };
        state.is_over |= chosen.is_empty();
        if state.is_over || chosen.iter().any(|entry| !state.running.contains(entry)) {
            self.changed.notify_all();
        }
        state.running = chosen;
    }

    fn wait_until<'a>(&self, state: MutexGuard<'a, State>, is_due: impl Fn(&State) -> bool) -> MutexGuard<'a, State> {
        self.changed.wait_while(state, |state| !state.is_over && !is_due(state)).unwrap_or_else(PoisonError::into_inner)
    }

    /// Books the effort, and returns when it is the entry's turn. Says whether it must give up.
    fn advance(&self, entry: usize, effort: Effort) -> bool {
        let mut state = lock(&self.state);
        if state.is_over {
            return true;
        }
        lock(&self.standings).entries[entry].advance(effort);
        self.choose(&mut state);
        self.wait_until(state, |state| state.running.contains(&entry)).is_over
            || lock(&self.standings).is_hopeless(entry)
    }
}

/// Takes an entry out of the race when its thread ends, be it by a panic.
struct Seat<'a> {
    track: &'a Track,
    entry: usize,
    result: Stoppable<()>,
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.track.state);
        match std::mem::replace(&mut self.result, Ok(())) {
            _ if state.is_over => return,
            Err(Abort::Stopped) => state.is_over = std::thread::panicking() || self.track.over.check().is_err(),
            result => {
                state.is_over = !result.as_ref().is_err_and(Abort::is_limit);
                state.verdict = result.map(|()| self.entry);
            }
        }
        if state.is_over {
            self.track.over.stop();
        }
        lock(&self.track.standings).entries[self.entry].is_out = true;
        self.track.choose(&mut state);
    }
}

/// The entry that ends first. A limit that one passes is an error only if no other has an answer.
pub(super) fn race(standings: &Arc<Mutex<Standings>>, threads: usize, work: Work, halt: &Halt) -> Stoppable<usize> {
    let state = Mutex::new(State { running: Vec::new(), verdict: Err(Abort::Stopped), is_over: false });
    let track = &Arc::new(Track {
        standings: Arc::clone(standings),
        threads,
        state,
        changed: Condvar::new(),
        over: halt.child(false),
    });
    let run = |entry: usize| {
        let (mut seat, shared) = (Seat { track, entry, result: Err(Abort::Stopped) }, Arc::clone(track));
        let (unbooked, is_waiting) = (AtomicU64::new(0), AtomicBool::new(false));
        let meter = move |effort: Effort| {
            if unbooked.fetch_add(effort.0, Relaxed).saturating_add(effort.0) < QUANTUM.0 && !is_waiting.load(Relaxed) {
                return false;
            }
            // Its other threads must come to wait too.
            is_waiting.store(true, Relaxed);
            let gives_up = shared.advance(entry, Effort(unbooked.swap(0, Relaxed)));
            is_waiting.store(false, Relaxed);
            gives_up
        };
        seat.result = work(entry, &track.over.metered(meter));
    };
    std::thread::scope(|scope| {
        let (mut state, mut started) = (lock(&track.state), Vec::new());
        track.choose(&mut state);
        loop {
            let newcomer = |state: &State| state.running.iter().copied().find(|entry| !started.contains(entry));
            state = track.wait_until(state, |state| newcomer(state).is_some());
            let Some(entry) = newcomer(&state).filter(|_| !state.is_over) else { break };
            started.push(entry);
            if let Err(cause) = std::thread::Builder::new().spawn_scoped(scope, move || run(entry)) {
                (state.verdict, state.is_over) = (Err(no_threads(cause).into()), true);
                track.changed.notify_all();
            }
        }
    });
    let verdict = std::mem::replace(&mut lock(&track.state).verdict, Err(Abort::Stopped));
    verdict.or_else(|abort| halt.check().and(Err(abort)))
}
