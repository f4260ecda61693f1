//! The state of an optimisation.

use super::context::Context;
use crate::check::Solution;
use crate::model::{Model, Sense};

/// The open question: whether any value from `bound` up to, but not including, `value` is reached.
/// Both ends are reported to the ledger as they move.
pub(crate) struct Gap<'a> {
    pub model: &'a Model,
    pub sense: Sense,
    context: &'a Context,
    best: Solution,
    bound: usize,
}

impl<'a> Gap<'a> {
    pub fn new(model: &'a Model, sense: Sense, best: Solution, bound: usize, context: &'a Context) -> Self {
        context.ledger().offer(&best);
        Gap { model, sense, context, best, bound }
    }

    /// The value of the best board.
    pub fn value(&self) -> usize {
        self.best.objective().expect("the model has an objective")
    }

    /// No placement is better than this.
    pub fn bound(&self) -> usize {
        self.bound
    }

    pub fn width(&self) -> usize {
        self.value().abs_diff(self.bound)
    }

    /// The value `steps` worse than the bound.
    pub fn after_bound(&self, steps: usize) -> usize {
        match self.sense {
            Sense::Minimize => self.bound + steps,
            Sense::Maximize => self.bound - steps,
        }
    }

    /// Keeps the board if it is better.
    pub fn offer(&mut self, board: Solution) {
        if board.is_better_than(&self.best) {
            self.context.ledger().offer(&board);
            self.best = board;
        }
    }

    /// Takes note of a proof that no placement is better than `bound`.
    pub fn prove(&mut self, bound: usize) {
        if self.sense.better_than(bound).contains(self.bound) {
            self.bound = bound;
            self.context.ledger().bound = Some(bound);
        }
    }

    pub fn into_best(self) -> Solution {
        self.best
    }
}
