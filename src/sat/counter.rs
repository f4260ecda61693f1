//! Cardinality constraints. They are our own because certificates need clauses that never change.

use itertools::{Itertools, iproduct};

use super::{Cnf, Lit, Size};
use crate::base::amount::Amount;

/// Up to this many literals, at-most-one is stated pair by pair.
const PAIRWISE_LIMIT: usize = 32;

/// A merge with more pairs than this is split odd-even, which keeps dense counts near n log² n clauses.
const DIRECT_MERGE_LIMIT: usize = 400;

/// Which half of "output j is true exactly when more than j inputs are" the clauses state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Forces {
    /// True inputs make outputs true. Enough for an upper limit.
    pub up: bool,
    /// False inputs make outputs false. Enough for a lower limit.
    pub down: bool,
}

impl Forces {
    pub const UP: Forces = Forces { up: true, down: false };
    pub const BOTH: Forces = Forces { up: true, down: true };
}

impl Size {
    /// About what [`Cnf::count`] adds, level by level of its tree.
    fn of_count(inputs: usize, cap: usize, forces: Forces) -> Size {
        let directions = f64::from(u8::from(forces.up) + u8::from(forces.down));
        let level = |half: usize| {
            let (mut digits, mut outputs, mut merges) =
                (half.min(cap), (2 * half).min(cap) as f64, inputs as f64 / (2 * half) as f64);
            let mut size = Size::default();
            while digits * digits > DIRECT_MERGE_LIMIT {
                size = size + Size { variables: merges * outputs, literals: merges * outputs * 3.5 * directions };
                (digits, outputs, merges) = (digits / 2, outputs / 2.0, merges * 2.0);
            }
            let clauses = ((digits + 1).pow(2) as f64).min(outputs * (outputs + 3.0) / 2.0);
            size + Size { variables: merges * outputs, literals: merges * clauses * 2.5 * directions }
        };
        (0..inputs.next_power_of_two().ilog2())
            .map(|height| level(1 << height))
            .fold(Size::default(), |all, one| all + one)
    }

    /// About what [`Cnf::require`] adds.
    pub fn of_requirement(inputs: usize, amount: Amount) -> Size {
        let (least, most) = (amount.least().min(inputs), amount.most().min(inputs));
        let outputs = |least: usize, most: usize| if most < inputs { most + 1 } else { least };
        let cap = outputs(least, most).min(outputs(inputs - most, inputs - least));
        if cap <= 2 {
            Size::default()
        } else {
            Size::of_count(inputs, cap, Forces { up: most < inputs, down: least > 0 })
        }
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
        let n = lits.len();
        let mut least = amount.least().saturating_sub(fixed);
        let Some(mut most) = amount.most().checked_sub(fixed).map(|most| most.min(n)).filter(|&most| least <= most)
        else {
            return self.add([!condition]);
        };
        let outputs_needed = |least: usize, most: usize| if most < n { most + 1 } else { least };
        if outputs_needed(n - most, n - least) < outputs_needed(least, most) {
            // Counting the false ones is cheaper.
            lits.iter_mut().for_each(|lit| *lit = !*lit);
            (least, most) = (n - most, n - least);
        }
        if least == 1 {
            self.add(lits.iter().copied().chain([!condition]));
            least = 0;
        }
        if most == 0 || least == n {
            lits.iter().for_each(|&lit| self.add([!condition, lit.is(most > 0)]));
        } else if most == 1 && condition == Lit::TRUE {
            self.at_most_one(&lits);
        } else if least > 0 || most < n {
            let more_than = self.count(&lits, outputs_needed(least, most), Forces { up: most < n, down: least > 0 });
            more_than.iter().take(least).for_each(|&output| self.add([!condition, output]));
            more_than.iter().skip(most).for_each(|&output| self.add([!condition, !output]));
        }
    }

    /// Pairwise when short. Otherwise the product encoding (Chen, 2010): lay the literals out in a grid;
    /// each implies its row and its column, and at most one row and one column are true.
    pub fn at_most_one(&mut self, lits: &[Lit]) {
        let lits: Vec<Lit> = lits.iter().copied().filter(|&lit| lit != Lit::FALSE).collect();
        if lits.len() <= PAIRWISE_LIMIT {
            return self.at_most_one_pairwise(&lits);
        }
        let width = lits.len().isqrt();
        let rows: Vec<Lit> = (0..lits.len().div_ceil(width)).map(|_| self.fresh()).collect();
        let cols: Vec<Lit> = (0..width).map(|_| self.fresh()).collect();
        for (i, &lit) in lits.iter().enumerate() {
            self.add([!lit, rows[i / width]]);
            self.add([!lit, cols[i % width]]);
        }
        self.at_most_one(&rows);
        self.at_most_one(&cols);
    }

    fn at_most_one_pairwise(&mut self, lits: &[Lit]) {
        lits.iter().array_combinations().for_each(|[&a, &b]| self.add([!a, !b]));
    }

    /// The first `cap` digits of the unary sum: output j says that more than j inputs are true.
    /// A totalizer (Bailleux and Boufkhad, 2003), so neighbouring inputs share a subtree.
    pub fn count(&mut self, lits: &[Lit], cap: usize, forces: Forces) -> Vec<Lit> {
        if !self.has_room(Size::of_count(lits.len(), cap, forces)) {
            return vec![Lit::FALSE; cap.min(lits.len())];
        }
        self.sum(lits, cap, forces)
    }

