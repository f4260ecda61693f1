//! Several steps that are taken at once.
//!
//! A few steps read and write only a few bits of a key, its *local* part. States that differ in the rest, the
//! *context*, cannot merge during those steps. So each context is a small sweep of its own, which stays in the
//! cache, and contexts that have the same local parts need the same additions, which are worked out once.
//!
//! A step may change any label of a graph, and any bit that is sorted, so all of those are local. But it fills or empties
//! only a few seats, and which of the others are filled is part of the context.

use super::bit_pool::Bit;
use super::labels::filled;
use super::layer::{Layer, Shape, State};
use super::network::Grading;
use super::schedule::Schedule;
use super::step::{Move, Step};
use super::twins::Sorting;
use crate::base::error::{Error, Result};

/// Carries wait until the end of a stage. A digit has 32 spare bits, so it can take this many others.
/// The sums of a bucket can then be numbered in 32 bits, too.
const MOST_SUMMANDS: u64 = 1 << 31;
/// The most sequences of options in a stage. It limits how far the states can multiply unseen.
const MOST_PATHS: u64 = 1 << 14;
/// The same for a layer of few states, whose growth is still being measured.
const MOST_PATHS_AT_FIRST: u64 = 16;
/// A stage ends when a context is expected to have this many states, as a power of two.
const BUCKET_BITS: f64 = 9.0;
/// Or when it would have this power of the layer's states, since then too few contexts share their additions.
const BUCKET_POWER: f64 = 0.55;

pub(super) struct Stage<'a> {
    pub layer: &'a Layer,
    pub steps: &'a [Step],
    /// The local bits.
    pub local: Vec<u64>,
    /// For each word, the highest bit of each field whose seat does not change, and the other bits of all fields.
    pub seats: Vec<[u64; 2]>,
    /// Whether different contexts may well have the same local parts.
    pub shares_programs: bool,
    /// For each step, its moves.
    pub moves: Vec<Vec<Masks<'a>>>,
    /// The layout of the sums during the stage, and of the states after it. No grade may be left.
    pub sums: Shape,
    pub output: Shape,
    /// The most weight that the steps can add.
    weight: usize,
    /// The highest grade of a solution, if a state could pass it during the stage.
    cap: Option<usize>,
}

/// A move as masks on a key.
pub(super) struct Masks<'a> {
    pub option: u32,
    pub play: &'a Move,
    sorting: &'a Sorting,
    /// For each word, the bits that break it, that stay, that it opens, and that it carries.
    words: Vec<[u64; 4]>,
}

impl<'a> Stage<'a> {
    /// The stage that follows a layer which has states and is not the last. It depends on nothing else,
    /// so a walk back finds the same stages.
    pub fn after(schedule: &'a Schedule, layer: &'a Layer) -> Result<Self> {
        let (steps, mut local) = cut(&schedule.steps[layer.level..], layer, schedule)?;
        let (fields, mut seats) = (&schedule.fields, vec![[0; 2]; local.len()]);
        for ((local, seats), (&highs, &lows)) in
            local.iter_mut().zip(&mut seats).zip(fields.highs.iter().zip(&fields.lows))
        {
            (*seats, *local) = ([highs & !*local, lows], *local | highs | lows);
        }
        set(&mut local, steps.iter().flat_map(|step| step.sorting.bits().chain(step.graph_bits.iter().copied())));
        let shares_programs = fields.highs.is_empty() && steps.iter().all(|step| step.sorting.size() == 0);
        let by_cliques = steps[0].weight_left - steps[steps.len() - 1].weight_beyond;
        let weight = by_cliques.min(steps.iter().map(Step::heaviest).sum());
        let (mut sums, mut cap) = (layer.shape, None);
        if sums.grades == 1 {
            sums.digits = layer.extent.digits;
        }
        let mut output = Shape { digits: layer.extent.digits + 1, ..sums };
        if let Grading::Within(amount) = schedule.grading {
            let weight_left = schedule.steps.get(layer.level + steps.len()).map_or(0, |step| step.weight_left);
            let highest = amount.most().min(layer.extent.highest + weight);
            cap = (highest < layer.extent.highest + weight).then_some(highest);
            sums.grades = highest + 1 - sums.base;
            output.base = layer.extent.lowest.max(amount.least().saturating_sub(weight_left));
            output.grades = (highest + 1).saturating_sub(output.base);
        }
        let moves = steps.iter().map(|step| Masks::of(step, schedule.words)).collect();
        Ok(Stage { layer, steps, local, seats, shares_programs, moves, sums, output, weight, cap })
    }

    /// Whether every board has the grade 0, before the stage and after it, as in a plain count.
    pub fn is_ungraded(&self) -> bool {
        let has_one_grade = |shape: Shape| !shape.keeps_least && shape.base == 0 && shape.grades == 1;
        self.weight == 0 && has_one_grade(self.sums) && has_one_grade(self.output)
    }

    #[inline(always)]
    pub fn write_context(&self, key: &[u64], context: &mut [u64]) {
        let masks = self.local[..context.len()].iter().zip(&self.seats[..context.len()]);
        for ((part, &word), (local, &[highs, lows])) in context.iter_mut().zip(key).zip(masks) {
            *part = word & !local | filled(word, highs, lows);
        }
    }

