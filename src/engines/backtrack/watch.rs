//! Pruning for the rules that masks cannot state. A watch may let a bad board through, if the checker
//! has the last word, but it never cuts off a good one.

use itertools::Itertools;

use super::bits::Bits;
use super::node::Node;
use super::numbering::Numbering;
use super::private::PrivateNeeds;
use super::weight::WeightBound;
use crate::check::walk::visit_attacked;
use crate::model::blocking::blockers_take_over;
use crate::model::{Amount, Cell, Kinds, Measure, Slot, Under};

pub(super) enum Watch<const N: usize> {
    Attacks {
        by: Bits<N>,
        target: Bits<N>,
        count: Amount,
        /// Open slots that could lower the count by blocking. A blocker that is a target takes the place of
        /// the one that it hides, unless it lies on two routes at once.
        shields: Bits<N>,
    },
    /// The slots of each kind.
    Equal(Vec<Bits<N>>),
    /// The image of each slot.
    Symmetric(Vec<Option<usize>>),
    Covered {
        /// For each slot, the squares that it covers on an empty board.
        reach: Vec<Bits<N>>,
        amount: Amount,
        /// Whether those squares stay covered whatever else is placed.
        is_lasting: bool,
    },
    Private(PrivateNeeds<N>),
    Weight(WeightBound<N>),
    Pair {
        /// The slots of `by`, and of `target`.
        sides: [Bits<N>; 2],
        /// For each side and each slot, those of the other side that it could be paired with.
        partners: [Vec<Bits<N>>; 2],
    },
    /// The slots of each of some copies, which must first appear in this order. It stands for no rule.
    InOrder(Vec<Bits<N>>),
}

impl<const N: usize> Watch<N> {
    pub fn attacks(numbering: &Numbering, allowed: Bits<N>, by: Kinds, target: Kinds, count: Amount) -> Self {
        let model = &numbering.model;
        let [by, target] = [by, target].map(|kinds| numbering.mask(model.layout().cells(), kinds) & allowed);
        let has_two_routes = |bit: usize| {
            let mut cells = Vec::new();
            visit_attacked(model, numbering.slots[bit], |_| false, |cell| cells.push(cell));
            !cells.iter().all_unique()
        };
        let shields = if count.most() > 0 && by.iter().any(has_two_routes) { allowed } else { allowed - target };
        Watch::Attacks { by, target, count, shields }
    }

    pub fn symmetric(numbering: &Numbering, under: Under) -> Self {
        let layout = numbering.model.layout();
        let image = |slot: &Slot| numbering.bit(Slot::new(under.turn(layout).cell(layout, slot.cell), slot.kind));
        Watch::Symmetric(numbering.slots.iter().map(image).collect())
    }

    pub fn covered(numbering: &Numbering, measure: Measure, amount: Amount) -> Self {
        let model = &numbering.model;
        let coverable: Bits<N> = model.layout().coverable().iter().map(Cell::index).collect();
        let reach = |slot: Slot| {
            let mut cells = Bits::from_iter([slot.cell.index()]);
            visit_attacked(model, slot, |_| false, |cell| cells.insert(cell.index()));
            cells & coverable
        };
        let others = |squares: usize| coverable.len().saturating_sub(squares);
        let amount = if measure == Measure::Covered {
            amount
        } else {
            Amount::between(others(amount.most()), others(amount.least()))
        };
        Watch::Covered {
            reach: numbering.slots.iter().copied().map(reach).collect(),
            amount,
            is_lasting: blockers_take_over(model, model.all_kinds()),
        }
    }

