//! "The number of true literals is within a range": as units, one clause, an at-most-one or a counter.

use super::{Cnf, Forces, Lit, Size};
use crate::base::amount::Amount;

/// A counter with this many digits or fewer is small beside the formula that it counts in.
const NEGLIGIBLE_DIGITS: usize = 2;

/// From `least` to `most` of `inputs` literals, with `least <= most <= inputs`.
#[derive(Clone, Copy)]
struct Limits {
    least: usize,
    most: usize,
    inputs: usize,
}

impl Limits {
    /// How many digits a counter needs to state them.
    fn digits(self) -> usize {
        if self.most < self.inputs { self.most + 1 } else { self.least }
    }

    fn forces(self) -> Forces {
        Forces { up: self.most < self.inputs, down: self.least > 0 }
    }

    /// The same limits, on the number of false literals.
    fn of_false(self) -> Limits {
        Limits { least: self.inputs - self.most, most: self.inputs - self.least, ..self }
    }

    /// Whether they say more than "none", "one" or "all".
    fn need_counting(self) -> bool {
        [self.least, self.most].iter().any(|limit| (2..self.inputs).contains(limit))
    }
}

impl Size {
    /// About what [`Cnf::require`] adds when no encoding is named.
    pub fn of_requirement(inputs: usize, amount: Amount) -> Size {
        let limits = Limits { least: amount.least().min(inputs), most: amount.most().min(inputs), inputs };
        let digits = limits.digits().min(limits.of_false().digits());
        if digits <= NEGLIGIBLE_DIGITS { Size::default() } else { Size::of_count(inputs, digits, limits.forces()) }
    }
}

impl Cnf {
    /// The number of true `lits` is within `amount`.
    pub fn require(&mut self, lits: &[Lit], amount: Amount) {
        self.require_if(Lit::TRUE, lits, amount);
    }

    /// If `condition` holds, the number of true `lits` is within `amount`. A repeated literal counts each time.
    pub fn require_if(&mut self, condition: Lit, lits: &[Lit], amount: Amount) {
        let fixed = lits.iter().filter(|&&lit| lit == Lit::TRUE).count();
        let mut lits: Vec<Lit> = lits.iter().copied().filter(|lit| lit.variable() != 0).collect();
        let (inputs, least) = (lits.len(), amount.least().saturating_sub(fixed));
        if amount.most() < fixed || least > (amount.most() - fixed).min(inputs) {
            return self.add([!condition]);
        }
        let mut limits = Limits { least, most: (amount.most() - fixed).min(inputs), inputs };

        // A named encoding is used even where the false literals would make do with one clause.
        let names_at_most_one = self.encodings().at_most_one.is_some();
        let keeps_counter = self.encodings().cardinality.is_some() && limits.need_counting();
        if limits.of_false().digits() < limits.digits() && !(names_at_most_one && limits.most == 1) {
            lits = lits.into_iter().map(|lit| !lit).collect();
            limits = limits.of_false();
        }
        if keeps_counter {
            return self.require_by_counter(condition, &lits, limits);
        }

        if limits.least == 1 {
            self.add(lits.iter().copied().chain([!condition]));
            limits.least = 0;
        }
        if limits.most == 0 || limits.least == inputs {
            for &lit in &lits {
                self.add([!condition, lit.is(limits.most > 0)]);
            }
        } else if limits.most == 1 && (condition == Lit::TRUE || names_at_most_one && inputs > 1) {
            let counted: Vec<Lit> = lits.iter().map(|&lit| self.both(condition, lit)).collect();
            self.at_most_one(&counted);
        } else if limits.least > 0 || limits.most < inputs {
            self.require_by_counter(condition, &lits, limits);
        }
    }

    fn require_by_counter(&mut self, condition: Lit, lits: &[Lit], limits: Limits) {
        let more_than = self.count(lits, limits.digits(), limits.forces());
        for &digit in more_than.iter().take(limits.least) {
            self.add([!condition, digit]);
        }
        for &digit in more_than.iter().skip(limits.most) {
            self.add([!condition, !digit]);
        }
    }
}

#[cfg(test)]
mod tests;
