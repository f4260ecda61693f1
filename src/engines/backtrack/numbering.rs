//! Which bit stands for which slot.

use super::bits::Bits;
use crate::model::{Cell, Kinds, Model, Slot, SlotSet};

/// Only slots where a piece may stand have a bit, so a mostly blocked board is narrow.
pub(super) struct Numbering {
    pub model: Model,
    /// The slot of each bit.
    pub slots: Vec<Slot>,
    bits: Vec<Option<u32>>,
}

impl Numbering {
    pub fn new(model: &Model) -> Self {
        let slots: Vec<Slot> = model.slots().filter(|&slot| model.allows(slot)).collect();
        let mut bits = vec![None; model.slot_count()];
        for (&slot, bit) in slots.iter().zip(0..) {
            bits[model.slot_index(slot)] = Some(bit);
        }
        Numbering { model: model.clone(), slots, bits }
    }

    pub fn bit(&self, slot: Slot) -> Option<usize> {
        self.bits[self.model.slot_index(slot)].map(|bit| bit as usize)
    }

    pub fn mask<const N: usize>(&self, cells: impl IntoIterator<Item = Cell>, kinds: Kinds) -> Bits<N> {
        let slots = cells.into_iter().flat_map(|cell| kinds.iter().map(move |kind| Slot::new(cell, kind)));
        slots.filter_map(|slot| self.bit(slot)).collect()
    }

    pub fn board<const N: usize>(&self, placed: Bits<N>) -> SlotSet {
        placed.iter().map(|bit| self.slots[bit]).collect()
    }
}
