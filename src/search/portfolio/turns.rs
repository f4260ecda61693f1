//! A race on threads: several engines on one question, taking turns until one has the answer.
//!
//! Each has a thread, since varisat cannot be paused any other way, but only one runs at a time. Turns go by effort
//! spent and not by the clock, so a run repeats exactly. An engine with a share of one in s is at most about
//! s times slower than it would be alone.

use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::entry::{Entry, passes_limit};
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::engines::{lock, no_threads};

/// An entry keeps the turn until it is this far ahead, in effort per share.
const QUANTUM: u64 = Effort::millis(1).0 / 2;

struct Baton {
    state: Mutex<State>,
    passed: Condvar,
}

struct State {
    holder: usize,
    /// Effort per share, of each entry that is still in the race.
    clocks: Vec<Option<u64>>,
}

impl State {
    fn furthest_behind(&self) -> Option<(u64, usize)> {
        self.clocks.iter().enumerate().filter_map(|(entry, clock)| Some(((*clock)?, entry))).min()
    }
}

impl Baton {
    /// Advances the entry's clock, and returns when it is the entry's turn.
    fn advance(&self, entry: usize, by: u64) {
        let mut state = lock(&self.state);
        let clock = state.clocks[entry].map(|clock| clock.saturating_add(by));
        state.clocks[entry] = clock;
        if state.holder == entry
            && let Some((least, behind)) = state.furthest_behind()
            && clock > Some(least.saturating_add(QUANTUM))
        {
            state.holder = behind;
            self.passed.notify_all();
        }
        drop(self.passed.wait_while(state, |state| state.holder != entry).unwrap_or_else(PoisonError::into_inner));
    }
}

/// Takes an entry out of the race when its thread ends, be it by a panic.
struct Seat<'a>(&'a Baton, usize);

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        state.clocks[self.1] = None;
        state.holder = state.furthest_behind().map_or(self.1, |behind| behind.1);
        self.0.passed.notify_all();
    }
}

/// The first answer. The first entry stays on this thread, and so is the only one that may use the thread pool.
///
/// An entry that would pass a limit drops out; that is an error only if no other has an answer.
pub(super) fn race<T: Send>(entries: Vec<Entry<T>>, halt: &Halt) -> Stoppable<T> {
    let clocks = entries.iter().map(|entry| Some(entry.setup.0)).collect();
    let mut state = State { holder: 0, clocks };
    state.holder = state.furthest_behind().map_or(0, |behind| behind.1);
    let baton = Arc::new(Baton { state: Mutex::new(state), passed: Condvar::new() });
    let (over, verdict) = (halt.child(false), Mutex::new(Err(Abort::Stopped)));
    let run = |number: usize, Entry { share, work, .. }: Entry<T>| {
        let (_seat, shared) = (Seat(&baton, number), baton.clone());
        baton.advance(number, 0);
        let halt = over.metered(move |effort| shared.advance(number, effort.0 / share));
        match halt.check().and_then(|()| work(&halt)) {
            Err(Abort::Stopped) => {}
            // Once the race is over, the verdict stands.
            _ if over.check().is_err() => {}
            result => {
                if !passes_limit(&result) {
                    over.stop();
                }
                *lock(&verdict) = result;
            }
        }
    };
    std::thread::scope(|scope| {
        let mut entries = entries.into_iter().enumerate();
        let (first, run) = (entries.next(), &run);
        for (number, entry) in entries {
            let spawned = std::thread::Builder::new().spawn_scoped(scope, move || run(number, entry));
            if let Err(cause) = spawned {
                over.stop();
                *lock(&verdict) = Err(no_threads(cause).into());
                drop(Seat(&baton, number));
            }
        }
        if let Some((number, entry)) = first {
            run(number, entry);
        }
    });
    verdict.into_inner().unwrap_or_else(PoisonError::into_inner)
}
