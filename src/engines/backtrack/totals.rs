//! Totals over the whole board, and what the board's capacity says about them.
//! If the pieces just fit into some groups, every group is full, and those groups are the best places to branch.

use itertools::Itertools;

use super::bits::Bits;
use super::masks::Masks;
use super::reading::Reading;
use super::watch::Watch;
use super::weight::WeightBound;
use crate::lower::{Lowered, Row};
use crate::model::{Amount, CellSet, Kinds, Per};

/// How many packings of a total are consulted at each node.
const PACKINGS_KEPT: usize = 2;

impl<const N: usize> Masks<N> {
    pub(super) fn totals(&mut self, lowered: &Lowered, reading: &Reading) {
        let (model, families) = (&lowered.model, lowered.families());
        let stated = reading.totals.iter().filter_map(|row| Some((lowered.total(row)?, row.span.amount())));
        let stated = stated.chain(families.iter().map(|family| (family.kinds, family.total))).collect_vec();
        let sets = model
            .kinds()
            .map(Kinds::one)
            .chain(stated.iter().map(|total| total.0))
            .chain([model.all_kinds()])
            .unique()
            .collect_vec();
        let packings = sets.iter().map(|&kinds| self.packings(self.mask(model.layout().cells(), kinds))).collect_vec();
        let capacities =
            sets.iter().zip(&packings).map(|(&kinds, packings)| (kinds, Amount::at_most(packings[0].len())));
        let ranges = stated.into_iter().chain(capacities).collect_vec();
        let counts = lowered.counts(ranges.iter().copied());
        let amount_of = |kinds: Kinds| {
            let own = ranges.iter().filter(|range| range.0 == kinds).map(|range| range.1);
            own.fold(kinds.iter().map(|kind| counts[kind.index()]).sum(), Amount::and)
        };
        for family in families.iter().filter(|family| amount_of(family.kinds).least() == family.total.most()) {
            for row in family
                .rows
                .iter()
                .filter(|row| row.span.most > 1 && row.span.has_cap() && row.span.least < row.span.most)
            {
                self.limit(
                    self.numbering.bits(lowered.sum(row.sum).vars),
                    Amount::at_least(row.span.amount().most()),
                    Vec::new(),
                );
            }
        }
        self.most_pieces = amount_of(model.all_kinds()).most();
        for (kinds, mut packings) in sets.into_iter().zip(packings) {
            let (amount, capacity) = (amount_of(kinds), packings[0].len());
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
        for row in &reading.weights {
            self.weigh(lowered, row, amount_of);
        }
    }

    fn weigh(&mut self, lowered: &Lowered, row: &Row, amount_of: impl Fn(Kinds) -> Amount) {
        let sum = lowered.sum(row.sum);
        let kinds: Kinds = sum.vars.iter().map(|&var| lowered.slot(var).kind).collect();
        let (weighed, all) =
            (self.numbering.bits(sum.vars) & self.allowed, self.mask(lowered.model.layout().cells(), kinds));
        // Slots without weight count among the pieces, unless they are the most.
        let (weighed, pieces) = if 2 * weighed.len() > all.len() {
            (all, amount_of(kinds))
        } else {
            (weighed, Amount::at_most(amount_of(kinds).most()))
        };
        let weights = self.numbering.vars.iter().map(|&var| sum.weight_of(var) as usize).collect();
        let packings = self.packings(weighed).into_iter().take(PACKINGS_KEPT).collect();
        self.watches.push(Watch::Weight(WeightBound { weights, weighed, amount: row.span.amount(), pieces, packings }));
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
}