    /// Each step with the option that it has on this path.
    pub fn options(&self, path: u32) -> impl Iterator<Item = (&'a Step, usize)> + use<'a> {
        self.steps.iter().scan(path as usize, |rest, step| {
            let option = *rest % step.moves.len();
            *rest /= step.moves.len();
            Some((step, option))
        })
    }

    /// How much weight the state can take in this stage. Moves beyond that need not be followed.
    #[inline(always)]
    pub fn room(&self, state: State) -> u32 {
        let Some(cap) = self.cap else { return self.weight as u32 };
        let shape = self.layer.shape;
        let zeros = self.layer.record(state).iter().take_while(|&&digit| digit == 0).count();
        (cap - shape.base - zeros / shape.digits).min(self.weight) as u32
    }
}

/// The steps of the next stage, and their bits.
fn cut<'a>(steps: &'a [Step], layer: &Layer, schedule: &Schedule) -> Result<(&'a [Step], Vec<u64>)> {
    let has_few_local_bits = schedule.fields.highs.is_empty() && schedule.exchanges.is_empty();
    let states = layer.len() as u64;
    let entropy = (states as f64).log2();
    let per_bit = entropy / steps[0].open_bits.max(1) as f64;
    let most_paths = (states / 16).clamp(MOST_PATHS_AT_FIRST, MOST_PATHS);
    let (mut local, mut paths, mut taken) = (vec![0; layer.words], 1, 0);
    for step in steps {
        let mut wider = local.clone();
        set(&mut wider, step.bits());
        let bits: u32 = wider.iter().map(|word| word.count_ones()).sum();
        paths *= step.moves.len().max(1) as u64;
        // A sum has at most one summand for each state of its context and each path.
        let is_exact = states.min(1 << if has_few_local_bits { bits.min(32) } else { 32 }) * paths <= MOST_SUMMANDS;
        let is_local = states < 256 || f64::from(bits) * per_bit <= BUCKET_BITS.min(BUCKET_POWER * entropy);
        if !is_exact || taken > 0 && (paths > most_paths || !is_local) {
            break;
        }
        (local, taken) = (wider, taken + 1);
    }
    if taken == 0 || states > MOST_SUMMANDS {
        return Err(Error::limit(format!("the transfer engine cannot go on from {states} partial boards"))
            .help("use a smaller board"));
    }
    Ok((&steps[..taken], local))
}

fn set(key: &mut [u64], bits: impl IntoIterator<Item = Bit>) {
    for bit in bits {
        key[bit as usize / 64] |= 1 << (bit % 64);
    }
}

impl<'a> Masks<'a> {
    fn of(step: &'a Step, words: usize) -> Vec<Masks<'a>> {
        let mut moves = Vec::new();
        for (option, play) in step.moves.iter().enumerate().filter(|entry| !entry.1.is_barred) {
            let mut words = vec![[0, u64::MAX, 0, 0]; words];
            let mut flip = |mask: usize, bit: Bit| words[bit as usize / 64][mask] ^= 1 << (bit % 64);
            for &bit in &play.breaks {
                flip(0, bit);
            }
            for &bit in step.tested.iter().chain(&play.keeps) {
                flip(1, bit);
            }
            for &(bit, _) in &play.carries {
                flip(3, bit);
            }
            for &bit in play.opens.iter().chain(&play.opens_fields) {
                words[bit as usize / 64][2] |= 1 << (bit % 64);
            }
            moves.push(Masks { option: option as u32, play, sorting: &step.sorting, words });
        }
        moves
    }

    /// About the nanoseconds that it takes beyond its masks.
    pub fn extra_nanos(&self) -> usize {
        let labels: usize = self.play.relabellings.iter().map(|relabelling| 2 * relabelling.len()).sum();
        labels + self.sorting.size() + self.play.carries.len() / 2
    }

    /// For each of the keys, which have so many words, writes the key after the move, and whether that keeps all conditions.
    /// `exchanged` hears how the keys are sorted.
    #[inline(always)]
    pub fn apply(
        &self,
        keys: &[u64],
        after: &mut [u64],
        words: usize,
        holds: &mut [bool],
        mut exchanged: impl FnMut(usize),
    ) {
        let masks = &self.words[..words];
        for ((key, next), holds) in keys.chunks_exact(words).zip(after.chunks_exact_mut(words)).zip(&mut *holds) {
            let mut broken = 0;
            for ((next, &word), [breaks, stays, opens, _]) in next.iter_mut().zip(key).zip(masks) {
                broken |= word & breaks;
                *next = word & stays | opens;
            }
            *holds = broken == 0;
        }
        if !self.play.carries.is_empty() || self.sorting.size() > 0 {
            let all = keys.chunks_exact(words).zip(after.chunks_exact_mut(words)).zip(&*holds);
            for ((key, next), _) in all.filter(|entry| *entry.1) {
                for (index, (&word, [.., carried])) in key.iter().zip(masks).enumerate() {
                    let mut rest = word & carried;
                    while rest != 0 {
                        let bit = 64 * index as Bit + rest.trailing_zeros();
                        set(next, [self.play.carries[self.play.carries.partition_point(|carry| carry.0 < bit)].1]);
                        rest &= rest - 1;
                    }
                }
                self.sorting.apply(next, &mut exchanged);
            }
        }
        for relabelling in &self.play.relabellings {
            relabelling.apply(after, words, holds);
        }
    }
}
