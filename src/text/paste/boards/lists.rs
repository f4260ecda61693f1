//! Boards as lists of pieces: `0,1 N:1,3`, or `b4, N:d3`.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Found, Input, Wanted};
use crate::base::error::{Error, Result, quoted};
use crate::model::{Model, Slot, Square};

/// The line for a board with no pieces.
const NO_PIECES: &str = "-";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Coordinates,
    Names,
}

impl Notation {
    /// The notation that a line starts in.
    pub fn of(line: &str) -> Option<Self> {
        let first = |notation: Notation| notation.words(line).next().map(|word| split_kind(word).1);
        if line == NO_PIECES || first(Notation::Coordinates).and_then(row_and_col).is_some() {
            Some(Notation::Coordinates)
        } else {
            first(Notation::Names).is_some_and(Square::is_name).then_some(Notation::Names)
        }
    }

    fn words(self, line: &str) -> impl Iterator<Item = &str> {
        let separates = move |c: char| c.is_whitespace() || (self == Notation::Names && [',', ';'].contains(&c));
        line.split(separates).filter(move |word| !word.is_empty() && line != NO_PIECES)
    }

    fn slot(self, model: &Model, word: &str) -> Result<Slot> {
        if self == Notation::Names {
            return slot_after_symbol(model, word).map_or_else(|| model.slot_named(word), Ok);
        }
        let (kind, place) = split_kind(word);
        let (row, col) = row_and_col(place).ok_or_else(|| {
            Error::input(format!("{} is not a row and a column", quoted(word)))
                .help("write each piece as `row,col`, with spaces only between pieces: `0,1 1,3`")
        })?;
        slot_at(model, kind, row, col)
    }
}

pub(super) fn slot_at(model: &Model, kind: Option<&str>, row: usize, col: usize) -> Result<Slot> {
    let place = format!("{row},{col}");
    if row >= model.rows() || col >= model.cols() {
        let help = format!("rows and columns run from 0,0 to {},{}", model.rows() - 1, model.cols() - 1);
        return Err(Error::input(format!("{place} is off the board")).help(help));
    }
    Ok(Slot::new(model.layout().cell(row, col), model.kind_or_only(kind, &place)?))
}

/// Whether the line lists pieces, and is neither a row of squares nor a sentence that starts like a list.
pub(super) fn is_list(model: &Model, line: &str) -> bool {
    match Notation::of(line) {
        Some(Notation::Names) => {
            let is_fen = model.rows() == 1 && model.kinds().any(|kind| line.starts_with(model.piece(kind).symbol));
            let is_named = |word| Square::is_name(split_kind(word).1);
            (!is_fen || line.contains(':')) && Notation::Names.words(line).all(is_named)
        }
        notation => notation.is_some(),
    }
}

pub(super) fn read(input: &Input<'_>, lines: &[&str], first: Notation, wanted: Wanted) -> Result<Vec<Found>> {
    // Boards with no pieces look the same in both notations.
    let notation = lines.iter().find(|&&line| line != NO_PIECES).and_then(|line| Notation::of(line)).unwrap_or(first);
    let has_names = notation == Notation::Names;
    if wanted == Wanted::One && has_names && lines.iter().all(|line| notation.words(line).count() == 1) {
        return Ok(vec![board(input, notation, lines)?]);
    }
    let goes_on = |line: &&str, _: &&str| has_names && line.ends_with(',');
    lines.chunk_by(goes_on).map(|lines| board(input, notation, lines)).collect()
}

pub(super) fn board(input: &Input<'_>, notation: Notation, lines: &[&str]) -> Result<Found> {
    let words = lines.iter().flat_map(|line| notation.words(line));
    board_of(input, words.map(|word| (word, notation.slot(input.model, word))), input.source.span(lines[0]))
}

/// Each piece comes with the part of the source that names it.
pub(super) fn board_of<'a>(
    input: &Input<'_>,
    pieces: impl Iterator<Item = (&'a str, Result<Slot>)>,
    span: Range<usize>,
) -> Result<Found> {
    let mut taken = FxHashSet::default();
    let slots = pieces.map(|(word, slot)| {
        let slot = slot.map_err(|error| input.source.blame(word, error))?;
        if taken.insert(slot.cell) {
            return Ok(slot);
        }
        let error = Error::input(format!("there are two pieces on {}", input.model.layout().square(slot.cell)));
        Err(input.source.blame(word, error.help("name each square once")))
    });
    Ok(Found { placement: input.model.placement_of(slots.collect::<Result<_>>()?)?, span })
}

/// Reads `Qd5`, unless the board is so wide that it has a file `qd`.
fn slot_after_symbol(model: &Model, word: &str) -> Option<Slot> {
    let cell = |name: &str| model.layout().locate(name.parse().ok()?).ok();
    let slot = |kind| Some(Slot::new(cell(word.strip_prefix(model.piece(kind).symbol)?)?, kind));
    model.kinds().find_map(slot).filter(|_| cell(word).is_none())
}

fn split_kind(word: &str) -> (Option<&str>, &str) {
    word.rsplit_once(':').map_or((None, word), |(kind, place)| (Some(kind), place))
}

fn row_and_col(place: &str) -> Option<(usize, usize)> {
    let (row, col) = place.split_once(',')?;
    Some((row.parse().ok()?, col.parse().ok()?))
}
