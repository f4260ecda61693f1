//! A puzzle from outside, in place of the model's own grids.

use itertools::Itertools;

use super::values;
use crate::base::error::{Error, Result};
use crate::base::words::counted;
use crate::model::builder::{Board, Piece};
use crate::model::{Amount, PuzzleForm, PuzzleGrid, Square, Terrain};
use crate::text::bytes::{check_size, decode_pasted};
use crate::text::language::expr::Params;
use crate::text::language::setup::{GridFile, Setup};
use crate::text::node::Node;
use crate::text::puzzle::{self, Content, Sheet};
use crate::text::reading::Reading;

pub(super) struct Puzzle<'a> {
    name: &'a str,
    form: &'a PuzzleForm,
    sheet: Sheet,
    pub notes: Vec<String>,
}

impl<'a> Puzzle<'a> {
    pub fn read(setup: &'a Setup, form: Option<&'a PuzzleForm>) -> Result<Option<Self>> {
        let Some(GridFile { name, bytes }) = &setup.puzzle else { return Ok(None) };
        let form = form.ok_or_else(|| PuzzleForm::missing().outside_model())?;
        let read = || {
            if form.has(PuzzleGrid::Regions) && setup.regions.is_some() {
                let error = Error::input("the puzzle has its own regions, and others are given too");
                return Err(error.help("keep one of the two").context(name));
            }
            check_size(name, bytes.len() as u64)?;
            puzzle::read(name, &decode_pasted(name, bytes)?, form)
        };
        let Reading { value: sheet, notes } = read().map_err(Error::outside_model)?;
        Ok(Some(Puzzle { name, form, sheet, notes }))
    }

    fn sides(&self) -> [(&'static str, usize); 4] {
        let Sheet { rows, cols, .. } = self.sheet;
        [("size", rows), ("size", cols), ("rows", rows), ("cols", cols)]
    }

    fn blame(&self, error: Error) -> Error {
        error.context(self.name).outside_model()
    }

    /// The values that it gives to the names of the sides in `table`, the model's board, and to the form's number.
    pub fn fix_params(&mut self, table: &Node, setup: &Setup) -> Result<Vec<(String, i64)>> {
        let named = |(key, side)| Some((table.get(key)?.as_text()?.trim().to_owned(), side as i64));
        let mut fixed = setup.params.clone();
        fixed.extend(self.sides().into_iter().filter_map(named));
        let Some(name) = &self.form.number else { return Ok(fixed) };
        let asked = setup.params.iter().find(|param| param.0 == *name).map(|param| param.1);
        match (asked, self.sheet.number.map(|number| number as i64)) {
            (None, Some(stated)) => fixed.push((name.clone(), stated)),
            (Some(asked), Some(stated)) if asked != stated => {
                self.notes.push(format!("{name} = {asked} as asked, in place of the {stated} in {}.", self.name));
            }
            (Some(_), _) => {}
            (None, None) => {
                let error = Error::input(format!("the first line gives no {name}"));
                return Err(self.blame(error.help(format!("add it after the size, or set the parameter {name}"))));
            }
        }
        Ok(fixed)
    }

    /// An empty board of its size, if that is the size in `table`.
    pub fn empty_board(&self, table: &Node, params: &Params) -> Result<Board> {
        let Sheet { rows, cols, .. } = self.sheet;
        for (key, side) in self.sides() {
            if let Some(wanted) = table.read(key, |node| values::integer(node, params))?
                && wanted != side as i64
            {
                let message = format!(
                    "the puzzle has {} and {}, but the board's `{key}` is {wanted}",
                    counted(rows, "row"),
                    counted(cols, "column")
                );
                let help = match key {
                    "size" if rows != cols => "this model's board is square",
                    _ => "leave the size to the puzzle",
                };
                return Err(self.blame(Error::input(message).help(help)));
            }
        }
        Ok(Board::rectangle(rows, cols))
    }

    /// Writes it on the board and the pieces. It leaves the map alone, which can then add a player's position.
    pub fn fill(&self, mut board: Board, pieces: &mut [Piece]) -> Board {
        let sheet = &self.sheet;
        for (sign, meaning) in &self.form.legend {
            let indices = sheet.squares.iter().positions(|&content| content == Content::Sign(*sign));
            let squares: Vec<Square> = indices.map(|index| sheet.square(index)).collect();
            match Terrain::ALL.into_iter().find(|terrain| terrain.name() == meaning) {
                Some(Terrain::Wall) => board = board.walls(squares),
                Some(Terrain::Hole) => board = board.holes(squares),
                Some(_) => board = board.reserved(squares),
                None => {
                    if let Some(piece) = pieces.iter_mut().find(|piece| piece.name_and_symbol().0 == meaning) {
                        *piece = piece.clone().at(squares);
                    }
                }
            }
        }
        if self.form.has(PuzzleGrid::Clues) {
            let number = |content: &Content| if let Content::Number(number) = *content { Some(number) } else { None };
            board.clues.grid =
                Some(sheet.squares.chunks(sheet.cols).map(|row| row.iter().map(number).collect()).collect());
        }
        let amounts = |clues: &[Option<usize>]| {
            (!clues.is_empty()).then(|| clues.iter().map(|clue| clue.map_or(Amount::any(), Amount::exactly)).collect())
        };
        (board.clues.rows, board.clues.columns) = (amounts(&sheet.row_clues), amounts(&sheet.column_clues));
        board.regions = sheet.regions.clone().or(board.regions);
        board
    }
}
