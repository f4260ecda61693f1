//! The `board` table. Its grids are read first, because they may set parameters.

use super::grids::Grids;
use super::puzzle::Puzzle;
use super::{numbers, values};
use crate::base::error::{At, Error, Result};
use crate::base::halt::Halt;
use crate::model::builder::{Board, check_side};
use crate::model::{Shape, Wrap};
use crate::text::language::document::Document;
use crate::text::language::expr::Params;
use crate::text::language::setup::Setup;
use crate::text::node::{Entry, Node};

pub(super) const KEYS: [&str; 17] = [
    "size",
    "rows",
    "cols",
    "dimensions",
    "layers",
    "shape",
    "wrap",
    "blocking",
    "walls",
    "holes",
    "reserved",
    "map",
    "legend",
    "regions",
    "clues",
    "row-clues",
    "column-clues",
];

pub(super) struct BoardTable<'a> {
    table: &'a Node,
    pub grids: Grids<'a>,
    keeps_own_grids: bool,
}

impl<'a> BoardTable<'a> {
    pub fn read(document: &Document, table: &'a Node, setup: &'a Setup) -> Result<Self> {
        table.table("a table, such as `{ size = 8 }`")?;
        table.check_keys("board key", &KEYS)?;
        if let (Some(_), Some(entry)) = (table.entry("size"), table.entry("rows").or(table.entry("cols"))) {
            let error = Error::input(format!("`{}` cannot be used with `size`", entry.key));
            return Err(entry.blame(error.help("give `size`, or `rows` and `cols`")));
        }
        Ok(BoardTable { table, grids: Grids::read(document, table, setup)?, keeps_own_grids: setup.keeps_own_grids() })
    }

    /// All but what `puzzle` holds, which gives only its size here.
    pub fn finish(self, puzzle: Option<&Puzzle>, params: &Params, halt: &Halt) -> Result<Board> {
        let mut board = puzzle.map_or_else(|| self.sized(params), |puzzle| puzzle.empty_board(self.table, params))?;
        for entry in self.table.entries().iter().filter(|entry| self.keeps_own_grids || !entry.key.ends_with("clues")) {
            board = with_entry(board, entry, params, halt).at(entry.key.as_str())?;
        }
        board.map = self.grids.map.map(|read| read.drawing.grid);
        board.regions = self.grids.regions.map(|read| read.drawing.grid);
        Ok(board)
    }

    fn sized(&self, params: &Params) -> Result<Board> {
        let side = |key| {
            self.table.read(key, |node| {
                let side = not_below_zero(node, params)?;
                check_side(side).map(|()| side)
            })
        };
        let lacks = |given: &str, missing: &str| {
            let error = Error::input(format!("the board has `{given}` but no `{missing}`"));
            Err(error.help(format!("add `{missing}`, or use `size` for a square board")).at(given))
        };
        match (side("size")?, side("rows")?, side("cols")?, self.grids.size()) {
            (Some(size), ..) => Ok(Board::square(size)),
            (_, None, None, _) => Ok(Board::sized_by_grid()),
            (_, Some(rows), Some(cols), _) | (_, Some(rows), None, Some((_, cols))) => Ok(Board::rectangle(rows, cols)),
            (_, None, Some(cols), Some((rows, _))) => Ok(Board::rectangle(rows, cols)),
            (_, Some(_), None, None) => lacks("rows", "cols"),
            (_, None, Some(_), None) => lacks("cols", "rows"),
        }
    }
}

fn with_entry(board: Board, Entry { key, node, .. }: &Entry, params: &Params, halt: &Halt) -> Result<Board> {
    Ok(match key.as_str() {
        "wrap" => board.wrap(values::choice(node, "wrap", &Wrap::NAMES)?),
        "dimensions" => board.dimensions(not_below_zero(node, params)?),
        "layers" => board.layers(not_below_zero(node, params)?),
        "shape" => board.shape(values::choice(node, "shape", &Shape::NAMES)?),
        "clues" => numbers::with_clues(board, node, params)?,
        "row-clues" => board.row_clues(numbers::margin(node, params)?),
        "column-clues" => board.column_clues(numbers::margin(node, params)?),
        "blocking" => board.blocking(node.truth()?),
        "walls" => board.walls(values::squares(node, params, halt)?),
        "holes" => board.holes(values::squares(node, params, halt)?),
        "reserved" => board.reserved(values::squares(node, params, halt)?),
        "legend" => node.table("a table, such as `{ X = \"wall\" }`")?.iter().try_fold(board, with_meaning)?,
        _ => board,
    })
}

/// The builder refuses what is too small or too large.
fn not_below_zero(node: &Node, params: &Params) -> Result<usize> {
    Ok(usize::try_from(values::integer(node, params)?.max(0)).unwrap_or(usize::MAX))
}

fn with_meaning(board: Board, entry: &Entry) -> Result<Board> {
    let character = values::character(&entry.key).map_err(|error| entry.blame(error))?;
    if character.is_whitespace() {
        let error = Error::input("a map ignores spaces, so they can have no meaning").help("use a visible character");
        return Err(entry.blame(error));
    }
    Ok(board.legend(character, entry.node.text("a name in quotes").at(entry.key.as_str())?))
}
