//! What to export.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::sat::named;

/// The spelling of the comment that lists the placement variables. It displays and parses as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Projection {
    /// One `c p show` line, as in the model counting competitions.
    #[default]
    Show,
    /// One `c ind` line, for older tools.
    Ind,
    /// Both spellings, eight variables to a line. Tools that take only one such line refuse it.
    Both,
}

impl Projection {
    /// Every spelling.
    pub const ALL: &[Projection] = &[Self::Show, Self::Ind, Self::Both];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Show => "show",
            Self::Ind => "ind",
            Self::Both => "both",
        }
    }
}

impl fmt::Display for Projection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Projection {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        named(Self::ALL, Self::name, "projection", name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Dimacs,
    Icnf { cubes: usize },
    Wcnf,
}

/// The format of an [`Export`](crate::Export), and what it holds beside the model's clauses.
#[derive(Clone, Debug)]
#[must_use]
pub struct ExportSettings {
    pub(super) format: Format,
    pub(super) projection: Projection,
    pub(super) annotates: bool,
    pub(super) breaks_symmetry: bool,
}

impl ExportSettings {
    /// DIMACS CNF.
    pub fn dimacs() -> Self {
        let projection = Projection::default();
        ExportSettings { format: Format::Dimacs, projection, annotates: false, breaks_symmetry: false }
    }

    /// iCNF, with about this many cubes that between them hold every assignment.
    pub fn icnf(cubes: usize) -> Self {
        ExportSettings { format: Format::Icnf { cubes }, ..Self::dimacs() }
    }

    /// WCNF as in the MaxSAT Evaluations since 2022, with the objective as soft clauses.
    /// For a minimum, the cost is the objective's value.
    pub fn wcnf() -> Self {
        ExportSettings { format: Format::Wcnf, ..Self::dimacs() }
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
