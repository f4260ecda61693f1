//! The phrases that violations are made of.

use itertools::Itertools;

use super::Position;
use crate::model::{Cell, Kinds, Per, Slot, file_name};

/// How many squares a sentence names. The violation itself carries them all.
const SQUARES_NAMED: usize = 12;

impl Position<'_> {
    pub(super) fn piece_in_words(&self, piece: Slot) -> String {
        format!("the {} on {}", self.model.piece(piece.kind).name, self.model.layout().square(piece.cell))
    }

    pub(super) fn count_in_words(&self, count: usize, kinds: Kinds) -> String {
        format!("{count} {}", self.model.counted(count, kinds))
    }

    pub(super) fn squares_in_words(&self, cells: &[Cell]) -> String {
        let named = cells.iter().take(SQUARES_NAMED).map(|&cell| self.model.layout().square(cell)).join(", ");
        match cells.len().saturating_sub(SQUARES_NAMED) {
            0 => named,
            more => format!("{named} and {more} more"),
        }
    }

    pub(super) fn group_in_words(&self, per: Option<Per>, cells: &[Cell]) -> String {
        let layout = self.model.layout();
        let Some(&first) = cells.first() else { return "an empty set of squares".to_owned() };
        let label =
            layout.region(first).zip(layout.regions.as_ref()).map(|(region, all)| &all.labels[region.0 as usize]);
        let (square, mut layer) = (layout.square(first), String::new());
        if layout.dimensions() > 2 {
            layer = format!(" of layer {}", square.coordinates().skip(2).format("."));
        }
        match (per, label) {
            (Some(Per::Row), _) => format!("rank {}{layer}", square.rank()),
            (Some(Per::Column), _) => format!("file {}{layer}", file_name(square.file())),
            (Some(Per::Layer), _) => format!("layer {}", square.coordinates().skip(2).format(".")),
            (Some(Per::Region), Some(label)) => format!("region {label}"),
            (Some(Per::Diagonal), _) => format!("the diagonal through {}", self.squares_in_words(cells)),
            (Some(Per::Line), _) => format!("the line through {}", self.squares_in_words(cells)),
            (Some(Per::Region) | None, _) => self.squares_in_words(cells),
        }
    }
}
