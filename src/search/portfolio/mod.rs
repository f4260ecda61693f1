//! The portfolio: for each question one flat list of engines, which race each other. No code outside this folder asks
//! which engine it has.
//!
//! `tuning` has the lists and the numbers, and `standings` says who runs. `turns` holds the race on threads, and
//! `restarts` without them.

mod listing;
mod optimum;
mod restarts;
mod shards;
mod standings;
mod tuning;
mod turns;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

pub(crate) use shards::ShardEngine;
use standings::{Standing, Standings};
use tuning::{INSTANT, LARGEST_INSTANT};

use super::options::Options;
use crate::base::error::{ErrorKind, Result};
use crate::base::halt::{Abort, Halt, Stoppable, unless_too_large};
use crate::base::shortcut::Shortcut;
use crate::engines::backtrack::Backtracker;
use crate::engines::cores::Cores;
use crate::engines::linear::BranchAndCut;
use crate::engines::lines::LineSearch;
use crate::engines::local::LocalSearch;
use crate::engines::sat::{Sat, SymmetricSat};
use crate::engines::transfer::Transfer;
use crate::engines::{Context, Engine, EngineName, Ledger, Searcher, Threads, Wanted, cannot, lock};
use crate::model::Model;

/// A question, for any engine to answer in a context of its own. It may be started on several, and more than once.
pub(crate) type Task<'a, T> = &'a (dyn Fn(&dyn Searcher, &Context, &Halt) -> Stoppable<T> + Sync);

pub(crate) struct Portfolio {
    /// `Auto`, or the one engine that is to work alone.
    choice: Engine,
    /// If there is a list, no other engine enters a race.
    entrants: Option<Vec<Engine>>,
    transfer: Transfer,
    /// Set once varisat has failed to answer in an instant, so that later stages do not try it again.
    is_hard: AtomicBool,
    last_winner: Mutex<Option<EngineName>>,
}

impl Portfolio {
    pub(super) fn of(options: &Options) -> Portfolio {
        let choice =
            if options.engine == Engine::Auto && options.needs_sat() { Engine::Varisat } else { options.engine };
        let entrants = options.second_route.clone();
        let (transfer, is_hard, last_winner) = Default::default();
        Portfolio { choice, entrants, transfer, is_hard, last_winner }
    }

    fn may_enter(&self, engine: Engine) -> bool {
        self.entrants.as_ref().is_none_or(|entrants| entrants.contains(&engine))
    }

    fn searcher(&self, engine: Engine) -> &dyn Searcher {
        match engine {
            Engine::Auto | Engine::Varisat => &Sat,
            Engine::Backtrack => &Backtracker,
            Engine::Transfer => &self.transfer,
            Engine::Linear => &BranchAndCut,
            Engine::Cores => &Cores,
            Engine::Lines => &LineSearch,
            Engine::Local => &LocalSearch,
            Engine::Symmetric => &SymmetricSat,
        }
    }

    /// The engine for work that is never raced.
    pub fn chosen(&self) -> &dyn Searcher {
        self.searcher(self.choice)
    }

    /// Refuses an engine that cannot count, before it spends any time on an optimum.
    pub fn admit_counting(&self) -> Result<()> {
        match self.choice == Engine::Auto || tuning::entries(Wanted::Count).contains(&self.choice) {
            true => Ok(()),
            false => Err(cannot(&self.choice.into(), "count or list the solutions")),
        }
    }

