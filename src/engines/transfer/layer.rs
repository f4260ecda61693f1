//! The states between two steps: for each key, the number of partial boards that have it.

use num_bigint::BigUint;

use super::network::Grading;
use super::schedule::Schedule;

/// How the ways to reach one state are laid out: a number for each grade from `base` on, in digits of 32 bits,
/// the lowest first. Where only the least grade counts, there is one number, and its grade stands before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub keeps_least: bool,
    pub base: usize,
    pub grades: usize,
    pub digits: usize,
}

impl Shape {
    pub fn len(self) -> usize {
        usize::from(self.keeps_least) + self.grades * self.digits
    }

    /// The digits for one grade, or none. They may be wider than 32 bits, if their carries are still to be made.
    pub fn digits_of<T: Copy + Into<u64>>(self, record: &[T], grade: usize) -> &[T] {
        let start = match grade.checked_sub(self.base) {
            _ if self.keeps_least => (record[0].into() == grade as u64).then_some(1),
            Some(index) if index < self.grades => Some(index * self.digits),
            _ => None,
        };
        start.map_or(&[], |start| &record[start..start + self.digits])
    }
}

/// From digits of 32 bits whose carries are still to be made, the lowest first.
pub(super) fn number(digits: impl Iterator<Item = u128>) -> BigUint {
    let carry = |carried: &mut u128, digit: u128| {
        let sum = *carried + digit;
        *carried = sum >> 32;
        Some(sum as u32)
    };
    BigUint::new(digits.chain([0; 3]).scan(0, carry).collect())
}

/// The part of a shape that is not all zeros.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub lowest: usize,
    pub highest: usize,
    pub digits: usize,
}

impl Extent {
    pub const NONE: Extent = Extent { lowest: usize::MAX, highest: 0, digits: 0 };

    pub fn union(self, other: Extent) -> Extent {
        Extent {
            lowest: self.lowest.min(other.lowest),
            highest: self.highest.max(other.highest),
            digits: self.digits.max(other.digits),
        }
    }
}

/// The states that one thread made.
#[derive(Clone, Default)]
pub(super) struct Shard {
    pub keys: Vec<u64>,
    pub records: Vec<u32>,
    /// The most bytes that it held before it was last emptied.
    earlier_bytes: usize,
}

impl Shard {
    /// Keeps the memory, since fresh pages cost as much as the arithmetic on them.
    pub fn clear(&mut self) {
        self.earlier_bytes = self.bytes() as usize;
        self.keys.clear();
        self.records.clear();
    }

    pub fn bytes(&self) -> f64 {
        self.earlier_bytes.max(size_of_val(&self.keys[..]) + size_of_val(&self.records[..])) as f64
    }
}

/// A state, by its shard and its place there.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub shard: u32,
    pub index: u32,
}

pub(super) struct Layer {
    /// The number of steps behind it.
    pub level: usize,
    pub words: usize,
    pub shape: Shape,
    pub extent: Extent,
    pub shards: Vec<Shard>,
}

impl Layer {
    /// The empty board.
    pub fn first(schedule: &Schedule) -> Layer {
        let keeps_least = schedule.grading == Grading::Least;
        let records = if keeps_least { vec![0, 1] } else { vec![1] };
        Layer {
            level: 0,
            words: schedule.words,
            shape: Shape { keeps_least, base: 0, grades: 1, digits: 1 },
            extent: Extent { lowest: 0, highest: 0, digits: 1 },
            shards: vec![Shard { keys: vec![0; schedule.words], records, earlier_bytes: 0 }],
        }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.keys.len()).sum::<usize>() / self.words
    }

    pub fn bytes(&self) -> f64 {
        self.shards.iter().map(Shard::bytes).sum()
    }

    pub fn key(&self, state: State) -> &[u64] {
        &self.shards[state.shard as usize].keys[state.index as usize * self.words..][..self.words]
    }

    #[inline(always)]
    pub fn record(&self, state: State) -> &[u32] {
        &self.records_from(state)[..self.shape.len()]
    }

    /// The state's record, and the later ones of its shard.
    #[inline(always)]
    pub fn records_from(&self, state: State) -> &[u32] {
        &self.shards[state.shard as usize].records[state.index as usize * self.shape.len()..]
    }

    /// After the last step there is at most one state. These are its grades, each with its number of boards.
    pub fn totals(&self) -> Vec<(usize, BigUint)> {
        let Some(shard) = self.shards.iter().find(|shard| !shard.keys.is_empty()) else { return Vec::new() };
        let first = if self.shape.keeps_least { shard.records[0] as usize } else { self.shape.base };
        let ways = |grade| BigUint::from_slice(self.shape.digits_of(&shard.records, grade));
        let totals = (first..first + self.shape.grades).map(|grade| (grade, ways(grade)));
        totals.filter(|total| total.1 != BigUint::ZERO).collect()
    }
}
