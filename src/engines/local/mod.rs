//! Local search with constraint weights. It finds boards and proves nothing.
//!
//! The model is read as counters over slots, each with a range. A step picks a broken counter and moves a piece
//! to mend it; counters that stay broken gain weight, which pushes the search out of local minima (after Gao and
//! others' row weighting for set cover, 2015, and Minton and others' min-conflicts, 1992). What counters cannot
//! state, such as blocking or `connected`, is left to the checker, which sees every candidate.

mod counters;
mod walk;

pub(crate) use counters::Counters;
pub(crate) use walk::Walk;
