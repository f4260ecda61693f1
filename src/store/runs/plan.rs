//! Writes a run folder.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::{Path, PathBuf};

use super::files::{MODEL, PLAN, PlanFile, RESULTS, SHARDS, Sealed, ShardFile, StoredPart, digest, shard_name};
use super::{RunFolder, scripts};
use crate::base::error::{Error, Result};
use crate::base::halt::{Effort, Halt, Run};
use crate::check::Solution;
use crate::engines::Wanted;
use crate::engines::parts::Part;
use crate::engines::sat::{divide, encode, least_cases, paying_frame};
use crate::model::Model;
use crate::search::{self, Engine, Options, Search, ShardEngine};
use crate::store::stored::{self, NewFolder, Pieces, write_error};
use crate::symmetry::Group;
use crate::text::write_model;

const MOST_SHARDS: usize = 100_000;
/// Guesses at a part's size are rough, so each shard gets many parts and the errors cancel.
const PARTS_PER_SHARD: usize = 24;
const MOST_PARTS: usize = 400_000;
/// The search for a good first board gets this much for each pair of slots, within the limits below.
const INCUMBENT_PER_PAIR: Effort = Effort(2000);
const LEAST_FOR_INCUMBENT: Effort = Effort::millis(20);
const MOST_FOR_INCUMBENT: Effort = Effort::millis(10_000);

/// What a long run is to do.
#[derive(Clone, Debug)]
#[must_use]
pub struct Plan {
    shards: usize,
    counts: bool,
    program: PathBuf,
}

impl Plan {
    /// Finds a solution, an optimal one if there is an objective, in this many shards.
    pub fn solve(shards: usize) -> Self {
        Plan { shards, counts: false, program: "queens".into() }
    }

    /// Counts the solutions in this many shards.
    pub fn count(shards: usize) -> Self {
        Plan { counts: true, ..Self::solve(shards) }
    }

    /// The command-line program that the folder's scripts call. By default it is `queens`, from the PATH.
    pub fn program(self, program: impl Into<PathBuf>) -> Self {
        Plan { program: program.into(), ..self }
    }
}

impl Model {
    /// Writes a run folder: the model, the shards, and scripts for Slurm and GNU parallel.
    /// The engine of the options becomes the run's. Nothing is written, and `None` returned, if planning is stopped.
    ///
    /// # Errors
    /// If `folder` is not new or empty, a file cannot be written, or the work would pass a limit.
    pub fn plan(&self, plan: &Plan, folder: impl AsRef<Path>, options: &Options) -> Result<Option<RunFolder>> {
        if !(1..=MOST_SHARDS).contains(&plan.shards) {
            return Err(Error::limit(format!("a run has from 1 to {MOST_SHARDS} shards, not {}", plan.shards)));
        }
        let folder = NewFolder::new(folder.as_ref(), |_| false)?;
        let (model, wanted) = (self.clone(), plan.clone());
        let Some((file, shards)) =
            search::run_task(options, move |search, halt| design(search, &model, &wanted, halt))?
        else {
            return Ok(None);
        };

        for name in [SHARDS, RESULTS] {
            std::fs::create_dir(folder.path().join(name)).map_err(write_error(folder.target()))?;
        }
        for shard in &shards {
            stored::write(&folder.path().join(SHARDS).join(shard_name(shard.content.shard)), &shard.to_json())?;
        }
        stored::write(&folder.path().join(MODEL), &write_model(self))?;
        scripts::write(&folder, &plan.program, plan.shards)?;
        stored::write(&folder.path().join(PLAN), &Sealed::new(file).to_json())?;
        let target = folder.target().to_owned();
        folder.keep(PLAN)?;
        RunFolder::open(target).map(Some)
    }
}

/// The model whose solutions the shards look for.
pub(super) fn question(model: &Model, incumbent: Option<&Solution>, counts: bool) -> Model {
    let Some((objective, value)) = model.open_objective().zip(incumbent.and_then(|board| board.objective())) else {
        return model.clone();
    };
    model.bounded(Some(if counts { objective.sense.as_good_as(value) } else { objective.sense.better_than(value) }))
}

fn design(search: &Search, model: &Model, plan: &Plan, halt: &Halt) -> Run<(PlanFile, Vec<Sealed<ShardFile>>)> {
    if model.open_objective().is_some() {
        // Any checked board will do, so the engine that finds it does not matter.
        let quick = search.with_options(&search.options.clone().engine(Engine::Auto).plain(false));
        let allowance =
            INCUMBENT_PER_PAIR.times((model.slot_count() as u64).pow(2)).clamp(LEAST_FOR_INCUMBENT, MOST_FOR_INCUMBENT);
        halt.within(allowance, |halt| quick.solve(model, halt))?;
    }
    // An optimisation that ran out of effort has left its best board in the ledger.
    let (context, incumbent) = (&search.context, search.context.ledger().best.clone());
    let (question, group) = (question(model, incumbent.as_ref(), plan.counts), Group::of(model)?);
    let wanted = if plan.counts { Wanted::AllBoards } else { Wanted::OneBoard };
    let engine = ShardEngine::for_plan(&question, wanted, &search.options, context);

    let mut shards: Vec<ShardFile> =
        (0..plan.shards).map(|shard| ShardFile { shard, ..ShardFile::default() }).collect();
    if engine.gains_from_frames()
        && let Some(frame) = paying_frame(&question, context)
    {
        // Hard cases lie next to each other, so they are dealt out in turn.
        for (case, shard) in least_cases(frame, &group).into_iter().zip((0..plan.shards).cycle()) {
            shards[shard].frames.push(case.into());
        }
    } else {
        let parts = divide(
            &encode(&question, context, halt)?,
            &group,
            (plan.shards * PARTS_PER_SHARD).min(MOST_PARTS),
            context.settings.budget,
            halt,
        )?;
        deal(model, &group, &parts, &mut shards);
    }
    let shards: Vec<_> = shards.into_iter().map(Sealed::new).collect();
    let file = PlanFile {
        model: digest(&write_model(model)),
        bound: model.bound(),
        counts: plan.counts,
        backtracks: PlanFile::spell_engine(engine),
        plain: search.options.is_plain(),
        symmetries: group.order(),
        incumbent: incumbent.map(|board| Pieces::new(model, board.slots.slots())),
        shards: shards.iter().map(|shard| shard.checksum.clone()).collect(),
    };
    Ok((file, shards))
}

/// Each part, the largest first, goes to the shard that has least so far.
fn deal(model: &Model, group: &Group, parts: &[Part], shards: &mut [ShardFile]) {
    let mut loads: BinaryHeap<Reverse<(u64, usize)>> = (0..shards.len()).map(|shard| Reverse((0, shard))).collect();
    for part in parts {
        let Some(mut lightest) = loads.peek_mut() else { return };
        let Reverse((load, shard)) = &mut *lightest;
        *load += 1 + (part.share * 1e12) as u64;
        shards[*shard].parts.push(StoredPart::new(model, group, part));
    }
}
