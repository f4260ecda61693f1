//! Two sets of solutions, side by side. The checker cannot see a missing solution; this can.

use std::collections::BTreeSet;
use std::time::Duration;

use web_time::Instant;

use super::extent::Extent;
use super::formulas::row_by_row;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::check::is_solution;
use crate::engines::{Engine, Stats};
use crate::model::{Model, Placement, SlotSet};
use crate::search::{self, Answer, Options, Outcome, Search};
use crate::symmetry::Group;

/// The transfer engine may take hours over a model whose few solutions are listed at once.
const THIRD_SIDE_ALLOWANCE: Effort = Effort::millis(500);

/// What a side may use beyond the textbook, in the words of a report.
const SYMMETRY: &str = "symmetry breaking";
const AIDS_OF_SAT: &[&str] = &["derived clauses", "case splits"];
const AIDS_OF_BACKTRACKER: &[&str] = &["looking ahead", "the most constrained choice first"];

/// The result of [`Model::compare`], [`Model::compare_first`] or [`Model::compare_with`].
#[derive(Clone, Debug)]
pub struct Comparison {
    outcome: Outcome,
    sides: Vec<Side>,
    counted: Option<Outcome>,
    pub(crate) extent: Extent,
    are_alike: bool,
    up_to_symmetry: bool,
}

/// One of two lists of boards.
#[derive(Clone, Debug)]
pub struct Side {
    name: String,
    engine: String,
    stats: Option<Stats>,
    elapsed: Option<Duration>,
    aids: Vec<&'static str>,
    boards: usize,
    only_here: Vec<Placement>,
    repeated: Vec<Placement>,
}

/// A side before it is held against the other.
struct Listing {
    side: Side,
    boards: Vec<SlotSet>,
}

/// What the search for a comparison finds.
struct Found {
    listings: [Listing; 2],
    counted: Option<Outcome>,
    up_to_symmetry: bool,
}

impl Model {
    /// Lists the solutions with varisat and with the backtracker, which uses no symmetry, and compares the sets.
    /// Where it can, the transfer engine counts them too: see [`Comparison::counted`].
    ///
    /// With [`Options::plain`] both sides are the textbook's, on one thread: the plain formula without symmetry and,
    /// where the model has one piece in each row, the backtracking that [`trace`](Self::trace) shows.
    ///
    /// # Errors
    /// If the work would pass a limit, or an engine gives a board that the checker rejects.
    pub fn compare(&self, options: &Options) -> Result<Comparison> {
        self.compare_engines(Extent::All, options)
    }

    /// As [`compare`](Self::compare), but each side stops at its first solution, and has one thread. They agree if both
    /// find one, of the same value where an optimum is sought, or if neither does.
    ///
    /// # Errors
    /// As `compare`.
    pub fn compare_first(&self, options: &Options) -> Result<Comparison> {
        self.compare_engines(Extent::First, options)
    }

    pub(crate) fn compare_engines(&self, extent: Extent, options: &Options) -> Result<Comparison> {
        let (model, is_shared_out) = (self.clone(), extent == Extent::All && !options.is_plain());
        let options = if is_shared_out { options.clone() } else { options.clone().threads(1) };
        let mut comparison = Comparison::run(self, extent, &options, move |search, halt| {
            let second = Listing::by_backtracking(search, &model, extent, is_shared_out, halt)?;
            let group = search.group_or_smaller(&model)?;
            let (answer, first) = Listing::by_sat(search, &model, &group, extent, halt)?;
            let counted = if extent == Extent::All { count_by_sweep(search, &model, &group, halt)? } else { None };
            Ok((answer, Found { listings: [first, second], counted, up_to_symmetry: false }))
        })?;
        // The backtracker has then checked whatever an outside solver claimed.
        comparison.outcome.denies_boards &= comparison.agree() != Some(true);
        Ok(comparison)
    }

