//! What a picture of a board needs to know.

use super::{Kind, Model, Moves, PieceKind, PlacedPiece, Square, Terrain, Wrap};

impl Model {
    /// What the square is like, or `None` if it is off the board.
    pub fn terrain(&self, square: Square) -> Option<Terrain> {
        Some(self.layout().terrain(self.layout().locate(square).ok()?))
    }

    /// The label of the square's region, if it is in one.
    pub fn region(&self, square: Square) -> Option<&str> {
        let layout = self.layout();
        let region = layout.region(layout.locate(square).ok()?)?;
        Some(&layout.regions.as_ref()?.labels[region.0 as usize])
    }

    /// Which edges of the board are joined.
    pub fn wrapping(&self) -> Wrap {
        self.layout().wrap
    }
}

impl PlacedPiece<'_> {
    /// Whether the model puts this piece here.
    pub fn is_given(&self) -> bool {
        self.model.piece(self.slot.kind).givens.binary_search(&self.slot.cell).is_ok()
    }

    /// The built-in piece whose picture fits: the one with its name or, failing that, with its moves.
    pub fn resembles(&self) -> Option<&'static str> {
        self.model.piece(self.slot.kind).resembles()
    }

    pub(crate) fn kind(&self) -> Kind {
        self.slot.kind
    }
}

impl PieceKind {
    pub(crate) fn resembles(&self) -> Option<&'static str> {
        let by_name = Moves::built_in_names().find(|&name| name == self.name);
        by_name.or_else(|| Moves::built_in_names().find(|name| Moves::built_in(name).as_ref() == Some(&self.moves)))
    }
}
