//! Phrases and lines that several formats share.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

pub(crate) use crate::base::words::counted;
use crate::model::{Model, PlacedPiece};

/// "0.014 s".
pub fn timed(time: Duration) -> String {
    format!("{:.3} s", time.as_secs_f64())
}

pub fn title(model: &Model) -> String {
    model.about().unwrap_or("queens").to_owned()
}

/// What stands before a piece's square: "N:" if the model has several kinds, and otherwise nothing.
pub fn kind_prefix(model: &Model, piece: PlacedPiece) -> String {
    if model.piece_names().len() > 1 { format!("{}:", piece.symbol()) } else { String::new() }
}

/// Lines of at most `width` columns, unless one word is longer.
pub fn wrapped(words: impl IntoIterator<Item = impl AsRef<str>>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        let word = word.as_ref();
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