    /// The answer of the engine that has it first.
    pub fn answer<T: Send>(
        &self,
        model: &Model,
        wanted: Wanted,
        task: Task<T>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<T> {
        if self.choice != Engine::Auto {
            return booked(self.chosen(), context, halt, |halt| task(self.chosen(), context, halt));
        }
        let (answer, ledger) = match self.try_varisat_briefly(model, task, context, halt)? {
            Some(instant) => instant,
            None => self.race(model, wanted, task, context, halt)?,
        };
        context.ledger().adopt(ledger);
        Ok(answer)
    }

    /// What varisat alone, on one thread, makes of the task in an instant, with its record.
    fn try_varisat_briefly<T>(
        &self,
        model: &Model,
        task: Task<T>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Option<(T, Ledger)>> {
        let is_automatic =
            self.choice == Engine::Auto && context.allows(Shortcut::VarisatFirst) && self.may_enter(Engine::Varisat);
        if !is_automatic || model.slot_count() > LARGEST_INSTANT || self.is_hard.load(Relaxed) {
            return Ok(None);
        }
        context.note(Shortcut::VarisatFirst);
        let mut own = context.apart();
        own.threads = context.threads.single();
        let briefly = |halt: &Halt| booked(&Sat, context, halt, |halt| task(&Sat, &own, halt));
        let answer = unless_too_large(halt.within(INSTANT, briefly))?.flatten();
        self.is_hard.store(answer.is_none(), Relaxed);
        Ok(answer.map(|answer| (answer, own.ledger().clone())))
    }

    /// The first answer, with the record of its engine.
    fn race<T: Send>(
        &self,
        model: &Model,
        wanted: Wanted,
        task: Task<T>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<(T, Ledger)> {
        let (mut entries, mut standings, mut refusal) = (Vec::new(), Vec::new(), None);
        for &engine in tuning::entries(wanted).iter().filter(|&&engine| self.may_enter(engine)) {
            let (searcher, mut own) = (self.searcher(engine), context.apart());
            own.is_racing = true;
            own.ledger().visited = context.ledger().visited.map(|_| 0);
            match searcher.admit(model, wanted, context, halt) {
                Ok(estimate) => {
                    if !estimate.is_parallel {
                        own.threads = own.threads.single();
                    }
                    let mut standing = Standing::new(engine, estimate, wanted, &own.ledger);
                    standing.won_last_race = *lock(&self.last_winner) == Some(searcher.name(context));
                    standings.push(standing);
                    entries.push((searcher, own, Mutex::new(None)));
                }
                Err(Abort::Failed(error)) => {
                    refusal = refusal.or(Some(error).filter(|error| error.kind() == ErrorKind::Limit))
                }
                Err(stopped) => return Err(stopped),
            }
        }
        let standings = Arc::new(Mutex::new(Standings { entries: standings, ledger: Arc::clone(&context.ledger) }));
        let work = |entry: usize, halt: &Halt| {
            let (searcher, own, answer) = &entries[entry];
            booked(*searcher, context, halt, |halt| task(*searcher, own, halt)).map(|found| *lock(answer) = Some(found))
        };
        let verdict = match context.threads {
            Threads::Inline => restarts::race(&standings, &work, halt),
            Threads::Pool(threads, _) => turns::race(&standings, threads, &work, halt),
        };
        let (winner, own, answer) = match (verdict, refusal) {
            (Err(Abort::Stopped), Some(refusal)) => return halt.check().and(Err(refusal.into())),
            (verdict, _) => &entries[verdict?],
        };
        context.ledger().favourite = None;
        // An optimum is won by whoever gives the bound. Any entry may happen to close the gap with a board.
        *lock(&self.last_winner) =
            if wanted == Wanted::Optimum { context.ledger().prover.clone() } else { Some(winner.name(context)) };
        Ok((lock(answer).take().expect("the winner has its answer"), own.ledger().clone()))
    }
}

/// Books an engine's effort. Counting it slows varisat a little, so that is done only on request.
fn booked<T>(
    engine: &dyn Searcher,
    context: &Context,
    halt: &Halt,
    work: impl FnOnce(&Halt) -> Stoppable<T>,
) -> Stoppable<T> {
    if !context.settings.wants_stats {
        return work(halt);
    }
    let (spent, halt) = halt.counting();
    let result = work(&halt);
    context.ledger().stats.record_effort(engine.name(context).as_str(), spent.get());
    result
}
