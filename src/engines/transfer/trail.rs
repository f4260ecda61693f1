//! The way back through a finished pass, from a solution's number to its board.
//!
//! Every sum is two smaller ones, so a number below it falls in exactly one of them. That numbers the solutions
//! without gaps, and a uniform number gives a uniform solution.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::buckets::Contexts;
use super::crew::{Crew, Worker};
use super::kernel;
use super::layer::Layer;
use super::meter::Meter;
use super::program::{Program, Ways};
use super::schedule::Schedule;
use super::stage::Stage;
use super::table::{Table, hash};
use crate::base::halt::Stoppable;
use crate::base::memory::Bytes;

/// Beyond this many bytes, or a quarter of the budget, layers are made again and not kept.
const MOST_BYTES: f64 = 256e6;
const TURN_NANOS: usize = 40;

/// Every so many layers of a pass, from the first on.
#[derive(Default)]
pub(super) struct Trail {
    layers: Vec<Layer>,
    offered: usize,
    /// One layer in two to this power is kept.
    thinning: u32,
    bytes: f64,
}

/// One board on its way back.
pub(super) struct Walker {
    key: Vec<u64>,
    /// The grade of its part that is still unknown, and the number of that part among those with this key and grade.
    grade: usize,
    /// In digits of 32 bits, the lowest first.
    number: Vec<u32>,
    /// For each site that it has passed.
    pub options: Vec<u8>,
}

impl Walker {
    pub fn new(schedule: &Schedule, grade: usize, number: BigUint) -> Walker {
        let number = number.to_u32_digits();
        Walker { key: vec![0; schedule.words], grade, number, options: vec![0; schedule.steps.len()] }
    }
}

impl Trail {
    pub fn bytes(&self) -> f64 {
        self.bytes
    }

    /// Gives the layer back if it is not kept.
    pub fn offer(&mut self, layer: Layer, budget: Bytes) -> Option<Layer> {
        self.offered += 1;
        if !(self.offered - 1).is_multiple_of(1 << self.thinning) {
            return Some(layer);
        }
        self.bytes += layer.bytes();
        self.layers.push(layer);
        // A gap is filled all at once, so gaps longer than the trail save nothing.
        if self.bytes > MOST_BYTES.min(budget.0 / 4.0) && self.layers.len() > 2 << self.thinning {
            self.layers = std::mem::take(&mut self.layers).into_iter().step_by(2).collect();
            self.bytes = self.layers.iter().map(Layer::bytes).sum();
            self.thinning += 1;
        }
        None
    }

    /// Shows `visit` each stage, from the end of the schedule to its start.
    pub fn retrace(
        &self,
        schedule: &Schedule,
        threads: usize,
        meter: &mut Meter,
        mut visit: impl FnMut(&Stage, &mut Worker, &mut Meter) -> Stoppable<()>,
    ) -> Stoppable<()> {
        let (mut crew, mut worker, mut level) = (Crew::default(), Worker::canonical(), schedule.steps.len());
        for kept in self.layers.iter().rev() {
            let mut remade: Vec<Layer> = Vec::new();
            while level > kept.level {
                let mut share = meter.share(1, remade.iter().map(Layer::bytes).sum());
                let stage = Stage::after(schedule, remade.last().unwrap_or(kept))?;
                if stage.layer.level + stage.steps.len() < level {
                    remade.push(crew.advance(&stage, threads, &mut share)?);
                } else {
                    visit(&stage, &mut worker, &mut share)?;
                    level = stage.layer.level;
                    remade.pop();
                }
                meter.absorb(&share)?;
            }
        }
        Ok(())
    }
}