    /// Compares the model's solutions with a list of boards from elsewhere.
    ///
    /// # Errors
    /// If the work would pass a limit, or a board was made for another model.
    pub fn compare_with(&self, boards: &[Placement], options: &Options) -> Result<Comparison> {
        if boards.iter().any(|board| board.model().bounded(None) != self.bounded(None)) {
            return Err(Error::input("a board to compare belongs to another model"));
        }
        let theirs = Listing { side: Side::named("yours"), boards: boards.iter().map(|it| it.slots.clone()).collect() };
        let model = self.clone();
        let comparison = Comparison::run(self, Extent::All, options, move |search, halt| {
            let group = search.group_or_smaller(&model)?;
            let (answer, ours) = Listing::of(search, Vec::new(), || Extent::All.boards(search, &model, &group, halt))?;
            let classes =
                |boards: &[SlotSet]| BTreeSet::from_iter(boards.iter().map(|it| group.orbit(it).into_least()));
            let up_to_symmetry =
                theirs.boards.len() < ours.boards.len() && classes(&theirs.boards) == classes(&ours.boards);
            Ok((answer, Found { listings: [ours, theirs], counted: None, up_to_symmetry }))
        })?;
        let optimum = self.open_objective().zip(comparison.outcome.bound);
        let solved = self.bounded(optimum.map(|(objective, best)| objective.sense.as_good_as(best)));
        let solved = if optimum.is_some() { &solved } else { self };
        let mut only_theirs = comparison.sides.iter().skip(1).flat_map(Side::only_here);
        if only_theirs.any(|board| is_solution(solved, &board.slots)) {
            return Err(comparison.outcome.contradiction());
        }
        Ok(comparison)
    }
}

fn count_by_sweep(search: &Search, model: &Model, group: &Group, halt: &Halt) -> Stoppable<Option<Outcome>> {
    let (started, mut by_sweep) = (Instant::now(), Search::new(&search.options.clone().engine(Engine::Transfer)));
    by_sweep.context.threads = search.context.threads.clone();
    let count = |halt: &Halt| by_sweep.count(model, Some(group), halt);
    let answer = match search.options.engine {
        Engine::Transfer => Some(count(halt)?),
        _ => match halt.within(THIRD_SIDE_ALLOWANCE, count) {
            Err(Abort::Failed(error)) if error.kind() != ErrorKind::Rejected => None,
            result => result?,
        },
    };
    Ok(answer.map(|answer| Outcome::finished(answer, &by_sweep.context.ledger(), started.elapsed())).transpose()?)
}

impl Listing {
    fn by_sat(
        search: &Search,
        model: &Model,
        group: &Group,
        extent: Extent,
        halt: &Halt,
    ) -> Stoppable<(Answer, Listing)> {
        // These read the lowered model, and this side must have no meaning of the rules but the encoder's.
        let on_lowered = [Shortcut::Simplify, Shortcut::Components, Shortcut::ExactBound];
        let shortcuts = on_lowered.into_iter().fold(search.options.shortcuts, Shortcuts::without);
        let by_sat = search.with_options(&Options { shortcuts, ..search.options.clone() }.engine(Engine::Varisat));
        let mut aids = Vec::new();
        if !search.options.is_plain() {
            let has_symmetry = !group.is_trivial() || extent == Extent::First && !Group::for_speed(model).is_trivial();
            aids.extend(has_symmetry.then_some(SYMMETRY).iter().chain(AIDS_OF_SAT));
        }
        Listing::of(search, aids, || {
            // Propagation may settle a small model before any solver is made.
            search.context.ledger().stats.conflicts = search.options.solver.is_none().then_some(0);
            extent.boards(&by_sat, model, group, halt)
        })
    }

    fn by_backtracking(
        search: &Search,
        model: &Model,
        extent: Extent,
        is_shared_out: bool,
        halt: &Halt,
    ) -> Stoppable<Listing> {
        let listed = if search.options.is_plain() && row_by_row::suits(model, search, halt)? {
            let boards = || row_by_row::solutions(model, extent == Extent::First, search, halt);
            Listing::of(search, Vec::new(), || Ok((Answer::default(), search.context.timed("backtracking", boards)?)))
        } else {
            let shortcuts = if is_shared_out { Shortcuts::NONE.with(Shortcut::Cubes) } else { Shortcuts::NONE };
            let own = search.with_options(&Options { shortcuts, ..search.options.clone() }.engine(Engine::Backtrack));
            Listing::of(search, AIDS_OF_BACKTRACKER.to_vec(), || {
                search.context.ledger().stats.nodes = Some(0);
                extent.boards(&own, model, &Group::trivial(model), halt)
            })
        };
        Ok(listed?.1)
    }

