//! Weights as their author states them, and the objective that reads them.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::outline::by_cell;
use crate::base::error::{Error, Result};
use crate::model::{Lattice, Square, Weight};

/// Sums of weights are kept in 32 bits.
pub(super) const MAX_TOTAL_WEIGHT: usize = 1_000_000_000;

#[derive(Clone)]
pub(crate) enum StatedWeight {
    Flat(usize),
    Formula(Arc<dyn Fn(Square) -> Result<usize> + Send + Sync>),
    /// With what gives an error about the grid its place, if that is in another file.
    Grid(Arc<[Vec<usize>]>, Arc<dyn Fn(Error) -> Error + Send + Sync>),
}

impl StatedWeight {
    pub fn grid(rows: Vec<Vec<usize>>) -> Self {
        StatedWeight::Grid(rows.into(), Arc::new(|error| error))
    }

    pub(super) fn build(&self, lattice: &Lattice) -> Result<Weight> {
        // One that is too heavy stays so.
        let narrowed = |weight: usize| weight.min(MAX_TOTAL_WEIGHT + 1) as u32;
        let weights = match self {
            StatedWeight::Flat(weight) => return Ok(Weight::Flat(narrowed(*weight))),
            StatedWeight::Formula(weight) => lattice.cells().map(|cell| weight(lattice.square(cell))).try_collect()?,
            StatedWeight::Grid(rows, place) => by_cell(lattice, rows, |weight| weight == 0).map_err(&**place)?,
        };
        Ok(match weights.iter().all_equal_value() {
            Ok(&weight) => Weight::Flat(narrowed(weight)),
            Err(_) => Weight::BySquare(weights.into_iter().map(narrowed).collect()),
        })
    }
}

impl fmt::Debug for StatedWeight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            StatedWeight::Flat(weight) => weight.fmt(f),
            StatedWeight::Formula(_) => f.write_str("a formula"),
            StatedWeight::Grid(rows, _) => rows.fmt(f),
        }
    }
}
