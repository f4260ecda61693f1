//! Runs a question within its limits: on the caller's thread, or on threads while the caller watches.

mod conveyor;
mod inline;
mod threaded;
mod watch;

use std::sync::{Arc, Mutex};

use inline::Replay;
use threaded::Background;
pub(crate) use watch::Waiting;
use watch::{Event, Outbox, Watch};

use super::options::Options;
use super::outcome::{Answer, Outcome, Status};
use super::steps::Search;
use crate::base::error::{Error, Result};
use crate::base::halt::{Halt, Stoppable};
use crate::engines::lock;

/// Runs work that gives an answer and a value beside it. There is no value if it was stopped.
pub(crate) fn run<T: Send + 'static>(
    options: &Options,
    work: impl FnOnce(&Search, &Halt) -> Stoppable<(Answer, T)> + Send + 'static,
) -> Result<(Outcome, Option<T>)> {
    let value = Arc::new(Mutex::new(None));
    let found = Arc::clone(&value);
    let outcome = answer(options, move |search, halt| {
        let (answer, value) = work(search, halt)?;
        *lock(&found) = Some(value);
        Ok(answer)
    })?;
    let value = lock(&value).take().filter(|_| outcome.status != Status::Stopped);
    Ok((outcome, value))
}

pub(crate) fn answer(
    options: &Options,
    work: impl FnOnce(&Search, &Halt) -> Stoppable<Answer> + Send + 'static,
) -> Result<Outcome> {
    // Through a box, the threads and channels below are compiled once, and not for every question.
    answer_boxed(options, Box::new(work))
}

type Work = Box<dyn FnOnce(&Search, &Halt) -> Stoppable<Answer> + Send>;

fn answer_boxed(options: &Options, work: Work) -> Result<Outcome> {
    options.admit()?;
    let search = Search::new(options);
    let watch = Watch::new(&search);
    let event = if options.runs_inline() {
        Event::of(work(&search, &inline::halt(&watch)))?
    } else {
        Background::start(search, &watch, |search, halt, _| work(search, halt))?.next(&mut |_| Ok(()))?
    };
    match event {
        Event::Finished(answer) => watch.finished(*answer),
        Event::Item(()) | Event::Stopped => Ok(watch.so_far()),
    }
}

/// Runs work that reports no outcome. There, to outgrow the memory budget is an error.
pub(crate) fn run_task<T: Send + 'static>(
    options: &Options,
    work: impl FnOnce(&Search, &Halt) -> Stoppable<T> + Send + 'static,
) -> Result<Option<T>> {
    let (outcome, value) = run(options, |search, halt| Ok((Answer::default(), work(search, halt)?)))?;
    match outcome.exceeded_memory {
        Some(budget) => Err(budget.outgrown()),
        None => Ok(value),
    }
}

/// The items that a search hands out, as they are asked for.
pub(crate) struct Stream<T> {
    source: Supply<T>,
    watch: Arc<Watch>,
    end: Option<Outcome>,
}

enum Supply<T> {
    Inline(Box<Replay<T>>),
    Threaded(Background<T>),
}

impl<T: Send + 'static> Stream<T> {
    /// Inline, `work` is run more than once.
    pub fn start(
        options: &Options,
        work: impl Fn(&Search, &Halt, Outbox<T>) -> Stoppable<Answer> + Send + 'static,
    ) -> Result<Self> {
        options.admit()?;
        let search = Search::new(options);
        let watch = Watch::new(&search);
        let source = if options.runs_inline() {
            Supply::Inline(Box::new(Replay::new(search, &watch, Box::new(work))))
        } else {
            Supply::Threaded(Background::start(search, &watch, work)?)
        };
        Ok(Stream { source, watch, end: None })
    }

    /// A stream that is stopped ends with an error, since a part of it could pass for the whole.
    pub fn next(&mut self, waiting: Waiting) -> Result<Option<T>> {
        if self.end.is_some() {
            return Ok(None);
        }
        let event = match &mut self.source {
            Supply::Inline(replay) => replay.next(),
            Supply::Threaded(background) => background.next(waiting),
        };
        let end = match event {
            Ok(Event::Item(item)) => return Ok(Some(item)),
            Ok(Event::Finished(answer)) => self.watch.finished(*answer),
            Ok(Event::Stopped) => Err(Error::stopped("the search was stopped before the list was complete")),
            Err(error) => Err(error),
        };
        self.end = Some(end.clone().unwrap_or_else(|_| self.watch.so_far()));
        end.map(|_| None)
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// What is established so far.
    pub fn outcome(&self) -> Outcome {
        self.end.clone().unwrap_or_else(|| self.watch.so_far())
    }
}
