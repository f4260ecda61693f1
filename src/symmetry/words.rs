//! A group as users are told about it.

use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Group, Symmetry};
use crate::model::{MAX_DIMENSIONS, Turn, Under};

/// The group under which solutions were counted as `distinct`. It displays as a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetries {
    order: usize,
    phrase: String,
}

impl Symmetries {
    /// The number of maps in the group, the identity included.
    pub fn order(&self) -> usize {
        self.order
    }
}

impl fmt::Display for Symmetries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.phrase)
    }
}

impl Group {
    /// `None` for one that only stands in for the model's.
    pub fn summary(&self) -> Option<Symmetries> {
        let layout = self.model.layout();
        let identity = Turn::identity(layout);
        let turns: FxHashSet<Turn> =
            self.others.iter().map(|symmetry| symmetry.turn).filter(|&turn| turn != identity).collect();
        let has = |under: Under| under.turn_of(layout).is_some_and(|turn| turns.contains(&turn));
        let mut parts: Vec<&str> = Under::NAMES.iter().filter(|entry| has(entry.1)).map(|entry| entry.0).collect();
        // A quarter turn comes with its inverse.
        let named = parts.len() + usize::from(has(Under::QuarterTurn));
        let are_all = || layout.turns(MAX_DIMENSIONS, false).skip(1).all(|turn| turns.contains(&turn));
        if named < turns.len() || parts.len() == Under::NAMES.len() {
            parts =
                vec![if are_all() { "all rotations and reflections" } else { "some of the rotations and reflections" }];
        }
        parts.extend(self.others.iter().any(Symmetry::slides).then_some("shifts"));
        let exchanges = !self.alike.is_empty() || self.others.iter().any(|symmetry| !symmetry.keeps_kinds());
        parts.extend(exchanges.then_some("exchange of kinds"));
        let phrase = if parts.is_empty() { "the identity alone".to_owned() } else { parts.iter().join(", ") };
        (!self.is_stand_in).then(|| Symmetries { order: self.order(), phrase })
    }
}
