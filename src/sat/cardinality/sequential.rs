//! The sequential counter. The helper s(i, j) says that at least j of x(1), ..., x(i) are true:
//!
//! ```text
//! s(i, j) <-> s(i-1, j) or (s(i-1, j-1) and x(i))
//! ```
//!
//! About nk helpers and 2nk clauses. Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints" (2005).

use super::unary::{self, Forces};
use crate::sat::{Cnf, Lit, Size};

pub(super) fn count(cnf: &mut Cnf, lits: &[Lit], cap: usize, forces: Forces) -> Vec<Lit> {
    let mut sum = Vec::new();
    for (i, &lit) in lits.iter().enumerate() {
        sum = unary::add(cnf, &sum, &[lit], cap, forces);
        if i > 0 {
            unary::describe(cnf, &sum, &lits[..=i]);
        }
    }
    sum
}

pub(super) fn size(inputs: usize, cap: usize, forces: Forces) -> Size {
    let digits = cap.min(inputs) as f64;
    let variables = digits * (inputs as f64 - digits / 2.0);
    Size { variables, literals: 5.0 * variables * forces.directions() }
}
