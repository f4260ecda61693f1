//! `names`: a board on each line, as `b4, N:d3` or `Qb4 Nd3`. After a last comma, it goes on in the next line.

use itertools::Itertools;

use super::entries::walk;
use super::input::{Boards, Input};
use super::pieces::{self, List, Numbers, Piece};
use crate::base::error::Result;
use crate::model::{Model, Slot, Square};
use crate::text::paste::form::Attempt;

/// The line for a board with no pieces.
pub(super) const NO_PIECES: &str = "-";

pub(super) fn read(input: &Input<'_>) -> Attempt<Boards> {
    let (mut lists, mut goes_on) = (Vec::<List<'_>>::new(), false);
    let notes = walk(input, |entry| {
        let Some(pieces) = pieces_in(input, entry.body)? else { return Ok(false) };
        match lists.last_mut() {
            Some(list) if goes_on => list.pieces.extend(pieces),
            _ => lists.push(List::of(&entry, pieces)),
        }
        goes_on = entry.body.ends_with(',');
        Ok(true)
    })?;
    notes.map(|notes| pieces::boards(input, lists, Numbers::OfNames, notes)).transpose()
}

/// `None` unless the line starts with a name and is mostly names.
pub(super) fn pieces_in<'a>(input: &Input<'_>, line: &'a str) -> Attempt<Vec<Piece<'a>>> {
    let model = input.model;
    let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect_vec();
    let is_name = |word: &&str| word.rsplit(':').next().is_some_and(Square::is_name);
    let is_fen = model.layout().is_plain()
        && model.rows() == 1
        && !line.contains(':')
        && line.starts_with(|c| input.reader.alphabet.has(c));
    if !words.first().is_some_and(is_name)
        || 2 * words.iter().copied().filter(is_name).count() <= words.len()
        || (is_fen && !input.is_asked("names"))
    {
        return Ok((line == NO_PIECES).then(Vec::new));
    }
    let piece = |word: &'a str| {
        let slot = slot_after_symbol(model, word).map_or_else(|| model.slot_named(word), Ok);
        let Slot { cell, kind } = slot.map_err(|error| input.source.blame(word, error))?;
        Ok((word, kind, model.layout().row_col(cell).into()))
    };
    words.into_iter().map(piece).collect::<Result<_>>().map(Some)
}

/// Reads `Qd5`, unless the board is so wide that it has a file `qd`.
fn slot_after_symbol(model: &Model, word: &str) -> Option<Slot> {
    let cell = |name: &str| model.layout().locate(name.parse().ok()?).ok();
    let slot = |kind| Some(Slot::new(cell(word.strip_prefix(model.piece(kind).symbol)?)?, kind));
    if cell(word).is_some() { None } else { model.kinds().find_map(slot) }
}
