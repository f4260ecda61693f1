//! From an export and a solver's answer back to checked boards.

use std::io::BufRead;

use super::dimacs::read_header;
use crate::base::error::Result;
use crate::check::{Solution, accept};
use crate::model::Model;
use crate::sat::Lit;
use crate::sat::dimacs::read_answer;
use crate::text::bytes;

/// What an outside solver said about an export.
#[derive(Clone, Debug)]
pub struct Decoded {
    model: Model,
    solutions: Vec<Solution>,
}

impl Decoded {
    /// Reads an export and a solver's answer to it: `s` and `v` lines, or MiniSat's result file.
    /// The names are for error messages.
    ///
    /// # Errors
    /// If either cannot be read, the solver reached no verdict, or the checker rejects a board.
    pub fn read(export_name: &str, export: impl BufRead, answer_name: &str, answer: &[u8]) -> Result<Decoded> {
        let header = read_header(export_name, export)?;
        let assignments = read_answer(answer_name, &bytes::decode(answer_name, answer)?, header.variables)?;
        let board = |lits: &Vec<Lit>| {
            let placed =
                lits.iter().filter(|lit| !lit.is_negative()).filter_map(|lit| header.slots.get(lit.variable() - 1));
            accept(&header.model, placed.copied().collect(), "the solver")
        };
        let solutions = assignments.iter().map(board).collect::<Result<_>>()?;
        Ok(Decoded { model: header.model, solutions })
    }

    /// The model that the export carries.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// A board for each assignment in the answer. If there is none, the solver claims that the formula is
    /// unsatisfiable; that claim has not been checked.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }
}
