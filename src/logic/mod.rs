//! Rules that speak of who sees what, or of changed boards, as circuits: `irredundant`, `clue`, `minimal`, `maximal`.
//! The encoder turns a circuit into clauses, and the transfer engine into decision diagrams. Each brings its own
//! geometry. The checker and the backtracker know nothing of them.

mod change;
mod circuit;
mod rules;

pub(crate) use circuit::{Circuit, Gate, List, Wire};
pub(crate) use rules::{Conditions, Geometry, conditions, sight_lines};
