//! A stretch of the order of boards.

use crate::model::{Amount, Cell, CellSet, Constraint, Model, Place};

/// The boards whose first occupied squares are `start`, and whose next one is `from` or later.
/// If `from` is `None`, they have no next one.
#[derive(Clone)]
pub(super) struct Stretch {
    pub start: Vec<Cell>,
    pub from: Option<Cell>,
}

impl Stretch {
    /// The boards with just these squares. They come before all others that start so.
    pub fn exactly(start: Vec<Cell>) -> Stretch {
        Stretch { start, from: None }
    }

    /// The stretch that begins where this one ends, unless no board comes later.
    pub fn following(mut self) -> Option<Stretch> {
        let passed = if self.from.is_some() { Some(self.start.pop()?) } else { self.start.last().copied() };
        Some(Stretch { start: self.start, from: Some(Cell::new(passed.map_or(0, |cell| cell.index() + 1))) })
    }

    /// The number of cells, in reading order, that are the same on all its boards.
    pub fn decided(&self, model: &Model) -> usize {
        self.from.map_or(model.layout().area(), Cell::index)
    }

    /// The model whose solutions are those of the stretch. Each solution of `model` has so many `pieces`.
    pub fn narrow(&self, model: &Model, pieces: Amount) -> Model {
        let (area, kinds) = (model.layout().area(), model.all_kinds());
        let start = CellSet::of(area, self.start.iter().copied());
        let place = |squares, count| Constraint::Place(Place { kinds, count, squares, per: None });
        model.edited(|parts| {
            for cell in model.layout().cells().take(self.decided(model)).filter(|&cell| !start.contains(cell)) {
                for piece in &mut parts.pieces {
                    piece.on.remove(cell);
                }
            }
            match &mut parts.pieces[..] {
                [only] => {
                    only.givens = CellSet::of(area, only.givens.iter().chain(&self.start).copied()).iter().collect()
                }
                _ => parts.constraints.push(place(start, Amount::at_least(self.start.len()))),
            }
            if self.from.is_some() && pieces.least() <= self.start.len() {
                parts.constraints.push(place(CellSet::all(area), Amount::at_least(self.start.len() + 1)));
            }
        })
    }
}
