//! The commander encoding. The literals fall into groups of three, each with a helper c, its commander:
//!
//! ```text
//! not x(i) or not x(j)   within a group        c <-> x(i) or x(j) or x(k)
//! ```
//!
//! At most one commander is true, by the same encoding. About n/2 helpers and 3.5n clauses. Klieber and Kwon,
//! "Efficient CNF Encoding for Selecting 1 from N Objects" (2007).

use super::pairwise;
use crate::sat::{Cnf, Lit};

/// The size that gives the fewest clauses.
const GROUP: usize = 3;

pub(super) fn encode(cnf: &mut Cnf, lits: &[Lit]) {
    let mut commanders = Vec::new();
    for group in lits.chunks(GROUP) {
        pairwise::encode(cnf, group);
        commanders.push(cnf.any(group.iter().copied()));
    }
    if commanders.len() > 1 {
        encode(cnf, &commanders);
    }
}
