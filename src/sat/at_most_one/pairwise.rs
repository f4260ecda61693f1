//! The pairwise, or binomial, encoding: `not x(i) or not x(j)` for all i < j.
//!
//! No helpers, and n(n - 1)/2 clauses. It is folklore; Frisch and Giannaros, "SAT Encodings of the At-Most-k
//! Constraint" (2010), compare it with the others.

use itertools::Itertools;

use crate::sat::{Cnf, Lit, Size};

pub(super) fn encode(cnf: &mut Cnf, lits: &[Lit]) {
    let n = lits.len() as f64;
    if !cnf.has_room(Size { variables: 0.0, literals: n * (n - 1.0) }) {
        return;
    }
    for [&a, &b] in lits.iter().array_combinations() {
        cnf.add([!a, !b]);
    }
}
