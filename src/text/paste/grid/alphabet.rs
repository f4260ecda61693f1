//! What the labels of a grid mean.

use std::ops::Range;

use itertools::Itertools;

use super::row::{Row, without_selectors};
use crate::base::error::{Error, Result, quoted};
use crate::model::{Grid, Square, Terrain};

/// Other ways to draw a square with nothing on it.
pub(super) const BLANKS: [char; 9] = ['_', '-', '0', '·', '□', '☐', '⬜', '–', '⋅'];

/// Ways to draw a piece without saying its kind.
pub(super) const MARKS: [char; 11] = ['x', 'X', '1', '*', 'q', 'Q', '★', '☆', '⭐', '●', '👑'];

pub(super) const STARS: [char; 3] = ['★', '☆', '⭐'];

/// Ways to cross a square out.
const CROSSES: [char; 5] = ['x', 'X', '×', '✗', '❌'];

/// The white glyph, the black one, the name and the letter.
const CHESSMEN: [(char, char, &str, char); 6] = [
    ('♔', '♚', "king", 'K'),
    ('♕', '♛', "queen", 'Q'),
    ('♖', '♜', "rook", 'R'),
    ('♗', '♝', "bishop", 'B'),
    ('♘', '♞', "knight", 'N'),
    ('♙', '♟', "pawn", 'P'),
];

pub(crate) enum Alphabet {
    /// Any label names a region.
    Regions,
    Map(Symbols),
    Board(Symbols),
}

pub(crate) struct Symbols {
    /// Each kind's name and symbol.
    pub kinds: Vec<(String, char)>,
    /// The characters of the terrain and the legend.
    pub others: Vec<char>,
}

impl Symbols {
    fn all(&self) -> impl Iterator<Item = char> {
        self.others.iter().copied().chain(self.kinds.iter().map(|kind| kind.1))
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.all().any(|known| known == character)
    }

    /// The symbol of the only kind, and the stand-ins for it that even a map may use.
    fn only_piece(&self) -> Option<(char, Vec<char>)> {
        let [(_, symbol)] = self.kinds[..] else { return None };
        Some((symbol, STARS.into_iter().chain([symbol.to_ascii_lowercase()]).collect()))
    }

    /// The model's own character for a label that can mean only one thing.
    fn meaning(&self, label: &str) -> Option<char> {
        if label.trim().is_empty() {
            return Some(Terrain::Free.symbol());
        }
        let character = only_character(label)?;
        if self.has(character) { Some(character) } else { self.chessman(character) }
    }

    fn chessman(&self, glyph: char) -> Option<char> {
        let glyph = if glyph == '👑' { '♕' } else { glyph };
        let &(white, black, name, letter) = CHESSMEN.iter().find(|man| glyph == man.0 || glyph == man.1)?;
        let named = |name: &str| self.kinds.iter().find(|kind| kind.0 == name);
        let drawn = |symbol: char| self.kinds.iter().find(|kind| kind.1 == symbol);
        let (colour, own, other) = match glyph == white {
            true => ("white", letter, letter.to_ascii_lowercase()),
            false => ("black", letter.to_ascii_lowercase(), letter),
        };
        let in_colour = drawn(other).and(drawn(own)).or(named(colour).filter(|_| name == "queen"));
        let kind = in_colour.or(named(name)).or(drawn(own)).or(drawn(other)).or(drawn(white)).or(drawn(black));
        kind.map(|kind| kind.1)
    }
}

fn only_character(label: &str) -> Option<char> {
    without_selectors(label).chars().exactly_one().ok()
}

impl Alphabet {
    pub(super) fn symbols(&self) -> Option<&Symbols> {
        match self {
            Alphabet::Regions => None,
            Alphabet::Map(symbols) | Alphabet::Board(symbols) => Some(symbols),
        }
    }

    /// Whether the model gives this character a meaning, so that it is no separator or frame.
    pub(super) fn has(&self, character: char) -> bool {
        self.symbols().is_some_and(|symbols| symbols.has(character))
    }

