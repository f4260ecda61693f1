//! DIMACS CNF out, and solvers' answers in.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::{Cnf, Lit};
use crate::base::error::{Error, Result, quoted};

/// An exact header, then one clause a line.
pub(crate) fn write(cnf: &Cnf, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", cnf.variable_count(), cnf.clause_count())?;
    cnf.clauses().try_for_each(|clause| write_clause(clause, out))
}

pub(crate) fn write_clause(clause: &[Lit], out: &mut impl Write) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for lit in clause {
        out.write_all(digits.format(lit.dimacs()).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

#[derive(Clone, Copy, PartialEq)]
enum Expecting {
    Verdict,
    /// On `v` lines, as in the SAT competitions.
    MarkedValues,
    /// On bare lines, as in MiniSat's result file.
    BareValues,
}

/// The assignments in a solver's output. There are none if its verdict is "unsatisfiable";
/// no verdict at all is an error. Lines that are neither verdicts nor values are the solver's own chatter.
pub(crate) fn read_answer(name: &str, text: &str, variables: usize) -> Result<Vec<Vec<Lit>>> {
    let (mut assignments, mut current) = (Vec::new(), FxHashSet::default());
    let (mut expecting, mut has_verdict) = (Expecting::Verdict, false);
    for (number, line) in text.lines().enumerate() {
        let fail = |message: String| Error::input(message).on_line(name, text, number);
        let words: Vec<&str> = line.split_whitespace().collect();
        let values = match (expecting, &words[..]) {
            (Expecting::Verdict, ["s", "SATISFIABLE"] | ["SAT"]) if assignments.is_empty() != has_verdict => {
                expecting = if words.len() == 1 { Expecting::BareValues } else { Expecting::MarkedValues };
                has_verdict = true;
                continue;
            }
            // After some assignments, that only ends an enumeration.
            (Expecting::Verdict, ["s", "UNSATISFIABLE"] | ["UNSAT"] | ["s", "SOLUTIONS", _]) => {
                has_verdict |= words.len() < 3 || words[2] == "0";
                continue;
            }
            (_, ["s", "UNKNOWN" | "INDETERMINATE"] | ["INDET"]) => {
                return Err(fail("the solver stopped without a verdict".to_owned()));
            }
            (Expecting::MarkedValues, ["v", values @ ..]) | (Expecting::BareValues, values) => values,
            (_, ["s" | "v" | "SAT" | "UNSAT", ..]) => {
                return Err(fail(format!("{} is out of place in a solver's answer", quoted(line))));
            }
            _ => continue,
        };
        for &word in values {
            let literal = word.parse::<i32>().ok().filter(|_| expecting != Expecting::Verdict);
            match literal
                .ok_or_else(|| fail(format!("expected a literal before the final 0, found {}", quoted(word))))?
            {
                0 => {
                    assignments.push(current.drain().collect());
                    expecting = Expecting::Verdict;
                }
                literal if literal.unsigned_abs() as usize > variables => {
                    let error = fail(format!(
                        "the answer has the literal {literal}, but the formula has {variables} variables"
                    ));
                    return Err(error.help("is it the answer to another formula?"));
                }
                literal if current.contains(&!Lit::from_dimacs(literal)) => {
                    return Err(fail(format!("variable {} is both true and false", literal.unsigned_abs())));
                }
                literal => drop(current.insert(Lit::from_dimacs(literal))),
            }
        }
    }
    match (has_verdict, expecting) {
        (true, Expecting::Verdict) => Ok(assignments),
        (true, _) => Err(Error::input(format!("{name} says satisfiable, but has no values that end in 0"))
            .help("the answer may be cut short, or the solver was told not to print the assignment")),
        (false, _) => Err(Error::input(format!("{name} holds no verdict")).help(
            "expected `s SATISFIABLE` with `v` lines, `s UNSATISFIABLE`, or the result file that MiniSat writes",
        )),
    }
}
