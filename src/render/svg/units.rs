//! The measures that the parts of a picture share, in drawing units.

use super::lettering;
use crate::model::Model;

/// The side of a square.
pub const SQUARE: usize = 100;
pub const INK: &str = "#1a1a1a";
/// The space between things that stand apart.
pub const GAP: f64 = 20.0;
/// The height of the capitals of coordinates.
pub const COORDINATE_HEIGHT: f64 = 22.0;
/// The room below a board, for the files' letters.
const FOOT: f64 = 60.0;
/// The room on both sides of the ranks' numbers together.
const ROUND_RANKS: f64 = 44.0;
/// The zoom grows by one for so many squares of a board's longer side.
const SQUARES_PER_ZOOM: f64 = 16.0;

/// The sizes that go with a board.
#[derive(Clone, Copy)]
pub struct Extent {
    pub width: f64,
    pub height: f64,
    /// How much larger than usual the coordinates and the edges are, to stay visible round a large board.
    pub zoom: f64,
    /// The room for the ranks' numbers.
    pub left: f64,
    /// The room for the files' letters.
    pub foot: f64,
}

impl Extent {
    pub fn of(model: &Model) -> Self {
        let zoom = (model.rows().max(model.cols()) as f64 / SQUARES_PER_ZOOM).max(1.0).round();
        let digits = model.rows().to_string().len();
        Extent {
            width: (model.cols() * SQUARE) as f64,
            height: (model.rows() * SQUARE) as f64,
            zoom,
            left: (lettering::width(digits, COORDINATE_HEIGHT) + ROUND_RANKS).ceil() * zoom,
            foot: FOOT * zoom,
        }
    }
}
