//! The sequential encoding. The helper s(i) says that one of x(1), ..., x(i) is true:
//!
//! ```text
//! x(i) -> s(i)        s(i-1) -> s(i)        s(i-1) -> not x(i)
//! ```
//!
//! n - 1 helpers and 3n - 4 clauses. Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints" (2005).

use crate::sat::{Cnf, Lit};

pub(super) fn encode(cnf: &mut Cnf, lits: &[Lit]) {
    let mut before = Lit::FALSE;
    for (i, &lit) in lits.iter().enumerate() {
        cnf.add([!before, !lit]);
        if i + 1 < lits.len() {
            let so_far = cnf.helper(|notes| format!("one of {}", notes.list(&lits[..=i])));
            cnf.add([!lit, so_far]);
            cnf.add([!before, so_far]);
            cnf.only_if_any(so_far, [before, lit]);
            before = so_far;
        }
    }
}
