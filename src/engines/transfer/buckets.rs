//! The states of a layer, sorted by their context in a stage.

use rustc_hash::FxHashSet;

use super::layer::State;
use super::meter::{Meter, bytes_of};
use super::stage::Stage;
use super::table::{Table, hash};
use crate::base::halt::Stoppable;

/// The states are looked at in lots of this many, between two looks at the budget.
const LOT: usize = 1024;
/// Once the tables have outgrown the processor's caches, each state takes this much longer.
const CACHE_BYTES: f64 = 16e6;
const MISS_NANOS: usize = 150;

/// Some of a layer's contexts.
#[derive(Clone, Copy)]
pub(super) enum Contexts<'a> {
    All,
    /// One thread's share, of so many.
    Share(u64, u64),
    Hashes(&'a FxHashSet<u64>),
}

impl Contexts<'_> {
    #[inline(always)]
    fn has(self, context: &[u64]) -> bool {
        match self {
            Contexts::All => true,
            // The tables go by the low bits of a hash, so the shares go by the high ones.
            Contexts::Share(share, shares) => ((hash(context) >> 32) * shares) >> 32 == share,
            Contexts::Hashes(hashes) => hashes.contains(&hash(context)),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    /// The number of its local part.
    pub local: u32,
    pub state: State,
}

#[derive(Clone, Copy, Default)]
struct Bucket {
    /// First its size, then where its next member goes, and at last its end.
    end: usize,
    /// A hash of its members' local parts and room that does not depend on their order.
    print: u64,
}

#[derive(Default)]
pub(super) struct Buckets {
    words: usize,
    contexts: Table,
    /// Of each context, the bits that are part of the keys.
    shared_bits: Vec<u64>,
    locals: Table,
    buckets: Vec<Bucket>,
    unsorted: Vec<(u32, Member)>,
    members: Vec<Member>,
}

impl Buckets {
    pub fn fill(&mut self, stage: &Stage, wanted: Contexts, meter: &mut Meter) -> Stoppable<()> {
        self.words = stage.layer.words;
        let expected = stage.layer.len().min(LOT) * 2;
        self.contexts.reset(expected);
        self.locals.reset(expected);
        self.buckets.clear();
        self.unsorted.clear();
        // Most keys are one word, and the loops over words then vanish.
        match self.words {
            1 => self.scan(stage, &mut [0], wanted, meter)?,
            words => self.scan(stage, &mut vec![0; words], wanted, meter)?,
        }
        self.shared_bits.clear();
        self.shared_bits
            .extend(self.contexts.keys().iter().zip(stage.local.iter().cycle()).map(|(word, local)| word & !local));
        let mut start = 0;
        for bucket in &mut self.buckets {
            start += std::mem::replace(&mut bucket.end, start);
        }
        self.members.resize(start, Member::default());
        for &(bucket, member) in &self.unsorted {
            let end = &mut self.buckets[bucket as usize].end;
            self.members[*end] = member;
            *end += 1;
        }
        let tables = self.contexts.bytes() + self.locals.bytes();
        meter.spend(start * (6 + 2 * self.words + if tables > CACHE_BYTES { MISS_NANOS } else { 0 }))
    }

    #[inline(always)]
    fn scan(&mut self, stage: &Stage, part: &mut [u64], wanted: Contexts, meter: &mut Meter) -> Stoppable<()> {
        let words = part.len();
        let local = &stage.local[..words];
        let mut taken: [u16; LOT] = std::array::from_fn(|index| index as u16);
        for (shard, keys) in stage.layer.shards.iter().map(|shard| &shard.keys).enumerate() {
            for (lot, keys) in keys.chunks(LOT * words).enumerate() {
                let mut count = keys.len() / words;
                if !matches!(wanted, Contexts::All) {
                    // Without a branch, which would be mispredicted half of the time.
                    count = 0;
                    for (index, key) in keys.chunks_exact(words).enumerate() {
                        stage.write_context(key, part);
                        taken[count] = index as u16;
                        count += usize::from(wanted.has(part));
                    }
                }
                let key = |index: u16| &keys[usize::from(index) * words..][..words];
                let state = |index: u16| State { shard: shard as u32, index: (lot * LOT) as u32 + u32::from(index) };
                // Several short loops keep more lookups in flight than one long one.
                let first = self.unsorted.len();
                self.unsorted.resize(first + count, Default::default());
                for (&index, entry) in taken.iter().zip(&mut self.unsorted[first..]) {
                    stage.write_context(key(index), part);
                    *entry = (self.contexts.number(part, hash(part)) as u32, Member { local: 0, state: state(index) });
                }
                self.buckets.resize(self.contexts.len(), Bucket::default());
                for (&index, (bucket, member)) in taken.iter().zip(&mut self.unsorted[first..]) {
                    part.iter_mut().zip(key(index)).zip(local).for_each(|((part, word), local)| *part = word & local);
                    let bucket = &mut self.buckets[*bucket as usize];
                    bucket.end += 1;
                    member.local = if stage.shares_programs {
                        let local_hash = hash(part);
                        let room = u64::from(stage.room(member.state));
                        bucket.print = bucket.print.wrapping_add(hash(&[local_hash ^ room]));
                        self.locals.number(part, local_hash) as u32
                    } else {
                        self.locals.append(part) as u32
                    };
                }
                meter.spend(keys.len())?;
                meter.admit(self.bytes())?;
            }
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.buckets.len()
    }

    pub fn members(&self, bucket: usize) -> &[Member] {
        &self.members[bucket.checked_sub(1).map_or(0, |before| self.buckets[before].end)..self.buckets[bucket].end]
    }

    pub fn print(&self, bucket: usize) -> u64 {
        self.buckets[bucket].print
    }

    pub fn context(&self, bucket: usize) -> &[u64] {
        &self.shared_bits[bucket * self.words..][..self.words]
    }

    pub fn local(&self, number: u32) -> &[u64] {
        &self.locals.keys()[number as usize * self.words..][..self.words]
    }

    pub fn locals(&self) -> usize {
        self.locals.len()
    }

    pub fn bytes(&self) -> f64 {
        let states = self.unsorted.len().max(self.members.len()) as f64;
        let per_state = (size_of::<(u32, Member)>() + size_of::<Member>()) as f64;
        self.contexts.bytes() + self.locals.bytes() + bytes_of(&self.buckets) + states * per_state
    }
}
