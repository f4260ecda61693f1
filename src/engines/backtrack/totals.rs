//! Totals over the whole board, and what the board's capacity says about them.
//! If the pieces just fit into some groups, every group is full, and those groups are the best places to branch.

use itertools::Itertools;

use super::bits::Bits;
use super::masks::Masks;
use super::watch::Watch;
use super::weight::WeightBound;
use crate::model::{Amount, CellSet, Constraint, Kinds, Measure, Per};

/// How many packings of a total are consulted at each node.
const PACKINGS_KEPT: usize = 2;

impl<const N: usize> Masks<N> {
    pub(super) fn totals(&mut self) {
        let model = self.numbering.model.clone();
        let stated = model.stated_totals();
        let sets: Vec<Kinds> = stated.iter().map(|total| total.0).chain([model.all_kinds()]).unique().collect();
        let packings: Vec<_> =
            sets.iter().map(|&kinds| self.packings(self.mask(model.layout().cells(), kinds))).collect();
        let families: Vec<_> = sets.iter().map(|&kinds| self.place_families(kinds)).collect();
        let range = |set: usize| {
            let stated = stated.iter().filter(|total| total.0 == sets[set]).map(|total| total.1);
            let by_groups = families[set].iter().map(|(groups, each)| groups.iter().map(|_| *each).sum());
            (sets[set], stated.chain(by_groups).fold(Amount::at_most(packings[set][0].len()), Amount::and))
        };
        let ranges: Vec<(Kinds, Amount)> = (0..sets.len()).map(range).collect();
        let counts = model.implied_counts(&ranges);

        for (((kinds, range), mut packings), families) in ranges.into_iter().zip(packings).zip(families) {
            let amount = range.and(kinds.iter().map(|kind| counts[kind.index()]).sum());
            let capacity = packings[0].len();
            if kinds == model.all_kinds() {
                self.most_pieces = amount.most();
            }
            for (groups, each) in families {
                if groups.len().saturating_mul(each.most()) == amount.least() && each.least() < each.most() {
                    for group in groups {
                        self.limit(group, Amount::at_least(each.most()), Vec::new());
                    }
                }
            }
            if capacity == amount.least() && !amount.is_empty() {
                for &group in packings.iter().filter(|packing| packing.len() == capacity).flatten() {
                    self.limit(group, Amount::at_least(1), Vec::new());
                }
                continue;
            }
            let mask = self.mask(model.layout().cells(), kinds);
            packings.retain(|packing| packing.len() < mask.len());
            packings.truncate(PACKINGS_KEPT);
            self.is_unsolvable |= amount.is_empty();
            let most = if amount.most() >= capacity { usize::MAX } else { amount.most() };
            self.limit(mask, Amount::between(amount.least(), most), packings);
        }
        if let Some(((Measure::Weight(kinds), amount), objective)) = model.goal().zip(model.objective()) {
            let weighed = self.mask(model.layout().cells(), kinds);
            let mut packings = self.packings(weighed);
            packings.truncate(PACKINGS_KEPT);
            let weights = self.numbering.slots.iter().map(|&slot| model.weight(slot)).collect();
            let pieces =
                kinds.iter().map(|kind| counts[kind.index()]).sum::<Amount>().and(Amount::at_most(self.most_pieces));
            let bound = WeightBound { weights, weighed, amount, pieces, packings };
            self.watch(Watch::Weight(bound.reduced(objective.sense).unwrap_or(bound)));
        }
        for constraint in model.constraints() {
            if let Constraint::Equal(kinds) = *constraint
                && kinds.iter().any(|kind| counts[kind.index()].exact().is_none())
            {
                self.watch(Watch::Equal(
                    kinds.iter().map(|kind| self.mask(model.layout().cells(), Kinds::one(kind))).collect(),
                ));
            }
        }
    }

    /// Partitions of `mask` into cliques of conflicting slots, the fewest cliques first.
    fn packings(&self, mask: Bits<N>) -> Vec<Vec<Bits<N>>> {
        let layout = self.numbering.model.layout();
        let everywhere = CellSet::all(layout.area());
        let others = [Some(Per::Region), None].into_iter().flat_map(|per| layout.families(per, &everywhere));
        let packing = |family: Vec<Vec<_>>| {
            let groups =
                family.into_iter().map(|group| self.mask(group, self.numbering.model.all_kinds()) & mask).collect_vec();
            let outside = groups.iter().fold(mask, |rest, &group| rest - group);
            groups.into_iter().chain([outside]).flat_map(|group| self.cliques(group)).collect_vec()
        };
        let blocks = (layout.dimensions() > 2).then(|| layout.blocks());
        // Where several kinds fill the board, the squares are the tightest groups.
        let has_copies = self.numbering.model.kinds().any(|kind| self.numbering.model.piece(kind).copy_of.is_some());
        let squares = has_copies.then(|| layout.cells().map(|cell| vec![cell]).collect());
        (layout.main_lines().into_iter().chain(others).chain(squares).chain(blocks))
            .map(packing)
            .unique()
            .sorted_by_key(Vec::len)
            .collect()
    }

    fn cliques(&self, mut rest: Bits<N>) -> Vec<Bits<N>> {
        let mut cliques = Vec::new();
        while !rest.is_empty() {
            let (mut clique, mut candidates) = (Bits::NONE, rest);
            while let Some(slot) = candidates.first() {
                clique.insert(slot);
                candidates = (candidates & self.conflicts[slot]) - clique;
            }
            rest = rest - clique;
            cliques.push(clique);
        }
        cliques
    }

    /// The families of `place` rules on just these kinds that take in all their slots, with each group's amount.
    fn place_families(&self, kinds: Kinds) -> Vec<(Vec<Bits<N>>, Amount)> {
        let layout = self.numbering.model.layout();
        let all = self.mask(layout.cells(), kinds);
        let mut found = Vec::new();
        for constraint in self.numbering.model.constraints() {
            let Constraint::Place(place) = constraint else { continue };
            if place.kinds != kinds || place.per.is_none() {
                continue;
            }
            for family in layout.families(place.per, &place.squares) {
                let groups = family.into_iter().map(|group| self.mask(group, kinds)).collect_vec();
                if groups.iter().fold(all, |rest, &group| rest - group).is_empty() {
                    found.push((groups, place.count));
                }
            }
        }
        found
    }
}
