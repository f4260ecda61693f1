//! What a search established. Anything that it did not establish is `None`.

use std::fmt;
use std::time::Duration;

use super::Stats;
use crate::base::count::Count;
use crate::check::Solution;
use crate::symmetry::Symmetries;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a solution, and the question was answered.
    Solved,
    /// There is no solution.
    Unsolvable,
    /// The time limit or a cancellation came first.
    Stopped,
}

/// The word that JSON output uses.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stopped => "stopped",
        })
    }
}

/// The result of solving, counting or listing.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) status: Status,
    pub(crate) engine: String,
    pub(crate) elapsed: Duration,
    pub(crate) solution: Option<Solution>,
    pub(crate) bound: Option<usize>,
    pub(crate) count: Option<Count>,
    pub(crate) distinct: Option<Count>,
    pub(crate) at_least: Option<Count>,
    pub(crate) symmetries: Option<Symmetries>,
    pub(crate) stats: Stats,
}

impl Outcome {
    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The engines whose work is in the answer, such as `varisat` or `local+varisat`.
    pub fn engine(&self) -> &str {
        &self.engine
    }

    /// The wall-clock time taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The solution that `solve` found. With an objective it is the best found, also when the search was stopped.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// The best objective value found.
    pub fn objective(&self) -> Option<usize> {
        self.solution.as_ref()?.objective()
    }

    /// What is proved about the objective: no placement is better than this.
    pub fn bound(&self) -> Option<usize> {
        self.bound
    }

    /// Whether the best value found is proved to be the best.
    pub fn is_optimal(&self) -> bool {
        self.bound.is_some() && self.bound == self.objective()
    }

    /// The number of solutions, if they were all counted.
    pub fn count(&self) -> Option<&Count> {
        self.count.as_ref()
    }

    /// The number of classes of solutions under [`symmetries`](Self::symmetries), if they were all counted.
    pub fn distinct(&self) -> Option<&Count> {
        self.distinct.as_ref()
    }

    /// How many solutions an unfinished count or listing had found.
    pub fn at_least(&self) -> Option<&Count> {
        self.at_least.as_ref()
    }

    /// The group that [`distinct`](Self::distinct) uses.
    pub fn symmetries(&self) -> Option<&Symmetries> {
        self.symmetries.as_ref()
    }

    /// Where the work went.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}

/// How far a running search has come.
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) elapsed: Duration,
    pub(crate) fraction: Option<f64>,
    pub(crate) found: Option<Count>,
    pub(crate) objective: Option<usize>,
    pub(crate) bound: Option<usize>,
}

impl Progress {
    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// An estimate, from 0 to 1, of how much of the current stage is done. A single solver call has none.
    pub fn fraction(&self) -> Option<f64> {
        self.fraction
    }

    /// The solutions counted so far.
    pub fn found(&self) -> Option<&Count> {
        self.found.as_ref()
    }

    /// The best objective value found so far.
    pub fn objective(&self) -> Option<usize> {
        self.objective
    }

    /// The bound on the objective that is proved so far.
    pub fn bound(&self) -> Option<usize> {
        self.bound
    }
}
