//! The only source of bounds. Floating point suggests a weight for each row; what follows from the weights is added
//! up here in integers, and is true whatever they are.
//!
//! For rows `A x >= b`, costs `c` and any weights `y >= 0`, every solution has `c x >= y b + (c - y A) x` (weak
//! duality). The right side is least if just those open columns are chosen whose reduced cost, `c - y A`, is negative.

use super::program::{Choice, Column, Program};

/// Weights are rounded down to multiples of one in this many.
const UNIT: i64 = 1 << 20;
/// With this cap on a weight, a program of up to 2^30 entries cannot overflow a sum.
const HEAVIEST: i64 = UNIT << 10;

#[derive(Default)]
pub(super) struct Proof {
    /// No solution costs less. Like the reduced costs, it is in units.
    total: i64,
    reduced: Vec<i64>,
}

impl Proof {
    /// Replaces the proof by the one that these weights of rows give, for the solutions that agree with `choices`.
    pub fn weigh(&mut self, program: &Program, choices: &[Choice], weights: impl Iterator<Item = (usize, f32)>) {
        self.reduced.clear();
        self.reduced.extend(program.is_counted.iter().map(|&is_counted| i64::from(is_counted) * UNIT));
        self.total = 0;
        for (row, weight) in weights {
            let row = &program.rows[row];
            let weight = row.sign * ((weight * UNIT as f32) as i64).clamp(0, HEAVIEST);
            self.total += weight * row.limit as i64;
            for &member in &row.members {
                self.reduced[member] -= weight;
            }
        }
        for (&reduced, choice) in self.reduced.iter().zip(choices) {
            self.total += match choice {
                Choice::Open => reduced.min(0),
                Choice::Placed => reduced,
                Choice::Banned => 0,
            };
        }
    }

    /// No solution has fewer counted columns.
    pub fn bound(&self) -> usize {
        usize::try_from((self.total.max(0) + UNIT - 1) / UNIT).unwrap_or(usize::MAX)
    }

    /// The bound before it is rounded up, to judge the weights by.
    pub fn total(&self) -> f32 {
        self.total as f32 / UNIT as f32
    }

    /// What every solution that costs at most `target` does with a column that was open.
    pub fn forced(&self, column: Column, target: usize) -> Choice {
        let spare = target as i64 * UNIT - self.total;
        match self.reduced[column] {
            reduced if reduced > spare => Choice::Banned,
            reduced if -reduced > spare => Choice::Placed,
            _ => Choice::Open,
        }
    }
}
