//! The bitwise, or binary, encoding. The helpers b(0), b(1), ... spell the position of the true literal, from 0:
//!
//! ```text
//! x(i) -> b(k)   if bit k of i - 1 is set        x(i) -> not b(k)   if it is not
//! ```
//!
//! m = ceil(log2 n) helpers and nm clauses. Frisch, Peugniez, Doggett and Nightingale, "Solving Non-Boolean
//! Satisfiability Problems with Stochastic Local Search: A Comparison of Encodings" (2005).

use crate::sat::{Cnf, Lit};

pub(super) fn encode(cnf: &mut Cnf, lits: &[Lit]) {
    for place in 0..lits.len().next_power_of_two().ilog2() {
        let bit = cnf.helper(|notes| format!("bit {place} of the position of the true one of {}", notes.list(lits)));
        let mut with_bit = Vec::new();
        for (position, &lit) in lits.iter().enumerate() {
            let is_set = position >> place & 1 == 1;
            cnf.add([!lit, bit.is(is_set)]);
            if is_set {
                with_bit.push(lit);
            }
        }
        cnf.only_if_any(bit, with_bit);
    }
}
