//! The ladder encoding. The helper y(i) says that none of x(1), ..., x(i) is true, and y(0) is true. The y's fall
//! from true to false at most once, and x(i) marks the place:
//!
//! ```text
//! y(i) -> y(i-1)        x(i) <-> y(i-1) and not y(i)
//! ```
//!
//! n helpers and 4n - 2 clauses. Gent and Nightingale, "A New Encoding of AllDifferent into SAT" (2004), whose ladder
//! says "exactly one". The last rung here allows none.

use crate::sat::{Cnf, Lit};

pub(super) fn encode(cnf: &mut Cnf, lits: &[Lit]) {
    let mut none_before = Lit::TRUE;
    for (i, &lit) in lits.iter().enumerate() {
        let none_so_far = cnf.helper(|notes| format!("none of {}", notes.list(&lits[..=i])));
        cnf.add([!none_so_far, none_before]);
        cnf.add([!lit, none_before]);
        cnf.add([!lit, !none_so_far]);
        cnf.add([!none_before, none_so_far, lit]);
        none_before = none_so_far;
    }
}
