//! Which engine searches. No code outside this folder asks which one it has.

mod automatic;
mod entry;
mod listing;
mod restarts;
mod sweeping;
mod symmetric;
mod turns;

use automatic::Automatic;
use sweeping::{BySweep, Otherwise};

use super::options::{Engine, Options};
use crate::base::error::Result;
use crate::base::halt::{Halt, Stoppable};
use crate::engines::backtrack::Backtracker;
use crate::engines::sat::Sat;
use crate::engines::transfer::{Purpose, Sweep, Transfer};
use crate::engines::{Context, Searcher, Wanted, no_shards};
use crate::model::Model;

pub(crate) enum Portfolio {
    Alone(&'static dyn Searcher),
    Sweeping,
    Automatic(Automatic),
}

impl Portfolio {
    pub(super) fn of(options: &Options) -> Portfolio {
        match options.engine {
            Engine::Auto if options.needs_sat() => Portfolio::Alone(&Sat),
            Engine::Auto => Portfolio::Automatic(Automatic::default()),
            Engine::Varisat => Portfolio::Alone(&Sat),
            Engine::Backtrack => Portfolio::Alone(&Backtracker),
            Engine::Transfer => Portfolio::Sweeping,
        }
    }

    pub fn engine(&self) -> &dyn Searcher {
        match self {
            Portfolio::Alone(engine) => *engine,
            Portfolio::Sweeping => &Transfer,
            Portfolio::Automatic(automatic) => automatic,
        }
    }

    /// For a question that one sweep answers whole, and that `otherwise` puts to [`Self::engine`] in several steps.
    /// Either may be started more than once. Returns the answer, and the sweep if it was the sweep's.
    pub fn sweep_or<T: Send>(
        &self,
        (model, purpose): (&Model, Purpose),
        by_sweep: BySweep<T>,
        otherwise: Otherwise<T>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<(T, Option<Sweep>)> {
        match self {
            Portfolio::Alone(_) => Ok((otherwise(halt)?, None)),
            Portfolio::Sweeping => {
                let mut sweep = Sweep::begin(model, purpose, context, halt)?;
                Ok((by_sweep(&mut sweep, context, halt)?, Some(sweep)))
            }
            Portfolio::Automatic(_) => sweeping::sweep_or((model, purpose), by_sweep, otherwise, context, halt),
        }
    }

    /// Gives the whole of `work` to one engine, for work that keeps an engine's state between its steps.
    /// It may be started on several, and more than once.
    pub fn on_one_engine<T: Send>(
        &self,
        model: &Model,
        context: &Context,
        halt: &Halt,
        work: impl Fn(&dyn Searcher, &Context, &Halt) -> Stoppable<T> + Sync,
    ) -> Stoppable<T> {
        match self {
            Portfolio::Alone(_) | Portfolio::Sweeping => work(self.engine(), context, halt),
            Portfolio::Automatic(automatic) => automatic.on_any_prover(model, context, halt, work),
        }
    }
}

/// The engines that can search the shards of a run, where there is no race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShardEngine {
    Sat,
    Backtrack,
}

impl ShardEngine {
    /// The one to plan with.
    pub fn for_plan(model: &Model, wanted: Wanted, options: &Options, context: &Context) -> Result<ShardEngine> {
        Ok(match options.engine {
            Engine::Varisat => ShardEngine::Sat,
            Engine::Backtrack => ShardEngine::Backtrack,
            Engine::Auto if options.needs_sat() => ShardEngine::Sat,
            Engine::Transfer => return Err(no_shards(&Transfer.name(context))),
            Engine::Auto => {
                let outlook = |engine: &dyn Searcher| Some(engine.admit(model, wanted, context).ok()?.outlook);
                let (backtracker, sat) = (outlook(&Backtracker), outlook(&Sat));
                let wins_tie = wanted == Wanted::AllBoards && backtracker.is_some();
                if backtracker > sat || (backtracker == sat && wins_tie) {
                    ShardEngine::Backtrack
                } else {
                    ShardEngine::Sat
                }
            }
        })
    }

    /// The options of a worker: a named engine or solver wins over the plan's.
    pub fn for_worker(self, options: &Options) -> Options {
        let planned = match self {
            ShardEngine::Sat => Engine::Varisat,
            ShardEngine::Backtrack => Engine::Backtrack,
        };
        let is_free = options.engine == Engine::Auto && options.solver.is_none();
        options.clone().engine(if is_free { planned } else { options.engine })
    }

    /// Whether its shards may be cases of the frame split.
    pub fn gains_from_frames(self) -> bool {
        match self {
            ShardEngine::Sat => true,
            ShardEngine::Backtrack => false,
        }
    }
}
