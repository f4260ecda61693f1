//! What to export.

use crate::base::error::{Error, Result};
use crate::base::format::Format;
use crate::base::named::named_enum;

named_enum! {
    "projection",
    /// The spelling of the comment that lists the placement variables. It displays and parses as its name
    /// in lower case.
    #[derive(Default, Hash)]
    pub enum Projection {
        /// One `c p show` line, as in the model counting competitions.
        #[default]
        Show,
        /// One `c ind` line, for older tools.
        Ind,
    }
}

/// Enough to keep the threads of one machine busy.
const USUAL_CUBES: usize = 256;

/// The format of an [`Export`](crate::Export), and what it holds beside the model's clauses.
#[derive(Clone, Debug)]
#[must_use]
pub struct ExportSettings {
    pub(super) format: Format,
    pub(super) cubes: usize,
    pub(super) projection: Projection,
    pub(super) annotates: bool,
    pub(super) breaks_symmetry: bool,
}

impl ExportSettings {
    /// For one of [`Format::FOR_FORMULAS`]. WCNF is that of the MaxSAT Evaluations since 2022, with the objective as
    /// soft clauses. For a minimum, the cost is the objective's value.
    ///
    /// # Errors
    /// For any other format.
    pub fn new(format: Format) -> Result<Self> {
        format.require(Format::FOR_FORMULAS, "a formula")?;
        let projection = Projection::default();
        Ok(ExportSettings { format, cubes: USUAL_CUBES, projection, annotates: false, breaks_symmetry: false })
    }

    /// Gives iCNF about this many cubes, which between them hold every assignment. The default is 256.
    ///
    /// # Errors
    /// If the format is another.
    pub fn cubes(self, cubes: usize) -> Result<Self> {
        if self.format != Format::Icnf {
            return Err(Error::input("only iCNF has cubes").help("choose the format `icnf`, or leave the cubes out"));
        }
        Ok(ExportSettings { cubes, ..self })
    }

    /// Spells the projection line this way. WCNF has none.
    pub fn projection(self, projection: Projection) -> Self {
        ExportSettings { projection, ..self }
    }

    /// Adds a comment before each group of clauses, and one that says what each helper variable stands for.
    pub fn annotate(self, annotate: bool) -> Self {
        ExportSettings { annotates: annotate, ..self }
    }

    /// Adds the clauses of [`Formula::break_symmetry`](crate::Formula::break_symmetry).
    pub fn break_symmetry(self, break_symmetry: bool) -> Self {
        ExportSettings { breaks_symmetry: break_symmetry, ..self }
    }
}
