//! The group of a model, read from the model and never from its solutions; least boards and orbits.

mod colourings;
mod invariance;
mod promising;
mod words;

use std::sync::Arc;

use itertools::iproduct;
pub(crate) use promising::promising_maps;
pub use words::Symmetries;

use crate::base::error::{Error, Result};
use crate::model::{Cell, Kind, Layout, Model, Slot, SlotSet, Turn, UpTo, Wrap};
use colourings::colourings;
use invariance::Invariance;

/// The most maps that are tried as members of one group.
const MAX_CANDIDATES: usize = 1 << 21;

/// A group that only speeds a search up is not worth more candidates than this.
const MAX_SPEED_CANDIDATES: usize = 4096;

/// A rotation or reflection, then a cyclic shift, together with an exchange of kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub turn: Turn,
    /// Rows down and columns right.
    pub shift: (usize, usize),
    /// The image of each kind.
    pub kinds: Arc<[Kind]>,
}

impl Symmetry {
    pub fn cell(&self, layout: &Layout, cell: Cell) -> Cell {
        let (row, col) = self.turn.position(layout, layout.row_col(cell));
        let wrapped = |position: usize, side: usize| if position < side { position } else { position - side };
        layout.cell(wrapped(row + self.shift.0, layout.rows), wrapped(col + self.shift.1, layout.cols))
    }

    pub fn slot(&self, layout: &Layout, slot: Slot) -> Slot {
        Slot::new(self.cell(layout, slot.cell), self.kinds[slot.kind.index()])
    }

    fn keeps_kinds(&self) -> bool {
        self.kinds.iter().enumerate().all(|(i, kind)| kind.index() == i)
    }
}

/// Maps that take a model onto itself, closed under composition. Two may act alike, as on a 1x1 board.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    model: Model,
    /// Every member but the identity.
    others: Arc<[Symmetry]>,
}

impl Group {
    /// The group under which solutions are `distinct`.
    pub fn of(model: &Model) -> Result<Group> {
        Self::search(model, model.up_to(), MAX_CANDIDATES).ok_or_else(|| {
            Error::limit(format!("`up-to` gives more maps than the limit of {MAX_CANDIDATES}"))
                .help("remove `up-to`, or use a smaller board or fewer interchangeable kinds")
        })
    }

    /// The widest group that is cheap to find, for a search that wants just one solution.
    pub fn for_speed(model: &Model) -> Group {
        let widest_first: [&[UpTo]; 4] = [&[UpTo::Shift, UpTo::Colour], &[UpTo::Shift], &[UpTo::Colour], &[]];
        let found = widest_first.into_iter().find_map(|up_to| Self::search(model, up_to, MAX_SPEED_CANDIDATES));
        found.unwrap_or_else(|| Self::trivial(model))
    }

    /// The rotations and reflections alone, for a count that reports no classes. Cubes can use all of it up.
    pub fn of_turns(model: &Model) -> Group {
        Self::search(model, &[], MAX_SPEED_CANDIDATES).unwrap_or_else(|| Self::trivial(model))
    }

    pub fn trivial(model: &Model) -> Group {
        Group { model: model.clone(), others: Arc::new([]) }
    }

    fn search(model: &Model, up_to: &[UpTo], most: usize) -> Option<Group> {
        let layout = model.layout();
        let shifts = |side: usize, joined: bool| 0..if joined && up_to.contains(&UpTo::Shift) { side } else { 1 };
        let (downs, rights) =
            (shifts(layout.rows, layout.wrap.joins_rows()), shifts(layout.cols, layout.wrap.joins_cols()));
        let turns =
            Turn::all().filter(|turn| turn.keeps_shape(layout) && !(turn.transpose && layout.wrap == Wrap::Cylinder));
        let mut allowance = most / (downs.len() * rights.len());
        let mut unshifted = Vec::new();
        for turn in turns {
            let found = colourings(model, turn, up_to.contains(&UpTo::Colour), &mut allowance)?;
            unshifted.extend(found.into_iter().map(|kinds| (turn, kinds)));
        }
        let invariance = Invariance::new(model);
        let candidates = iproduct!(unshifted, downs, rights).map(|((turn, kinds), down, right)| Symmetry {
            turn,
            shift: (down, right),
            kinds,
        });
        // The identity is the first candidate.
        let others = candidates.skip(1).filter(|symmetry| invariance.holds_under(symmetry)).collect();
        Some(Group { model: model.clone(), others })
    }

    pub fn order(&self) -> usize {
        self.others.len() + 1
    }

    pub fn is_trivial(&self) -> bool {
        self.others.is_empty()
    }

    /// Every member but the identity.
    pub fn others(&self) -> &[Symmetry] {
        &self.others
    }

    pub fn image(&self, symmetry: &Symmetry, slot: Slot) -> Slot {
        symmetry.slot(self.model.layout(), slot)
    }

    /// The members for which `keep` holds. They must form a group.
    pub fn subgroup(&self, keep: impl Fn(&Symmetry) -> bool) -> Group {
        Group {
            model: self.model.clone(),
            others: self.others.iter().filter(|symmetry| keep(symmetry)).cloned().collect(),
        }
    }

    /// The members that map the board onto itself.
    pub fn stabiliser(&self, board: &SlotSet) -> Group {
        self.subgroup(|symmetry| board.slots().iter().all(|&slot| board.contains(self.image(symmetry, slot))))
    }

    /// If the board is the least of its orbit, the number of members that map it onto itself.
    ///
    /// The least board has a piece on the first slot where two differ. Lex-leader clauses use the same order.
    pub fn fixers_if_least(&self, board: &SlotSet) -> Option<usize> {
        let mut image = Vec::with_capacity(board.slots().len());
        self.others.iter().try_fold(1, |fixers, symmetry| {
            image.clear();
            image.extend(board.slots().iter().map(|&slot| self.image(symmetry, slot)));
            if image.iter().min() > board.slots().first() {
                return Some(fixers);
            }
            image.sort_unstable();
            (image.as_slice() >= board.slots()).then(|| fixers + usize::from(image == board.slots()))
        })
    }

    /// The board's images, each once, the least first.
    pub fn orbit(&self, board: &SlotSet) -> Vec<SlotSet> {
        let images =
            self.others.iter().map(|symmetry| board.slots().iter().map(|&slot| self.image(symmetry, slot)).collect());
        sorted_once(images.chain([board.clone()]).collect())
    }

    /// The slot's images, each once, in order.
    pub fn slot_orbit(&self, slot: Slot) -> Vec<Slot> {
        sorted_once(self.others.iter().map(|symmetry| self.image(symmetry, slot)).chain([slot]).collect())
    }
}

fn sorted_once<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
