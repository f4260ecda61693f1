//! The totalizer: a balanced tree with the inputs as leaves, in which each node is the unary sum of its two children.
//! A node r over a and b has a clause for each pair of their digits:
//!
//! ```text
//! a(i) and b(j) -> r(i + j)
//! ```
//!
//! O(n log k) helpers and O(nk) clauses. Bailleux and Boufkhad, "Efficient CNF Encoding of Boolean Cardinality
//! Constraints" (2003).

use super::unary::{self, Forces};
use crate::sat::{Cnf, Lit};

pub(super) fn count(cnf: &mut Cnf, lits: &[Lit], cap: usize, forces: Forces) -> Vec<Lit> {
    tree(cnf, lits, cap, &|cnf, a, b| unary::add(cnf, a, b, cap, forces))
}

/// Neighbouring inputs share a subtree.
pub(super) fn tree(
    cnf: &mut Cnf,
    lits: &[Lit],
    cap: usize,
    add: &impl Fn(&mut Cnf, &[Lit], &[Lit]) -> Vec<Lit>,
) -> Vec<Lit> {
    if lits.len() <= 1 {
        return lits.iter().copied().take(cap).collect();
    }
    let (left, right) = lits.split_at(lits.len() / 2);
    let (left, right) = (tree(cnf, left, cap, add), tree(cnf, right, cap, add));
    let sum = add(cnf, &left, &right);
    unary::describe(cnf, &sum, lits);
    sum
}
