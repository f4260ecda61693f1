//! `svg`: the boards in a grid, on white.

mod board;
mod chart;
mod lettering;
mod numbers;
mod pieces;
mod rim;
mod sheet;
mod stock;
mod tile;
mod units;

pub use chart::{Chart, Spot};
pub use sheet::document;
pub use stock::{MOST_ELEMENTS, Stock};
pub use units::{GAP, SQUARE};
