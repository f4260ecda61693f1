//! `fen`: the board field of Forsyth-Edwards Notation.

use itertools::Itertools;

use crate::base::error::{Error, Result};
use crate::model::{Kind, Model, Moves, Placement};
use crate::text::CHESSMEN;

/// Each kind's symbol. But where exactly two kinds move as one chess piece, they have White's and Black's letters for
/// it. Their symbols or names may say which is which; otherwise the first is White.
pub fn letters(model: &Model) -> Vec<char> {
    let mut letters = model.kinds().map(|kind| model.piece(kind).symbol).collect_vec();
    if letters.len() < 2 {
        return letters;
    }
    let is_named = |kind: Kind, colour: &str| model.piece(kind).name.to_lowercase().contains(colour);
    for (_, _, name, letter) in CHESSMEN {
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
pub fn admit(model: &Model) -> Result<()> {
    let letters = &letters(model);
    for (kind, letter) in model.kinds().zip(letters) {
        let piece = model.piece(kind);
        let (name, symbol) = (&piece.name, piece.symbol);
        let message = if letter.is_ascii_digit() || *letter == '/' {
            format!("`{name}` has the symbol `{symbol}`, but in FEN digits and `/` have their own meaning")
        } else if model.kinds().any(|other| other != kind && letters[other.index()] == *letter) {
            format!("`{name}` has the symbol `{symbol}`, but in FEN another kind has that letter")
        } else {
            continue;
        };
        return Err(
            Error::input(message).help("give the piece a letter, as in `symbol = \"X\"`, or choose another format")
        );
    }
    Ok(())
}

/// With the model's [`letters`].
pub fn write(board: &Placement, letters: &[char], line: &mut Vec<u8>) {
    let characters = board.characters(|piece| letters[piece.kind().index()]);
    for (index, rank) in characters.chunks(board.model().cols()).enumerate() {
        if index > 0 {
            line.push(b'/');
        }
        for run in rank.chunk_by(|&one, &next| one == '.' && next == '.') {
            match run[0] {
                '.' if run.len() < 10 => line.push(b'0' + run.len() as u8),
                '.' => line.extend(itoa::Buffer::new().format(run.len()).as_bytes()),
                letter => line.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
    }
}
