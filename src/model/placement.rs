//! Pieces on a model's board, as users of the library see them.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::{Model, Slot, SlotSet, Square};
use crate::base::error::{Error, Result};

/// Pieces on the board of a model, at most one a square. It may break the rules:
/// only [`check`](Self::check) turns it into a [`Solution`](crate::Solution).
///
/// Placements of one model compare by their occupied squares in reading order.
#[derive(Clone)]
pub struct Placement {
    pub(crate) model: Model,
    pub(crate) slots: SlotSet,
}

/// One piece of a [`Placement`].
#[derive(Clone, Copy)]
pub struct PlacedPiece<'a> {
    pub(super) model: &'a Model,
    pub(super) slot: Slot,
}

impl Model {
    /// Puts pieces on the board, each given by its kind's name or symbol. Givens are not added.
    ///
    /// # Errors
    /// If a kind is unknown, or a square is off the board or used twice.
    pub fn placement(&self, pieces: impl IntoIterator<Item = (impl AsRef<str>, Square)>) -> Result<Placement> {
        let slots = pieces
            .into_iter()
            .map(|(kind, square)| Ok(Slot::new(self.layout().locate(square)?, self.kind_named(kind.as_ref())?)));
        self.placement_of(slots.collect::<Result<_>>()?)
    }

    /// As [`Model::placement`], for slots that came from outside.
    pub(crate) fn placement_of(&self, slots: Vec<Slot>) -> Result<Placement> {
        if let Some(cell) = slots.iter().map(|slot| slot.cell).duplicates().next() {
            return Err(Error::input(format!("there are two pieces on {}", self.layout().square(cell))));
        }
        Ok(Placement::new(self, slots.into_iter().collect()))
    }
}

impl Placement {
    pub(crate) fn new(model: &Model, slots: SlotSet) -> Self {
        Placement { model: model.clone(), slots }
    }

    /// The model whose board this is.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The pieces in reading order.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = PlacedPiece<'_>> {
        self.slots.slots().iter().map(|&slot| PlacedPiece { model: &self.model, slot })
    }

    /// The board, top rank first, in the characters of a `map`. Layer follows layer, and the corners that a hexagon
    /// or a triangle lacks are `#`.
    pub fn rows(&self) -> Vec<String> {
        self.rows_with(|piece| piece.symbol())
    }

    pub(crate) fn rows_with(&self, symbol_of: impl Fn(PlacedPiece) -> char) -> Vec<String> {
        let layout = self.model.layout();
        let mut characters: Vec<char> = layout.terrain.iter().map(|terrain| terrain.symbol()).collect();
        for piece in self.pieces() {
            characters[piece.slot.cell.index()] = symbol_of(piece);
        }
        let character = |row, col| layout.cell_at(row, col).map_or('#', |cell| characters[cell.index()]);
        (0..layout.grid_rows()).map(|row| (0..layout.cols).map(|col| character(row, col)).collect()).collect()
    }
}

impl<'a> PlacedPiece<'a> {
    pub(crate) fn new(model: &'a Model, slot: Slot) -> Self {
        PlacedPiece { model, slot }
    }

    /// The name of its kind.
    pub fn name(&self) -> &'a str {
        &self.model.piece(self.slot.kind).name
    }

    /// The symbol of its kind.
    pub fn symbol(&self) -> char {
        self.model.piece(self.slot.kind).symbol
    }

    /// Where it stands.
    pub fn square(&self) -> Square {
        self.model.layout().square(self.slot.cell)
    }

    /// Its place among the board's [`rows`](Placement::rows), from 0 at the top.
    pub fn row(&self) -> usize {
        self.model.layout().row_col(self.slot.cell).0
    }

    /// Its column, from 0 at the left.
    pub fn col(&self) -> usize {
        self.model.layout().row_col(self.slot.cell).1
    }
}

impl fmt::Debug for PlacedPiece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.symbol(), self.square())
    }
}

/// The [`rows`](Placement::rows), one a line.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.pieces()).finish()
    }
}

impl Ord for Placement {
    fn cmp(&self, other: &Self) -> Ordering {
        let cell = |slot: &Slot| slot.cell;
        let by_cells = self.slots.slots().iter().map(cell).cmp(other.slots.slots().iter().map(cell));
        by_cells.then_with(|| self.slots.cmp(&other.slots))
    }
}

impl PartialOrd for Placement {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.slots == other.slots
    }
}

impl Eq for Placement {}

impl Hash for Placement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.slots.hash(state);
    }
}