    fn of(
        search: &Search,
        aids: Vec<&'static str>,
        list: impl FnOnce() -> Stoppable<(Answer, Vec<SlotSet>)>,
    ) -> Stoppable<(Answer, Listing)> {
        // The engines and the figures of an earlier side are set aside meanwhile.
        let earlier = std::mem::take(&mut *search.context.ledger());
        let started = Instant::now();
        let result = list();
        let mut ledger = search.context.ledger();
        let own = Outcome::so_far(&ledger, started.elapsed());
        let engine = ledger.credited().last().map_or("none", |engine| engine.as_str()).to_owned();
        ledger.adopt(earlier);
        let (answer, boards) = result?;
        let side =
            Side { engine, stats: Some(own.stats), elapsed: Some(own.elapsed), aids, ..Side::named(&own.engine) };
        Ok((answer, Listing { side, boards }))
    }
}

impl Comparison {
    fn run(
        model: &Model,
        extent: Extent,
        options: &Options,
        work: impl FnOnce(&Search, &Halt) -> Stoppable<(Answer, Found)> + Send + 'static,
    ) -> Result<Self> {
        let (outcome, found) = search::run(&options.clone().stats(true), work)?;
        let Some(Found { listings: [mut first, mut second], counted, up_to_symmetry }) = found else {
            return Ok(Comparison {
                outcome,
                sides: Vec::new(),
                counted: None,
                extent,
                are_alike: false,
                up_to_symmetry: false,
            });
        };
        first.boards.sort_unstable();
        second.boards.sort_unstable();
        let are_alike = extent.are_alike(model, &first.boards, &second.boards);
        // First solutions that are equally good are no difference.
        let others = if are_alike { [&first, &second] } else { [&second, &first] };
        let sides = vec![Side::new(model, &first, others[0]), Side::new(model, &second, others[1])];
        Ok(Comparison { outcome, sides, counted, extent, are_alike, up_to_symmetry })
    }

    /// Whether the two lists hold the same boards, each once, and the [third count](Self::counted) is theirs too.
    /// `None` if the search was stopped.
    pub fn agree(&self) -> Option<bool> {
        let figures = |outcome: &Outcome| (outcome.count.clone(), outcome.distinct.clone(), outcome.bound);
        let counts_agree = self.counted.iter().all(|counted| figures(counted) == figures(&self.outcome));
        (!self.sides.is_empty())
            .then(|| counts_agree && self.are_alike && self.sides.iter().all(|side| side.repeated.is_empty()))
    }

    /// Whether a list from elsewhere differs only by symmetry: it has nothing but solutions, and one of each class.
    pub fn up_to_symmetry(&self) -> bool {
        self.up_to_symmetry && self.sides.iter().all(|side| side.repeated.is_empty())
    }

    /// The transfer engine's count, classes and optimum. There is none if it declines the model or would take more
    /// than about a second; with [`Engine::Transfer`] in the options it takes as long as it needs.
    pub fn counted(&self) -> Option<&Outcome> {
        self.counted.as_ref()
    }

    /// The two lists, ours or varisat's first. Empty if the search was stopped.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// How the whole ended, with the counts of the first side.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}

impl Side {
    fn named(name: &str) -> Side {
        let (stats, elapsed, aids, boards, only_here, repeated) = Default::default();
        Side { name: name.to_owned(), engine: name.to_owned(), stats, elapsed, aids, boards, only_here, repeated }
    }

    fn new(model: &Model, own: &Listing, other: &Listing) -> Side {
        let (mut seen, others) = (BTreeSet::new(), BTreeSet::from_iter(&other.boards));
        let repeated: BTreeSet<&SlotSet> = own.boards.iter().filter(|&board| !seen.insert(board)).collect();
        let placement = |board: &&SlotSet| Placement::new(model, (*board).clone());
        Side {
            boards: own.boards.len(),
            only_here: seen.difference(&others).map(placement).collect(),
            repeated: repeated.iter().map(placement).collect(),
            ..own.side.clone()
        }
    }

    /// The engine, or `yours` for a list from elsewhere.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The one engine that listed the boards. The name also holds any that helped to find an optimum.
    pub fn engine(&self) -> &str {
        &self.engine
    }

    /// Where the engine's work went, with its nodes or conflicts.
    pub fn stats(&self) -> Option<&Stats> {
        self.stats.as_ref()
    }

    /// How long the engine took.
    pub fn elapsed(&self) -> Option<Duration> {
        self.elapsed
    }

    /// In a comparison of the engines, what this one could use beyond the textbook, such as "symmetry breaking".
    pub fn aids(&self) -> &[&'static str] {
        &self.aids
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
    use crate::{ModelFile, Setup};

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
