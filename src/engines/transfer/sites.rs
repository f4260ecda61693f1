//! The sites of a model, folded by the maps that must keep a board: those of its rules, and one more for Burnside's
//! lemma.

use itertools::Itertools;

use crate::base::union_find::UnionFind;
use crate::lower::{Lowered, Var};
use crate::model::{Cell, Slot};

/// A place where the sweep makes one decision: a square, or all the squares that a symmetry ties together.
pub(super) struct Site {
    /// Empty for a helper, whose option follows from those of the other sites.
    pub cells: Vec<Cell>,
    /// The pieces that each option puts on the board.
    pub options: Vec<Vec<Slot>>,
}

/// One option of one site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    pub site: u32,
    pub option: u8,
}

/// Holds if the site takes one of some options.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub site: usize,
    /// A bit for each option. There is one for each of 64 kinds, and one for no piece.
    pub options: u128,
}

impl From<Choice> for Pick {
    fn from(choice: Choice) -> Pick {
        Pick { site: choice.site as usize, options: 1 << choice.option }
    }
}

impl Pick {
    pub fn has(self, option: usize) -> bool {
        self.options >> option & 1 == 1
    }

    pub fn negated(self) -> Pick {
        Pick { options: !self.options, ..self }
    }
}

/// The image of each slot, under a map that takes whole squares to whole squares.
pub(super) type Fold = Vec<Var>;

/// A site is an orbit of squares, and its options are no piece and each orbit of slots that can stand there. Also
/// gives the choice of each slot. `known` has what follows from the rules, and `clashes` pairs of slots.
pub(super) fn sites(
    lowered: &Lowered,
    folds: &[&Fold],
    known: impl Fn(Var) -> Option<bool>,
    clashes: &[[Var; 2]],
) -> (Vec<Site>, Vec<Option<Choice>>) {
    let (model, mut orbits) = (&lowered.model, UnionFind::new(lowered.slot_count()));
    for (slot, image) in folds.iter().flat_map(|fold| fold.iter().enumerate()) {
        orbits.unite(slot, image.index());
    }
    let orbit_of = (0..lowered.slot_count()).map(|slot| orbits.first(slot)).collect_vec();
    let mut members = vec![Vec::new(); orbit_of.len()];
    let (mut is_possible, mut is_given) = (vec![true; orbit_of.len()], vec![false; orbit_of.len()]);
    for (slot, &orbit) in orbit_of.iter().enumerate() {
        let is_second_here = members[orbit].last().is_some_and(|last: &Slot| last.cell == model.slot_at(slot).cell);
        is_possible[orbit] &= known(Var::new(slot)) != Some(false) && !is_second_here;
        is_given[orbit] |= known(Var::new(slot)) == Some(true);
        members[orbit].push(model.slot_at(slot));
    }
    for [first, second] in clashes.iter().map(|pair| pair.map(|var| orbit_of[var.index()])) {
        is_possible[first] &= first != second && !is_given[second];
        is_possible[second] &= !is_given[first];
    }
    let (mut sites, mut choices, mut has_site) =
        (Vec::new(), vec![None; orbit_of.len()], vec![false; model.layout().area()]);
    for cell in model.layout().cells() {
        if has_site[cell.index()] {
            continue;
        }
        let here = model.kinds().map(|kind| orbit_of[model.slot_index(Slot::new(cell, kind))]).collect_vec();
        let cells = members[here[0]].iter().map(|slot| slot.cell).dedup().collect_vec();
        cells.iter().for_each(|cell| has_site[cell.index()] = true);
        let mut options = Vec::from_iter((!here.iter().any(|&orbit| is_given[orbit])).then(Vec::new));
        for &orbit in here
            .iter()
            .filter(|&&orbit| is_possible[orbit] && here.iter().all(|&other| other == orbit || !is_given[other]))
        {
            let choice = Choice { site: sites.len() as u32, option: options.len() as u8 };
            members[orbit].iter().for_each(|&slot| choices[model.slot_index(slot)] = Some(choice));
            options.push(std::mem::take(&mut members[orbit]));
        }
        sites.push(Site { cells, options });
    }
    (sites, choices)
}
