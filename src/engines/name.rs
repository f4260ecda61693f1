//! The names of the engines.

use crate::base::named::named_enum;

named_enum! {
    "engine",
    /// Which engine searches. It parses from its name in lower case.
    #[derive(Default)]
    pub enum Engine {
        /// A portfolio of all the others, which gives most effort to those that show progress.
        #[default]
        Auto,
        /// The SAT solver.
        Varisat,
        /// Backtracking over bit masks.
        Backtrack,
        /// Frontier dynamic programming, which counts without listing.
        Transfer,
        /// Branch and cut on a linear relaxation, with exact bounds.
        Linear,
        /// Optimisation from unsatisfiable cores, as in MaxSAT solvers.
        Cores,
        /// A search over the colourings of lines, for two armies that may not attack each other.
        Lines,
        /// Local search. It finds boards and improves them, but proves nothing.
        Local,
        /// The SAT solver on symmetric boards alone. It finds boards and improves them, but proves nothing.
        Symmetric,
    }
}

/// Who did some work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EngineName {
    Own(Engine),
    Outside(String),
}

impl From<Engine> for EngineName {
    fn from(engine: Engine) -> Self {
        EngineName::Own(engine)
    }
}

impl EngineName {
    pub fn as_str(&self) -> &str {
        match self {
            EngineName::Own(engine) => engine.as_ref(),
            EngineName::Outside(name) => name,
        }
    }
}
