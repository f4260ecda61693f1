//! The only source of bounds. Floating point suggests a multiplier for each row; what follows from the multipliers is
//! added up here in integers, and is true whatever they are.
//!
//! For rows `A x >= b`, costs `c` and any multipliers `y >= 0`, every solution has `c x >= y b + (c - y A) x` (weak
//! duality). The right side is least if just those open columns are 1 whose *reduced cost*, `c - y A`, is negative.

use super::Inference;
use super::program::Program;
use crate::lower::{Lit, Var};

/// Multipliers are rounded down to multiples of a power of two, which is no smaller than this one.
const FINEST_BITS: i32 = 30;

#[derive(Default)]
pub(super) struct Proof {
    /// The other numbers are this power of two times what they stand for.
    bits: u32,
    /// No solution costs less.
    total: i64,
    reduced: Vec<i64>,
    /// By row.
    multipliers: Vec<(u32, i64)>,
    /// The terms that it took to make.
    pub work: u64,
}

impl Proof {
    /// Replaces the proof by the one that these multipliers give, for the solutions that have the known values.
    pub fn weigh(&mut self, program: &Program, known: impl Fn(Var) -> Option<bool>, multipliers: &[(u32, f64)]) {
        let usable = || multipliers.iter().filter(|entry| entry.1 > 0.0).map(|&(row, y)| (row as usize, y));
        let extent = |row: usize| {
            program.rows[row].least.abs() as f64 + program.len(row) as f64 * program.heaviest(row) as f64 + 1.0
        };
        let costs = program.constant.abs() + program.costs.iter().map(|cost| cost.abs()).sum::<i64>();
        // No sum below is larger than this, so with three bits to spare none overflows.
        let largest = (1 + costs) as f64 + usable().map(|(row, y)| y * extent(row)).sum::<f64>();
        let room = (2f64.powi(60) / largest) as u64;
        self.bits = room.checked_ilog2().unwrap_or(0).min(FINEST_BITS as u32);
        self.multipliers.clear();
        self.reduced.clear();
        self.reduced.extend(program.costs.iter().map(|cost| cost << self.bits));
        (self.total, self.work) = (program.constant << self.bits, 2 * program.columns() as u64);
        for (row, y) in usable().filter(|_| room > 0) {
            let y = (y * (1_u64 << self.bits) as f64) as i64;
            self.multipliers.push((row as u32, y));
            self.total += y * program.rows[row].least;
            program.terms(row).for_each(|(column, weight)| self.reduced[column.index()] -= y * weight);
            self.work += 8 + program.len(row) as u64;
        }
        for (column, reduced) in self.reduced.iter_mut().enumerate() {
            let value = known(Var::new(column));
            self.total += value.map_or((*reduced).min(0), |value| *reduced * i64::from(value));
            *reduced *= i64::from(value.is_none());
        }
    }

    pub fn inference(&self) -> Inference<'_> {
        Inference::Sum(1 << self.bits, &self.multipliers)
    }

    /// No solution costs less.
    pub fn bound(&self) -> i64 {
        -(-self.total >> self.bits)
    }

    /// The bound before it is rounded up, to judge the multipliers by.
    pub fn total(&self) -> f64 {
        self.total as f64 / (1_u64 << self.bits) as f64
    }

    /// What every solution that costs at most `target` does with the open columns (reduced-cost fixing).
    pub fn forced(&self, target: i64) -> impl Iterator<Item = Lit> + '_ {
        let spare = self.spare(target);
        let dear = self.reduced.iter().enumerate().filter(move |entry| entry.1.abs() > spare);
        dear.map(|(column, &reduced)| Var::new(column).is(reduced < 0))
    }

    /// The rows in which every such solution has no surplus, since a unit of it would cost the row's multiplier.
    pub fn tight_rows(&self, target: i64) -> impl Iterator<Item = usize> + '_ {
        let spare = self.spare(target);
        self.multipliers.iter().filter(move |entry| entry.1 > spare).map(|entry| entry.0 as usize)
    }

    fn spare(&self, target: i64) -> i64 {
        ((i128::from(target) << self.bits) - i128::from(self.total)).clamp(0, i64::MAX.into()) as i64
    }
}
