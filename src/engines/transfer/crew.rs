//! Takes a layer through a stage. Contexts are independent, so each thread has its own share of them.
//!
//! The threads are not the pool's: in a race, those wait for their turn inside another engine.

use super::buckets::{Buckets, Contexts};
use super::kernel;
use super::layer::{Extent, Layer, Shard};
use super::meter::{Meter, bytes_of};
use super::program::{Program, Programs};
use super::stage::Stage;
use crate::base::halt::Stoppable;
use crate::engines::no_threads;

/// A thread is worth starting for this many digits of a layer.
const DIGITS_PER_THREAD: usize = 1 << 15;
/// Every thread reads all the keys, so more than these gain nothing.
const MOST_THREADS: usize = 32;
/// The sums start on a multiple of this many bytes, so that no vector lies across two lines.
const CACHE_LINE: usize = 64;

/// One thread's tables, which are kept from stage to stage.
#[derive(Default)]
pub(super) struct Worker {
    pub buckets: Buckets,
    programs: Programs,
    sums: Vec<u64>,
}

impl Worker {
    /// One whose programs number the solutions in the same way, however many threads made the layers.
    pub fn canonical() -> Worker {
        let mut worker = Worker::default();
        worker.programs.are_canonical = true;
        worker
    }

    /// Sorts the states with the wanted contexts into buckets.
    pub fn begin(&mut self, stage: &Stage, wanted: Contexts, meter: &mut Meter) -> Stoppable<()> {
        let mut rest = meter.share(1, self.programs.bytes() + bytes_of(&self.sums));
        self.buckets.fill(stage, wanted, &mut rest)?;
        self.programs.reset(&self.buckets);
        meter.absorb(&rest)
    }

    /// The bucket's program, its context, and all its sums, while `held` bytes of output are in use.
    pub fn evaluate(
        &mut self,
        stage: &Stage,
        bucket: usize,
        held: f64,
        meter: &mut Meter,
    ) -> Stoppable<(Program<'_>, &[u64], &[u64])> {
        let held = held + self.buckets.bytes();
        let mut rest = meter.share(1, held + bytes_of(&self.sums));
        let stored = self.programs.bytes();
        let program = self.programs.get(stage, &self.buckets, bucket, &mut rest)?;
        meter.absorb(&rest)?;

        let (sums, lanes) = (program.inputs.len() + program.additions.len(), kernel::lanes(stage));
        let output = program.outputs.len() as f64 * (8 * stage.layer.words + 4 * stage.output.len()) as f64;
        meter.admit(held + stored + output + bytes_of(&self.sums).max(8.0 * sums as f64 * lanes as f64))?;
        meter.spend(30 + sums * (1 + lanes / 6) + program.outputs.len() * (3 + stage.output.len()))?;
        let needed = sums * lanes + CACHE_LINE / size_of::<u64>();
        if self.sums.len() < needed {
            self.sums.reserve_exact(needed - self.sums.len());
            self.sums.resize(needed, 0);
        }
        let skipped = self.sums.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u64>();
        kernel::add_up(stage, &program, &mut self.sums[skipped..]);
        Ok((program, self.buckets.context(bucket), &self.sums[skipped..]))
    }

    fn advance(&mut self, stage: &Stage, wanted: Contexts, shard: &mut Shard, meter: &mut Meter) -> Stoppable<Extent> {
        self.begin(stage, wanted, meter)?;
        let mut extent = Extent::NONE;
        for bucket in 0..self.buckets.len() {
            let (program, context, sums) = self.evaluate(stage, bucket, shard.bytes(), meter)?;
            extent = extent.union(kernel::store(stage, &program, context, sums, shard));
        }
        Ok(extent)
    }
}

#[derive(Default)]
pub(super) struct Crew {
    workers: Vec<Worker>,
    /// The shards of a layer that is no longer needed.
    pub spare: Vec<Shard>,
}

impl Crew {
    /// The layer after the stage. The meter must hold the layer before it.
    pub fn advance(&mut self, stage: &Stage, threads: usize, meter: &mut Meter) -> Stoppable<Layer> {
        let before = stage.layer;
        let digits = before.len().saturating_mul(before.shape.len());
        let shares = (digits / DIGITS_PER_THREAD).clamp(1, threads.clamp(1, MOST_THREADS));
        let mut shards = std::mem::take(&mut self.spare);
        shards.resize_with(if stage.output.grades == 0 { 0 } else { shares }, Shard::default);
        self.workers.resize_with(shares, Worker::default);

        let work = |(share, (worker, shard)): (usize, (&mut Worker, &mut Shard))| {
            let mut meter = meter.share(shares, 0.0);
            shard.clear();
            let wanted = if shares == 1 { Contexts::All } else { Contexts::Share(share as u64, shares as u64) };
            (worker.advance(stage, wanted, shard, &mut meter), meter)
        };
        let mut jobs = self.workers.iter_mut().zip(&mut shards).enumerate();
        let own = jobs.next();
        let results: Vec<_> = match shares {
            1 => own.map(work).into_iter().collect(),
            _ => std::thread::scope(|scope| {
                let others = jobs.map(|job| std::thread::Builder::new().spawn_scoped(scope, move || work(job)));
                let joined = others.collect::<Result<Vec<_>, _>>()?.into_iter().map(|other| other.join());
                let others = joined.map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
                std::io::Result::Ok(own.map(work).into_iter().chain(others).collect())
            })
            .map_err(no_threads)?,
        };
        let mut extent = Extent::NONE;
        for (result, share) in results {
            extent = extent.union(result?);
            meter.absorb(&share)?;
        }
        Ok(Layer { level: before.level + stage.steps.len(), words: before.words, shape: stage.output, extent, shards })
    }
}
