//! Two sets of solutions, side by side. The checker cannot see a missing solution; this can.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::solutions::board_bytes;
use super::{Engine, Job, Options, Outcome, Search, lock};
use crate::base::error::{Error, Result};
use crate::base::halt::{Halt, Run};
use crate::base::memory::Bytes;
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::check::accept;
use crate::model::{Model, Placement, SlotSet};
use crate::symmetry::Group;

/// The result of [`Model::compare`] or [`Model::compare_with`].
#[derive(Clone, Debug)]
pub struct Comparison {
    outcome: Outcome,
    sides: Option<[Side; 2]>,
}

/// One of two lists of boards.
#[derive(Clone, Debug)]
pub struct Side {
    name: String,
    elapsed: Option<Duration>,
    boards: usize,
    only_here: Vec<Placement>,
    repeated: Vec<Placement>,
}

struct Listing {
    name: String,
    elapsed: Option<Duration>,
    boards: Vec<SlotSet>,
}

impl Model {
    /// Lists the solutions with varisat and with the backtracker, which uses no symmetry, and compares the sets.
    ///
    /// # Errors
    /// If the work would pass a limit, or an engine gives a board that the checker rejects.
    pub fn compare(&self, options: &Options) -> Result<Comparison> {
        let model = self.clone();
        Comparison::run(self, options, move |search, halt| {
            let by_sat = search.with_options(search.options.clone().engine(Engine::Varisat));
            let shortcuts = Shortcuts::NONE.with(Shortcut::Cubes);
            let by_backtracking =
                search.with_options(Options { shortcuts, ..by_sat.options.clone() }.engine(Engine::Backtrack));
            let second = by_backtracking.listing(&model, &Group::trivial(&model), halt)?;
            Ok([by_sat.listing(&model, &Group::of(&model)?, halt)?, second])
        })
    }

    /// Compares the model's solutions with a list of boards from elsewhere.
    ///
    /// # Errors
    /// If the work would pass a limit, or a board was made for another model.
    pub fn compare_with(&self, boards: &[Placement], options: &Options) -> Result<Comparison> {
        if boards.iter().any(|board| board.model().bounded(None) != self.bounded(None)) {
            return Err(Error::input("a board to compare belongs to another model"));
        }
        let theirs = Listing {
            name: "yours".to_owned(),
            elapsed: None,
            boards: boards.iter().map(|board| board.slots.clone()).collect(),
        };
        let model = self.clone();
        Comparison::run(self, options, move |search, halt| {
            Ok([search.listing(&model, &Group::of(&model)?, halt)?, theirs])
        })
    }
}

impl Search {
    fn listing(&self, model: &Model, group: &Group, halt: &Halt) -> Run<Listing> {
        let earlier = {
            let mut ledger = self.ledger();
            ledger.tally = None;
            std::mem::take(&mut ledger.workers)
        };
        let started = Instant::now();
        let boards = self.all_boards(model, group, halt);
        let mut ledger = self.ledger();
        let name = ledger.engine();
        ledger.workers.extend(earlier);
        Ok(Listing { name, elapsed: Some(started.elapsed()), boards: boards? })
    }

    /// Every solution, checked, and counted into the ledger.
    pub(crate) fn all_boards(&self, model: &Model, group: &Group, halt: &Halt) -> Run<Vec<SlotSet>> {
        let kept = Mutex::new((Vec::new(), Bytes(0.0)));
        let keep = |board: &SlotSet| {
            for board in group.orbit(board) {
                let board = accept(model, board, "an engine")?.into_slots();
                let (boards, needed) = &mut *lock(&kept);
                needed.0 += 4.0 * board_bytes(&board).0;
                self.options.budget().admit("keeping all the solutions", *needed)?;
                boards.push(board);
            }
            Ok(())
        };
        self.count(model, group, Some(&keep), halt)?;
        Ok(std::mem::take(&mut lock(&kept).0))
    }
}

impl Comparison {
    fn run(
        model: &Model,
        options: &Options,
        work: impl FnOnce(&Search, &Halt) -> Run<[Listing; 2]> + Send + 'static,
    ) -> Result<Self> {
        let (listings, outcome) = Job::run(options, work)?;
        let sides =
            listings.map(|[first, second]| [Side::new(model, &first, &second), Side::new(model, &second, &first)]);
        Ok(Comparison { outcome, sides })
    }

    /// Whether the two lists hold the same boards, each once. `None` if the search was stopped.
    pub fn agree(&self) -> Option<bool> {
        Some(self.sides.as_ref()?.iter().all(|side| side.only_here.is_empty() && side.repeated.is_empty()))
    }

    /// The two lists, ours or varisat's first. Empty if the search was stopped.
    pub fn sides(&self) -> &[Side] {
        self.sides.as_ref().map_or(&[], |sides| sides)
    }

    /// How the whole ended, with the counts of the first side.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}

impl Side {
    fn new(model: &Model, own: &Listing, other: &Listing) -> Side {
        let (mut seen, others) = (BTreeSet::new(), BTreeSet::from_iter(&other.boards));
        let repeated: BTreeSet<&SlotSet> = own.boards.iter().filter(|&board| !seen.insert(board)).collect();
        let placement = |board: &&SlotSet| Placement::new(model, (*board).clone());
        Side {
            name: own.name.clone(),
            elapsed: own.elapsed,
            boards: own.boards.len(),
            only_here: seen.difference(&others).map(placement).collect(),
            repeated: repeated.iter().map(placement).collect(),
        }
    }

    /// The engine, or `yours` for a list from elsewhere.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How long the engine took.
    pub fn elapsed(&self) -> Option<Duration> {
        self.elapsed
    }

    /// The length of the list, repeats included.
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// The boards that the other list lacks.
    pub fn only_here(&self) -> &[Placement] {
        &self.only_here
    }

    /// The boards that this list has more than once.
    pub fn repeated(&self) -> &[Placement] {
        &self.repeated
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encode::Encoding;
    use crate::{ErrorKind, ModelFile, Setup};

    fn four_queens_with(tamper: fn(&mut Encoding)) -> Result<Comparison> {
        let model = ModelFile::built_in("nqueens")?.model(&Setup::new().param("n", 4))?.with_givens(["b4"])?;
        let mut options = Options::new();
        options.tamper = Some(tamper);
        model.compare(&options)
    }

    #[test]
    fn a_clause_too_many_shows_as_a_board_that_only_the_backtracker_found() {
        let comparison = four_queens_with(|encoding| encoding.cnf.add([!crate::sat::Lit::positive(8)])).unwrap();
        assert_eq!(comparison.agree(), Some(false));
        let [sat, backtracker] = comparison.sides() else { panic!("there are two sides") };
        assert_eq!((sat.name(), sat.boards(), backtracker.name()), ("varisat", 0, "backtrack"));
        assert_eq!(backtracker.only_here()[0].rows(), [".Q..", "...Q", "Q...", "..Q."]);
    }

    #[test]
    fn missing_clauses_are_caught_by_the_checker() {
        let error = four_queens_with(|encoding| encoding.cnf = crate::sat::Cnf::new(16)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Rejected);
    }
}
