//! Boards and cubes as they are stored: by the names of kinds and squares.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::model::{Cube, Model, Slot};

/// Slots in board terms: for each kind's name, its squares, as in `{"queen": "b4 d3"}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pieces(BTreeMap<String, String>);

impl Pieces {
    pub fn new(model: &Model, slots: &[Slot]) -> Self {
        let by_kind = slots.iter().sorted().into_group_map_by(|slot| slot.kind);
        let squares = |slots: Vec<&Slot>| slots.iter().map(|slot| model.layout().square(slot.cell)).join(" ");
        Pieces(by_kind.into_iter().map(|(kind, slots)| (model.piece(kind).name.clone(), squares(slots))).collect())
    }

    /// In order. A repeat is kept.
    pub fn slots(&self, model: &Model) -> Result<Vec<Slot>> {
        let mut slots = Vec::new();
        for (name, squares) in &self.0 {
            for square in squares.split_whitespace() {
                slots.push(Slot::new(model.layout().locate(square.parse()?)?, model.kind_named(name)?));
            }
        }
        slots.sort_unstable();
        Ok(slots)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredCube {
    placed: Pieces,
    banned: Pieces,
}

impl StoredCube {
    pub fn new(model: &Model, cube: &Cube) -> Self {
        StoredCube { placed: Pieces::new(model, &cube.placed), banned: Pieces::new(model, &cube.banned) }
    }

    pub fn cube(&self, model: &Model) -> Result<Cube> {
        Ok(Cube { placed: self.placed.slots(model)?, banned: self.banned.slots(model)? })
    }
}
