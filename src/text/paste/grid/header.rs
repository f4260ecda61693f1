//! What the lines above a grid say about it: its size, and the stars in each row.

use std::ops::Range;

use super::row::Line;
use super::{Drawing, Reader};
use crate::base::error::{Error, Result};
use crate::model::MAX_SIDE;

/// `10`, `10x10`, `10 10 2` or `10 2`.
pub(super) struct Header {
    pub numbers: Vec<usize>,
    pub span: Range<usize>,
}

impl Header {
    pub fn of(line: &Line<'_>) -> Option<Header> {
        let text = line.text.trim();
        let words = text.split(|c: char| c.is_whitespace() || ",;xX×\"".contains(c)).filter(|word| !word.is_empty());
        let number = |word: &str| word.parse().ok().filter(|&n| n <= MAX_SIDE && !word.starts_with(['0', '+']));
        let numbers: Vec<usize> = words.take(4).map(number).collect::<Option<_>>()?;
        let is_header =
            (1..=3).contains(&numbers.len()) && !text.starts_with(['x', 'X']) && !text.ends_with(['x', 'X']);
        is_header.then(|| Header { numbers, span: line.part(text).span })
    }

    /// The rows, the columns and the stars. A second number is the stars if a square grid has room for so many.
    pub fn meaning(&self, is_square: bool) -> (usize, usize, Option<usize>) {
        match self.numbers[..] {
            [rows, cols, stars] => (rows, cols, Some(stars)),
            [side, stars] if is_square && side != stars && stars <= side.div_ceil(4) => (side, side, Some(stars)),
            [rows, cols] => (rows, cols, None),
            _ => (self.numbers[0], self.numbers[0], None),
        }
    }
}

impl Reader<'_> {
    pub(super) fn apply_header(&self, header: &Header, drawing: &mut Drawing) -> Result<()> {
        let (height, width) = drawing.grid.size();
        let (rows, cols, stars) = header.meaning(height == width);
        if (rows, cols) != (height, width) {
            let message =
                format!("this line says {rows} rows and {cols} columns, but the grid has {height} and {width}");
            let error = Error::input(message).help("mend the grid, or start this line with `# ` if it is a title");
            return Err(self.source.blame_bytes(header.span.clone(), error));
        }
        stars.map_or(Ok(()), |stars| self.set_stars(stars as i64, header.span.clone(), drawing))
    }

    pub(super) fn set_stars(&self, stars: i64, span: Range<usize>, drawing: &mut Drawing) -> Result<()> {
        match drawing.stars.replace((stars, span.clone())) {
            Some((other, _)) if other != stars => {
                let error = Error::input(format!("the number of stars is {stars} here, but {other} on another line"));
                Err(self.source.blame_bytes(span, error.help("keep one of the two")))
            }
            _ => Ok(()),
        }
    }
}
