//! Counts a few pieces on a large board without placing the last one, and once for each orbit of the first.
//!
//! Sound when the masks are exact and say nothing but which pairs of slots conflict and how many pieces there are.
//!
//! Put the orbits of slots in order, and sort the boards by the first orbit O that they use. A board with j pieces on O
//! holds j of its slots, and every slot of O is in equally many boards. So for any one slot s of O there are
//! |O| * sum over j of (boards with s and j pieces on O) / j of them. The classes follow by Burnside's lemma: their
//! number is the mean, over the group, of the boards that a map leaves as they are.

use std::sync::Mutex;

use multiversion::multiversion;

use super::bits::Bits;
use super::masks::Masks;
use crate::base::count::Count;
use crate::base::halt::{Effort, Halt, Run};
use crate::engines::{Context, Tally, lock};
use crate::model::{Amount, Cube};
use crate::symmetry::{Group, Symmetry};

/// The depth of the recursion. More pieces than this could never be counted so.
const MOST_PIECES: usize = 64;
/// Effort is reported after this many passes over a mask.
const NODES_BETWEEN_CHECKS: u64 = 1 << 16;

/// What is left of such a model after its givens. Its open slots are numbered afresh, orbit by orbit.
pub(super) struct FewPieces<'a, const N: usize> {
    masks: &'a Masks<N>,
    group: &'a Group,
    /// How many pieces are still to be placed.
    pieces: Amount,
    open: Bits<N>,
    /// Where each orbit ends, in the new numbers, and the number of its slots, open or not.
    orbits: Vec<(usize, usize)>,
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
        if !masks.is_exact || !needs_are_totals || pieces.is_empty() || !(2..=MOST_PIECES).contains(&pieces.most()) {
            return None;
        }

        let (mut order, mut orbits, mut rest) = (Vec::new(), Vec::new(), node.open);
        while let Some(first) = rest.first() {
            let orbit = group.slot_orbit(masks.numbering.slots[first]);
            let bits: Bits<N> = orbit.iter().filter_map(|&slot| masks.numbering.bit(slot)).collect();
            order.extend((bits & rest).iter());
            orbits.push((order.len(), orbit.len()));
            rest = rest - bits;
        }
        let words = order.len().div_ceil(64).max(1);
        let mut partners = vec![0; order.len() * words];
        for (slot, &bit) in order.iter().enumerate() {
            for later in (slot + 1..order.len()).filter(|&later| !masks.conflicts[bit].contains(order[later])) {
                partners[slot * words + later / 64] |= 1 << (later % 64);
            }
        }
        Some(FewPieces { masks, group, pieces, open: node.open, orbits, words, partners })
    }

    pub fn count(&self, context: &Context, halt: &Halt) -> Run<Tally> {
        let slots = self.partners.len() / self.words;
        // The share of the boards that use no slot before this one, if they were spread evenly.
        let share_from = |slot: usize| (1.0 - slot as f64 / slots as f64).powi(self.pieces.most().min(8) as i32);
        let starts = [0].into_iter().chain(self.orbits.iter().map(|orbit| orbit.0));
        let solutions = Mutex::new(u128::from(self.pieces.contains(0)));
        context.threads.for_each(starts.zip(&self.orbits).collect(), halt, |(start, &(end, size))| {
            let mut counter = Counter { partners: &self.partners, words: self.words, halt, nodes: 0, unreported: 0 };
            let boards = counter.starting_in(start..end, size, self.pieces)?;
            *lock(&solutions) += boards;
            context.finish_cube(share_from(start) - share_from(end));
            let mut ledger = context.ledger();
            *ledger.stats.nodes.get_or_insert(0) += counter.nodes + counter.unreported;
            ledger.visited = ledger.visited.map(|visited| visited + boards);
            Ok(())
        })?;
        let solutions = *lock(&solutions);
        let mut fixed = solutions;
        for symmetry in self.group.others() {
            fixed += self.unions(&self.cycles(symmetry), self.open, self.pieces, halt)?;
        }
        Ok(Tally { solutions: Count::of(solutions), classes: Some(Count::of(fixed / self.group.order() as u128)) })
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
    fn unions(&self, cycles: &[Cycle<N>], open: Bits<N>, pieces: Amount, halt: &Halt) -> Run<u128> {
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

fn fewer(pieces: Amount, placed: usize) -> Amount {
    Amount::between(pieces.least().saturating_sub(placed), pieces.most() - placed)
}

/// Counts sets of slots that do not conflict. A mask here is a slice of words.
struct Counter<'a> {
    partners: &'a [u64],
    words: usize,
    halt: &'a Halt,
    nodes: u64,
    unreported: u64,
}

impl Counter<'_> {
    /// The boards whose first slot is in this orbit, which has `size` slots in all.
    fn starting_in(&mut self, orbit: std::ops::Range<usize>, size: usize, pieces: Amount) -> Run<u128> {
        let mut by_share = vec![0; pieces.most() + 1];
        let open = &self.partners[orbit.start * self.words..][..self.words];
        self.by_share(open, orbit.end, fewer(pieces, 1), &mut by_share[1..])?;
        Ok((1..=pieces.most()).map(|share| by_share[share] * size as u128 / share as u128).sum())
    }

    /// Adds the sets within `open` to `totals`, by the number of their slots that come before `end`.
    fn by_share(&mut self, open: &[u64], end: usize, pieces: Amount, totals: &mut [u128]) -> Run<()> {
        let (mut later, mut early) = (open.to_vec(), Vec::new());
        for slot in ones(open).take_while(|&slot| slot < end) {
            later[slot / 64] &= !(1 << (slot % 64));
            early.push(slot);
        }
        let mut scratch = vec![0; self.words * pieces.most()];
        totals[0] += count_sets(self, &later, pieces, &mut scratch)?;
        match pieces.most() {
            0 => {}
            1 => totals[1] += early.len() as u128,
            _ => {
                for slot in early {
                    let partners = &self.partners[slot * self.words..][..self.words];
                    let rest: Vec<u64> = open.iter().zip(partners).map(|(open, partners)| open & partners).collect();
                    self.by_share(&rest, end, fewer(pieces, 1), &mut totals[1..])?;
                }
            }
        }
        Ok(())
    }
}

