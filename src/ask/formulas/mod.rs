//! Questions about a model's formula.

mod options;

pub use crate::sat::{AtMostOne, Cardinality};
