//! Reading what a SAT or MaxSAT solver prints. Its verdict and its values may come in either order.

use rustc_hash::FxHashSet;

use super::Lit;
use crate::base::error::{Error, Result, quoted};

/// The kind of solver that answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sat,
    /// Values may be a string of bits, or lack their final 0. Each assignment replaces the one before.
    MaxSat,
}

#[derive(Debug, Default)]
pub(crate) struct Reply {
    /// There are none if the verdict is "unsatisfiable".
    pub assignments: Vec<Vec<Lit>>,
    pub claims_optimum: bool,
    /// From the last `o` line.
    pub cost: Option<usize>,
}

/// No verdict at all is an error. Lines that are neither verdicts nor values are the solver's own chatter.
pub(crate) fn read(name: &str, text: &str, variables: usize, dialect: Dialect) -> Result<Reply> {
    let mut reader = Reader::new(variables, dialect);
    // Glucose's result file is one assignment and nothing else.
    let words = || text.split_whitespace();
    if words().all(|word| word.parse::<i32>().is_ok()) && words().filter(|&word| word == "0").count() == 1 {
        (reader.satisfiable, reader.has_bare_values) = (1, true);
    }
    for (number, line) in text.lines().enumerate() {
        reader.line(line).map_err(|error| error.on_line(name, text, number))?;
    }
    reader.finish(name)
}

struct Reader {
    variables: usize,
    dialect: Dialect,
    reply: Reply,
    /// The assignment that has not ended yet.
    current: FxHashSet<Lit>,
    /// How often the solver said so. An enumeration says it for each assignment.
    satisfiable: usize,
    /// After some assignments, "unsatisfiable" only ends an enumeration.
    has_ended: bool,
    /// Whether values come without `v`, as in MiniSat's result file.
    has_bare_values: bool,
}

impl Reader {
    fn new(variables: usize, dialect: Dialect) -> Self {
        let (reply, current) = Default::default();
        Reader { variables, dialect, reply, current, satisfiable: 0, has_ended: false, has_bare_values: false }
    }

