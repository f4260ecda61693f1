//! The cardinality network: Batcher's odd-even merge sort, cut down to its first k outputs. Two sorted halves are
//! merged by merging their even and their odd digits apart, and then passing neighbours through a comparator:
//!
//! ```text
//! high <-> a or b        low <-> a and b
//! ```
//!
//! O(n log² k) helpers and clauses. Asín, Nieuwenhuis, Oliveras and Rodríguez-Carbonell, "Cardinality Networks: a
//! Theoretical and Empirical Study" (2011).

use super::totalizer;
use super::unary::{self, Forces};
use crate::sat::{Cnf, Lit, Size};

/// A comparator is the sum of one pair of digits.
pub(super) const COMPARATOR: usize = 1;

/// A merge of at most `direct_pairs` pairs of digits is not split, but stated as in the totalizer.
pub(super) fn count(cnf: &mut Cnf, lits: &[Lit], cap: usize, forces: Forces, direct_pairs: usize) -> Vec<Lit> {
    totalizer::tree(cnf, lits, cap, &|cnf, a, b| merge(cnf, a, b, cap, forces, direct_pairs))
}

fn merge(cnf: &mut Cnf, a: &[Lit], b: &[Lit], cap: usize, forces: Forces, direct_pairs: usize) -> Vec<Lit> {
    if a.len().saturating_mul(b.len()) <= direct_pairs {
        return unary::add(cnf, a, b, cap, forces);
    }
    let length = cap.min(a.len() + b.len());
    let every_other = |digits: &[Lit], first| digits.iter().copied().skip(first).step_by(2).collect::<Vec<_>>();
    let even = merge(cnf, &every_other(a, 0), &every_other(b, 0), length / 2 + 1, forces, direct_pairs);
    let odd = merge(cnf, &every_other(a, 1), &every_other(b, 1), length / 2, forces, direct_pairs);
    let mut sum: Vec<Lit> = even.iter().copied().take(length.min(1)).collect();
    for i in 0..length / 2 {
        let (x, y) = (odd.get(i..=i).unwrap_or(&[]), even.get(i + 1..=i + 1).unwrap_or(&[]));
        sum.extend(unary::add(cnf, x, y, length - sum.len(), forces));
    }
    sum
}

/// About what [`count`] adds, level by level of its tree.
pub(super) fn size(inputs: usize, cap: usize, forces: Forces, direct_pairs: usize) -> Size {
    // Literals for each output of a row of comparators, and for each clause of a direct sum.
    let (per_output, per_clause) = (3.5 * forces.directions(), 2.5 * forces.directions());
    let mut size = Size::default();
    for height in 0..inputs.next_power_of_two().ilog2() {
        let half: usize = 1 << height;
        let (mut digits, mut outputs) = (half.min(cap), (2 * half).min(cap) as f64);
        let mut merges = inputs as f64 / (2 * half) as f64;
        while digits.saturating_mul(digits) > direct_pairs {
            size = size + Size { variables: merges * outputs, literals: merges * outputs * per_output };
            (digits, outputs, merges) = (digits / 2, outputs / 2.0, merges * 2.0);
        }
        let clauses = (digits as f64 + 1.0).powi(2).min(outputs * (outputs + 3.0) / 2.0);
        size = size + Size { variables: merges * outputs, literals: merges * clauses * per_clause };
    }
    size
}
