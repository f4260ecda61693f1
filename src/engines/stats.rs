//! Figures about a search, for people to read.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;

use crate::base::halt::Effort;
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
    pub(crate) nodes: Option<u64>,
    pub(crate) conflicts: Option<u64>,
    pub(crate) shortcuts: Shortcuts,
    stages: Vec<(&'static str, Duration)>,
    efforts: Vec<(String, Effort)>,
}

impl Stats {
    /// The positions that the backtracker visited, if its work is in the answer.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The conflicts that varisat met, if its work is in the answer and they were counted.
    pub fn conflicts(&self) -> Option<u64> {
        self.conflicts
    }

    /// The wall-clock time of each stage. Together they are the time of the search. Their names may change.
    pub fn stages(&self) -> impl Iterator<Item = (&str, Duration)> {
        self.stages.iter().copied()
    }

    /// The effort of each engine that took part, if [`Options::stats`](crate::Options::stats) was set. It is counted in
    /// steps and scaled to about the time that they take on a desktop core, so it repeats exactly on one thread.
    pub fn efforts(&self) -> impl Iterator<Item = (&str, Duration)> {
        self.efforts.iter().map(|(engine, effort)| (engine.as_str(), Duration::from_nanos(effort.0)))
    }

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
        self.nodes = self.nodes.into_iter().chain(later.nodes).sum1();
        self.add_conflicts(later.conflicts);
        self.shortcuts = self.shortcuts.union(later.shortcuts);
        for (stage, time) in later.stages {
            self.record_time(stage, time);
        }
        for (engine, effort) in later.efforts {
            self.record_effort(&engine, effort);
        }
    }

    pub(crate) fn record_effort(&mut self, engine: &str, effort: Effort) {
        match self.efforts.iter_mut().find(|entry| entry.0 == engine) {
            Some(entry) => entry.1.0 += effort.0,
            None => self.efforts.push((engine.to_owned(), effort)),
        }
    }

    pub(crate) fn add_conflicts(&mut self, more: Option<u64>) {
        self.conflicts = self.conflicts.into_iter().chain(more).sum1();
    }

    pub(crate) fn booked_time(&self) -> Duration {
        self.stages.iter().map(|stage| stage.1).sum()
    }

    /// Books what no stage has, so that the stages add up to `elapsed`.
    pub(crate) fn book_rest(&mut self, stage: &'static str, elapsed: Duration) {
        self.record_time(stage, elapsed.saturating_sub(self.booked_time()));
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
            for (origin, clauses) in &self.clauses {
                writeln!(f, "  {origin:<22}{clauses:>10}")?;
            }
        }
        for (name, steps) in [("conflicts", self.conflicts), ("nodes", self.nodes)] {
            if let Some(steps) = steps {
                writeln!(f, "{name:<11}{steps}")?;
            }
        }
        let shortcuts = self.shortcuts.names().join(", ");
        write!(f, "cubes      {}\nshortcuts  {}", self.cubes, if shortcuts.is_empty() { "none" } else { &shortcuts })?;
        for (title, times) in [("effort", self.efforts().collect_vec()), ("time", self.stages().collect())] {
            if !times.is_empty() {
                write!(f, "\n{title}")?;
            }
            for (name, time) in times {
                write!(f, "\n  {name:<22}{:>10.3} s", time.as_secs_f64())?;
            }
        }
        Ok(())
    }
}
