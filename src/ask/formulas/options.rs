//! The options that choose encodings.

use crate::sat::{AtMostOne, Cardinality};
use crate::search::Options;

impl Options {
    /// States every "at most one" in this encoding, however short. Pieces that may not share a line are such a
    /// constraint, also with [`plain`](Self::plain). The automatic engine is then the SAT solver.
    pub fn at_most_one(mut self, encoding: AtMostOne) -> Self {
        self.encodings.at_most_one = Some(encoding);
        self
    }

    /// States every other count in this encoding, however short; "none", "at least one" and "all" need no counting.
    /// The automatic engine is then the SAT solver.
    pub fn cardinality(mut self, encoding: Cardinality) -> Self {
        self.encodings.cardinality = Some(encoding);
        self
    }
}
