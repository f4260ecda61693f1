//! A solver for 0-1 linear programs: branch and cut with exact bounds. It knows nothing of boards.
//!
//! Let each variable take any value from 0 to 1, and the least cost can be found quickly. That *relaxation* bounds the
//! true least cost. `root` tightens it with further rows that all whole solutions keep, from `cliques` and `cuts`, and
//! `tree` closes what is left by deciding variables one by one.
//!
//! Floating point only suggests. `simplex`, `tableau` and `ascent` propose a multiplier for each row, and `proof` adds
//! up in integers what follows from them. Cuts are made in integers too. So a rounding error can cost time, but cannot
//! make an answer wrong.

mod ascent;
mod branching;
mod cliques;
mod cuts;
mod factor;
mod gains;
mod parity;
mod program;
mod proof;
mod relaxation;
mod root;
mod simplex;
mod symmetry;
mod tableau;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use cuts::Rounding;
pub(crate) use program::{Program, Role};
pub(crate) use root::{list, minimise};
pub(crate) use symmetry::Permutation;

use crate::base::halt::Stoppable;
use crate::lower::{Lit, Var};

/// What a search may use. None of it changes an answer.
pub(crate) struct Aids<'a> {
    pub symmetries: &'a [Permutation],
    pub cuts: bool,
    /// A relaxation with at most this many entries is held as a dense tableau.
    pub most_dense_entries: usize,
    pub seed: u64,
}

/// One step of the argument that no solution costs at most the target. A certificate writes them down.
pub(crate) enum Inference<'a> {
    /// A new row: at most one of these is true.
    Clique(&'a [Lit]),
    /// A new row, which takes these columns from 1.
    Cut(&'a Rounding, &'a [Var]),
    /// A conflict or some values follow from this multiple of "the cost is at most the target" and these of the rows.
    Sum(i64, &'a [(u32, i64)]),
    /// A branch begins, in which this is true.
    Try(Lit),
    /// The last branch that was begun is refuted, so its literal is false.
    Back,
    /// Any branches that are still open are given up.
    Restart,
    /// Some values follow from the images of the refuted branches under this symmetry.
    Images(usize),
}

/// Whoever wants a program solved.
pub(crate) trait Client {
    /// No solution costs less. Like the target, it may move at any time.
    fn floor(&self) -> i64;

    /// The highest cost that is still wanted.
    fn target(&self) -> i64;

    /// Hears that no wanted solution costs less than this.
    fn prove(&mut self, floor: i64);

    /// Hears of a wanted solution, as the value of each column.
    fn offer(&mut self, values: &[bool], cost: i64) -> Stoppable<()>;

    /// For conditions that the program leaves out. If these values break one, it gives literals that they make false,
    /// and of which every solution has one.
    fn objection(&mut self, _values: &[bool]) -> Option<Vec<Lit>> {
        None
    }

    /// Hears of each node of the search, with the estimated share of the whole that it ends.
    fn advance(&mut self, _share: f64) {}

    /// Hears that the search starts again from its root.
    fn restart(&mut self) {}

    /// Whether it knows that there is no wanted solution, and is after the argument.
    fn wants_proof(&self) -> bool {
        false
    }

    /// Hears each step of that argument, in order.
    fn follow(&mut self, _: Inference) {}
}
