//! The choice among the ways to put a count into clauses.

use crate::base::named::named_enum;

named_enum! {
    "at-most-one encoding",
    /// A way to say in clauses that at most one of n literals is true. It displays
    /// and parses as its name in lower case.
    #[derive(Hash)]
    pub enum AtMostOne {
        /// A clause for each pair, and no helper variable.
        Pairwise,
        /// A helper for each prefix, which says that one of its literals is true. About 3n clauses.
        Sequential,
        /// The position of the true literal, in unary. About 4n clauses.
        Ladder,
        /// The position of the true literal, in binary. About n log n clauses.
        Bitwise,
        /// A tree in which one helper stands for each group of three. About 3.5n clauses.
        Commander,
        /// The row and the column of the true literal in a grid. About 2n clauses.
        Product,
    }
}

named_enum! {
    "cardinality encoding",
    /// A way to count n literals up to k in clauses. It displays and parses as its name in lower case.
    #[derive(Hash)]
    pub enum Cardinality {
        /// A unary sum for each prefix. O(nk) helpers and clauses.
        Sequential,
        /// A tree of unary sums. O(n log k) helpers and O(nk) clauses.
        Totalizer,
        /// A sorting network. O(n log² k) helpers and clauses.
        Network,
    }
}

/// How a formula states its counts. A named encoding is used for every such constraint, however short.
/// The default chooses by size, and is part of certificate version 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Encodings {
    pub at_most_one: Option<AtMostOne>,
    pub cardinality: Option<Cardinality>,
    /// Adds the clauses that leave each helper variable one value, once the variables that it helps have theirs.
    /// A solver does not need them, but a model counter does.
    pub fixes_helpers: bool,
}

impl Encodings {
    /// Whether the user asked for an encoding, and so expects a formula to be solved.
    pub fn is_named(self) -> bool {
        self.at_most_one.is_some() || self.cardinality.is_some()
    }
}
