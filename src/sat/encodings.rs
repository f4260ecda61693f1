//! The choice among the ways to put a count into clauses.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, Result};

/// A way to say in clauses that at most one of n literals is true. It displays and parses as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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

/// A way to count n literals up to k in clauses. It displays and parses as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cardinality {
    /// A unary sum for each prefix. O(nk) helpers and clauses.
    Sequential,
    /// A tree of unary sums. O(n log k) helpers and O(nk) clauses.
    Totalizer,
    /// A sorting network. O(n log² k) helpers and clauses.
    Network,
}

impl AtMostOne {
    /// Every encoding.
    pub const ALL: &[AtMostOne] =
        &[Self::Pairwise, Self::Sequential, Self::Ladder, Self::Bitwise, Self::Commander, Self::Product];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pairwise => "pairwise",
            Self::Sequential => "sequential",
            Self::Ladder => "ladder",
            Self::Bitwise => "bitwise",
            Self::Commander => "commander",
            Self::Product => "product",
        }
    }
}

impl Cardinality {
    /// Every encoding.
    pub const ALL: &[Cardinality] = &[Self::Sequential, Self::Totalizer, Self::Network];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sequential => "sequential",
            Self::Totalizer => "totalizer",
            Self::Network => "network",
        }
    }
}

impl fmt::Display for AtMostOne {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Cardinality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for AtMostOne {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        named(Self::ALL, Self::name, "at-most-one encoding", name)
    }
}

impl FromStr for Cardinality {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        named(Self::ALL, Self::name, "cardinality encoding", name)
    }
}

/// The one of `all` that has this name.
pub(crate) fn named<T: Copy>(all: &[T], name_of: fn(T) -> &'static str, what: &str, name: &str) -> Result<T> {
    let mut all = all.iter().copied();
    let names = all.clone().map(name_of);
    all.find(|&encoding| name_of(encoding) == name).ok_or_else(|| Error::unknown(what, name, names))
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
