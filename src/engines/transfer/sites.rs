//! The sites of a model, folded by the maps that must keep a board: its `symmetric` rules, and one more for
//! Burnside's lemma.

use super::network::{Choice, Pick, Site};
use crate::model::{Cell, Kinds, Model, Slot};

/// A map of the slots that takes whole squares to whole squares.
pub(super) type Map<'a> = Box<dyn Fn(Slot) -> Slot + 'a>;

pub(super) struct Sites<'a> {
    model: &'a Model,
    pub list: Vec<Site>,
    site_of_cell: Vec<usize>,
    /// For each slot, the option that has it, if any board can.
    option_of_slot: Vec<Option<u8>>,
}

impl<'a> Sites<'a> {
    /// A site is an orbit of squares, and its options are no piece and each orbit of slots that can stand there.
    pub fn new(model: &'a Model, maps: &[Map], clashes: &[(Slot, Slot)]) -> Self {
        let (orbits, orbit_of_slot) = orbits(model, maps);
        let orbit_of = |slot: Slot| orbit_of_slot[model.slot_index(slot)];
        let fits = |orbit: &Vec<Slot>| {
            orbit.iter().all(|&slot| model.allows(slot)) && orbit.windows(2).all(|pair| pair[0].cell != pair[1].cell)
        };
        let mut is_possible: Vec<bool> = orbits.iter().map(fits).collect();
        let mut is_given = vec![false; orbits.len()];
        for given in model.givens() {
            is_given[orbit_of(given)] = true;
        }
        for &(first, second) in clashes {
            let (first, second) = (orbit_of(first), orbit_of(second));
            is_possible[first] &= first != second && !is_given[second];
            is_possible[second] &= !is_given[first];
        }

        let mut sites = Sites {
            model,
            list: Vec::new(),
            site_of_cell: vec![usize::MAX; model.layout().area()],
            option_of_slot: vec![None; model.slot_count()],
        };
        for cell in model.layout().cells() {
            if sites.site_of_cell[cell.index()] != usize::MAX {
                continue;
            }
            let here: Vec<usize> = model.kinds().map(|kind| orbit_of(Slot::new(cell, kind))).collect();
            let mut cells = vec![cell];
            cells.extend(here.iter().take(1).flat_map(|&orbit| &orbits[orbit]).map(|slot| slot.cell));
            cells.dedup();
            let mut options = Vec::new();
            if !here.iter().any(|&orbit| is_given[orbit]) {
                options.push(Vec::new());
            }
            for &orbit in &here {
                if is_possible[orbit] && here.iter().all(|&other| other == orbit || !is_given[other]) {
                    options.push(orbits[orbit].clone());
                }
            }
            sites.add(Site { cells, options });
        }
        sites
    }

    /// Returns the site's number.
    pub fn add(&mut self, site: Site) -> usize {
        for cell in &site.cells {
            self.site_of_cell[cell.index()] = self.list.len();
        }
        for (option, slots) in site.options.iter().enumerate() {
            for &slot in slots {
                self.option_of_slot[self.model.slot_index(slot)] = Some(option as u8);
            }
        }
        self.list.push(site);
        self.list.len() - 1
    }

    pub fn choice(&self, slot: Slot) -> Option<Choice> {
        let option = self.option_of_slot[self.model.slot_index(slot)]?;
        Some(Choice { site: self.site_of_cell[slot.cell.index()] as u32, option })
    }

    /// That one of these kinds stands on the square, unless none can.
    pub fn holding(&self, cell: Cell, kinds: Kinds) -> Option<Pick> {
        let mut options = 0;
        for choice in kinds.iter().filter_map(|kind| self.choice(Slot::new(cell, kind))) {
            options |= 1 << choice.option;
        }
        (options != 0).then(|| Pick { site: self.site_of_cell[cell.index()], options })
    }
}

/// The orbits of the slots, each in order, and the number of each slot's orbit.
fn orbits(model: &Model, maps: &[Map]) -> (Vec<Vec<Slot>>, Vec<usize>) {
    let mut orbits = Vec::new();
    let mut orbit_of_slot = vec![usize::MAX; model.slot_count()];
    let mut pending = Vec::new();
    for first in model.slots() {
        let mut orbit = Vec::new();
        pending.push(first);
        while let Some(slot) = pending.pop() {
            let number = &mut orbit_of_slot[model.slot_index(slot)];
            if *number == usize::MAX {
                *number = orbits.len();
                orbit.push(slot);
                pending.extend(maps.iter().map(|map| map(slot)));
            }
        }
        if !orbit.is_empty() {
            orbit.sort_unstable();
            orbits.push(orbit);
        }
    }
    (orbits, orbit_of_slot)
}