    fn sum(&mut self, lits: &[Lit], cap: usize, forces: Forces) -> Vec<Lit> {
        if lits.len() <= 1 {
            return lits.iter().copied().take(cap).collect();
        }
        let (left, right) = lits.split_at(lits.len() / 2);
        let (left, right) = (self.sum(left, cap, forces), self.sum(right, cap, forces));
        self.merge(&left, &right, cap, forces)
    }

    /// The first `cap` digits of the sum of two unary numbers.
    pub fn merge(&mut self, a: &[Lit], b: &[Lit], cap: usize, forces: Forces) -> Vec<Lit> {
        let length = cap.min(a.len() + b.len());
        if a.is_empty() || b.is_empty() {
            return a.iter().chain(b).copied().take(cap).collect();
        }
        if a.len() * b.len() > DIRECT_MERGE_LIMIT {
            return self.merge_odd_even(a, b, length, forces);
        }
        let sum: Vec<Lit> = (0..length).map(|_| self.fresh()).collect();
        let at_least = |digits: &[Lit], n: usize| match n {
            0 => Lit::TRUE,
            _ => digits.get(n - 1).copied().unwrap_or(Lit::FALSE),
        };
        for (i, j) in iproduct!(0..=a.len(), 0..=b.len()) {
            if forces.up && i + j <= length {
                // a >= i and b >= j -> sum >= i + j
                self.add([!at_least(a, i), !at_least(b, j), at_least(&sum, i + j)]);
            }
            if forces.down && i + j < length {
                // a <= i and b <= j -> sum <= i + j
                self.add([at_least(a, i + 1), at_least(b, j + 1), !sum[i + j]]);
            }
        }
        sum
    }

    /// Batcher's merge (1968): add the even digits and the odd digits apart, then sort neighbours.
    fn merge_odd_even(&mut self, a: &[Lit], b: &[Lit], length: usize, forces: Forces) -> Vec<Lit> {
        let every_other = |digits: &[Lit], first| digits.iter().copied().skip(first).step_by(2).collect::<Vec<_>>();
        let even = self.merge(&every_other(a, 0), &every_other(b, 0), length / 2 + 1, forces);
        let odd = self.merge(&every_other(a, 1), &every_other(b, 1), length / 2, forces);
        let mut sum: Vec<Lit> = even.iter().copied().take(length.min(1)).collect();
        for i in 0..length / 2 {
            let (x, y) = (odd.get(i..=i).unwrap_or(&[]), even.get(i + 1..=i + 1).unwrap_or(&[]));
            sum.extend(self.merge(x, y, length - sum.len(), forces));
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::halt::Halt;
    use crate::sat::{Tuning, Varisat};

    /// Whether the clauses allow the inputs to take these values, with the condition on or off.
    fn assert_exact(n: usize, amount: Amount, patterns: impl Iterator<Item = Vec<bool>>) {
        let mut cnf = Cnf::new(0);
        let (inputs, condition) = ((0..n).map(|_| cnf.fresh()).collect::<Vec<_>>(), cnf.fresh());
        let mut unconditional = cnf.clone();
        cnf.require_if(condition, &inputs, amount);
        unconditional.require(&inputs, amount);
        let mut solvers =
            [cnf, unconditional].map(|cnf| Varisat::new(&cnf, Tuning::default(), &Halt::default()).unwrap());
        for pattern in patterns {
            let fits = amount.contains(pattern.iter().filter(|&&value| value).count());
            for (solver, on, expected) in [(0, true, fits), (0, false, true), (1, false, fits)] {
                let values = inputs.iter().zip(&pattern).map(|(lit, &value)| lit.is(value));
                let assumptions: Vec<Lit> = values.chain([condition.is(on)]).collect();
                assert_eq!(solvers[solver].solve(&assumptions).unwrap().is_some(), expected, "{amount} of {pattern:?}");
            }
        }
    }

    #[test]
    fn every_small_range_is_exact() {
        for (n, least, most) in iproduct!(0..=6, 0..=7, 0..=7) {
            let patterns = (0..1 << n).map(|bits: u32| (0..n).map(|i| bits >> i & 1 == 1).collect());
            assert_exact(n, Amount::between(least, most), patterns);
        }
    }

    #[test]
    fn long_counters_are_exact_at_their_limits() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (n, least, most) in
            [(33, 0, 1), (90, 1, 1), (90, 89, 90), (101, 50, 50), (150, 41, 63), (200, 120, 200), (131, 0, 58)]
        {
            let totals =
                [least, most].into_iter().flat_map(|limit: usize| limit.saturating_sub(1)..=(limit + 1).min(n));
            let patterns = totals.flat_map(|total| [total; 20]).map(|total| {
                let mut pattern: Vec<bool> = (0..n).map(|i| i < total).collect();
                rng.shuffle(&mut pattern[..=fastrand::Rng::with_seed(total as u64).usize(n / 2..n)]);
                pattern
            });
            assert_exact(n, Amount::between(least, most), patterns);
        }
    }
}
