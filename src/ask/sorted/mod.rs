//! Solutions in order, without waiting for the rest.
//!
//! Boards are ordered by their lists of occupied squares. A *stretch* is the boards that start with certain squares and
//! go on at or after another one, so they follow each other in that order. A stretch with few boards is listed by any engine
//! and sorted. One with many is cut in two, by whether that next square is occupied. At the start, and wherever boards
//! have proved to be many, a *stroll* first takes those that need no search.

mod stretch;
mod stroll;

use std::sync::Mutex;

use stretch::Stretch;
use stroll::Stroll;

use crate::base::count::Count;
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::check::{Solution, accept};
use crate::engines::{Engine, Tally, lock};
use crate::model::{Amount, Cell, Model, Placement, Slot, SlotSet};
use crate::search::Search;
use crate::symmetry::Group;

const LARGEST_CLASS: usize = 1024;
/// A stretch may hold as many boards as have gone out, up to this many. What is found beyond that is wasted.
const LARGEST_BATCH: usize = 1 << 15;

/// What has been listed.
#[derive(Default)]
struct Listed {
    solutions: usize,
    classes: usize,
    last: Option<Placement>,
}

pub(super) struct SortedListing<'a> {
    pub search: &'a Search,
    /// The model that the boards are for.
    pub model: &'a Model,
    pub group: &'a Group,
    /// Whether only the least board of each class goes out.
    pub is_distinct: bool,
    pub send: &'a (dyn Fn(Vec<Solution>) -> Stoppable<()> + Sync),
}

impl SortedListing<'_> {
    /// Sends the solutions of `settled`, which has any objective as a rule.
    pub fn run(&self, settled: &Model, halt: &Halt) -> Stoppable<Tally> {
        let (thresholds, mut listed) = (self.search.options.thresholds, Listed::default());
        let pieces: Amount = settled.implied_counts(&[]).into_iter().sum();
        let mut rest = self.stroll(settled, pieces, Stretch::exactly(Vec::new()), &mut listed, halt)?;
        if rest.is_some()
            && let Some(boards) = self.list(settled, self.group, thresholds.classes_at_once, halt)?
        {
            self.send_in_order(boards, &mut listed)?;
            rest = None;
        }
        while let Some(stretch) = rest {
            if stretch.from.is_none() && !pieces.contains(stretch.start.len()) {
                rest = stretch.following();
                continue;
            }
            let narrowed = self.search.simplify(&stretch.narrow(settled, pieces), halt)?;
            let next = stretch.from.and_then(|from| first_open_cell(&narrowed, from));
            if stretch.from.is_some() && next.is_none() {
                rest = stretch.following();
                continue;
            }
            let most = next.map_or(usize::MAX, |_| listed.solutions.clamp(thresholds.smallest_batch, LARGEST_BATCH));
            rest = match self.list(&narrowed, &Group::trivial(settled), most, halt)? {
                Some(boards) => self.send_in_order(boards, &mut listed).map(|()| stretch.following())?,
                None => {
                    let first_part = Stretch::exactly(stretch.start.into_iter().chain(next).collect());
                    self.stroll(settled, pieces, first_part, &mut listed, halt)?
                }
            };
        }
        Ok(Tally { solutions: Count::of(listed.solutions), classes: Some(Count::of(listed.classes)) })
    }

    /// Sends the boards from `stretch` on that come easily, and returns the stretch with which the rest begins.
    fn stroll(
        &self,
        model: &Model,
        pieces: Amount,
        stretch: Stretch,
        listed: &mut Listed,
        halt: &Halt,
    ) -> Stoppable<Option<Stretch>> {
        let Search { options, context, .. } = self.search;
        // A stroll is backtracking, so it must not do the work of another engine that was asked for.
        if !matches!(options.engine, Engine::Auto | Engine::Backtrack) || options.needs_sat() {
            return Ok(Some(stretch));
        }
        let patience = Effort(options.thresholds.strolling_per_slot).times(model.open_slot_count() as u64);
        let Some(stroll) = Stroll::new(model, pieces, &stretch, patience, context, halt)? else {
            return Ok(Some(stretch));
        };
        let credit = || context.ledger().credit(Engine::Backtrack.into());
        let mut emit = |board| {
            credit();
            self.send_in_order(vec![board], listed)
        };
        let rest = stroll.run(stretch, &mut emit, halt)?;
        if rest.is_none() {
            credit();
        }
        Ok(rest)
    }

    /// All the boards, or `None` if they make more than `most` classes.
    fn list(&self, model: &Model, group: &Group, most: usize, halt: &Halt) -> Stoppable<Option<Vec<SlotSet>>> {
        let (context, kept) = (&self.search.context, Mutex::new((Vec::new(), 0, Bytes(0.0))));
        let own = halt.child(false);
        let keep = |board: &SlotSet| {
            let (boards, classes, needed) = &mut *lock(&kept);
            let class = group.orbit(board);
            // The recolourings of copies may be far too many to sort.
            *classes = class.len().div_ceil(group.listed_order().max(LARGEST_CLASS)).saturating_add(*classes);
            if *classes > most {
                // In a race, the error alone would stop only one of the engines.
                own.stop();
                return Err(Abort::Stopped);
            }
            needed.0 += board.bytes_when_kept().0 * class.len() as f64;
            context.settings.budget.admit("keeping the solutions to sort them", *needed)?;
            boards.extend(class.into_boards());
            Ok(())
        };
        let result = self.search.portfolio.enumerate(model, group, &keep, context, &own);
        let (boards, classes, _) = std::mem::take(&mut *lock(&kept));
        match result {
            Ok(_) | Err(Abort::Stopped) if classes > most => halt.check().map(|()| None),
            result => result.map(|_| Some(boards)),
        }
    }

    /// Passes over those that a stroll has sent.
    fn send_in_order(&self, boards: Vec<SlotSet>, listed: &mut Listed) -> Stoppable<()> {
        let placement = |board| Placement::new(self.model, board);
        let is_new = |board: &Placement| listed.last.as_ref().is_none_or(|last| last < board);
        let mut boards: Vec<Placement> = boards.into_iter().map(placement).filter(is_new).collect();
        boards.sort_unstable();
        listed.solutions += boards.len();
        listed.last = boards.last().cloned().or(listed.last.take());
        self.search.context.ledger().visited = Some(listed.solutions as u128);
        let mut solutions = Vec::new();
        for board in boards {
            // Either way, one board of each class counts.
            let stands_for_class = if self.is_distinct {
                self.group.orbit(&board.slots).into_forms().into_iter().all(|image| board <= placement(image))
            } else {
                self.group.fixers_if_least(&board.slots).is_some()
            };
            listed.classes += usize::from(stands_for_class);
            if stands_for_class || !self.is_distinct {
                solutions.push(accept(self.model, board.slots, "the search")?);
            }
        }
        if solutions.is_empty() { Ok(()) } else { (self.send)(solutions) }
    }
}

fn first_open_cell(model: &Model, from: Cell) -> Option<Cell> {
    let is_open = |&cell: &Cell| model.kinds().any(|kind| model.allows(Slot::new(cell, kind)));
    model.layout().cells().skip(from.index()).find(is_open)
}