    /// Closes slots that cannot be used, and may name some of which one must be. False if no solution is left.
    pub fn prune(
        &self,
        numbering: &Numbering,
        most_pieces: usize,
        node: &mut Node<N>,
        forced: &mut Option<Bits<N>>,
    ) -> bool {
        match self {
            Watch::Attacks { by, target, count, shields } => (node.placed & *by).iter().all(|piece| {
                let attacked = |stoppers: Bits<N>| attacked_slots(numbering, piece, stoppers) & *target;
                let surely = attacked(node.placed | (node.open & *shields));
                if count.most() == 0 {
                    node.open = node.open - surely;
                }
                if (surely & node.placed).len() > count.most() {
                    return false;
                }
                if count.least() == 0 {
                    return true;
                }
                let possibly = attacked(node.placed);
                if (possibly & node.placed).len() < count.least() {
                    // Only a new piece can raise the count.
                    forced.get_or_insert(possibly & node.open);
                }
                (possibly & (node.placed | node.open)).len() >= count.least()
            }),
            Watch::Equal(kinds) => {
                let range =
                    |&kind| Amount::between((node.placed & kind).len(), ((node.placed | node.open) & kind).len());
                !kinds.iter().map(range).fold(Amount::any(), Amount::and).is_empty()
            }
            Watch::Symmetric(images) => {
                let alive = node.placed | node.open;
                let has_image = |slot: usize| images[slot].is_some_and(|image| alive.contains(image));
                node.open = node.open.iter().filter(|&slot| has_image(slot)).collect();
                if let Some(image) =
                    node.placed.iter().filter_map(|slot| images[slot]).find(|&image| !node.placed.contains(image))
                {
                    *forced = Some(Bits::from_iter([image]));
                }
                node.placed.iter().all(has_image)
            }
            Watch::Covered { reach, amount, is_lasting } => {
                let covered = node.placed.iter().fold(Bits::NONE, |covered, slot| covered | reach[slot]);
                let gain = |slot: usize| (reach[slot] - covered).len();
                if *is_lasting {
                    let Some(room) = amount.most().checked_sub(covered.len()) else { return false };
                    node.open = node.open.iter().filter(|&slot| gain(slot) <= room).collect();
                }
                let best_gain = node.open.iter().map(gain).max().unwrap_or(0);
                covered.len() + best_gain * most_pieces.saturating_sub(node.pieces) >= amount.least()
            }
            Watch::Private(private) => private.prune(node),
            Watch::Weight(bound) => bound.prune(node, forced),
            Watch::Pair { sides, partners } => (0..2).all(|side| {
                let (alive, own, others) = (node.placed | node.open, sides[side], sides[1 - side]);
                for slot in (node.open & own).iter().filter(|&slot| (partners[side][slot] & alive).is_empty()) {
                    node.open.remove(slot);
                }
                let mut placed = (node.placed & own).iter().map(|slot| partners[side][slot]);
                if let Some(lonely) = placed.find(|&partners| (partners & node.placed).is_empty()) {
                    *forced = Some(lonely);
                } else if (node.placed & own).len() > (node.placed & others).len() {
                    forced.get_or_insert(others);
                }
                (node.placed & own).len() <= (alive & others).len()
            }),
            Watch::InOrder(copies) => copies.iter().tuple_windows().all(|(&earlier, &later)| {
                let cell = |slot: usize| numbering.slots[slot].cell;
                let first = ((node.placed | node.open) & earlier).first().map(cell);
                let mut too_early = later.iter().take_while(|&slot| first.is_none_or(|first| cell(slot) <= first));
                too_early.all(|slot| {
                    node.open.remove(slot);
                    !node.placed.contains(slot)
                })
            }),
        }
    }
}

/// The slots of every kind on the squares that `piece` attacks, if rides stop at the squares of `stoppers`.
fn attacked_slots<const N: usize>(numbering: &Numbering, piece: usize, stoppers: Bits<N>) -> Bits<N> {
    let slots_of = |cell: Cell| numbering.model.kinds().filter_map(move |kind| numbering.bit(Slot::new(cell, kind)));
    let mut attacked = Bits::NONE;
    let stops = |cell| slots_of(cell).any(|slot| stoppers.contains(slot));
    visit_attacked(&numbering.model, numbering.slots[piece], stops, |cell| {
        for slot in slots_of(cell) {
            attacked.insert(slot);
        }
    });
    attacked
}
