//! What the counts, the `equal` rules and the bound say about the numbers of pieces, board aside.

use super::{Amount, Constraint, Kind, Kinds, Measure, Model};

impl Model {
    /// The kinds that `equal` rules tie to `kind`, itself included.
    pub(crate) fn tied_to(&self, kind: Kind) -> Kinds {
        let mut tied = Kinds::one(kind);
        loop {
            let before = tied;
            for constraint in self.constraints() {
                if let Constraint::Equal(kinds) = *constraint
                    && !kinds.intersection(tied).is_empty()
                {
                    tied = tied.union(kinds);
                }
            }
            if tied == before {
                return tied;
            }
        }
    }

    /// Sets of kinds whose total on the whole board is limited: by a count, a `place` rule or the bound.
    pub(crate) fn stated_totals(&self) -> Vec<(Kinds, Amount)> {
        let mut totals: Vec<_> = self.kinds().map(|kind| (Kinds::one(kind), self.piece(kind).count)).collect();
        for constraint in self.constraints() {
            if let Constraint::Place(place) = constraint
                && place.per.is_none()
                && place.squares.is_all()
            {
                totals.push((place.kinds, place.count));
            }
        }
        if let Some((Measure::Pieces(kinds), amount)) = self.goal() {
            totals.push((kinds, amount));
        }
        totals
    }

    /// For each kind, a range that holds its number in every solution. An empty range means no solution.
    /// `known` adds totals that the caller has derived.
    pub(crate) fn implied_counts(&self, known: &[(Kinds, Amount)]) -> Vec<Amount> {
        let mut totals = self.stated_totals();
        totals.extend(known);
        let mut counts = vec![Amount::at_most(self.layout().area()); self.kinds().len()];
        let ties: Vec<Kinds> = self.kinds().map(|kind| self.tied_to(kind)).collect();
        // Every round is sound, so stopping early only leaves the ranges wider than they could be.
        for _ in 0..3 {
            for &(kinds, total) in &totals {
                for kind in kinds.iter() {
                    let tied = ties[kind.index()];
                    let shares = tied.intersection(kinds).len();
                    let others: Amount =
                        kinds.iter().filter(|&other| !tied.contains(other)).map(|other| counts[other.index()]).sum();
                    let share = match total.most().checked_sub(others.least()) {
                        Some(most) => {
                            Amount::between(total.least().saturating_sub(others.most()).div_ceil(shares), most / shares)
                        }
                        None => Amount::between(1, 0),
                    };
                    for other in tied.iter() {
                        counts[other.index()] = counts[other.index()].and(share);
                    }
                }
            }
        }
        counts
    }
}
