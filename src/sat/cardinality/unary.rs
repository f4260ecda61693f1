//! The sum of two unary numbers, which all three encodings are made of:
//!
//! ```text
//! up:    a >= i and b >= j -> sum >= i + j
//! down:  a <= i and b <= j -> sum <= i + j
//! ```

use itertools::iproduct;

use crate::sat::{Cnf, Lit};

/// Which half of "digit j is true exactly when more than j inputs are" the clauses state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Forces {
    /// True inputs make digits true. Enough for an upper limit.
    pub up: bool,
    /// False inputs make digits false. Enough for a lower limit.
    pub down: bool,
}

impl Forces {
    pub const UP: Forces = Forces { up: true, down: false };
    pub const DOWN: Forces = Forces { up: false, down: true };
    pub const BOTH: Forces = Forces { up: true, down: true };

    pub(super) fn directions(self) -> f64 {
        f64::from(u8::from(self.up) + u8::from(self.down))
    }
}

/// The first `cap` digits of a + b.
pub(super) fn add(cnf: &mut Cnf, a: &[Lit], b: &[Lit], cap: usize, forces: Forces) -> Vec<Lit> {
    if a.is_empty() || b.is_empty() {
        return a.iter().chain(b).copied().take(cap).collect();
    }
    let length = cap.min(a.len() + b.len());
    let mut sum = Vec::new();
    for least in 1..=length {
        sum.push(cnf.helper(|notes| format!("at least {least} of {}", notes.list(&[a, b].concat()))));
    }
    for (i, j) in iproduct!(0..=a.len(), 0..=b.len()) {
        if forces.up && i + j <= length {
            cnf.add([!at_least(a, i), !at_least(b, j), at_least(&sum, i + j)]);
        }
        if forces.down && i + j < length {
            cnf.add([at_least(a, i + 1), at_least(b, j + 1), !sum[i + j]]);
        }
    }
    sum
}

fn at_least(digits: &[Lit], number: usize) -> Lit {
    match number {
        0 => Lit::TRUE,
        _ => digits.get(number - 1).copied().unwrap_or(Lit::FALSE),
    }
}

/// Names the digits by the inputs that they count, in place of the digits that they were made from.
pub(super) fn describe(cnf: &mut Cnf, digits: &[Lit], inputs: &[Lit]) {
    for (&digit, least) in digits.iter().zip(1..) {
        cnf.describe(digit, |notes| format!("at least {least} of {}", notes.list(inputs)));
    }
}
