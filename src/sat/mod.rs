//! Formulas and solvers. Nothing here knows about chess.

mod at_most_one;
mod cardinality;
mod cnf;
#[allow(dead_code)]
mod conflicts;
pub(crate) mod dimacs;
#[allow(dead_code)]
mod encodings;
mod lex;
pub(crate) mod lrat;
#[allow(dead_code)]
mod notes;
mod outside;
mod propagate;
mod refute;
mod require;
mod solver;
mod varisat;

pub(crate) use cardinality::Forces;
pub(crate) use cnf::{Assignment, Cnf, Lit, Size};
pub(crate) use conflicts::Conflicts;
pub(crate) use encodings::Encodings;
pub use encodings::{AtMostOne, Cardinality};
pub(crate) use notes::Notes;
pub(crate) use outside::{Outside, Program};
pub(crate) use propagate::{Occurrences, Propagator};
pub(crate) use refute::refute;
pub(crate) use solver::Solver;
pub(crate) use varisat::{Tuning, Varisat};
