//! From an export and a solver's answer back to checked boards.

use std::io::BufRead;

use super::read_header::read_header;
use crate::base::error::{Error, Result};
use crate::check::{Solution, accept};
use crate::model::Model;
use crate::sat::Lit;
use crate::sat::answer::{self, Dialect};
use crate::text::bytes;

/// What an outside solver said about an export.
#[derive(Clone, Debug)]
pub struct Decoded {
    model: Model,
    solutions: Vec<Solution>,
    claims_optimum: bool,
}

impl Decoded {
    /// Reads an export and a solver's answer to it: `s` and `v` lines, or the result file of MiniSat or Glucose.
    /// The names are for error messages.
    ///
    /// # Errors
    /// If either cannot be read, the solver reached no verdict, or the checker rejects a board.
    pub fn read(export_name: &str, export: impl BufRead, answer_name: &str, answer: &[u8]) -> Result<Decoded> {
        let header = read_header(export_name, export)?;
        let dialect = if header.cost.is_some() { Dialect::MaxSat } else { Dialect::Sat };
        let reply = answer::read(answer_name, &bytes::decode(answer_name, answer)?, header.variables, dialect)?;
        let board = |lits: &Vec<Lit>| {
            let placed =
                lits.iter().filter(|lit| !lit.is_negative()).filter_map(|lit| header.slots.get(lit.variable() - 1));
            accept(&header.model, placed.copied().collect(), "the solver")
        };
        let solutions: Vec<Solution> = reply.assignments.iter().map(board).collect::<Result<_>>()?;
        if let (Some(claimed), Some(cost)) = (reply.cost, header.cost)
            && let Some(value) = solutions.last().and_then(|solution| solution.objective())
            && cost.of(value) != Some(claimed)
        {
            let board = header.model.describe_objective(value).unwrap_or_default();
            return Err(Error::input(format!("{answer_name} has the cost {claimed}, which does not fit its {board}"))
                .help("the answer may be cut short, or be that of another formula"));
        }
        Ok(Decoded { model: header.model, solutions, claims_optimum: reply.claims_optimum })
    }

    /// The model that the export carries.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Whether a MaxSAT solver says that no board is better. That claim has not been checked.
    pub fn claims_optimum(&self) -> bool {
        self.claims_optimum
    }

    /// A board for each assignment in the answer; for WCNF, only for the last. If there is none, the solver claims
    /// that the formula is unsatisfiable; that claim has not been checked.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }
}
