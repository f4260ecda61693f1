//! Boards that people hand in. The first line tells the format.

mod json;
mod lists;
mod pairs;
mod rows;

use std::ops::Range;

use itertools::Itertools;

use super::grid::{Alphabet, Reader, Shape, Symbols};
use super::source::Source;
use crate::base::error::{Error, Result};
use crate::model::{Model, Placement, Terrain};
use crate::text::bytes::{decode_pasted, filled_lines};

impl Model {
    /// Reads one board in any format of [`read_placements`](Self::read_placements).
    /// Square names may also stand one on each line.
    ///
    /// # Errors
    /// As `read_placements`, and if there is not exactly one board.
    pub fn read_placement(&self, name: &str, bytes: &[u8]) -> Result<Placement> {
        let text = decode_pasted(name, bytes)?;
        let input = Input::new(self, Source { text: &text, file: Some(name) });
        let mut boards = input.boards(Wanted::One)?.into_iter();
        match (boards.next(), boards.next()) {
            (Some(board), None) => Ok(board.placement),
            (None, _) => Err(Error::input(format!("{name} holds no board"))
                .help("give a grid, or the names of the squares that hold pieces; `-` is a board with none")),
            (Some(_), Some(second)) => {
                let error = Error::input(format!("expected one board, but found {}", boards.len() + 2));
                Err(input.source.blame_bytes(second.span, error.help("the second starts here; keep only one")))
            }
        }
    }

    /// Reads boards for this model, in their order and with any repeats. Errors call the input `name`.
    /// Givens are not added, and no rule is checked.
    ///
    /// | format | example |
    /// | --- | --- |
    /// | grids as in [`Placement::rows`], in any form of a map, with blank lines or captions between them | `.Q..` |
    /// | a board a line, in FEN | `1Q2/3Q/Q3/2Q1` |
    /// | a list of lists of rows, in JSON or Python | `[["Q.", ".."]]` |
    /// | JSON objects with `rows`, or with `solutions` that have them | `{"rows": ["Q.", ".."]}` |
    /// | a board a line, as `row,col` from 0 at the top left; `-` has no pieces | `0,1 N:1,3` |
    /// | a board a line, as square names | `b4, N:d3`, `Qb4 Nd3` |
    /// | `row,col` in brackets, if that cannot be a grid of this board | `(0,1) (1,3)`, `[[0,1], [1,3]]` |
    ///
    /// # Errors
    /// With its line: a board of the wrong size, an unknown character, or two pieces on one square.
    pub fn read_placements(&self, name: &str, bytes: &[u8]) -> Result<Vec<Placement>> {
        let text = decode_pasted(name, bytes)?;
        let input = Input::new(self, Source { text: &text, file: Some(name) });
        Ok(input.boards(Wanted::Many)?.into_iter().map(|board| board.placement).collect())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    One,
    Many,
}

struct Input<'a> {
    model: &'a Model,
    source: Source<'a>,
    alphabet: Alphabet,
}

/// A board, and where it starts.
struct Found {
    placement: Placement,
    span: Range<usize>,
}

impl<'a> Input<'a> {
    fn new(model: &'a Model, source: Source<'a>) -> Self {
        let kinds = model.kinds().map(|kind| model.piece(kind)).map(|piece| (piece.name.clone(), piece.symbol));
        // Where no square is reserved, `*` is left to stand for a star.
        let is_drawn = |terrain: &Terrain| *terrain != Terrain::Reserved || model.layout().terrain.contains(terrain);
        let others = Terrain::ALL.into_iter().filter(is_drawn).map(Terrain::symbol).collect();
        Input { model, source, alphabet: Alphabet::Board(Symbols { kinds: kinds.collect(), others }) }
    }

    fn reader(&self) -> Reader<'_> {
        let shape = Shape::Exactly(self.model.rows(), self.model.cols());
        Reader { source: self.source, alphabet: &self.alphabet, shape }
    }

    fn boards(&self, wanted: Wanted) -> Result<Vec<Found>> {
        let text = self.source.text;
        let Some(first) = filled_lines(text).next() else {
            // This is how a program that prints a board a line shows the one with no pieces.
            let empty = Found { placement: self.model.placement_of(Vec::new())?, span: 0..0 };
            return Ok((text == "\n").then_some(empty).into_iter().collect());
        };
        let value =
            first.split_once('=').filter(|_| !first.starts_with(['[', '{'])).map_or(first, |pair| pair.1.trim());
        let is_symbol = self.model.kinds().any(|kind| value.starts_with(self.model.piece(kind).symbol));
        let start = self.source.span(value).start;
        let or_pairs = |error| pairs::read(self, start, wanted).unwrap_or(Err(error));
        if value.starts_with(['[', '{']) && !is_symbol {
            return json::read(self, start).or_else(or_pairs);
        }
        // A caption may start with a round bracket too.
        if value.starts_with('(') && !is_symbol {
            let or_drawn = |_| pairs::read(self, start, wanted).unwrap_or_else(|| rows::read(self, wanted));
            return json::read(self, start).or_else(or_drawn);
        }
        let is_list = |line| lists::is_list(self.model, line);
        match lists::Notation::of(first) {
            Some(notation) if is_list(first) && !filled_lines(text).any(|line| line.ends_with('.')) => {
                lists::read(self, &filled_lines(text).collect_vec(), notation, wanted)
            }
            _ => rows::read(self, wanted),
        }
    }
}
