//! What a piece may attack, and what may stand in the way. This is the checker's geometry, never the encoder's.

use std::collections::BTreeMap;

use super::network::{Pick, Term};
use super::sites::Sites;
use crate::check::walk::{leap, ride};
use crate::model::blocking::always_clashes;
use crate::model::{Cell, Model, Slot};

fn leaps(model: &Model, piece: Slot) -> impl Iterator<Item = Cell> {
    model.piece(piece.kind).moves.leaps().filter_map(move |step| leap(model.layout(), piece.cell, step))
}

/// The slots that a `no-attack` rule forbids beside this piece, whatever else is on the board.
pub(super) fn victims(model: &Model, piece: Slot) -> Vec<Slot> {
    let mut victims = Vec::new();
    for kind in model.protected_from(piece.kind).iter() {
        victims.extend(leaps(model, piece).map(|cell| Slot::new(cell, kind)));
        for step in model.piece(piece.kind).moves.rides() {
            let reach = if always_clashes(model, piece.kind, step, kind) { usize::MAX } else { 1 };
            victims.extend(ride(model.layout(), piece.cell, step).take(reach).map(|cell| Slot::new(cell, kind)));
        }
    }
    victims
}

/// The routes by which a piece reaches one square, each as the squares that must be empty.
#[derive(Default)]
pub(super) struct Routes(Vec<Vec<Pick>>);

impl Routes {
    pub fn is_always_open(&self) -> bool {
        self.0.iter().any(Vec::is_empty)
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(|route| 1 + route.len()).sum()
    }

    /// That `pick` holds and a route is open.
    pub fn with(self, pick: Pick) -> Term {
        if self.is_always_open() { pick.into() } else { Term { pick, routes: self.0 } }
    }
}

/// The squares that the piece attacks on an empty board. Without `blocking`, every route is always open.
pub(super) fn sight(model: &Model, sites: &Sites, piece: Slot, blocking: bool) -> BTreeMap<Cell, Routes> {
    let mut seen = BTreeMap::<Cell, Routes>::new();
    for cell in leaps(model, piece) {
        seen.entry(cell).or_default().0.push(Vec::new());
    }
    for step in model.piece(piece.kind).moves.rides() {
        let mut between = Vec::new();
        for cell in ride(model.layout(), piece.cell, step) {
            seen.entry(cell).or_default().0.push(between.clone());
            if blocking {
                between.extend(sites.holding(cell, model.all_kinds()).map(Pick::negated));
            }
        }
    }
    seen
}
