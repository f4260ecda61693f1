//! `svg`: the boards in a grid, on white.

mod board;
mod chart;
mod emblems;
mod lettering;
mod marks;
mod numbers;
mod overlays;
mod pages;
mod pieces;
pub mod plot;
mod rim;
mod sheet;
mod stock;
mod table;
mod tile;
mod tree;
mod typeset;
mod units;

pub use pages::{Pages, Part};
pub use sheet::document;
pub use stock::{Stock, clue_sort};
pub use table::{plots, table};
pub use tile::Spot;
pub use tree::{MOST_BOARDS, Node, Tree};
pub use units::{MOST_ELEMENTS, SQUARE};
