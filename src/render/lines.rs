//! The formats that hold boards and nothing else.

use std::io::{self, Write};

use itertools::Itertools;

use super::report::Report;
use super::words::kind_prefix;
use super::writer::FormatWriter;
use crate::model::{PlacedPiece, Placement};

/// `row,col` for each piece, after its symbol if the model has several kinds. A board without pieces is `-`.
pub fn coords(board: &Placement) -> String {
    let pair = |piece: PlacedPiece| format!("{}{},{}", kind_prefix(board.model(), piece), piece.row(), piece.col());
    let line = board.pieces().map(pair).join(" ");
    if line.is_empty() { "-".to_owned() } else { line }
}

/// A board on each line, as this function spells it.
pub struct Lines(pub fn(&Placement) -> String);

impl FormatWriter for Lines {
    fn solution(&mut self, board: &Placement, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.0(board))?;
        out.flush()
    }

    fn finish(&mut self, report: &Report, _out: &mut dyn Write) -> io::Result<Vec<String>> {
        Ok(Vec::from_iter(report.warning.clone()))
    }
}

/// An array of arrays of strings, on one line. The caller sorts the boards.
#[derive(Default)]
pub struct Leetcode {
    has_begun: bool,
}

impl FormatWriter for Leetcode {
    fn solution(&mut self, board: &Placement, out: &mut dyn Write) -> io::Result<()> {
        let opening = if self.has_begun { ',' } else { '[' };
        self.has_begun = true;
        write!(out, "{opening}{}", serde_json::to_string(&board.rows())?)
    }

    fn finish(&mut self, report: &Report, out: &mut dyn Write) -> io::Result<Vec<String>> {
        writeln!(out, "{}]", if self.has_begun { "" } else { "[" })?;
        Ok(Vec::from_iter(report.warning.clone()))
    }
}
