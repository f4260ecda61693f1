//! The product encoding. The literals are laid out in a grid, with a helper for each row and each column:
//!
//! ```text
//! x(i, j) -> row(i)        x(i, j) -> column(j)
//! ```
//!
//! At most one row and one column are true, by the same encoding until they are few. About 2 sqrt(n) helpers and
//! 2n + 4 sqrt(n) clauses. Chen, "A New SAT Encoding of the At-Most-One Constraint" (2010).

use super::pairwise;
use crate::sat::{Cnf, Lit};

/// Up to this many rows or columns, pairs take fewer clauses than another grid.
const FEW_LINES: usize = 6;

pub(super) fn encode(cnf: &mut Cnf, lits: &[Lit]) {
    let width = (lits.len() - 1).isqrt() + 1;
    for lines in grid(cnf, lits, width) {
        if lines.len() <= FEW_LINES {
            pairwise::encode(cnf, &lines);
        } else {
            encode(cnf, &lines);
        }
    }
}

/// The helpers for the rows, and those for the columns.
pub(super) fn grid(cnf: &mut Cnf, lits: &[Lit], width: usize) -> [Vec<Lit>; 2] {
    let rows: Vec<Vec<Lit>> = lits.chunks(width).map(<[Lit]>::to_vec).collect();
    let columns = (0..width).map(|first| lits[first..].iter().copied().step_by(width).collect()).collect();
    let helpers = [rows, columns].map(|lines: Vec<Vec<Lit>>| {
        let mut helpers = Vec::new();
        for line in lines {
            let is_taken = cnf.helper(|notes| format!("one of {}", notes.list(&line)));
            cnf.only_if_any(is_taken, line);
            helpers.push(is_taken);
        }
        helpers
    });
    for (i, &lit) in lits.iter().enumerate() {
        cnf.add([!lit, helpers[0][i / width]]);
        cnf.add([!lit, helpers[1][i % width]]);
    }
    helpers
}
