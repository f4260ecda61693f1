//! `svg`: the boards in a grid, on white.

mod board;
mod chart;
mod emblems;
mod lettering;
mod marks;
mod numbers;
mod pages;
mod pieces;
mod rim;
mod sheet;
mod stock;
mod table;
mod tile;
mod typeset;
mod units;

pub use chart::Spot;
pub use pages::{Pages, Part};
pub use sheet::document;
pub use stock::{MOST_ELEMENTS, Stock, clue_sort};
pub use table::table;
pub use units::SQUARE;
