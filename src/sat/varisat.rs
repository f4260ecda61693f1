//! The one adapter for varisat. It works around these traps of version 0.2.2:
//!
//! - There is no interrupt. A proof writer that fails is the only way to end a search.
//! - `model()` leaves out variables that it has not seen, so we index by variable and default to false.
//! - Assumptions persist, and are dropped from the list once implied, so we set them before each solve.
//! - `failed_core()` can be unsound, so a core counts only after a solve under it alone.

use std::io;

use varisat::{ExtendFormula, ProofFormat};

use super::conflicts::ProofReader;
use super::{Assignment, Cnf, Conflicts, Lit};
use crate::base::halt::{Abort, Effort, Halt, Stoppable};

/// varisat writes about one byte of proof for this much work.
const EFFORT_PER_PROOF_BYTE: Effort = Effort(60);
const EFFORT_PER_CLAUSE: Effort = Effort(100);
/// Of each solve, which assigns every variable at least once.
const EFFORT_PER_VARIABLE: Effort = Effort(50);
const CLAUSES_BETWEEN_CHECKS: usize = 4096;

/// How the search starts. Changing varisat's own settings (decay, restarts) gained nothing in the benchmarks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tuning {
    /// Variables 1 to this one are tried true first. varisat starts with false, so they are stored negated.
    pub true_first: usize,
}

/// An incremental solver.
pub(crate) struct Varisat {
    solver: varisat::Solver<'static>,
    variables: usize,
    true_first: usize,
    halt: Halt,
    has_assumptions: bool,
    /// A stopped solver cannot be used again.
    is_spent: bool,
    buffer: Vec<varisat::Lit>,
}

impl Varisat {
    pub fn new(cnf: &Cnf, tuning: Tuning, halt: &Halt) -> Stoppable<Self> {
        Self::counting(cnf, tuning, halt, None)
    }

    /// A solver that adds its conflicts to `conflicts`. The total is exact whenever `solve` has given an answer.
    /// Counting changes neither the search nor the effort that it spends.
    pub fn counting(cnf: &Cnf, tuning: Tuning, halt: &Halt, conflicts: Option<&Conflicts>) -> Stoppable<Self> {
        let mut solver = varisat::Solver::new();
        let sink = ProofSink {
            halt: halt.is_awaited().then(|| halt.clone()),
            reader: conflicts.cloned().map(ProofReader::new),
        };
        if sink.halt.is_some() || sink.reader.is_some() {
            solver.write_proof(sink, ProofFormat::Varisat);
        }
        let (variables, true_first, halt) = (0, tuning.true_first, halt.clone());
        let mut solver = Varisat {
            solver,
            variables,
            true_first,
            halt,
            has_assumptions: false,
            is_spent: false,
            buffer: Vec::new(),
        };
        solver.add_all(cnf)?;
        Ok(solver)
    }

    /// Adds clauses over the same variables and, perhaps, more.
    pub fn add_all(&mut self, cnf: &Cnf) -> Stoppable<()> {
        self.variables = self.variables.max(cnf.variable_count());
        for (number, clause) in cnf.clauses().enumerate() {
            if number % CLAUSES_BETWEEN_CHECKS == 0 {
                let batch = (cnf.clause_count() - number).min(CLAUSES_BETWEEN_CHECKS);
                self.halt.spend(EFFORT_PER_CLAUSE.times(batch as u64))?;
            }
            self.add(clause);
        }
        Ok(())
    }

    /// The clause may hold constants.
    pub fn add(&mut self, clause: &[Lit]) {
        if !clause.contains(&Lit::TRUE) {
            self.translate(clause);
            self.solver.add_clause(&self.buffer);
        }
    }

