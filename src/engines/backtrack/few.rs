//! Counts a few pieces on a large board without placing the last one, and once for each orbit of the first.
//!
//! Sound when the masks are exact and say nothing but which pairs of slots conflict and how many pieces there are.
//!
//! Put the orbits of slots in order, and sort the boards by the first orbit O that they use. A board with j pieces on O
//! holds j of its slots, and every slot of O is in equally many boards. So for any one slot s of O there are
//! |O| * sum over j of (boards with s and j pieces on O) / j of them. The classes follow by Burnside's lemma.

use std::ops::Range;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::bits::Bits;
use super::independent::{BLOCK, Counter, fewer};
use super::masks::Masks;
use crate::base::count::Count;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::engines::{Context, Tally, lock};
use crate::model::{Amount, Cube};
use crate::symmetry::{Group, Symmetry};

/// The depth of the recursion. More pieces than this could never be counted so.
const MOST_PIECES: usize = 64;
/// For the estimate of progress: where the number is free, most boards have fewer pieces than the most.
const MOST_LIKELY_PIECES: usize = 8;

/// What is left of such a model after its givens. Its open slots are numbered afresh, orbit by orbit.
pub(super) struct FewPieces<'a, const N: usize> {
    masks: &'a Masks<N>,
    group: &'a Group,
    /// How many pieces are still to be placed.
    pieces: Amount,
    open: Bits<N>,
    /// The new numbers of each orbit, and the number of its slots, open or not.
    orbits: Vec<(Range<usize>, usize)>,
    words: usize,
    /// For each slot, a mask of `words` words: the later slots that it does not conflict with.
    partners: Vec<u64>,
}

impl<'a, const N: usize> FewPieces<'a, N> {
    pub fn new(masks: &'a Masks<N>, group: &'a Group) -> Option<Self> {
        let node = masks.start(&Cube::default())?;
        let mut total = Amount::between(usize::from(!node.unmet.is_empty()) + node.pieces, masks.most_pieces);
        let is_everywhere = |mask: Bits<N>| ((node.open | node.placed) - mask).is_empty();
        for quota in &masks.quotas {
            // Where the board is nearly full, the general search's packings save more.
            let is_roomy = quota.packings.iter().all(|packing| 2 * quota.amount.least() <= packing.len());
            if !is_everywhere(quota.mask) || !is_roomy {
                return None;
            }
            total = total.and(quota.amount);
        }
        let pieces = Amount::between(total.least() - node.pieces, total.most().checked_sub(node.pieces)?);
        let needs_are_totals = node.unmet.iter().all(|need| is_everywhere(masks.needs[need]));
        if !masks.is_plain() || !needs_are_totals || pieces.is_empty() || !(2..=MOST_PIECES).contains(&pieces.most()) {
            return None;
        }

        // Most of the work is on late slots, so the numbers end with the last block and the first is the short one.
        let words = node.open.len().div_ceil(64 * BLOCK).max(1) * BLOCK;
        let first_number = 64 * words - node.open.len();
        let (mut order, mut orbits, mut rest) = (Vec::new(), Vec::new(), node.open);
        while let Some(first) = rest.first() {
            let (orbit, start) = (group.slot_orbit(masks.numbering.slots[first]), order.len());
            let bits: Bits<N> = orbit.iter().filter_map(|&slot| masks.numbering.bit(slot)).collect();
            order.extend((bits & rest).iter());
            orbits.push((first_number + start..first_number + order.len(), orbit.len()));
            rest = rest - bits;
        }
        let mut partners = vec![0; 64 * words * words];
        for (position, &bit) in order.iter().enumerate() {
            let row = &mut partners[(first_number + position) * words..];
            for (&other, number) in order.iter().zip(first_number..).skip(position + 1) {
                row[number / 64] |= u64::from(!masks.conflicts[bit].contains(other)) << (number % 64);
            }
        }
        Some(FewPieces { masks, group, pieces, open: node.open, orbits, words, partners })
    }

    pub fn count(&self, context: &Context, halt: &Halt) -> Stoppable<Tally> {
        // The share of the boards that use no slot before this one, if they were spread evenly.
        let share_from = |slot: usize| {
            ((64 * self.words - slot) as f64 / self.open.len() as f64)
                .powi(self.pieces.most().min(MOST_LIKELY_PIECES) as i32)
        };
        let solutions = Mutex::new(u128::from(self.pieces.contains(0)));
        context.threads.for_each(self.orbits.clone(), halt, |(Range { start, end }, size)| {
            let mut counter = Counter::new(&self.partners, self.words, halt);
            let boards = counter.starting_in(start..end, size, self.pieces)?;
            *lock(&solutions) += boards;
            context.finish_cube(share_from(start) - share_from(end));
            let mut ledger = context.ledger();
            *ledger.stats.nodes.get_or_insert(0) += counter.nodes();
            ledger.visited = ledger.visited.map(|visited| visited + boards);
            Ok(())
        })?;
        let (solutions, burnside) = (BigUint::from(*lock(&solutions)), self.group.burnside());
        let kept = |map| self.unions(&self.cycles(map), self.open, self.pieces, halt).map(BigUint::from);
        let classes = burnside.classes(&solutions, burnside.maps().map(kept).collect::<Stoppable<Vec<_>>>()?)?;
        Ok(Tally { solutions: Count::of(solutions), classes: Some(classes) })
    }

    /// The cycles of open slots under the map that a board could hold whole, each with the slots that it rules out.
    fn cycles(&self, symmetry: &Symmetry) -> Vec<Cycle<N>> {
        let numbering = &self.masks.numbering;
        let image = |bit: usize| numbering.bit(self.group.image(symmetry, numbering.slots[bit]));
        let mut cycles = Vec::new();
        'slots: for first in self.open.iter() {
            let mut cycle = Cycle { slots: Bits::NONE, conflicts: Bits::NONE, length: 0 };
            let mut bit = first;
            while cycle.length == 0 || bit != first {
                // A cycle is taken at its least slot.
                let fits = bit >= first && self.open.contains(bit) && !cycle.conflicts.contains(bit);
                let (true, Some(next)) = (fits && cycle.length < self.pieces.most(), image(bit)) else {
                    continue 'slots;
                };
                cycle.slots.insert(bit);
                (cycle.conflicts, cycle.length, bit) =
                    (cycle.conflicts | self.masks.conflicts[bit], cycle.length + 1, next);
            }
            cycles.push(cycle);
        }
        cycles
    }

    /// The boards that are made of whole cycles.
    fn unions(&self, cycles: &[Cycle<N>], open: Bits<N>, pieces: Amount, halt: &Halt) -> Stoppable<u128> {
        let mut boards = u128::from(pieces.contains(0));
        if pieces.most() == 0 {
            return Ok(boards);
        }
        halt.spend(Effort(N as u64).times(cycles.len() as u64 + 1))?;
        for (position, cycle) in cycles.iter().enumerate() {
            if cycle.length <= pieces.most() && (cycle.slots - open).is_empty() {
                boards +=
                    self.unions(&cycles[position + 1..], open - cycle.conflicts, fewer(pieces, cycle.length), halt)?;
            }
        }
        Ok(boards)
    }
}

struct Cycle<const N: usize> {
    slots: Bits<N>,
    conflicts: Bits<N>,
    length: usize,
}
