//! Figures about a search, for people to read.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;

use crate::base::shortcut::Shortcuts;
use crate::encode::Encoding;

/// Variables, clauses by rule, cubes, shortcuts and time per stage. It displays as a few lines of text,
/// whose layout may change.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    formulas: usize,
    variables: usize,
    clauses: Vec<(&'static str, usize)>,
    pub(crate) cubes: u64,
    pub(crate) shortcuts: Shortcuts,
    stages: Vec<(&'static str, Duration)>,
}

impl Stats {
    /// The sizes shown are those of the latest formula.
    pub(crate) fn record_formula(&mut self, encoding: &Encoding) {
        self.formulas += 1;
        self.variables = encoding.cnf.variable_count();
        self.clauses = encoding.cnf.clauses_by_origin();
        self.shortcuts = self.shortcuts.union(encoding.used);
    }

    pub(crate) fn add(&mut self, later: Stats) {
        if later.formulas > 0 {
            (self.variables, self.clauses) = (later.variables, later.clauses);
        }
        self.formulas += later.formulas;
        self.cubes += later.cubes;
        self.shortcuts = self.shortcuts.union(later.shortcuts);
        later.stages.into_iter().for_each(|(stage, time)| self.record_time(stage, time));
    }

    pub(crate) fn record_time(&mut self, stage: &'static str, time: Duration) {
        match self.stages.iter_mut().find(|entry| entry.0 == stage) {
            Some(entry) => entry.1 += time,
            None => self.stages.push((stage, time)),
        }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.formulas > 1 {
            writeln!(f, "formulas   {}, of which the last has:", self.formulas)?;
        }
        if self.formulas > 0 {
            writeln!(f, "variables  {}", self.variables)?;
            writeln!(f, "clauses    {}", self.clauses.iter().map(|entry| entry.1).sum::<usize>())?;
            self.clauses.iter().try_for_each(|(origin, clauses)| writeln!(f, "  {origin:<22}{clauses:>10}"))?;
        }
        let shortcuts = self.shortcuts.names().join(", ");
        write!(f, "cubes      {}\nshortcuts  {}", self.cubes, if shortcuts.is_empty() { "none" } else { &shortcuts })?;
        if !self.stages.is_empty() {
            write!(f, "\ntime")?;
        }
        self.stages.iter().try_for_each(|(stage, time)| write!(f, "\n  {stage:<22}{:>10.3} s", time.as_secs_f64()))
    }
}
