//! Optimisation as a series of yes-or-no questions. The best board and the proved bound close in on each other,
//! and both are in the ledger at all times.

use super::{Engine, Search};
use crate::base::halt::{Effort, Halt, Run};
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::check::blocking::no_piece_shields;
use crate::encode::derived_total;
use crate::encode::shortcuts::frame::Frame;
use crate::model::{Amount, Constraint, Measure, Model, Objective, Sense};

/// What a question gets while the easy part of the gap is being closed.
const QUICK_TRY: Effort = Effort::millis(10);

/// The open question of an optimisation: whether anything from `bound` up to, but not including, `value` exists.
pub(super) struct Gap<'a> {
    search: &'a Search,
    model: &'a Model,
    sense: Sense,
    pub best: Solution,
    pub value: usize,
    pub bound: usize,
}

impl Search {
    /// An optimal solution, proved.
    pub(super) fn optimise(&self, model: &Model, objective: Objective, halt: &Halt) -> Run<Option<Solution>> {
        if let Some(answer) = self.if_instant(model, halt, |search, halt| search.optimise(model, objective, halt))? {
            return Ok(answer);
        }
        let bound = self.first_bound(model, objective);
        self.ledger().bound = Some(bound);
        let Some(best) = self.decide(model, halt)? else {
            self.ledger().bound = None;
            return Ok(None);
        };
        let mut gap = Gap { search: self, model, sense: objective.sense, value: 0, best: best.clone(), bound };
        gap.improve(best);
        // Packings that local search finds slowly, counting facts often find at once. Covers have no such help.
        let size = model.slot_count() as u64;
        let allowance = QUICK_TRY.times(if objective.sense == Sense::Maximize { 1 + size / 1000 } else { size });
        halt.within(allowance, |halt| gap.descend_locally(halt))?;
        if let Some(kinds) = self.kinds_for_cores(model).filter(|_| self.options.engine != Engine::Backtrack) {
            self.timed("cores", || self.close_by_cores(model, kinds, &mut gap, halt))?;
        }
        gap.bisect_quickly(halt)?;
        gap.close(halt)?;
        Ok(Some(gap.best))
    }

    /// The bound that needs no search: from the counts and the board's size, and from counting arguments.
    pub(super) fn first_bound(&self, model: &Model, objective: Objective) -> usize {
        let model = &model.bounded(None);
        let range = match objective.measure {
            Measure::Pieces(kinds) => {
                let counts = model.implied_counts(&[]);
                let stated: Amount = kinds.iter().map(|kind| counts[kind.index()]).sum();
                let may_derive = |shortcut| self.options.engine != Engine::Backtrack && self.allows(shortcut);
                let derived = may_derive(Shortcut::CountingFacts)
                    .then(|| derived_total(model, kinds, self.options.budget()).ok());
                let fewest = if may_derive(Shortcut::FrameSplit) { Frame::fewest_queens(model) } else { 0 };
                stated.and(derived.flatten().unwrap_or(stated)).and(Amount::between(fewest, model.layout().area()))
            }
            Measure::Covered | Measure::Uncovered => Amount::at_most(model.layout().coverable().len()),
        };
        if objective.sense == Sense::Minimize { range.least() } else { range.most() }
    }
}

