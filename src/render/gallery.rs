//! The boards of an `svg` or `html` document.

use itertools::Itertools;

use super::emblem::{Emblem, has_plain_grid};
use super::figure::{Figure, Mark};
use super::ground::Ground;
use super::style::Style;
use super::words::title;
use crate::model::Model;

/// The `data-queens-format` of an `svg` or `html` document that draws no board.
pub const FIRST_VERSION: u32 = 1;
/// The same for one whose boards need the second version of the language.
const SECOND_VERSION: u32 = 2;
/// The same for one with what came with pencil puzzles: their pictures, steps, print, booklets and play.
pub const THIRD_VERSION: u32 = 3;

#[derive(Default)]
pub struct Gallery {
    pub solutions: Vec<Figure>,
    pub figures: Vec<Figure>,
    /// Says that solutions were left out.
    pub cut: Option<String>,
    /// The title that was asked for.
    pub heading: Option<String>,
    pub is_print: bool,
    pub is_embedded: bool,
    /// Whether steps are explained on the boards, which must then show the names of their squares and regions.
    pub has_steps: bool,
}

impl Gallery {
    pub fn new(style: &Style) -> Self {
        let Style { is_print, is_embedded, .. } = *style;
        Gallery { heading: style.title.clone(), is_print, is_embedded, ..Gallery::default() }
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Figure> {
        self.solutions.iter().chain(&self.figures)
    }

    /// The model of the first picture. All have the same board.
    pub fn model(&self) -> Option<&Model> {
        self.pictures().next().map(|picture| picture.board.model())
    }

    pub fn version(&self) -> u32 {
        let has_new_board = |model: &Model| {
            let is_regional = model.layout().regions.is_some();
            Emblem::any_in(model) || if is_regional { Ground::of(model).repeats_tints() } else { has_plain_grid(model) }
        };
        let is_styled = self.is_print || self.is_embedded || self.heading.is_some() || self.has_steps;
        let mut models = self.pictures().map(|picture| picture.board.model()).dedup();
        if is_styled || self.marks().contains(&Mark::Changed) || models.any(has_new_board) {
            return THIRD_VERSION;
        }
        let is_new = self.pictures().any(|picture| picture.board.model().needs_second_language());
        if is_new { SECOND_VERSION } else { FIRST_VERSION }
    }

    pub fn title(&self) -> String {
        self.heading.clone().or_else(|| self.model().map(title)).unwrap_or_else(|| "queens".to_owned())
    }

    /// The marks that need a legend.
    pub fn marks(&self) -> Vec<Mark> {
        Mark::among(self.figures.iter().flat_map(|figure| &figure.marks))
    }
}
