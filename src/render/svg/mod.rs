//! `svg`: the boards in a grid, on white.

mod board;
mod lettering;
mod pieces;
mod sheet;
mod stock;
mod units;

pub use pieces::mark;
pub use sheet::document;
pub use stock::{MOST_ELEMENTS, Stock};
pub use units::{Extent, GAP, SQUARE};
