//! Counting true literals, in three encodings. Each makes a sum in unary, whose digit j, from 0, says that more than
//! j of the n inputs are true. Only the first k digits are made. The sizes are for one direction of [`Forces`].
//!
//! They are our own, and not a crate's, because certificates need clauses that never change.

mod network;
mod sequential;
mod totalizer;
mod unary;

pub(crate) use unary::Forces;

use super::{Cardinality, Cnf, Lit, Size};

/// Unless an encoding is named, a totalizer's sums with more pairs of digits than this are split as in the network.
/// That keeps dense counts near n log² n clauses.
const DIRECT_PAIRS: usize = 400;

impl Cnf {
    /// The first `cap` digits of the number of true `lits`.
    pub fn count(&mut self, lits: &[Lit], cap: usize, forces: Forces) -> Vec<Lit> {
        let encodings = self.encodings();
        let forces = if encodings.fixes_helpers { Forces::BOTH } else { forces };
        let size = match encodings.cardinality {
            None => Size::of_count(lits.len(), cap, forces),
            Some(Cardinality::Sequential) => sequential::size(lits.len(), cap, forces),
            Some(Cardinality::Totalizer) => network::size(lits.len(), cap, forces, usize::MAX),
            Some(Cardinality::Network) => network::size(lits.len(), cap, forces, network::COMPARATOR),
        };
        if !self.has_room(size) {
            return vec![Lit::FALSE; cap.min(lits.len())];
        }
        match encodings.cardinality {
            None => network::count(self, lits, cap, forces, DIRECT_PAIRS),
            Some(Cardinality::Sequential) => sequential::count(self, lits, cap, forces),
            Some(Cardinality::Totalizer) => totalizer::count(self, lits, cap, forces),
            Some(Cardinality::Network) => network::count(self, lits, cap, forces, network::COMPARATOR),
        }
    }

    /// Just `cap` digits, defined in both directions, of literals that may be constants.
    pub fn count_exactly(&mut self, lits: &[Lit], cap: usize) -> Vec<Lit> {
        let mut digits: Vec<Lit> = lits.iter().copied().filter(|&lit| lit == Lit::TRUE).collect();
        let open: Vec<Lit> = lits.iter().copied().filter(|lit| lit.variable() != 0).collect();
        if digits.len() < cap && !open.is_empty() {
            digits.extend(self.count(&open, cap - digits.len(), Forces::BOTH));
        }
        digits.resize(cap, Lit::FALSE);
        digits
    }
}

impl Size {
    /// About what [`Cnf::count`] adds when no encoding is named.
    pub(super) fn of_count(inputs: usize, cap: usize, forces: Forces) -> Size {
        network::size(inputs, cap, forces, DIRECT_PAIRS)
    }
}
