//! The placement variables: one for each kind on each square where it may stand.

use crate::model::{Model, Slot, SlotSet};
use crate::sat::Lit;

/// They are variables 1, 2, ... in reading order of the squares, and within a square in the order of the kinds.
#[derive(Clone, Debug)]
pub(crate) struct Variables {
    model: Model,
    by_slot: Vec<Lit>,
    slots: Vec<Slot>,
}

impl Variables {
    pub fn new(model: &Model) -> Self {
        let slots: Vec<Slot> = model.slots().filter(|&slot| model.allows(slot)).collect();
        let mut by_slot = vec![Lit::FALSE; model.slot_count()];
        for (&slot, variable) in slots.iter().zip(1..) {
            by_slot[model.slot_index(slot)] = Lit::positive(variable);
        }
        Variables { model: model.clone(), by_slot, slots }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// False where the kind may not stand.
    pub fn lit(&self, slot: Slot) -> Lit {
        self.by_slot[self.model.slot_index(slot)]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Slot, Lit)> + Clone + '_ {
        self.slots.iter().enumerate().map(|(i, &slot)| (slot, Lit::positive(i + 1)))
    }

    pub fn decode(&self, holds: impl Fn(Lit) -> bool) -> SlotSet {
        self.iter().filter(|&(_, lit)| holds(lit)).map(|(slot, _)| slot).collect()
    }
}