/// Takes the walkers back over one stage.
pub(super) fn walk(
    (schedule, stage): (&Schedule, &Stage),
    walkers: &mut [Walker],
    worker: &mut Worker,
    meter: &mut Meter,
) -> Stoppable<()> {
    let mut key = vec![0; stage.layer.words];
    let mut contexts = FxHashSet::default();
    // The walkers that have one key are a chain: the last of them, and for each the one before it.
    let (mut keys, mut last, mut earlier) = (Table::default(), Vec::new(), Vec::with_capacity(walkers.len()));
    keys.reset(0);
    for (index, walker) in walkers.iter().enumerate() {
        let number = keys.number(&walker.key, hash(&walker.key));
        if number == last.len() {
            stage.write_context(&walker.key, &mut key);
            contexts.insert(hash(&key));
            last.push(None);
        }
        earlier.push(last[number].replace(index));
    }
    worker.begin(stage, Contexts::Hashes(&contexts), meter)?;
    for bucket in 0..worker.buckets.len() {
        let (program, context, sums) = worker.evaluate(stage, bucket, 0.0, meter)?;
        for (&ways, local) in program.outputs.iter().zip(program.keys.chunks_exact(context.len())) {
            for ((word, local), context) in key.iter_mut().zip(local).zip(context) {
                *word = local | context;
            }
            let first = keys.find(&key).and_then(|number| last[number].take());
            for index in std::iter::successors(first, |&index| earlier[index]) {
                let walker = &mut walkers[index];
                let path = descend(stage, &program, sums, ways, walker);
                stage.options(path).for_each(|(step, option)| walker.options[step.site] = option as u8);
                if !schedule.exchanges.is_empty() {
                    unsort(schedule, stage, path, walker);
                }
                meter.spend(stage.steps.len() * TURN_NANOS)?;
            }
        }
    }
    Ok(())
}

/// The rest of the walker's board completes a sorted key. Undoes each exchange of the stage on the sites after it.
fn unsort(schedule: &Schedule, stage: &Stage, path: u32, walker: &mut Walker) {
    let (mut key, mut next, mut made) = (walker.key.clone(), walker.key.clone(), Vec::new());
    for (((_, option), moves), level) in stage.options(path).zip(&stage.moves).zip(stage.layer.level..) {
        let masks = moves.iter().find(|masks| masks.option as usize == option).expect("the path has this move");
        masks.apply(&key, &mut next, key.len(), &mut [true], |exchange| made.push((level, exchange)));
        std::mem::swap(&mut key, &mut next);
    }
    for (level, exchange) in made.into_iter().rev() {
        for &[one, other] in schedule.exchanges[exchange].iter().filter(|pair| schedule.level_of_site[pair[0]] > level)
        {
            walker.options.swap(one, other);
        }
    }
}

/// Follows the walker's number from an output down to an input, and returns the path between them.
fn descend(stage: &Stage, program: &Program, sums: &[u64], from: Ways, walker: &mut Walker) -> u32 {
    let (lanes, mut sum, mut path) = (kernel::lanes(stage), from.sum as usize, from.path);
    walker.grade -= from.raise as usize;
    while let Some(index) = sum.checked_sub(program.inputs.len()) {
        let (addition, paths) = (program.additions[index], program.paths[index]);
        let in_first = stage.sums.digits_of(&sums[addition.first as usize * lanes..], walker.grade);
        if !subtract(&mut walker.number, in_first) {
            (sum, path) = (addition.first as usize, path + paths[0]);
        } else {
            walker.grade -= addition.raise as usize;
            (sum, path) = (addition.second as usize, path + paths[1]);
        }
    }
    walker.key.copy_from_slice(stage.layer.key(program.inputs[sum]));
    path
}

/// Takes lanes whose carries are still to be made off the number, unless that is less. Returns whether it did.
fn subtract(number: &mut Vec<u32>, lanes: &[u64]) -> bool {
    number.resize(number.len().max(lanes.len()), 0);
    let lanes = lanes.iter().chain(std::iter::repeat(&0));
    let less = |carried: i128, digit: u32, lane: u64| carried + i128::from(digit) - i128::from(lane);
    if number.iter().zip(lanes.clone()).fold(0, |carried, (&digit, &lane)| less(carried, digit, lane) >> 32) < 0 {
        return false;
    }
    let mut carried = 0;
    for (digit, &lane) in number.iter_mut().zip(lanes) {
        let difference = less(carried, *digit, lane);
        (*digit, carried) = (difference as u32, difference >> 32);
    }
    true
}
