//! What a search needs from a SAT solver.

use super::{Assignment, Lit, Outside, Varisat};
use crate::base::halt::Stoppable;

pub(crate) enum Solver {
    Varisat(Box<Varisat>),
    Outside(Box<Outside>),
}

impl Solver {
    /// The clause may hold constants.
    pub fn add(&mut self, clause: &[Lit]) {
        match self {
            Solver::Varisat(solver) => solver.add(clause),
            Solver::Outside(solver) => solver.add(clause),
        }
    }

    /// An assignment in which the clauses and the assumptions hold, if there is one.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<Option<Assignment>> {
        match self {
            Solver::Varisat(solver) => solver.solve(assumptions),
            Solver::Outside(solver) => solver.solve(assumptions),
        }
    }
}