fn ones(mask: &[u64]) -> impl Iterator<Item = usize> + '_ {
    mask.iter().enumerate().flat_map(|(word, &bits)| Bits::<1>::from_word(bits).iter().map(move |bit| 64 * word + bit))
}

/// The sets within `open` that have such a number of slots. `scratch` has a mask for each piece.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn count_sets(counter: &mut Counter, open: &[u64], pieces: Amount, scratch: &mut [u64]) -> Run<u128> {
    let (words, slots) = (counter.words, open.iter().map(|word| word.count_ones() as usize).sum::<usize>());
    counter.unreported += 1 + if pieces.most() == 2 { slots as u64 } else { 0 };
    if counter.unreported >= NODES_BETWEEN_CHECKS {
        counter.nodes += counter.unreported;
        counter.halt.spend(Effort(1 + words as u64 / 4).times(std::mem::take(&mut counter.unreported)))?;
    }
    let mut sets = u128::from(pieces.contains(0));
    if pieces.most() <= 2 {
        sets += if pieces.contains(1) { slots as u128 } else { 0 };
        return Ok(sets + if pieces.most() == 2 { count_pairs(counter.partners, open).into() } else { 0 });
    }
    let (rest, scratch) = scratch.split_at_mut(words);
    for slot in ones(open).take((slots + 1).saturating_sub(pieces.least())) {
        for ((rest, open), partners) in rest.iter_mut().zip(open).zip(&counter.partners[slot * words..]) {
            *rest = open & partners;
        }
        sets += count_sets(counter, rest, fewer(pieces, 1), scratch)?;
    }
    Ok(sets)
}

/// Word by word, so that the innermost loop has a steady length.
#[inline(always)]
fn count_pairs(partners: &[u64], open: &[u64]) -> u64 {
    let (words, mut pairs) = (open.len(), 0);
    for (word, &bits) in open.iter().enumerate() {
        let later = &open[word..];
        for bit in Bits::<1>::from_word(bits).iter() {
            let partners = &partners[(64 * word + bit) * words + word..][..later.len()];
            pairs += later
                .iter()
                .zip(partners)
                .map(|(open, partners)| u64::from((open & partners).count_ones()))
                .sum::<u64>();
        }
    }
    pairs
}
