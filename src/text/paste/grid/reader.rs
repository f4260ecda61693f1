//! What every form of a grid starts from, and how its rows become a drawing.

use std::ops::Range;

use itertools::Itertools;

use super::{fit, stars};
use crate::base::error::{Error, Result};
use crate::base::words::counted;
use crate::model::builder::check_side;
use crate::model::{Grid, Layout, MAX_SIDE, Square};
use crate::text::paste::alphabet::{Alphabet, Purpose};
use crate::text::paste::form::ReadAs;
use crate::text::paste::notes::Notes;
use crate::text::paste::row::Row;
use crate::text::paste::source::Source;

/// What is known of a grid's size before it is read. It often settles what is a row and what is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KnownSize {
    Any,
    Square,
    Exactly(usize, usize),
}

impl KnownSize {
    pub fn fits(self, rows: usize, cols: usize) -> bool {
        self == KnownSize::Any || self == KnownSize::Exactly(rows, cols) || (self == KnownSize::Square && rows == cols)
    }
}

/// A rectangular grid. In a map or a board, each label is one of the model's own characters.
pub(crate) struct Drawing {
    pub grid: Grid,
    /// The pieces in each row, if the input says so, and where it does.
    pub stars: Option<(i64, Range<usize>)>,
    /// Where each row is written.
    pub spans: Vec<Range<usize>>,
    pub notes: Notes,
}

impl PartialEq for Drawing {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, &self.stars) == (&other.grid, &other.stars)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub source: Source<'a>,
    pub alphabet: &'a Alphabet,
    pub shape: KnownSize,
    pub read_as: ReadAs,
    /// A grid inside a model file may be stored, so its meaning can never change.
    pub is_in_model: bool,
    /// The model's board, if the grid shows pieces on it.
    pub board: Option<&'a Layout>,
}

