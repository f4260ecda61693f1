//! The things that pencil puzzles place, which are not chess pieces however they move.

use crate::model::{Kind, Model, Moves, PieceKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emblem {
    Star,
    Bulb,
    Tent,
    Tree,
    Mine,
    Shade,
    /// The kind's symbol, as itself.
    Symbol,
}

/// Each drawing, the names that ask for it, and the symbols that it may then stand for.
const DRAWN: [(Emblem, &[&str], &str); 6] = [
    (Emblem::Star, &["star"], "★"),
    (Emblem::Bulb, &["bulb", "lamp", "light"], "●○💡"),
    (Emblem::Tent, &["tent"], "▲△⛺"),
    (Emblem::Tree, &["tree"], "♣♠🌲🌳"),
    (Emblem::Mine, &["mine", "bomb"], "✱●💣"),
    (Emblem::Shade, &["shade", "shaded"], "■█"),
];

impl Emblem {
    /// `None` for a chess piece.
    pub fn of(model: &Model, kind: &PieceKind) -> Option<Emblem> {
        let (name, symbol) = (kind.name.to_lowercase(), kind.symbol);
        let is_puzzle = model.puzzle_form().is_some();
        let is_initial = symbol.to_lowercase().eq(name.chars().take(1));
        // "light" may be an army's name.
        let is_named = |names: &[&str]| names.contains(&name.as_str()) && (is_puzzle || name != "light");
        let drawn =
            DRAWN.iter().find(|(_, names, symbols)| is_named(names) && (is_initial || symbols.contains(symbol)));
        match symbol {
            _ if kind.copy_of.is_some() => None,
            _ if drawn.is_some() => drawn.map(|entry| entry.0),
            '★' => Some(Emblem::Star),
            '■' | '█' => Some(Emblem::Shade),
            '♔'..='♟' => None,
            _ if !symbol.is_ascii() && !symbol.is_alphanumeric() => Some(Emblem::Symbol),
            _ => (is_puzzle && Moves::built_in_names().all(|piece| piece != name)).then_some(Emblem::Symbol),
        }
    }

    pub fn any_in(model: &Model) -> bool {
        model.kinds().any(|kind| Emblem::of(model, model.piece(kind)).is_some())
    }
}

/// Whether the board is a pencil puzzle's grid, and not a chequerboard.
pub fn has_plain_grid(model: &Model) -> bool {
    model.puzzle_form().is_some() || Emblem::any_in(model)
}

/// Whether the kind is part of the puzzle, as trees are, so that nothing need say that its pieces are given.
pub fn is_scenery(model: &Model, kind: Kind) -> bool {
    model.piece(kind).is_only_given && Emblem::of(model, model.piece(kind)).is_some()
}
