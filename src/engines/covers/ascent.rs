//! Weights for a program that is too large for a tableau, by the primal-dual hybrid gradient method with diagonal
//! steps (Pock and Chambolle, 2011), restarted from its average (Applegate and others, 2021). A step is one pass over
//! the entries in each direction. The weights need not be optimal, or even feasible: `proof.rs` judges them.

use super::program::{Choice, Program};
use super::proof::Proof;
use crate::base::halt::{Effort, Halt, Stoppable};

const FIRST_ROUND: usize = 8;
/// Each round is twice as long as the last, up to this many steps.
const LONGEST_ROUND: usize = 1 << 12;
const STEP_PER_ENTRY: Effort = Effort(2);

/// Tells `proved` of ever higher bounds, until the next is out of reach.
pub(super) fn climb(program: &Program, halt: &Halt, mut proved: impl FnMut(usize)) -> Stoppable<()> {
    let (choices, mut proof) = (vec![Choice::Open; program.columns()], Proof::default());
    let step_effort = STEP_PER_ENTRY.times((program.entries() + program.columns()) as u64);
    let mut point = Point::start(program);
    let (mut steps, mut before) = (FIRST_ROUND, f32::NEG_INFINITY);
    loop {
        proof.weigh(program, &choices, point.weights.iter().copied().enumerate());
        proved(proof.bound());
        // The error about halves with each round, so twice the last gain is more than is left.
        let gain = (proof.total() - before).abs();
        let is_settled = steps > 8 * FIRST_ROUND && proof.total() + 2.0 * gain <= proof.bound() as f32;
        // With no board at all, the bound would rise for ever.
        if is_settled || proof.bound() > program.columns() || steps > LONGEST_ROUND {
            return Ok(());
        }
        before = proof.total();
        let mut mean = Point { shares: vec![0.0; program.columns()], weights: vec![0.0; program.rows.len()] };
        let mut ahead = vec![0.0; program.columns()];
        for _ in 0..steps {
            halt.spend(step_effort)?;
            point.step(program, &mut ahead);
            for (means, values) in [(&mut mean.shares, &point.shares), (&mut mean.weights, &point.weights)] {
                for (mean, value) in means.iter_mut().zip(values) {
                    *mean += value / steps as f32;
                }
            }
        }
        (point, steps) = (mean, 2 * steps);
    }
}

struct Point {
    shares: Vec<f32>,
    weights: Vec<f32>,
}

impl Point {
    /// Even weights, which give the elementary bound: what is needed, over the most that one column gives.
    fn start(program: &Program) -> Point {
        let needs = |rows: &Vec<usize>| rows.iter().filter(|&&row| program.rows[row].sign > 0).count();
        let even = 1.0 / program.rows_of.iter().map(needs).max().unwrap_or(0).max(1) as f32;
        let weights = program.rows.iter().map(|row| if row.sign > 0 { even } else { 0.0 }).collect();
        Point { shares: vec![even; program.columns()], weights }
    }

    fn step(&mut self, program: &Program, ahead: &mut [f32]) {
        for (column, rows) in program.rows_of.iter().enumerate() {
            let worth: f32 = rows.iter().map(|&row| program.rows[row].sign as f32 * self.weights[row]).sum();
            let reduced = f32::from(program.is_counted[column]) - worth;
            let share = (self.shares[column] - reduced / rows.len().max(1) as f32).clamp(0.0, 1.0);
            ahead[column] = 2.0 * share - self.shares[column];
            self.shares[column] = share;
        }
        for (row, weight) in program.rows.iter().zip(&mut self.weights) {
            let held: f32 = row.members.iter().map(|&member| ahead[member]).sum();
            let lacking = row.sign as f32 * (row.limit as f32 - held);
            *weight = (*weight + lacking / row.members.len().max(1) as f32).max(0.0);
        }
    }
}
