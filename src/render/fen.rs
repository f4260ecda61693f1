//! `fen`: the board field of Forsyth-Edwards Notation.

use itertools::Itertools;

use crate::base::error::{Error, Result};
use crate::model::{Kind, Model, Moves, Placement};

const CHESS_LETTERS: [(&str, char); 6] =
    [("king", 'K'), ("queen", 'Q'), ("rook", 'R'), ("bishop", 'B'), ("knight", 'N'), ("pawn", 'P')];

/// Each kind's symbol.
pub fn own_letters(model: &Model) -> Vec<char> {
    model.kinds().map(|kind| model.piece(kind).symbol).collect()
}

/// As `own_letters`, but where exactly two kinds move as one chess piece, they are White's and Black's letters for it.
/// Their symbols or names may say which is which; otherwise the first is White.
pub fn standard_letters(model: &Model) -> Vec<char> {
    let mut letters = own_letters(model);
    let is_named = |kind: Kind, colour: &str| model.piece(kind).name.to_lowercase().contains(colour);
    for (name, letter) in CHESS_LETTERS {
        let moves = Moves::built_in(name);
        let armies = model.kinds().filter(|&kind| Some(&model.piece(kind).moves) == moves.as_ref());
        let Some((first, second)) = armies.collect_tuple() else { continue };
        if [first, second].iter().all(|kind| letters[kind.index()].to_ascii_uppercase() == letter) {
            continue;
        }
        let darkness = |kind| (!is_named(kind, "white"), is_named(kind, "black"));
        let (white, black) = if darkness(second) < darkness(first) { (second, first) } else { (first, second) };
        letters[white.index()] = letter;
        letters[black.index()] = letter.to_ascii_lowercase();
    }
    letters
}

/// Refuses letters that would not read back as their kinds.
pub fn admit(model: &Model, letters: &[char]) -> Result<()> {
    for (kind, letter) in model.kinds().zip(letters) {
        let piece = model.piece(kind);
        let (name, symbol) = (&piece.name, piece.symbol);
        let message = if letter.is_ascii_digit() || *letter == '/' {
            format!("`{name}` has the symbol `{symbol}`, but in FEN digits and `/` have their own meaning")
        } else if model.kinds().any(|other| other != kind && letters[other.index()] == symbol) {
            format!("`{name}` has the symbol `{symbol}`, but in standard FEN another kind has that letter")
        } else {
            continue;
        };
        return Err(
            Error::input(message).help("give the piece a letter, as in `symbol = \"X\"`, or choose another format")
        );
    }
    Ok(())
}

pub fn line(board: &Placement, letters: &[char]) -> String {
    board.rows_with(|piece| letters[piece.kind().index()]).iter().map(|row| rank(row)).join("/")
}

fn rank(row: &str) -> String {
    let run = |(length, symbol): (usize, char)| match symbol {
        '.' => length.to_string(),
        _ => symbol.to_string().repeat(length),
    };
    row.chars().dedup_with_count().map(run).collect()
}
