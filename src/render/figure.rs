//! A board with a caption and marked squares.

use itertools::Itertools;

use super::heat::Heat;
use super::overlay::{Overlay, attacks};
use crate::model::{Cell, CellSet, Placement, Square};

/// Why a square of a figure stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// Some piece attacks it.
    Attacked,
    /// It is part of a broken rule or of a conflict.
    Fault,
    /// Two solutions differ here.
    Differs,
    /// Every solution has this piece.
    Forced,
    /// No solution has a piece here.
    Excluded,
    /// A step reasons about it.
    Reason,
    /// A step puts this piece here.
    NewPiece,
    /// A step shows it to be empty.
    NewlyEmpty,
    /// An earlier step showed it to be empty.
    KnownEmpty,
    /// A repair changed it.
    Changed,
}

impl Mark {
    /// Its words in a legend.
    pub fn meaning(self) -> &'static str {
        match self {
            Mark::Attacked => "attacked",
            Mark::Fault => "part of the conflict",
            Mark::Differs => "where the solutions differ",
            Mark::Forced => "in every solution",
            Mark::Excluded => "empty in every solution",
            Mark::Reason => "the step's reasons",
            Mark::NewPiece => "new piece",
            Mark::NewlyEmpty => "newly empty",
            Mark::KnownEmpty => "known to be empty",
            Mark::Changed => "changed",
        }
    }

    /// Whether it stands in the square, as a piece does. The others stand round it.
    pub fn is_cross(self) -> bool {
        matches!(self, Mark::Attacked | Mark::Excluded | Mark::NewlyEmpty | Mark::KnownEmpty)
    }

    /// Each mark that is used, once.
    pub fn among<'a>(marks: impl IntoIterator<Item = &'a (Cell, Mark)>) -> Vec<Mark> {
        marks.into_iter().map(|&(_, mark)| mark).unique().sorted().collect()
    }
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub board: Placement,
    pub caption: String,
    pub marks: Vec<(Cell, Mark)>,
    pub overlays: Vec<Overlay>,
    pub heat: Option<Heat>,
}

impl Figure {
    pub fn of(board: &Placement) -> Self {
        Figure { board: board.clone(), caption: String::new(), marks: Vec::new(), overlays: Vec::new(), heat: None }
    }

    pub fn overlaid(mut self, overlays: &[Overlay]) -> Figure {
        if overlays.contains(&Overlay::Attacks) {
            let layout = self.board.model().layout();
            let attacked = CellSet::of(layout.area(), attacks(&self.board).flat_map(|(_, cells)| cells));
            // A later mark hides an earlier one, and the answer's own marks matter more.
            self.marks.splice(..0, attacked.iter().map(|cell| (cell, Mark::Attacked)));
        }
        Figure { overlays: overlays.to_vec(), ..self }
    }

    pub fn captioned(self, caption: String) -> Self {
        Figure { caption, ..self }
    }

    pub fn marked<'a>(mut self, mark: Mark, squares: impl IntoIterator<Item = &'a Square>) -> Self {
        for &square in squares {
            if let Ok(cell) = self.board.model().layout().locate(square) {
                self.marks.push((cell, mark));
            }
        }
        self
    }
}