impl Gap<'_> {
    fn width(&self) -> usize {
        self.value.abs_diff(self.bound)
    }

    /// The value `steps` worse than the bound.
    fn after_bound(&self, steps: usize) -> usize {
        if self.sense == Sense::Minimize { self.bound + steps } else { self.bound - steps }
    }

    /// Keeps the board if it is better.
    pub fn offer(&mut self, board: Solution) {
        if board.objective().is_some_and(|value| !self.sense.as_good_as(value).contains(self.value)) {
            self.improve(board);
        }
    }

    fn improve(&mut self, better: Solution) {
        self.search.ledger().offer(&better);
        self.value = better.objective().expect("the model has an objective");
        self.best = better;
    }

    pub fn prove(&mut self, bound: usize) {
        self.bound = bound;
        self.search.ledger().bound = Some(bound);
    }

    /// The model that has a solution exactly if there is a board as good as `target`, which lies in the gap.
    fn question(&self, target: usize) -> Model {
        let is_exact =
            self.search.allows(Shortcut::ExactBound) && (target == self.bound || can_shed_pieces(self.model, target));
        if is_exact {
            self.search.note(Shortcut::ExactBound);
        }
        self.model.bounded(Some(if is_exact { Amount::exactly(target) } else { self.sense.as_good_as(target) }))
    }

    /// Improves the board by local search alone, in strides that double while it succeeds.
    fn descend_locally(&mut self, halt: &Halt) -> Run<()> {
        // A packing often reaches the bound that counting gives.
        let mut stride = if self.sense == Sense::Maximize { self.width() } else { 1 };
        while self.width() > 0 && self.search.is_automatic() {
            stride = stride.min(self.width());
            match self.search.find_quickly(&self.question(self.after_bound(self.width() - stride)), halt)? {
                Some(better) => {
                    self.improve(better);
                    stride *= 2;
                }
                None if stride == 1 => break,
                None => stride = 1,
            }
        }
        Ok(())
    }

    /// Narrows the gap by the answer to one question.
    fn ask(&mut self, target: usize, halt: &Halt) -> Run<()> {
        match self.search.decide(&self.question(target), halt)? {
            Some(better) => self.improve(better),
            None => self.prove(self.sense.worse(target).expect("the best board is worse than the target")),
        }
        Ok(())
    }

    /// Bisects with a small allowance. A question that is too hard is likely near the optimum, so the search goes on
    /// between it and the bound.
    fn bisect_quickly(&mut self, halt: &Halt) -> Run<()> {
        let mut frontier = self.value;
        loop {
            let width = frontier.abs_diff(self.bound).min(self.width());
            if width == 0 || self.width() == 1 {
                return Ok(());
            }
            let target = self.after_bound((width - 1) / 2);
            let allowance = QUICK_TRY.times(1 + self.model.slot_count() as u64 / 200);
            if halt.within(allowance, |halt| self.ask(target, halt))?.is_none() {
                frontier = target;
            }
        }
    }

    /// Asks for ever better boards, in strides that double while they come quickly.
    fn close(&mut self, halt: &Halt) -> Run<()> {
        let mut stride = 1;
        while self.width() > 0 {
            stride = stride.min(self.width());
            // Each step up makes the frame split far weaker, so there the tightest question goes first.
            if self.search.frame_for(&self.question(self.bound)).is_some() {
                self.ask(self.bound, halt)?;
                continue;
            }
            let target = self.after_bound(self.width() - stride);
            let before = self.value;
            if stride == 1 {
                self.ask(target, halt)?;
            } else {
                halt.within(QUICK_TRY, |halt| self.ask(target, halt))?;
            }
            stride = if self.value == before { 1 } else { 2 * stride };
        }
        Ok(())
    }
}

/// Whether any solution with more than `target` of the maximised kind gives one with exactly `target`,
/// by taking pieces off: the same number from each kind that is tied to it.
fn can_shed_pieces(model: &Model, target: usize) -> bool {
    let Some(Objective { sense: Sense::Maximize, measure: Measure::Pieces(kinds) }) = model.objective() else {
        return false;
    };
    let Some(kind) = kinds.iter().next().filter(|_| kinds.len() == 1) else { return false };
    let survives = |constraint: &Constraint| match constraint {
        Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) => no_piece_shields(model),
        Constraint::Place(place) => place.count.least() == 0,
        Constraint::Equal(_) => true,
        Constraint::Cover(_) | Constraint::Attacks { .. } | Constraint::Connected(_) | Constraint::Symmetric(_) => {
            false
        }
    };
    let may_drop_to_target = |kind| model.piece(kind).count.least().max(model.piece(kind).givens.len()) <= target;
    model.constraints().iter().all(survives) && model.tied_to(kind).iter().all(may_drop_to_target)
}
