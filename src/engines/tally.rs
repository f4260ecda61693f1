//! The result of a count.

use crate::base::count::Count;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub solutions: Count,
    /// `None` if the classes were not asked for.
    pub classes: Option<Count>,
}

impl Tally {
    pub fn zero() -> Tally {
        Tally { solutions: Count::default(), classes: Some(Count::default()) }
    }

    /// Adds the tally of a disjoint set of classes.
    pub fn add(&mut self, other: &Tally) {
        self.solutions += &other.solutions;
        match (&mut self.classes, &other.classes) {
            (Some(classes), Some(more)) => *classes += more,
            _ => self.classes = None,
        }
    }
}
