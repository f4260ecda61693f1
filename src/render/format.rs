//! The formats, and what each can hold.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::base::error::{Error, Result};

/// How an answer is written. It displays as its name, and parses from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Boards and sentences for people. The wording may change.
    #[default]
    Text,
    /// One object on one line, or one for each row of a table.
    Json,
    /// A JSON board on each line. For an answer that is not boards, the same as `Json`.
    Jsonl,
    /// One array of boards, each an array of rows.
    Leetcode,
    /// A board on each line, as `row,col` pairs.
    Coords,
    /// A board on each line, as the first field of FEN, in the model's symbols.
    Fen,
    /// As `Fen`, but two armies of one chess piece are its capital and its small letter, as `Q` and `q`.
    FenStandard,
    /// A picture.
    Svg,
    /// A page that loads nothing.
    Html,
    /// A table as comma-separated values.
    Csv,
    /// One column of a table, as the OEIS takes it.
    Bfile,
    /// An unsolved puzzle as a link to puzz.link.
    Puzzlink,
    /// An unsolved puzzle in the plain form.
    Puzzle,
}

use Format::{Bfile, Coords, Csv, Fen, FenStandard, Html, Json, Jsonl, Leetcode, Puzzle, Puzzlink, Svg, Text};

impl Format {
    /// Every format.
    pub const ALL: &[Format] =
        &[Text, Json, Jsonl, Leetcode, Coords, Fen, FenStandard, Svg, Html, Csv, Bfile, Puzzlink, Puzzle];
    /// The formats for solutions.
    pub const FOR_BOARDS: &[Format] = &[Text, Json, Jsonl, Leetcode, Coords, Fen, FenStandard, Svg, Html];
    /// The formats for an answer that marked boards illustrate, such as a hint.
    pub const FOR_FIGURES: &[Format] = &[Text, Json, Svg, Html];
    /// The formats of [`Model::show`](crate::Model::show).
    pub const FOR_PUZZLES: &[Format] = &[Text, Svg, Html, Puzzlink, Puzzle];
    /// The formats of a [`Table`](crate::Table).
    pub const FOR_TABLES: &[Format] = &[Text, Json, Jsonl, Csv, Bfile, Html, Svg];
    /// The formats for the steps of a trace.
    pub const FOR_TRACES: &[Format] = &[Text, Json, Jsonl];
    /// The formats that every report has.
    pub const FOR_FACTS: &[Format] = &[Text, Json];
    /// The formats for one count or comparison.
    pub(super) const FOR_TOTALS: &[Format] = &[Text, Json, Jsonl, Html];

    /// Its name, as in `leetcode`.
    pub fn name(self) -> &'static str {
        match self {
            Text => "text",
            Json => "json",
            Jsonl => "jsonl",
            Leetcode => "leetcode",
            Coords => "coords",
            Fen => "fen",
            FenStandard => "fen-standard",
            Svg => "svg",
            Html => "html",
            Csv => "csv",
            Bfile => "bfile",
            Puzzlink => "puzzlink",
            Puzzle => "puzzle",
        }
    }

    pub(super) fn require(self, known: &[Format], what: &str) -> Result<()> {
        if known.contains(&self) {
            return Ok(());
        }
        let help = format!("choose from: {}", known.iter().format(", "));
        Err(Error::input(format!("{what} cannot be written as `{self}`")).help(help))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        let format = Format::ALL.iter().copied().find(|format| format.name() == name);
        format.ok_or_else(|| Error::unknown("format", name, Format::ALL.iter().map(|format| format.name())))
    }
}
