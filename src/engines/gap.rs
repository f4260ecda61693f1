//! The state of an optimisation.

use std::sync::{Arc, Mutex};

use super::context::Context;
use super::ledger::lock;
use crate::check::Solution;
use crate::model::{Model, Sense};

/// Where an optimisation may start from.
pub(crate) struct Opening {
    /// No placement is better than this.
    pub bound: usize,
    pub board: Option<Solution>,
}

/// The open question: whether any value from the bound up to, but not including, the best board's is reached.
/// Both ends are reported to the ledger as they move.
///
/// Clones are the same gap. In a race it may narrow whenever its holder spends effort.
#[derive(Clone)]
pub(crate) struct Gap<'a> {
    pub model: &'a Model,
    pub sense: Sense,
    context: &'a Context,
    ends: Arc<Mutex<Ends>>,
}

struct Ends {
    best: Solution,
    value: usize,
    bound: usize,
}

impl<'a> Gap<'a> {
    pub fn new(model: &'a Model, sense: Sense, best: Solution, bound: usize, context: &'a Context) -> Self {
        context.ledger().offer(&best);
        Gap { model, sense, context, ends: Arc::new(Mutex::new(Ends { value: value_of(&best), best, bound })) }
    }

    /// The value of the best board.
    pub fn value(&self) -> usize {
        lock(&self.ends).value
    }

    /// No placement is better than this.
    pub fn bound(&self) -> usize {
        lock(&self.ends).bound
    }

    pub fn width(&self) -> usize {
        self.value().abs_diff(self.bound())
    }

    /// The value `steps` worse than the bound.
    pub fn after_bound(&self, steps: usize) -> usize {
        match self.sense {
            Sense::Minimize => self.bound() + steps,
            Sense::Maximize => self.bound() - steps,
        }
    }

    /// Keeps the board if it is better.
    pub fn offer(&mut self, board: Solution) {
        let (value, mut ends) = (value_of(&board), lock(&self.ends));
        if self.sense.better_than(ends.value).contains(value) {
            self.context.ledger().offer(&board);
            (ends.best, ends.value) = (board, value);
        }
    }

    /// Takes note of a proof that no placement is better than `bound`.
    pub fn prove(&mut self, bound: usize) {
        let mut ends = lock(&self.ends);
        if self.sense.better_than(bound).contains(ends.bound) {
            ends.bound = bound;
            self.context.ledger().bound = Some(bound);
        }
    }

    pub fn into_best(self) -> Solution {
        lock(&self.ends).best.clone()
    }
}

fn value_of(board: &Solution) -> usize {
    board.objective().expect("the model has an objective")
}
