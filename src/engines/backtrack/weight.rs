//! A bound on the weight of the pieces.
//!
//! Cut the slots into groups that each hold at most one piece. If from a to b more pieces are to come, they add at least
//! the a smallest of the groups' lightest weights, and at most the b largest of their heaviest.

use super::bits::Bits;
use super::node::Node;
use crate::model::Amount;

pub(super) struct WeightBound<const N: usize> {
    /// Of each slot.
    pub weights: Vec<usize>,
    pub weighed: Bits<N>,
    pub amount: Amount,
    /// How many of the weighed slots a solution has.
    pub pieces: Amount,
    pub packings: Vec<Vec<Bits<N>>>,
}

impl<const N: usize> WeightBound<N> {
    /// About the nanoseconds of [`Self::prune`].
    pub fn effort(&self) -> usize {
        self.packings.iter().map(|packing| packing.len() * (40 + 2 * N) + 2 * self.weights.len()).sum()
    }

    /// Closes the slots that are too heavy or too light. False if no solution is left.
    pub fn prune(&self, node: &mut Node<N>, forced: &mut Option<Bits<N>>) -> bool {
        let placed = node.placed & self.weighed;
        let so_far: usize = placed.iter().map(|slot| self.weights[slot]).sum();
        let (fewest, most) =
            (self.pieces.least().saturating_sub(placed.len()), self.pieces.most().saturating_sub(placed.len()));
        let (Some(room), lacking) =
            (self.amount.most().checked_sub(so_far), self.amount.least().saturating_sub(so_far))
        else {
            return false;
        };
        let mut ranges = Vec::new();
        for packing in &self.packings {
            ranges.clear();
            for group in packing.iter().filter(|&&group| !(group & node.open).is_empty()) {
                let weights = (*group & node.open).iter().map(|slot| self.weights[slot]);
                let (low, high) =
                    weights.fold((usize::MAX, 0), |(low, high), weight| (low.min(weight), high.max(weight)));
                ranges.push((low, high, group));
            }
            ranges.sort_unstable_by_key(|range| range.0);
            let lightest = &ranges[..fewest.min(ranges.len())];
            let (floor, dearest) =
                (lightest.iter().map(|range| range.0).sum::<usize>(), lightest.last().map_or(0, |range| range.0));
            ranges.sort_unstable_by_key(|range| std::cmp::Reverse(range.1));
            let heaviest = &ranges[..most.min(ranges.len())];
            let (ceiling, cheapest) =
                (heaviest.iter().map(|range| range.1).sum::<usize>(), heaviest.last().map_or(0, |range| range.1));
            let (Some(to_spend), Some(to_lose)) = (room.checked_sub(floor), ceiling.checked_sub(lacking)) else {
                return false;
            };
            // A slot takes the place of its own group's weight in the sum or, if that is not in it, of the last one's.
            for &(low, high, group) in &ranges {
                let fitting = high.max(cheapest).saturating_sub(to_lose)..=low.min(dearest).saturating_add(to_spend);
                for slot in (*group & node.open).iter().filter(|&slot| !fitting.contains(&self.weights[slot])) {
                    node.open.remove(slot);
                }
            }
        }
        if lacking > 0 && forced.is_none() {
            *forced = Some(node.open & self.weighed);
        }
        true
    }
}
