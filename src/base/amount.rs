//! How many: a range of whole numbers.

use std::fmt;

/// How many pieces or attackers there may be. A bare number converts to "exactly that many".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount {
    min: usize,
    /// `usize::MAX` stands for no limit.
    max: usize,
}

impl Amount {
    /// Exactly `count`.
    pub const fn exactly(count: usize) -> Self {
        Self::between(count, count)
    }

    /// Any number, none included.
    pub const fn any() -> Self {
        Self::at_least(0)
    }

    /// `min` or more.
    pub const fn at_least(min: usize) -> Self {
        Self::between(min, usize::MAX)
    }

    /// `max` or fewer.
    pub const fn at_most(max: usize) -> Self {
        Self::between(0, max)
    }

    /// From `min` to `max`, both included. No number fits if `min` is the greater.
    pub const fn between(min: usize, max: usize) -> Self {
        Amount { min, max }
    }

    /// Whether `count` is in the range.
    pub fn contains(self, count: usize) -> bool {
        self.min <= count && count <= self.max
    }

    pub(crate) fn least(self) -> usize {
        self.min
    }

    pub(crate) fn most(self) -> usize {
        self.max
    }

    pub(crate) fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub(crate) fn is_capped(self) -> bool {
        self.max != usize::MAX
    }

    pub(crate) fn exact(self) -> Option<usize> {
        (self.min == self.max).then_some(self.min)
    }

    /// The numbers that are in both ranges.
    pub(crate) fn and(self, other: Amount) -> Amount {
        Self::between(self.min.max(other.min), self.max.min(other.max))
    }

    /// Whether every number of this range is in `other`.
    pub(crate) fn implies(self, other: Amount) -> bool {
        other.min <= self.min && self.max <= other.max
    }
}

impl From<usize> for Amount {
    fn from(count: usize) -> Self {
        Self::exactly(count)
    }
}

/// The range of a total, given the range of each part.
impl std::iter::Sum for Amount {
    fn sum<I: Iterator<Item = Amount>>(parts: I) -> Amount {
        parts.fold(Amount::exactly(0), |total, part| {
            Amount::between(total.min.saturating_add(part.min), total.max.saturating_add(part.max))
        })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (min, max) if min == max => write!(f, "exactly {min}"),
            (0, usize::MAX) => write!(f, "any number"),
            (min, usize::MAX) => write!(f, "at least {min}"),
            (0, max) => write!(f, "at most {max}"),
            (min, max) => write!(f, "from {min} to {max}"),
        }
    }
}
