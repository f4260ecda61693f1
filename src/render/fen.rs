//! `fen`: the board field of Forsyth-Edwards Notation.

use itertools::Itertools;

use crate::base::error::{Error, Result};
use crate::model::{Model, Placement};

pub fn admit(model: &Model) -> Result<()> {
    for kind in model.kinds() {
        let (name, symbol) = (&model.piece(kind).name, model.piece(kind).symbol);
        if symbol.is_ascii_digit() || symbol == '/' {
            let message =
                format!("`{name}` has the symbol `{symbol}`, but in FEN digits and `/` have their own meaning");
            let help = "give the piece a letter, as in `symbol = \"X\"`, or choose another format";
            return Err(Error::input(message).help(help));
        }
    }
    Ok(())
}

pub fn line(board: &Placement) -> String {
    board.rows().iter().map(|row| rank(row)).join("/")
}

fn rank(row: &str) -> String {
    let run = |(length, symbol): (usize, char)| match symbol {
        '.' => length.to_string(),
        _ => symbol.to_string().repeat(length),
    };
    row.chars().dedup_with_count().map(run).collect()
}