    fn line(&mut self, line: &str) -> Result<()> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let has_values = !self.current.is_empty() || !self.reply.assignments.is_empty();
        match words[..] {
            ["s", "UNKNOWN" | "INDETERMINATE"] | ["INDET"] => {
                return Err(Error::input("the solver stopped without a verdict"));
            }
            ["s", "SATISFIABLE"] | ["SAT"] | ["s", "OPTIMUM", "FOUND"] if !self.has_ended => {
                self.satisfiable += 1;
                self.has_bare_values = words[0] == "SAT";
                self.reply.claims_optimum = self.dialect == Dialect::MaxSat && words.contains(&"OPTIMUM");
            }
            ["s", "UNSATISFIABLE"] | ["UNSAT"] | ["s", "SOLUTIONS", "0"] if has_values == (self.satisfiable > 0) => {
                self.has_ended = true;
            }
            ["s", "SOLUTIONS", count] if count != "0" => {}
            ["o", cost] if self.dialect == Dialect::MaxSat => {
                let unread = |_| Error::input(format!("expected a cost, found {}", quoted(cost)));
                self.reply.cost = Some(cost.parse().map_err(unread)?);
            }
            ["v", bits] if !self.has_ended && self.are_bits(bits) => self.bits(bits)?,
            ["v", ref values @ ..] if !self.has_ended => self.literals(values)?,
            ["s" | "v" | "SAT" | "UNSAT", ..] => {
                return Err(Error::input(format!("{} is out of place in a solver's answer", quoted(line))));
            }
            _ if self.has_bare_values => self.literals(&words)?,
            _ => {}
        }
        Ok(())
    }

    /// A lone `1` or `10` may also go on with a list of literals. A lone `0` means the same either way.
    fn are_bits(&self, word: &str) -> bool {
        self.dialect == Dialect::MaxSat
            && self.current.is_empty()
            && word != "0"
            && word.bytes().all(|byte| b"01".contains(&byte))
    }

    fn bits(&mut self, bits: &str) -> Result<()> {
        if bits.len() > self.variables {
            return Err(self.too_many(format!("{} values", bits.len())));
        }
        let lits = bits.bytes().zip(1..).map(|(bit, variable)| Lit::positive(variable).is(bit == b'1'));
        self.reply.assignments.push(lits.collect());
        Ok(())
    }

    fn literals(&mut self, words: &[&str]) -> Result<()> {
        for (position, word) in words.iter().enumerate() {
            let is_last = position + 1 == words.len();
            match word.parse::<i32>() {
                Ok(0) if is_last => {
                    self.end_assignment();
                    self.has_bare_values = false;
                }
                Ok(0) => return Err(Error::input("expected nothing after the final 0")),
                Ok(literal) => self.literal(literal)?,
                Err(_) => {
                    return Err(Error::input(format!("expected a literal before the final 0, found {}", quoted(word))));
                }
            }
        }
        Ok(())
    }

    fn literal(&mut self, literal: i32) -> Result<()> {
        if literal.unsigned_abs() as usize > self.variables {
            return Err(self.too_many(format!("the literal {literal}")));
        }
        // Without a final 0, only the first variable shows where the next assignment starts.
        if self.dialect == Dialect::MaxSat && literal.abs() == 1 && self.current.iter().any(|lit| lit.variable() == 1) {
            self.end_assignment();
        }
        let lit = Lit::from_dimacs(literal);
        if self.current.contains(&!lit) {
            return Err(Error::input(format!("variable {} is both true and false", lit.variable())));
        }
        self.current.insert(lit);
        Ok(())
    }

    fn end_assignment(&mut self) {
        self.reply.assignments.push(self.current.drain().collect());
    }

    fn too_many(&self, what: String) -> Error {
        Error::input(format!("the answer has {what}, but the formula has {} variables", self.variables))
            .help("is it the answer to another formula?")
    }

    fn finish(mut self, name: &str) -> Result<Reply> {
        if self.satisfiable == 0 && !self.has_ended {
            return Err(Error::input(format!("{name} holds no verdict")).help(
                "expected `s SATISFIABLE` with `v` lines, `s UNSATISFIABLE`, or the result file of MiniSat or Glucose",
            ));
        }
        if self.dialect == Dialect::MaxSat && !self.current.is_empty() {
            self.end_assignment();
        }
        if !self.current.is_empty() || self.reply.assignments.len() < self.satisfiable {
            let flag = match self.dialect {
                Dialect::Sat => "Glucose prints it only with `-model`",
                Dialect::MaxSat => "RC2 prints it only with `-vv`",
            };
            return Err(Error::input(format!("{name} says satisfiable, but has no values that end in 0"))
                .help(format!("the answer may be cut short, or the solver left the assignment out: {flag}")));
        }
        if self.dialect == Dialect::MaxSat {
            self.reply.assignments = Vec::from_iter(self.reply.assignments.pop());
        }
        Ok(self.reply)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// The true variables of each assignment, or the error.
    fn reading(text: &str, dialect: Dialect) -> String {
        let trues = |lits: &Vec<Lit>| lits.iter().map(|lit| lit.dimacs()).filter(|&lit| lit > 0).sorted().join("");
        match read("answer", text, 3, dialect) {
            Ok(reply) => format!("[{}]", reply.assignments.iter().map(trues).join(" ")),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_sat_solvers_lines_come_in_any_order() {
        for (text, expected) in [
            ("s SATISFIABLE\nv 1 -2\nv 3 0\n", "[13]"),
            ("c Answer: 1\nv 1 -2 3 0\nc Answer: 2\nv -1 2 3 0\ns SATISFIABLE\n", "[13 23]"),
            ("v 1 -2\ns SATISFIABLE\nv 3 0\n", "[13]"),
            ("v 1 0\ns SATISFIABLE\nv 2 0\ns SATISFIABLE\ns UNSATISFIABLE\n", "[1 2]"),
            ("s SATISFIABLE\nv 1 0\ns SOLUTIONS 1\n", "[1]"),
            ("SAT\n1 -2 3 0\n", "[13]"),
            ("1 -2 3 0\n", "[13]"),
            ("UNSAT\n", "[]"),
            ("s SOLUTIONS 0\n", "[]"),
            ("v 1 -2 3 0\n", "no verdict"),
            ("1 -2 0\n2 3 0\n", "no verdict"),
            ("1 -2 3\n", "no verdict"),
            ("1 0 3\n", "nothing after the final 0"),
            ("v 1 -2 3 0\ns UNSATISFIABLE\n", "out of place"),
            ("s SATISFIABLE\ns UNSATISFIABLE\n", "out of place"),
            ("s UNSATISFIABLE\nv 1 0\n", "out of place"),
            ("s SATISFIABLE\n", "-model"),
            ("s SATISFIABLE\nv 1 0\ns SATISFIABLE\n", "cut short"),
            ("v 1 0\nv 2\ns SATISFIABLE\n", "cut short"),
        ] {
            let found = reading(text, Dialect::Sat);
            assert!(found.contains(expected), "{text}: {found}");
        }
    }

    #[test]
    fn a_maxsat_solvers_last_assignment_counts_in_either_spelling() {
        for (text, expected) in [
            ("s OPTIMUM FOUND\no 2\nv 101\n", "[13]"),
            ("o 3\nv 111\no 2\nv 011\ns SATISFIABLE\n", "[23]"),
            ("s OPTIMUM FOUND\nv 1 -2 3\n", "[13]"),
            ("s OPTIMUM FOUND\nv 1 -2 3\nv 0\n", "[13]"),
            ("v 1 2 3\nv -1 2 3\ns OPTIMUM FOUND\n", "[23]"),
            ("s UNSATISFIABLE\n", "[]"),
            ("s OPTIMUM FOUND\no 2\n", "-vv"),
            ("s OPTIMUM FOUND\nv 1011\n", "another formula"),
            ("s OPTIMUM FOUND\no x\nv 101\n", "answer:2"),
        ] {
            let found = reading(text, Dialect::MaxSat);
            assert!(found.contains(expected), "{text}: {found}");
        }
    }
}
