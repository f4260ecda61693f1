//! A formula under a cube, after unit propagation.

use crate::encode::Encoding;
use crate::engines::parts::Propagation;
use crate::model::{Cube, Slot};
use crate::sat::Propagator;

pub(super) struct Propagated<'a> {
    pub encoding: &'a Encoding,
    pub propagator: Propagator<'a>,
}

impl<'a> Propagated<'a> {
    pub fn at(encoding: &'a Encoding, root: &Propagator<'a>, cube: &Cube) -> Option<Self> {
        let mut state = Propagated { encoding, propagator: root.clone() };
        cube.choices().all(|(slot, is_placed)| state.decide(slot, is_placed)).then_some(state)
    }

    pub fn value(&self, slot: Slot) -> Option<bool> {
        self.propagator.value(self.encoding.variables.lit(slot))
    }

    /// The choices that hold no piece yet.
    pub fn open_choices(&self) -> impl Iterator<Item = &Vec<Slot>> {
        self.encoding.choices.iter().filter(|choice| choice.iter().all(|&slot| self.value(slot) != Some(true)))
    }

    /// The open slots of the open choice that has fewest.
    pub fn tightest_choice(&self) -> Option<Vec<Slot>> {
        let is_open = |slot: &&Slot| self.value(**slot).is_none();
        let tightest = self.open_choices().min_by_key(|choice| choice.iter().filter(is_open).count())?;
        Some(tightest.iter().filter(is_open).copied().collect())
    }

    fn all_open(&self) -> impl Iterator<Item = Slot> + '_ {
        self.encoding.variables.iter().filter(|&(_, lit)| self.propagator.value(lit).is_none()).map(|(slot, _)| slot)
    }
}

impl Propagation for Propagated<'_> {
    type Mark = usize;

    fn mark(&self) -> usize {
        self.propagator.mark()
    }

    fn undo(&mut self, mark: usize) {
        self.propagator.undo(mark);
    }

    fn decide(&mut self, slot: Slot, is_placed: bool) -> bool {
        self.propagator.assume(self.encoding.variables.lit(slot).is(is_placed))
    }

    fn open_slots(&self) -> usize {
        self.all_open().count()
    }

    fn first_open_slot(&self) -> Option<Slot> {
        self.all_open().next()
    }

    fn split_slots(&self) -> Option<Vec<Slot>> {
        Some(self.tightest_choice().filter(|slots| !slots.is_empty()).unwrap_or_else(|| self.all_open().collect()))
    }
}
