//! The formats, and what each can hold.

use itertools::Itertools;

use crate::base::error::{Error, Result, Setting};
use crate::base::named::named_enum;

named_enum! {
    "format",
    /// How an answer is written. It displays as its name, and parses from it.
    #[derive(Default, Hash)]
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
        /// A board on each line, as the first field of FEN. Two armies of one chess piece are `Q` and `q`, say.
        Fen,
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
        /// A formula in DIMACS CNF.
        #[strum(to_string = "dimacs", serialize = "cnf")]
        Dimacs,
        /// The same with cubes, for cube-and-conquer tools.
        Icnf,
        /// The same with the objective, for MaxSAT solvers.
        Wcnf,
        /// An integer program in the LP format of CPLEX.
        Lp,
    }
}

use Format::{
    Bfile, Coords, Csv, Dimacs, Fen, Html, Icnf, Json, Jsonl, Leetcode, Lp, Puzzle, Puzzlink, Svg, Text, Wcnf,
};

impl Format {
    /// The formats for solutions.
    pub const FOR_BOARDS: &[Format] = &[Text, Json, Jsonl, Leetcode, Coords, Fen, Svg, Html];
    /// The formats for an answer that marked boards illustrate, such as a hint.
    pub const FOR_FIGURES: &[Format] = &[Text, Json, Svg, Html];
    /// The formats of [`Model::show`](crate::Model::show).
    pub const FOR_PUZZLES: &[Format] = &[Text, Svg, Html, Puzzlink, Puzzle];
    /// The formats of a [`Table`](crate::Table).
    pub const FOR_TABLES: &[Format] = &[Text, Json, Jsonl, Csv, Bfile, Html, Svg];
    /// The formats for the steps of a trace. `svg` draws their search tree.
    pub const FOR_TRACES: &[Format] = &[Text, Json, Jsonl, Svg];
    /// The formats that every report has.
    pub const FOR_FACTS: &[Format] = &[Text, Json];
    /// The formats for one count or comparison.
    pub(crate) const FOR_TOTALS: &[Format] = &[Text, Json, Jsonl, Html];
    /// The formats of an [`Export`](crate::Export).
    pub const FOR_FORMULAS: &[Format] = &[Dimacs, Icnf, Wcnf, Lp];

    /// Whether it holds boards alone, with no room to say that they are not all.
    pub(crate) fn is_bare(self) -> bool {
        matches!(self, Jsonl | Leetcode | Coords | Fen)
    }

    pub(crate) fn require(self, known: &[Format], what: &str) -> Result<()> {
        if known.contains(&self) {
            return Ok(());
        }
        let help = format!("choose from: {}", known.iter().format(", "));
        Err(Error::input(format!("{what} cannot be written as `{self}`")).help(help).mended_by(Setting::Format))
    }
}
