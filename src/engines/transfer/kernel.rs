//! The arithmetic of one bucket. Each digit of 32 bits sits in a lane of 64, so an addition has no carries and
//! is a few vector instructions, of the widest kind that the processor has.

use multiversion::multiversion;

use super::layer::{Extent, Shape, Shard};
use super::program::Program;
use super::stage::Stage;

/// A sum is a whole number of blocks of this many lanes.
const BLOCK: usize = 4;

/// The lanes of one sum.
pub(super) fn lanes(stage: &Stage) -> usize {
    stage.sums.len().next_multiple_of(BLOCK)
}

/// Works out every sum of the program.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub(super) fn add_up(stage: &Stage, program: &Program, sums: &mut [u64]) {
    // A length that the compiler knows makes each addition straight-line code.
    match (lanes(stage), stage.is_ungraded()) {
        (4, true) => add_up_ungraded::<4>(stage, program, sums),
        (8, true) => add_up_ungraded::<8>(stage, program, sums),
        (12, true) => add_up_ungraded::<12>(stage, program, sums),
        (16, true) => add_up_ungraded::<16>(stage, program, sums),
        (4, false) => add_up_in(4, stage, program, sums),
        (8, false) => add_up_in(8, stage, program, sums),
        (lanes, _) => add_up_in(lanes, stage, program, sums),
    }
}

#[inline(always)]
fn add_up_ungraded<const LANES: usize>(stage: &Stage, program: &Program, sums: &mut [u64]) {
    let sums = sums.as_chunks_mut::<LANES>().0;
    // A whole sum is read at once, and what belongs to the next record is masked off.
    let own: [u32; LANES] = std::array::from_fn(|lane| if lane < stage.sums.digits { u32::MAX } else { 0 });
    for (sum, &state) in sums.iter_mut().zip(program.inputs) {
        let records = stage.layer.records_from(state);
        let digits: [u32; LANES] = records.first_chunk().copied().unwrap_or_else(|| padded(records));
        *sum = std::array::from_fn(|lane| u64::from(digits[lane] & own[lane]));
    }
    for (addition, index) in program.additions.iter().zip(program.inputs.len()..) {
        let [first, second] = [sums[addition.first as usize], sums[addition.second as usize]];
        sums[index] = std::array::from_fn(|lane| first[lane] + second[lane]);
    }
}

#[cold]
fn padded<const LANES: usize>(digits: &[u32]) -> [u32; LANES] {
    std::array::from_fn(|lane| digits.get(lane).copied().unwrap_or(0))
}

#[inline(always)]
fn add_up_in(lanes: usize, stage: &Stage, program: &Program, sums: &mut [u64]) {
    for (sum, &state) in sums.chunks_exact_mut(lanes).zip(program.inputs) {
        sum.fill(0);
        for (lane, &digit) in sum.iter_mut().zip(stage.layer.record(state)) {
            *lane = u64::from(digit);
        }
    }
    let (keeps_least, digits) = (stage.sums.keeps_least, stage.sums.digits);
    for (index, addition) in program.additions.iter().enumerate() {
        let (known, rest) = sums.split_at_mut((program.inputs.len() + index) * lanes);
        let [first, second] = [addition.first, addition.second].map(|sum| &known[sum as usize * lanes..][..lanes]);
        let sum = &mut rest[..lanes];
        if keeps_least {
            let grades = [first[0], second[0] + u64::from(addition.raise)];
            let least = grades[0].min(grades[1]);
            let [keep_first, keep_second] = grades.map(|grade| u64::from(grade == least).wrapping_neg());
            combine(sum, first, second, |a, b| (a & keep_first) + (b & keep_second));
            sum[0] = least;
        } else if addition.raise == 0 {
            combine(sum, first, second, |a, b| a + b);
        } else {
            let offset = lanes.min(addition.raise as usize * digits);
            sum.copy_from_slice(first);
            for (lane, other) in sum[offset..].iter_mut().zip(second) {
                *lane += other;
            }
        }
    }
}

#[inline(always)]
fn combine(sum: &mut [u64], first: &[u64], second: &[u64], lane: impl Fn(u64, u64) -> u64) {
    let summands = first.as_chunks::<BLOCK>().0.iter().zip(second.as_chunks::<BLOCK>().0);
    for (block, (&first, &second)) in sum.as_chunks_mut::<BLOCK>().0.iter_mut().zip(summands) {
        *block = std::array::from_fn(|index| lane(first[index], second[index]));
    }
}

/// Makes the carries, and appends the outputs that have any ways left. Returns their extent.
pub(super) fn store(stage: &Stage, program: &Program, context: &[u64], sums: &[u64], shard: &mut Shard) -> Extent {
    // A plain count with short keys is by far the most common, and the compiler then knows how long each loop is.
    let plain = |digits| Shape { keeps_least: false, base: 0, grades: 1, digits };
    match (context, stage.output.digits, stage.is_ungraded()) {
        (&[word], 3, true) => store_as(plain(3), stage, program, &[word], sums, shard),
        (&[word], 4, true) => store_as(plain(4), stage, program, &[word], sums, shard),
        (&[word], 5, true) => store_as(plain(5), stage, program, &[word], sums, shard),
        (&[word], digits, true) => store_as(plain(digits), stage, program, &[word], sums, shard),
        _ => store_as(stage.output, stage, program, context, sums, shard),
    }
}

#[inline(always)]
fn store_as(to: Shape, stage: &Stage, program: &Program, context: &[u64], sums: &[u64], shard: &mut Shard) -> Extent {
    let (lanes, from) = (lanes(stage), stage.sums);
    let (start, len, used) = (shard.records.len(), to.len(), to.digits - 1);
    shard.records.resize(start + program.outputs.len() * len, 0);
    let (mut extent, mut top, mut end) = (Extent::NONE, 0, start);
    for (ways, key) in program.outputs.iter().zip(program.keys.chunks_exact(context.len())) {
        let (sum, record) = (&sums[ways.sum as usize * lanes..][..lanes], &mut shard.records[end..end + len]);
        let mut is_alive = to.keeps_least;
        if to.keeps_least {
            record[0] = sum[0] as u32 + ways.raise;
            top |= carry(&sum[1..=used], &mut record[1..]).1;
        } else {
            let base = from.base + ways.raise as usize;
            for grade in base.max(to.base)..to.base + to.grades {
                let lanes = &sum[(grade - base) * from.digits..][..used];
                let (any, last) = carry(lanes, &mut record[(grade - to.base) * to.digits..][..to.digits]);
                if any {
                    (extent.lowest, extent.highest) = (extent.lowest.min(grade), extent.highest.max(grade));
                    (is_alive, top) = (true, top | last);
                }
            }
        }
        if is_alive {
            for (local, context) in key.iter().zip(context) {
                shard.keys.push(local | context);
            }
            end += len;
        }
    }
    shard.records.truncate(end);
    Extent { digits: used + usize::from(top != 0), ..extent }
}

/// Writes the lanes as one more digit than there are lanes. Returns whether any is not zero, and that last digit.
#[inline(always)]
pub(super) fn carry(lanes: &[u64], digits: &mut [u32]) -> (bool, u32) {
    let (mut carried, mut any) = (0, 0);
    for (digit, &lane) in digits.iter_mut().zip(lanes) {
        carried += lane;
        any |= lane;
        *digit = carried as u32;
        carried >>= 32;
    }
    digits[lanes.len()] = carried as u32;
    (any != 0, carried as u32)
}
