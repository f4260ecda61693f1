//! The images of one board.

use super::alike::Alike;
use crate::model::SlotSet;

/// They are made one at a time, since copies may have billions of recolourings.
pub(crate) struct Orbit {
    /// In order, and each the least of its recolourings.
    pub(super) forms: Vec<SlotSet>,
    pub(super) alike: Alike,
}

impl Orbit {
    pub fn len(&self) -> usize {
        self.forms.len().saturating_mul(self.alike.recolourings(&self.forms[0]))
    }

    /// The images that stand for all the others by exchanges of copies, the least first.
    pub fn into_forms(self) -> Vec<SlotSet> {
        self.forms
    }

    pub fn into_least(mut self) -> SlotSet {
        self.forms.swap_remove(0)
    }

    pub fn get(&self, number: usize) -> SlotSet {
        let (form, recolouring) = (&self.forms[number % self.forms.len()], number / self.forms.len());
        if recolouring == 0 { form.clone() } else { self.alike.recolouring(form, recolouring) }
    }

    /// Each image once, the least first.
    pub fn into_boards(mut self) -> impl Iterator<Item = SlotSet> {
        let numbers = 0..self.len();
        numbers.map(
            move |number| {
                if self.alike.is_empty() { std::mem::take(&mut self.forms[number]) } else { self.get(number) }
            },
        )
    }
}
