//! What follows from adding up disjoint groups. Resolution cannot count, so without these facts
//! 13 queens on 12 rows is a pigeonhole formula.
//!
//! If the squares of some kinds fall into groups with known ranges, their total is within the sum of the ranges.
//! When the total must reach the top of that sum, every group is full; at the bottom, every group is at its least.
//! When each group holds at most one, the total is the number of groups that are taken. All are always sound.

use std::cmp::Reverse;

use super::line_cliques::LineClique;
use crate::base::shortcut::Shortcut;
use crate::encode::Encoder;
use crate::encode::base::merged;
use crate::encode::geometry::{hilbert_order, lines};
use crate::encode::rules::Rules;
use crate::model::{Amount, CellSet, Family, Kinds, Per, Place, Shape, Slot};
use crate::sat::{Forces, Lit};

/// Each rule's partition takes in the whole board, and those of small rules say next to nothing about a total.
const MOST_PARTITIONING_RULES: usize = 16;

/// All the slots of some kinds, in disjoint groups, each with the range that the rules already give it.
struct Partition(Vec<(Vec<Slot>, Amount)>);

impl Partition {
    fn total(&self) -> Amount {
        self.0.iter().map(|group| group.1).sum()
    }

    fn is_of_cliques(&self) -> bool {
        self.0.iter().all(|group| group.1.most() <= 1)
    }
}

