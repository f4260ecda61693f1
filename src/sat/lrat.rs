//! A checker for proofs of unsatisfiability in the LRAT text format (Cruz-Filipe and others, 2017).
//!
//! The formula's clauses have the numbers 1, 2, ... Each line of a proof is one of:
//!
//! ```text
//! NUMBER LITERAL... 0 HINT... 0      adds a clause
//! NUMBER d CLAUSE... 0               forgets clauses
//! ```
//!
//! A new clause follows from the others if making all its literals false leads to a contradiction. The hints show
//! how: each names a clause with at most one literal that is not false. That literal must then be true; and if there
//! is none, that is the contradiction. A proof is complete when it adds the empty clause. RAT steps, which we never
//! write, are refused.

use std::collections::HashMap;
use std::io::BufRead;

/// A step that has been checked.
pub(crate) enum Step<'a> {
    Add(&'a [i64]),
    Forget(&'a [i64]),
}

/// `Ok` only if the proof shows that the clauses, over variables 1 to `variables`, cannot all hold.
pub(crate) fn check(
    variables: usize,
    formula: impl Iterator<Item = Vec<i64>>,
    proof: impl BufRead,
    mut on_step: impl FnMut(Step),
) -> Result<(), String> {
    let mut checker =
        Checker { clauses: (1..).zip(formula).collect(), values: vec![0; variables + 1], assigned: Vec::new() };
    for (number, line) in (1u64..).zip(proof.lines()) {
        let is_complete = line.map_err(|cause| cause.to_string()).and_then(|line| checker.step(&line, &mut on_step));
        if is_complete.map_err(|cause| format!("line {number}: {cause}"))? {
            return Ok(());
        }
    }
    Err("the proof ends before the empty clause".to_owned())
}

struct Checker {
    clauses: HashMap<i64, Vec<i64>>,
    /// For each variable: 1 for true, -1 for false, 0 for neither. All are 0 between steps.
    values: Vec<i64>,
    assigned: Vec<usize>,
}

impl Checker {
    /// Whether the line adds the empty clause.
    fn step(&mut self, line: &str, on_step: &mut impl FnMut(Step)) -> Result<bool, String> {
        let mut words = line.split_ascii_whitespace().peekable();
        let Some(first) = words.next() else { return Ok(false) };
        let forgets = words.next_if_eq(&"d").is_some();
        let numbers: Vec<i64> = [first]
            .into_iter()
            .chain(words)
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map_err(|_| "expected numbers")?;
        match (forgets, &numbers[1..].split(|&number| number == 0).collect::<Vec<_>>()[..]) {
            (true, [forgotten, []]) => {
                forgotten
                    .iter()
                    .filter_map(|name| self.clauses.remove(name))
                    .for_each(|clause| on_step(Step::Forget(&clause)));
                Ok(false)
            }
            (false, [clause, hints, []]) => {
                self.derive(clause, hints)?;
                on_step(Step::Add(clause));
                match self.clauses.insert(numbers[0], clause.to_vec()) {
                    Some(_) => Err(format!("there is already a clause {}", numbers[0])),
                    None => Ok(clause.is_empty()),
                }
            }
            _ => Err("expected a clause and its hints, each ending in 0".to_owned()),
        }
    }

    fn derive(&mut self, clause: &[i64], hints: &[i64]) -> Result<(), String> {
        for variable in self.assigned.drain(..) {
            self.values[variable] = 0;
        }
        for &literal in clause {
            if literal.unsigned_abs() >= self.values.len() as u64 {
                return Err(format!("{literal} is not a literal of the formula"));
            }
            if self.value(literal) > 0 {
                return Err("the clause holds a literal and its negation".to_owned());
            }
            self.make_true(-literal);
        }
        for hint in hints {
            let hinted = self.clauses.get(hint).ok_or_else(|| format!("there is no clause {hint}"))?;
            let mut not_false = hinted.iter().copied().filter(|&literal| self.value(literal) >= 0);
            let Some(unit) = not_false.next() else { return Ok(()) };
            if not_false.any(|literal| literal != unit) {
                return Err(format!("clause {hint} has more than one literal that is not false"));
            }
            self.make_true(unit);
        }
        Err("the hints reach no contradiction".to_owned())
    }

    fn value(&self, literal: i64) -> i64 {
        self.values[literal.unsigned_abs() as usize] * literal.signum()
    }

    fn make_true(&mut self, literal: i64) {
        self.values[literal.unsigned_abs() as usize] = literal.signum();
        self.assigned.push(literal.unsigned_abs() as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(proof: &str) -> Result<(), String> {
        check(2, [vec![1, 2], vec![1, -2], vec![-1, 2], vec![-1, -2]].into_iter(), proof.as_bytes(), |_| {})
    }

    #[test]
    fn a_proof_is_accepted() {
        assert_eq!(verdict("5 1 0 1 2 0\n5 d 1 2 0\n\n6 0 5 3 4 0\n"), Ok(()));
    }

    #[test]
    fn each_way_to_cheat_is_refused() {
        for (proof, cause) in [
            ("", "ends before"),
            ("5 1 0 1 2 0", "ends before"),
            ("5 0 0", "no contradiction"),
            ("5 0 1 0", "more than one literal"),
            ("5 1 0 1 0", "no contradiction"),
            ("5 1 0 1 2 0\n6 0 3 4 0", "more than one literal"),
            ("5 1 0 1 2 0\n5 d 3 0\n6 0 5 3 4 0", "no clause 3"),
            ("5 1 0 5 0", "no clause 5"),
            ("5 1 0 -1 2 0", "no clause -1"),
            ("4 1 0 1 2 0", "already"),
            ("5 3 0 1 2 0", "not a literal"),
            ("5 -9223372036854775808 0 1 0", "not a literal"),
            ("5 1 -1 0 0", "negation"),
            ("5 1 0 1 2", "each ending in 0"),
            ("5 1 0 1 2 0 7", "each ending in 0"),
            ("d", "expected numbers"),
        ] {
            assert!(
                verdict(proof).is_err_and(|message| message.contains(cause)),
                "{proof:?} gave {:?}",
                verdict(proof)
            );
        }
    }
}
