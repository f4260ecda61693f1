//! What a lesson draws over the boards.

use crate::base::named::named_enum;
use crate::encode::Variables;
use crate::model::{Cell, Model, Placement};

named_enum! {
    "drawing",
    /// Something that [`Style::draw`](crate::Style::draw) adds to each board. It parses from its name in lower case.
    pub enum Overlay {
        /// The squares that each piece attacks.
        Attacks,
        /// The variable of each square, as an export numbers it.
        Variables,
    }
}

/// The cell of each piece, with those that it attacks.
pub fn attacks(board: &Placement) -> impl Iterator<Item = (Cell, Vec<Cell>)> {
    let layout = board.model().layout();
    board.pieces().map(move |piece| {
        let attacked = board.attacks(piece.square()).into_iter().filter_map(|square| layout.locate(square).ok());
        (layout.cell(piece.row(), piece.col()), attacked.collect())
    })
}

/// For each cell, the variable of each kind that may stand there. Where a model has several kinds, each has its symbol.
pub fn variables(model: &Model) -> Vec<Vec<String>> {
    let mut labels = vec![Vec::new(); model.layout().area()];
    for (slot, lit) in Variables::new(model).iter() {
        let symbol =
            if model.kinds().len() > 1 { format!("{}:", model.piece(slot.kind).symbol) } else { String::new() };
        labels[slot.cell.index()].push(format!("{symbol}{}", lit.variable()));
    }
    labels
}
