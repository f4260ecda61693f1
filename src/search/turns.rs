//! Several engines on one question, taking turns until one has the answer.
//!
//! Each has a thread, since varisat cannot be paused any other way, but only one runs at a time. Turns go by effort
//! spent and not by the clock, so a run repeats exactly. An engine with a share of one in s is at most about
//! s times slower than it would be alone.

use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::job::{STACK_BYTES, no_threads};
use super::lock;
use crate::base::halt::{Abort, Effort, Halt, Run};

/// A runner keeps the turn until it is this far ahead, in effort per share.
const QUANTUM: u64 = Effort::millis(1).0 / 2;

type Work<'a, T> = Box<dyn FnOnce(&Halt) -> Run<T> + Send + 'a>;

pub(super) struct Runner<'a, T> {
    share: u64,
    /// How far behind it starts, so that a costly set-up waits until the cheaper runners have had their chance.
    setup: Effort,
    work: Work<'a, T>,
}

impl<'a, T> Runner<'a, T> {
    /// `work` drops out of the race by returning `Abort::Stopped`.
    pub fn new(share: u64, setup: Effort, work: impl FnOnce(&Halt) -> Run<T> + Send + 'a) -> Self {
        Runner { share, setup, work: Box::new(work) }
    }
}

struct Baton {
    state: Mutex<State>,
    passed: Condvar,
}

struct State {
    holder: usize,
    /// Effort per share, of each runner that is still in the race.
    clocks: Vec<Option<u64>>,
}

impl State {
    fn furthest_behind(&self) -> Option<(u64, usize)> {
        self.clocks.iter().enumerate().filter_map(|(runner, clock)| Some(((*clock)?, runner))).min()
    }
}

impl Baton {
    /// Advances the runner's clock, and returns when it is the runner's turn.
    fn advance(&self, runner: usize, by: u64) {
        let mut state = lock(&self.state);
        let clock = state.clocks[runner].map(|clock| clock.saturating_add(by));
        state.clocks[runner] = clock;
        if let Some((least, behind)) = state.furthest_behind().filter(|_| state.holder == runner)
            && clock > Some(least.saturating_add(QUANTUM))
        {
            state.holder = behind;
            self.passed.notify_all();
        }
        drop(self.passed.wait_while(state, |state| state.holder != runner).unwrap_or_else(PoisonError::into_inner));
    }
}

/// Takes a runner out of the race when its thread ends, be it by a panic.
struct Entry<'a>(&'a Baton, usize);

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        state.clocks[self.1] = None;
        state.holder = state.furthest_behind().map_or(self.1, |behind| behind.1);
        self.0.passed.notify_all();
    }
}

/// The first answer. The first runner stays on this thread, and so is the only one that may use the thread pool.
///
/// A runner that would pass a limit drops out; that is an error only if no other has an answer.
pub(super) fn race<T: Send>(runners: Vec<Runner<T>>, halt: &Halt) -> Run<T> {
    let clocks = runners.iter().map(|runner| Some(runner.setup.0)).collect();
    let mut state = State { holder: 0, clocks };
    state.holder = state.furthest_behind().map_or(0, |behind| behind.1);
    let baton = Arc::new(Baton { state: Mutex::new(state), passed: Condvar::new() });
    let (over, verdict) = (halt.child(false), Mutex::new(Err(Abort::Stopped)));
    let run = |number: usize, Runner { share, work, .. }: Runner<T>| {
        let (_entry, shared) = (Entry(&baton, number), baton.clone());
        baton.advance(number, 0);
        let halt = over.metered(move |effort| shared.advance(number, effort.0 / share));
        match halt.check().and_then(|()| work(&halt)) {
            Err(Abort::Stopped) => {}
            // Once the race is over, the verdict stands.
            _ if over.check().is_err() => {}
            result => {
                if !matches!(&result, Err(Abort::Failed(error)) if error.kind() == crate::ErrorKind::Limit) {
                    over.stop();
                }
                *lock(&verdict) = result;
            }
        }
    };
    std::thread::scope(|scope| {
        let mut runners = runners.into_iter().enumerate();
        let (first, run) = (runners.next(), &run);
        for (number, runner) in runners {
            let spawned =
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || run(number, runner));
            if let Err(cause) = spawned {
                over.stop();
                *lock(&verdict) = Err(no_threads(cause).into());
                drop(Entry(&baton, number));
            }
        }
        first.into_iter().for_each(|(number, runner)| run(number, runner));
    });
    verdict.into_inner().unwrap_or_else(PoisonError::into_inner)
}
