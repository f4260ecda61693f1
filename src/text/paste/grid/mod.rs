//! Grids as people have them: a map, the regions, or a board to check.
//!
//! Each form is first cut into [`Row`]s of labels. [`Reader::finish`] then checks them and says what they mean.

mod alphabet;
mod blocked;
mod brackets;
mod diagram;
mod edges;
mod header;
mod lists;
mod one_line;
mod page;
mod row;
mod stars;
mod titles;

use std::ops::Range;

pub(crate) use alphabet::{Alphabet, Symbols};
use itertools::Itertools;
use row::Row;

use super::source::Source;
use crate::base::error::{Error, Result, Setting};
use crate::model::builder::check_side;
use crate::model::{Grid, Square};
use crate::text::node::{Node, Value};

/// What is known of a grid's size before it is read. It often settles what is a row and what is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Any,
    Square,
    Exactly(usize, usize),
}

impl Shape {
    fn fits(self, rows: usize, cols: usize) -> bool {
        match self {
            Shape::Any => true,
            Shape::Square => rows == cols,
            Shape::Exactly(height, width) => (rows, cols) == (height, width),
        }
    }
}

/// A rectangular grid. In a map or a board, each label is one of the model's own characters.
pub(crate) struct Drawing {
    pub grid: Grid,
    /// The pieces in each row, if a header says so, and where it does.
    pub stars: Option<(i64, Range<usize>)>,
    /// Where each row is written.
    pub spans: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub source: Source<'a>,
    pub alphabet: &'a Alphabet,
    pub shape: Shape,
}

impl Reader<'_> {
    /// Reads a value of the model file that is the source.
    pub fn value(&self, node: &Node) -> Result<Drawing> {
        match &node.value {
            Value::Text(text) => Reader { source: Source { text, file: None }, ..*self }.whole(),
            Value::List(rows) if !rows.is_empty() => self.list(rows),
            Value::List(_) => Err(empty()),
            _ => Err(node.expected("a grid: a string of lines, or a list of rows")),
        }
    }

    /// Reads the whole source, in whatever form it is.
    pub fn whole(&self) -> Result<Drawing> {
        if let Some(drawing) = self.blocked_squares()? {
            return Ok(drawing);
        }
        if let Some(drawing) = self.list_in_text()? {
            return Ok(drawing);
        }
        let lines = self.source.text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        self.page(&lines.collect_vec()).map_err(|error| self.names_for_map().unwrap_or(error))
    }

    /// The error for a map that is a list of squares, as in `d5 b4`.
    fn names_for_map(&self) -> Option<Error> {
        let Alphabet::Map(symbols) = self.alphabet else { return None };
        let words = self.source.text.split(|c: char| c.is_whitespace() || ",;".contains(c));
        let mut words = words.filter(|word| !word.is_empty());
        let first = words.clone().next().filter(|word| !word.chars().all(|c| symbols.has(c) || c.is_ascii_digit()))?;
        let error = Error::input("expected a drawn map, but found names of squares")
            .help("to put pieces on these squares, make them givens, or use `at` in the model")
            .mended_by(Setting::Givens);
        let is_name = |word: &str| word.rsplit(':').next().is_some_and(Square::is_name);
        words.all(is_name).then(|| self.source.blame(first, error))
    }

    fn finish(&self, rows: &[Row<'_>]) -> Result<Drawing> {
        if rows.is_empty() {
            return Err(self.blame_all(empty()));
        }
        check_side(rows.len()).map_err(|error| self.blame_all(error))?;
        self.check_widths(rows)?;
        let grid = self.alphabet.grid(rows).map_err(|(span, error)| self.source.blame_bytes(span, error))?;
        self.check_height(rows)?;
        Ok(Drawing { grid, stars: None, spans: rows.iter().map(|row| row.span.clone()).collect() })
    }

    fn blame_all(&self, error: Error) -> Error {
        if self.source.file.is_some() { self.source.blame_bytes(0..0, error) } else { error }
    }

    fn blame_row(&self, row: &Row<'_>, error: Error) -> Error {
        self.source.blame_bytes(row.span.clone(), error)
    }

    /// Blames the first row that differs from the board's width, or else from the most common one.
    fn check_widths(&self, rows: &[Row<'_>]) -> Result<()> {
        let usual = if let Shape::Exactly(_, cols) = self.shape { cols } else { usual_width(rows) };
        let Some((i, odd)) = rows.iter().find_position(|row| row.width() != usual) else {
            return check_side(usual).map_err(|error| self.blame_row(&rows[0], error));
        };
        let found = format!("row {} has {} squares", i + 1, odd.width());
        let error = if let Shape::Exactly(height, width) = self.shape {
            Error::input(format!("{found}, not {width}")).help(board_size(height, width))
        } else {
            let other = rows.iter().position(|row| row.width() == usual).unwrap_or(0);
            let error = Error::input(format!("{found}, but row {} has {usual}", other + 1));
            let or_title = if i == 0 { ", or start this line with `# ` if it is a title" } else { "" };
            error.help(format!("give every row the same length{or_title}"))
        };
        Err(self.blame_row(odd, error))
    }

    fn check_height(&self, rows: &[Row<'_>]) -> Result<()> {
        let (height, width) = (rows.len(), rows[0].width());
        let (wanted, error) = match self.shape {
            _ if self.shape.fits(height, width) => return Ok(()),
            Shape::Exactly(wanted, _) => {
                let error = Error::input(format!("this board has {height} rows, not {wanted}"));
                (wanted, error.help(board_size(wanted, width)))
            }
            _ => {
                let message =
                    format!("the grid has {height} rows and {width} columns, but the model's board is square");
                let help = "look for a missing or extra row, and start a title with `# `; \
                            for an oblong board, the model needs `rows` and `cols` in place of `size`";
                (width, Error::input(message).help(help))
            }
        };
        Err(self.blame_row(rows.get(wanted).unwrap_or(&rows[0]), error))
    }
}

/// The most common width. Of several, the first.
fn usual_width(rows: &[Row<'_>]) -> usize {
    let counts = rows.iter().map(Row::width).counts();
    rows.iter().rev().map(Row::width).max_by_key(|width| counts[width]).unwrap_or(0)
}

fn board_size(rows: usize, cols: usize) -> String {
    format!("the model's board has {rows} rows and {cols} columns")
}

fn empty() -> Error {
    Error::input("the grid is empty").help("draw its rows, top rank first")
}