impl Reader<'_> {
    pub(in crate::text::paste) fn cut<'a>(&self, line: &'a str) -> Result<Row<'a>> {
        if line.len() > 2 * MAX_SIDE * MAX_SIDE {
            Err(self.source.blame(line, too_large()))
        } else {
            Ok(Row::cut(line, self.alphabet))
        }
    }

    /// Checks the rows' shape, and finds what their labels mean.
    pub(in crate::text::paste) fn finish(&self, rows: &[Row<'_>]) -> Result<Drawing> {
        if rows.is_empty() {
            return Err(self.source.blame_all(empty()));
        }
        // Layer after layer may be more rows than a side has.
        if self.board.is_none_or(|board| board.grid_rows() != rows.len()) {
            check_side(rows.len()).map_err(|error| self.source.blame_all(error))?;
        }
        let fitted = self.board.map(|board| fit::to_grid(self, board, rows)).transpose()?;
        let rows = fitted.as_deref().unwrap_or(rows);
        let first = &rows[0];
        self.check_widths(rows)?;
        let (height, width) = (rows.len(), first.width());
        let mut grid = Grid::new(rows.iter().map(|row| &row.labels));
        if !self.alphabet.is_regions() {
            let meanings = self.alphabet.meanings(&grid.labels);
            if let Some(at) = grid.rows.iter().flatten().position(|&label| meanings[label as usize].is_none()) {
                let (row, square) = (&rows[at / width], self.square(at / width, at % width, height));
                let label = row.labels[at % width];
                let span = self.source.find(label).unwrap_or(self.source.span(row.text));
                return Err(self.source.blame_bytes(span, self.alphabet.unknown(label, square)));
            }
            let meanings = meanings.into_iter().flatten().map(String::from).collect_vec();
            grid = Grid::new(grid.rows.iter().map(|row| row.iter().map(|&label| &meanings[label as usize])));
        }
        let (wanted, error) = match self.shape {
            shape if shape.fits(height, width) => {
                let spans = rows.iter().map(|row| self.source.span(row.text)).collect();
                return Ok(Drawing { grid, stars: None, spans, notes: Notes::default() });
            }
            KnownSize::Exactly(wanted, _) => {
                let found = format!("this board has {}, not {wanted}", counted(height, "row"));
                (wanted, Error::input(found).help(self.size(wanted, width)))
            }
            _ => {
                let found = format!("the grid has {}, but the model's board is square", sides(height, width));
                let help = "look for a missing or extra row, and start a title with `# `; \
                            for an oblong board, the model needs `rows` and `cols` in place of `size`";
                (width, Error::input(found).help(help))
            }
        };
        Err(self.source.blame(rows.get(wanted).unwrap_or(first).text, error))
    }

    /// The square at a row and column of a grid of this height.
    fn square(&self, row: usize, col: usize, height: usize) -> Square {
        let board = self.board.filter(|board| board.grid_rows() == height);
        let on_board = board.and_then(|board| Some(board.square(board.cell_at(row, col)?)));
        on_board.unwrap_or_else(|| Square::new(col + 1, height - row))
    }

    fn size(&self, rows: usize, cols: usize) -> String {
        match self.board.filter(|board| board.layers() > 1) {
            Some(board) => format!(
                "the model has a {}: give the rows of layer 1, then those of layer 2, and so on",
                board.in_words()
            ),
            None => size(rows, cols),
        }
    }

    /// Blames the first row that differs from the board's width, or else from the most common one.
    fn check_widths(&self, rows: &[Row<'_>]) -> Result<()> {
        let usual = if let KnownSize::Exactly(_, cols) = self.shape { cols } else { usual_width(rows) };
        let Some((i, odd)) = rows.iter().find_position(|row| row.width() != usual) else {
            return check_side(usual).map_err(|error| self.source.blame(rows[0].text, error));
        };
        if self.alphabet.purpose == Purpose::Board {
            // Such a label shows that the lines were no grid even there, so another form's fault is the nearer one.
            for (above, row) in rows[..i].iter().enumerate() {
                if let Some((col, label)) = row.labels.iter().find_position(|label| !self.alphabet.admits(label)) {
                    let error = self.alphabet.unknown(label, self.square(above, col, rows.len()));
                    return Err(self.source.blame(row.text, error));
                }
            }
        }
        let found = format!("row {} has {}", i + 1, counted(odd.width(), "square"));
        let error = if let KnownSize::Exactly(height, width) = self.shape {
            Error::input(format!("{found}, not {width}")).help(self.size(height, width))
        } else {
            let other = rows.iter().position(|row| row.width() == usual).unwrap_or(0);
            let or_title = if i == 0 { ", or start this line with `# ` if it is a title" } else { "" };
            Error::input(format!("{found}, but row {} has {usual}", other + 1))
                .help(format!("give every row the same length{or_title}"))
        };
        Err(self.source.blame(odd.text, error))
    }

    /// Takes the stars from a title, a comment or a field, if it gives them. Says whether it did.
    pub(super) fn take_stars(&self, text: &str, drawing: &mut Drawing) -> Result<bool> {
        let counts = stars::counts_in(text, self.is_in_model);
        counts.iter().try_for_each(|&count| self.set_stars(count, text, drawing))?;
        Ok(!counts.is_empty())
    }

    pub(super) fn set_stars(&self, stars: i64, text: &str, drawing: &mut Drawing) -> Result<()> {
        match drawing.stars.get_or_insert((stars, self.source.span(text))).0 {
            other if other == stars => Ok(()),
            other => {
                let error = Error::input(format!("the number of stars is {stars} here, but {other} elsewhere"));
                Err(self.source.blame(text, error.help("keep one of the two")))
            }
        }
    }
}

/// The most common width. Of several, the first.
pub(super) fn usual_width(rows: &[Row<'_>]) -> usize {
    let counts = rows.iter().map(Row::width).counts();
    rows.iter().rev().map(Row::width).max_by_key(|width| counts[width]).unwrap_or(0)
}

fn size(rows: usize, cols: usize) -> String {
    format!("the model's board has {}", sides(rows, cols))
}

fn sides(rows: usize, cols: usize) -> String {
    format!("{} and {}", counted(rows, "row"), counted(cols, "column"))
}

pub(super) fn empty() -> Error {
    Error::input("the grid is empty").help("draw its rows, top rank first")
}

pub(super) fn too_large() -> Error {
    Error::limit(format!("the grid is past the limit of {MAX_SIDE} by {MAX_SIDE} squares"))
}