impl Encoder<'_> {
    pub(super) fn counting_facts(&mut self, cliques: &[LineClique]) {
        let mut totals = self.model.stated_totals();
        // Groups of a `place` rule can clash with each other though no total is stated.
        totals.extend(Rules::of(self.model).places.iter().map(|place| (place.kinds, Amount::any())));
        totals.extend(cliques.iter().map(|clique| (clique.kinds, Amount::any())));
        let mut totals = merged(totals);
        let partitions: Vec<Vec<Partition>> = totals.iter().map(|total| self.partitions(total.0, cliques)).collect();
        for (total, partitions) in totals.iter_mut().zip(&partitions) {
            total.1 = partitions.iter().map(Partition::total).fold(total.1, Amount::and);
        }
        self.counts = self.model.implied_counts(&totals);

        for ((kinds, amount), mut partitions) in totals.into_iter().zip(partitions) {
            let amount = amount.and(kinds.iter().map(|kind| self.counts[kind.index()]).sum());
            if amount.is_empty() || self.counts.iter().any(|count| count.is_empty()) {
                self.mark_used(Shortcut::CountingFacts);
                // An empty range implies every other, so the base states no total.
                self.taken.totals = self
                    .model
                    .stated_totals()
                    .into_iter()
                    .map(|total| (total.0, Amount::between(usize::MAX, 0)))
                    .collect();
                self.cnf.note_rule(|| "derived: no number of pieces fits all the rules".to_owned());
                return self.cnf.add([]);
            }
            if let Some(way) = self.extras.only_way_to_count
                && way < partitions.len()
            {
                partitions.swap(0, way);
            }
            let model = self.model;
            self.cnf.note_rule(|| format!("derived: the board holds {}, so", model.amount_in_words(amount, kinds)));
            if self.state_by_groups(amount, &partitions) {
                self.mark_used(Shortcut::CountingFacts);
                self.taken.totals.push((kinds, amount));
                if self.must_fill_squares(kinds) {
                    self.mark_used(Shortcut::FullSquares);
                }
            }
        }
        self.equal_by_exact_counts();
    }

    /// A range that holds the total of these kinds in every solution.
    pub(in crate::encode) fn derived_total(&self, kinds: Kinds) -> Amount {
        let cliques = self.find_line_cliques();
        let range =
            |kinds| self.partitions(kinds, &cliques).iter().map(Partition::total).fold(Amount::any(), Amount::and);
        let mut totals: Vec<_> = self.model.kinds().map(Kinds::one).map(|kind| (kind, range(kind))).collect();
        totals.extend((kinds.len() > 1).then(|| (kinds, range(kinds))));
        let counts = self.model.implied_counts(&totals);
        let known = totals.iter().filter(|total| total.0 == kinds).map(|total| total.1);
        known.fold(kinds.iter().map(|kind| counts[kind.index()]).sum(), Amount::and)
    }

    /// Whether the clauses now imply the whole `amount`.
    fn state_by_groups(&mut self, amount: Amount, partitions: &[Partition]) -> bool {
        let mut is_stated = partitions.iter().any(|partition| partition.total().implies(amount));
        for partition in partitions.iter().filter(|partition| !partition.total().implies(amount)) {
            let range = partition.total();
            let slack = range.most() - amount.least();
            // With more slack than this, saying a total again does not help the solver.
            let is_tight = slack <= amount.least() / 2;
            let is_once = self.extras.only_way_to_count.is_some();
            if is_once && is_stated {
                break;
            }
            if slack == 0 {
                for (slots, each) in partition.0.iter().filter(|group| group.1.exact().is_none()) {
                    self.require_of_group(&self.lits(slots), Amount::at_least(each.most()));
                    self.choices.push(slots.clone());
                }
            } else if amount.most() == range.least() {
                for (slots, each) in &partition.0 {
                    self.require_of_group(&self.lits(slots), Amount::at_most(each.least()));
                }
            } else if partition.is_of_cliques() && (!is_stated || is_tight) {
                self.begin_group(|_| "which of these groups, of at most one piece each, are taken".to_owned());
                let is_taken: Vec<Lit> = partition.0.iter().map(|group| self.cnf.any(self.lits(&group.0))).collect();
                self.require_of_group(&is_taken, amount);
            } else if is_tight && slack < partition.0.len() && !is_once {
                self.state_shortfall(partition, slack);
                continue;
            } else {
                continue;
            }
            is_stated = true;
        }
        is_stated
    }

    fn require_of_group(&mut self, lits: &[Lit], amount: Amount) {
        self.cnf.note_group(|notes| format!("{amount} of {}", notes.list(lits)));
        self.cnf.require(lits, amount);
    }

    /// The groups together lack at most `slack` pieces.
    fn state_shortfall(&mut self, partition: &Partition, slack: usize) {
        self.begin_group(|_| format!("these groups together are at most {slack} short of full"));
        let digits = |(slots, each): &(Vec<Slot>, Amount)| self.cnf.count(&self.lits(slots), each.most(), Forces::DOWN);
        let lacking: Vec<Lit> = partition.0.iter().flat_map(digits).map(|digit| !digit).collect();
        self.cnf.require(&lacking, Amount::at_most(slack));
    }

    /// Kinds whose one number is known need no counters that compare them: each is counted by itself.
    fn equal_by_exact_counts(&mut self) {
        for (position, kinds) in Rules::of(self.model).equalities {
            if kinds.iter().any(|kind| self.counts[kind.index()].exact().is_none()) {
                continue;
            }
            self.mark_used(Shortcut::CountingFacts);
            self.taken.constraints.push(position);
            for total in kinds.iter().map(|kind| (Kinds::one(kind), self.counts[kind.index()])).collect::<Vec<_>>() {
                if !self.taken.totals.contains(&total) {
                    self.total(total.0, total.1);
                    self.taken.totals.push(total);
                }
            }
        }
    }

    /// The tightest come first.
    fn partitions(&self, kinds: Kinds, cliques: &[LineClique]) -> Vec<Partition> {
        let layout = self.model.layout();
        let mut partitions = Vec::new();
        for clique in cliques.iter().filter(|clique| clique.kinds.includes(kinds)) {
            let family = lines(layout, clique.step).into_iter().map(|line| line.cells).collect();
            partitions.push(self.partition(kinds, family, Amount::at_most(1)));
        }
        for place in self.partitioning_rules(kinds) {
            let each = if place.kinds == kinds { place.count } else { Amount::at_most(place.count.most()) };
            let pers = match place.per {
                // Of all the lines, rows and columns make the fewest groups. One square is no line.
                Some(Per::Line)
                    if layout.rows > 1
                        && layout.cols > 1
                        && matches!(layout.shape, Shape::Squares | Shape::Rhombus) =>
                {
                    vec![Some(Per::Row), Some(Per::Column)]
                }
                per => vec![per],
            };
            for family in pers.into_iter().flat_map(|per| layout.families(per, &place.squares)) {
                partitions.push(self.partition(kinds, family, each));
            }
        }
        if let (1, Some(kind)) = (kinds.len(), kinds.iter().next())
            && let Some(mut family) = self.leap_cliques(kind)
        {
            let mut position = vec![0; layout.area()];
            for (i, cell) in hilbert_order(layout).into_iter().enumerate() {
                position[cell.index()] = i;
            }
            family.sort_by_key(|group| position[group[0].index()]);
            partitions.push(self.partition(kinds, family, Amount::at_most(1)));
        }
        if self.must_fill_squares(kinds) {
            let squares = layout.cells().map(|cell| vec![cell]).collect();
            partitions.push(self.partition(kinds, squares, Amount::at_most(1)));
        }
        partitions.sort_by_key(|partition| partition.total().most());
        partitions
    }

    /// Whether several kinds have at least as many pieces as squares, as in a colouring.
    fn must_fill_squares(&self, kinds: Kinds) -> bool {
        let squares = || self.slots(self.model.layout().cells(), kinds).chunk_by(|a, b| a.cell == b.cell).count();
        self.allowed.has(Shortcut::FullSquares)
            && kinds.len() > 1
            && self.model.stated_totals().iter().any(|total| total.0 == kinds && total.1.least() >= squares())
    }

    /// The `place` rules whose groups hold these kinds.
    fn partitioning_rules(&self, kinds: Kinds) -> Vec<&Place> {
        let mut rules = Rules::of(self.model).places;
        rules.retain(|place| place.kinds.includes(kinds) && (place.per.is_some() || !place.squares.is_all()));
        // Certificates have no such shortcut, and keep them all.
        if rules.len() > MOST_PARTITIONING_RULES && self.allowed.has(Shortcut::Simplify) {
            rules.sort_by_cached_key(|place| Reverse(place.squares.len()));
            rules.truncate(MOST_PARTITIONING_RULES);
        }
        rules
    }

    /// Squares outside the family become groups of one.
    fn partition(&self, kinds: Kinds, family: Family, each: Amount) -> Partition {
        let layout = self.model.layout();
        let inside = CellSet::of(layout.area(), family.iter().flatten().copied());
        let alone = layout.cells().filter(|&cell| !inside.contains(cell)).map(|cell| (vec![cell], Amount::any()));
        let groups = family.into_iter().map(|cells| (cells, each)).chain(alone).map(|(cells, each)| {
            let slots = self.slots(cells, kinds);
            let room = slots.chunk_by(|a, b| a.cell == b.cell).count();
            (slots, each.and(Amount::at_most(room)))
        });
        Partition(groups.filter(|(slots, each)| !slots.is_empty() || each.is_empty()).collect())
    }
}