    /// Whether some grid could have this label on a square.
    pub(super) fn admits(&self, label: &str) -> bool {
        let Some(symbols) = self.symbols() else { return !label.is_empty() };
        let is_small_symbol = |c: char| matches!(symbols.kinds[..], [(_, symbol)] if symbol.to_ascii_lowercase() == c);
        let stands_in = |c| BLANKS.contains(&c) || MARKS.contains(&c) || CROSSES.contains(&c) || is_small_symbol(c);
        symbols.meaning(label).is_some() || only_character(label).is_some_and(stands_in)
    }

    /// The grid in the model's own characters, or the first label that means nothing.
    pub(super) fn grid(&self, rows: &[Row<'_>]) -> Result<Grid, (Range<usize>, Error)> {
        let written = Grid::new(rows.iter().map(Row::texts));
        let Some(symbols) = self.symbols() else { return Ok(written) };
        let meanings = self.meanings(symbols, &written.labels);
        if let Some(unknown) = meanings.iter().position(Option::is_none) {
            let index = written.rows.iter().flatten().position(|&label| label as usize == unknown).unwrap_or(0);
            let (row, col) = (index / rows[0].width(), index % rows[0].width());
            let error = self.unknown(symbols, &written.labels[unknown], Square::new(col + 1, rows.len() - row));
            return Err((rows[row].labels[col].span.clone(), error));
        }
        let meanings = meanings.into_iter().flatten().map(String::from).collect_vec();
        Ok(Grid::new(written.rows.iter().map(|row| row.iter().map(|&label| &meanings[label as usize]))))
    }

    /// A stand-in counts only if nothing else in the grid plays its part: beside `Q`, an `x` is no queen.
    fn meanings(&self, symbols: &Symbols, labels: &[String]) -> Vec<Option<char>> {
        let mut meanings = labels.iter().map(|label| symbols.meaning(label)).collect_vec();
        let mut stand_in = |spellings: &[char], meaning: char| {
            let is_spelling = |i: &usize| only_character(&labels[*i]).is_some_and(|c| spellings.contains(&c));
            let candidates = (0..labels.len()).filter(|&i| meanings[i].is_none()).filter(is_spelling).collect_vec();
            let is_taken = meanings.contains(&Some(meaning));
            if let (Some(&first), false) = (candidates.first(), is_taken) {
                meanings[first] = Some(meaning);
            }
        };
        stand_in(&BLANKS, Terrain::Free.symbol());
        let is_board = matches!(self, Alphabet::Board(_));
        if let Some((symbol, spellings)) = symbols.only_piece() {
            stand_in(&spellings, symbol);
            if is_board {
                stand_in(&MARKS, symbol);
            }
        }
        // A cross is an empty square only beside pieces that can be nothing else: `1` or another cross will not do.
        let is_piece = |(label, meaning): (&String, &Option<char>)| {
            symbols.kinds.iter().any(|kind| Some(kind.1) == *meaning)
                && (symbols.meaning(label).is_some() || !label.starts_with(['x', 'X', '1', '*']))
        };
        if is_board && labels.iter().zip(&meanings).any(is_piece) {
            let is_cross = |c: char| CROSSES.contains(&c) && !symbols.has(c.to_ascii_uppercase());
            for (label, meaning) in labels.iter().zip(&mut meanings) {
                if meaning.is_none() && only_character(label).is_some_and(is_cross) {
                    *meaning = Some(Terrain::Free.symbol());
                }
            }
        }
        meanings
    }

    fn unknown(&self, symbols: &Symbols, label: &str, square: Square) -> Error {
        if let Alphabet::Board(_) = self {
            let pieces = symbols.kinds.iter().map(|(name, symbol)| format!("`{symbol}` for {name}")).join(", ");
            return Error::input(format!("{} on {square} means nothing on this board", quoted(label)))
                .help(format!("write `.` for a square with no piece, and {pieces}"));
        }
        let error = Error::input(format!("{} on {square} means nothing in a map", quoted(label)))
            .help(format!("use one of {}, or add it to `legend`", symbols.all().join(" ")));
        if !label.starts_with(CROSSES) {
            return error;
        }
        let terrain = "`.` is free, `*` is reserved, `~` is a hole and `#` is a wall";
        error.more_help(format!("write `*` for a crossed-out square: {terrain}"))
    }
}