    /// An assignment in which the clauses and the assumptions hold, if there is one.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<Option<Assignment>> {
        if self.is_spent {
            return Err(Abort::Stopped);
        }
        self.halt.spend(EFFORT_PER_VARIABLE.times(self.variables as u64))?;
        if assumptions.contains(&Lit::FALSE) {
            return Ok(None);
        }
        if std::mem::replace(&mut self.has_assumptions, !assumptions.is_empty()) || self.has_assumptions {
            self.translate(assumptions);
            self.solver.assume(&self.buffer);
        }
        let Ok(is_satisfiable) = self.solver.solve() else {
            self.is_spent = true;
            return Err(Abort::Stopped);
        };
        Ok(is_satisfiable.then(|| {
            let model = self.solver.model().expect("a satisfiable formula has an assignment");
            Assignment::new(self.variables, model.into_iter().map(|lit| self.translate_back(lit)))
        }))
    }

    /// After a solve under `assumptions` found nothing: some of them under which there is still nothing.
    pub fn core(&mut self, assumptions: &[Lit]) -> Stoppable<Vec<Lit>> {
        let mut core = assumptions.to_vec();
        loop {
            let claimed: Vec<Lit> =
                self.solver.failed_core().unwrap_or_default().iter().map(|&lit| self.translate_back(lit)).collect();
            let smaller: Vec<Lit> = core.iter().copied().filter(|lit| claimed.contains(lit)).collect();
            if smaller.len() == core.len() || self.solve(&smaller)?.is_some() {
                return Ok(core);
            }
            core = smaller;
        }
    }

    /// Fills the buffer, without the constants.
    fn translate(&mut self, lits: &[Lit]) {
        let true_first = self.true_first;
        let native = |lit: &Lit| {
            varisat::Lit::from_index(lit.variable() - 1, lit.is_negative() == (lit.variable() <= true_first))
        };
        self.buffer.clear();
        self.buffer.extend(lits.iter().filter(|lit| lit.variable() != 0).map(native));
    }

    fn translate_back(&self, lit: varisat::Lit) -> Lit {
        Lit::positive(lit.index() + 1).is(lit.is_positive() != (lit.index() < self.true_first))
    }
}

/// Takes a proof and keeps none of it. It counts the conflicts in it, and fails once the search must stop.
struct ProofSink {
    halt: Option<Halt>,
    reader: Option<ProofReader>,
}

impl io::Write for ProofSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(halt) = &self.halt {
            // `ErrorKind::Interrupted` would be retried for ever.
            halt.spend(EFFORT_PER_PROOF_BYTE.times(bytes.len() as u64)).map_err(|_| io::ErrorKind::TimedOut)?;
        }
        if let Some(reader) = &mut self.reader {
            reader.read(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lits(numbers: &[i32]) -> Vec<Lit> {
        numbers.iter().map(|&number| Lit::from_dimacs(number)).collect()
    }

    #[test]
    fn an_unsound_core_from_varisat_is_not_passed_on() {
        let mut solver = Varisat::new(&Cnf::new(8), Tuning::default(), &Halt::default()).unwrap();
        solver.add(&lits(&[-3]));
        assert!(solver.solve(&lits(&[3])).unwrap().is_none());
        solver.add(&lits(&[3, -8, 5]));
        assert!(solver.solve(&lits(&[7, 4])).unwrap().is_some());
        let assumptions = lits(&[-5, -2, 8]);
        assert!(solver.solve(&assumptions).unwrap().is_none());
        let core = solver.core(&assumptions).unwrap();
        assert!(core.contains(&Lit::from_dimacs(-5)) && core.contains(&Lit::from_dimacs(8)), "{core:?}");
    }

    /// One pigeon more than there are holes.
    fn pigeons(holes: usize) -> Cnf {
        let mut cnf = Cnf::new((holes + 1) * holes);
        let seat = |pigeon: usize, hole: usize| Lit::positive(1 + pigeon * holes + hole);
        for pigeon in 0..=holes {
            cnf.add((0..holes).map(|hole| seat(pigeon, hole)));
        }
        for hole in 0..holes {
            cnf.at_most_one(&(0..=holes).map(|pigeon| seat(pigeon, hole)).collect::<Vec<_>>());
        }
        cnf
    }

    #[test]
    fn a_hard_formula_stops_when_its_allowance_ends() {
        let solve = |halt: &Halt| Varisat::new(&pigeons(19), Tuning::default(), halt)?.solve(&[]);
        assert!(Halt::default().within(Effort::millis(20), solve).unwrap().is_none());
    }

    fn conflicts(cnf: &Cnf) -> u64 {
        let conflicts = Conflicts::default();
        Varisat::counting(cnf, Tuning::default(), &Halt::default(), Some(&conflicts)).unwrap().solve(&[]).unwrap();
        conflicts.total()
    }

    #[test]
    fn a_conflict_counts_and_a_shortened_clause_does_not() {
        let formula = |clauses: &[&[i32]]| {
            let mut cnf = Cnf::new(4);
            for clause in clauses {
                cnf.add(lits(clause));
            }
            cnf
        };
        assert_eq!(conflicts(&formula(&[&[1, 2, 3, 4], &[-1]])), 0);
        // Any decision fails, and so does the unit that is learned from it.
        assert_eq!(conflicts(&formula(&[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]])), 2);
    }
}
