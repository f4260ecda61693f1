//! Runs a search on the caller's thread. The search polls the watch as it spends effort.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::watch::{Event, Outbox, Watch};
use crate::base::error::Result;
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::engines::{Ledger, lock};
use crate::search::outcome::Answer;
use crate::search::steps::Search;

/// Most readers want a board or two, or a page of them.
const FIRST_BATCH: usize = 2;
/// Each run hands out this many times what went before, so a reader of everything pays at most 7/3 of one run.
const GROWTH: usize = 3;
/// Past this many items, a batch would be too much to hold.
const LARGEST_BATCH: usize = 1 << 18;

pub(super) fn halt(watch: &Arc<Watch>) -> Halt {
    let (max_effort, watch) = (watch.options.max_effort, Arc::clone(watch));
    let halt = Halt::polling(move || watch.must_stop());
    max_effort.map_or(halt.clone(), |most| halt.limited(Effort(most.as_nanos().try_into().unwrap_or(u64::MAX))))
}

type Work<T> = Box<dyn Fn(&Search, &Halt, Outbox<T>) -> Stoppable<Answer> + Send>;

/// A stream without a thread. A search cannot be paused, but it repeats exactly. So for each batch of items it is run
/// again, and what was handed out is skipped.
pub(super) struct Replay<T> {
    search: Search,
    watch: Arc<Watch>,
    work: Work<T>,
    batch: VecDeque<T>,
    /// The items of all batches so far.
    taken: usize,
    /// How the search ended, once it has.
    end: Option<Stoppable<Answer>>,
}

impl<T: Send> Replay<T> {
    pub fn new(search: Search, watch: &Arc<Watch>, work: Work<T>) -> Self {
        Replay { search, watch: Arc::clone(watch), work, batch: VecDeque::new(), taken: 0, end: None }
    }

    pub fn next(&mut self) -> Result<Event<T>> {
        if self.batch.is_empty() && self.end.is_none() {
            self.take_batch();
        }
        match self.batch.pop_front() {
            Some(item) => Ok(Event::Item(item)),
            None => Event::of(self.end.take().unwrap_or(Err(Abort::Stopped))),
        }
    }

    fn take_batch(&mut self) {
        let (taken, wanted) = (self.taken, (GROWTH * self.taken).clamp(FIRST_BATCH, LARGEST_BATCH));
        let (seen, batch, halt) = (AtomicUsize::new(0), Mutex::new(VecDeque::new()), halt(&self.watch));
        let keep = |item: T| {
            let mut batch = lock(&batch);
            if seen.fetch_add(1, Relaxed) >= taken {
                batch.push_back(item);
            }
            if batch.len() >= wanted {
                halt.stop();
            }
            halt.check()
        };
        // What the portfolio has learnt, or the ledger holds, would change the run.
        *self.search.context.ledger() = Ledger::default();
        let end = (self.work)(&self.search.with_options(&self.search.options), &halt, &keep);
        self.batch = std::mem::take(&mut lock(&batch));
        self.taken += self.batch.len();
        if self.batch.len() < wanted || !matches!(end, Err(Abort::Stopped)) {
            self.end = Some(end);
        }
    }
}
