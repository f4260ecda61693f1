//! The boards of an `svg` or `html` document.

use super::figure::{Figure, Mark};
use super::words::title;

/// The `data-queens-format` of `svg` and `html`.
pub const DOCUMENT_VERSION: u32 = 1;

#[derive(Default)]
pub struct Gallery {
    pub solutions: Vec<Figure>,
    pub figures: Vec<Figure>,
    /// Says that solutions were left out.
    pub cut: Option<String>,
}

impl Gallery {
    pub fn pictures(&self) -> impl Iterator<Item = &Figure> {
        self.solutions.iter().chain(&self.figures)
    }

    pub fn title(&self) -> String {
        self.pictures().next().map_or_else(|| "queens".to_owned(), |picture| title(picture.board.model()))
    }

    /// The marks that need a legend.
    pub fn marks(&self) -> Vec<Mark> {
        Mark::among(self.figures.iter().flat_map(|figure| &figure.marks))
    }
}
