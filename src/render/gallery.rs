//! The boards of an `svg` or `html` document.

use super::figure::{Figure, Mark};
use super::words::title;
use crate::model::Model;

/// The `data-queens-format` of an `svg` or `html` document that draws no board.
pub const FIRST_VERSION: u32 = 1;
/// The same for one whose boards need the second version of the language.
const SECOND_VERSION: u32 = 2;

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

    /// The model of the first picture. All have the same board.
    pub fn model(&self) -> Option<&Model> {
        self.pictures().next().map(|picture| picture.board.model())
    }

    pub fn version(&self) -> u32 {
        let is_new = self.pictures().any(|picture| picture.board.model().needs_second_language());
        if is_new { SECOND_VERSION } else { FIRST_VERSION }
    }

    pub fn title(&self) -> String {
        self.model().map_or_else(|| "queens".to_owned(), title)
    }

    /// The marks that need a legend.
    pub fn marks(&self) -> Vec<Mark> {
        Mark::among(self.figures.iter().flat_map(|figure| &figure.marks))
    }
}
