//! Optimisation as a series of yes-or-no questions, for any engine. The best board and the proved bound close in on
//! each other.

use itertools::Itertools;

use super::context::Context;
use super::gap::{Gap, Opening};
use super::searcher::Searcher;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::model::blocking::no_piece_shields;
use crate::model::{Amount, Constraint, Kind, Kinds, Measure, Model, Objective, Sense, Slot};

/// What a question gets while the easy part of the gap is being closed.
const QUICK_TRY: Effort = Effort::millis(10);
/// Setting a question up grows with the board, so bisection gets one more quick try for this many slots.
const SLOTS_PER_QUICK_TRY: u64 = 200;
/// The same for guessing at a maximum. Packings that local search finds slowly, counting facts often find at once.
/// Covers have no such help, so a minimum gets a quick try for every slot.
const SLOTS_PER_GUESS_AT_MAXIMUM: u64 = 1000;

/// An optimal solution, proved.
pub(crate) fn by_questions<S: Searcher + ?Sized>(
    engine: &S,
    model: &Model,
    objective: Objective,
    context: &Context,
    halt: &Halt,
) -> Stoppable<Option<Solution>> {
    let opening = engine.opening(model, objective, context, halt)?;
    if let Some(Opening { bound, board: Some(board) }) = &opening
        && board.objective() == Some(*bound)
    {
        return Ok(Some(board.clone()));
    }
    let mut bound = first_bound(engine, model, objective, context);
    if let Some(opening) = &opening
        && objective.sense.better_than(opening.bound).contains(bound)
    {
        bound = opening.bound;
    }
    context.ledger().bound = Some(bound);
    let best = match opening.and_then(|opening| opening.board) {
        None => engine.find(model, context, halt)?,
        board => board,
    };
    let Some(best) = best else { return Ok(None) };
    let mut gap = Gap::new(model, objective.sense, best, bound, context);
    let slots = model.open_slot_count() as u64;
    let tries = if objective.sense == Sense::Maximize { 1 + slots / SLOTS_PER_GUESS_AT_MAXIMUM } else { slots };
    halt.within(QUICK_TRY.times(tries), |halt| Asker { engine, context, gap: gap.clone() }.guess_better(halt))?;
    if gap.width() > 0 {
        engine.narrow_gap(&mut gap, context, halt)?;
    }
    close_by_questions(engine, gap.clone(), context, halt)?;
    Ok(Some(gap.into_best()))
}

pub(crate) fn close_by_questions<S: Searcher + ?Sized>(
    engine: &S,
    gap: Gap,
    context: &Context,
    halt: &Halt,
) -> Stoppable<()> {
    let mut asker = Asker { engine, context, gap };
    asker.bisect_quickly(halt)?;
    asker.close(halt)
}

/// The bound that needs no search: from the counts and the board's size, and from the engine's counting arguments.
pub(crate) fn first_bound<S: Searcher + ?Sized>(
    engine: &S,
    model: &Model,
    objective: Objective,
    context: &Context,
) -> usize {
    let model = &model.bounded(None);
    let range = match objective.measure {
        Measure::Pieces(kinds) => {
            let counts = model.implied_counts(&[]);
            let stated: Amount = kinds.iter().map(|kind| counts[kind.index()]).sum();
            let derived = context.timed("bounds", || engine.derive_total(model, kinds, context));
            stated.and(derived).and(Amount::at_most(model.layout().area()))
        }
        Measure::Weight(kinds) => weight_range(model, kinds, |kind| {
            model.implied_counts(&[])[kind.index()].and(engine.derive_total(model, Kinds::one(kind), context))
        }),
        Measure::Covered | Measure::Uncovered => Amount::at_most(model.layout().coverable().len()),
    };
    if objective.sense == Sense::Minimize { range.least() } else { range.most() }
}

/// Each kind weighs at least as much as its fewest pieces on its lightest squares, and likewise at most.
fn weight_range(model: &Model, kinds: Kinds, count_of: impl Fn(Kind) -> Amount) -> Amount {
    let range = |kind| {
        let slots = model.layout().cells().map(|cell| Slot::new(cell, kind)).filter(|&slot| model.allows(slot));
        let (weights, count) = (slots.map(|slot| model.weight(slot)).sorted_unstable().collect_vec(), count_of(kind));
        Amount::between(weights.iter().take(count.least()).sum(), weights.iter().rev().take(count.most()).sum())
    };
    kinds.iter().map(range).sum::<Amount>().and(Amount::at_most(model.most_measured(Measure::Weight(kinds))))
}

struct Asker<'a, S: ?Sized> {
    engine: &'a S,
    context: &'a Context,
    gap: Gap<'a>,
}

impl<S: Searcher + ?Sized> Asker<'_, S> {
    /// The model that has a solution exactly if there is a board as good as `target`, which lies in the gap.
    fn question(&self, target: usize) -> Model {
        let Gap { model, sense, .. } = self.gap;
        if self.context.allows(Shortcut::ExactBound) && (target == self.gap.bound() || can_shed_pieces(model, target)) {
            self.context.note(Shortcut::ExactBound);
            return model.bounded(Some(Amount::exactly(target)));
        }
        model.bounded(Some(sense.as_good_as(target)))
    }

    /// The value `stride` better than the best board's, or the bound if that is nearer.
    fn target(&self, stride: usize) -> usize {
        self.gap.after_bound(self.gap.width().saturating_sub(stride))
    }

    /// Improves the board by guesses alone, in strides that double while they succeed.
    fn guess_better(&mut self, halt: &Halt) -> Stoppable<()> {
        // A packing often reaches the bound that counting gives.
        let mut stride = if self.gap.sense == Sense::Maximize { self.gap.width() } else { 1 };
        while self.gap.width() > 0 {
            stride = stride.min(self.gap.width());
            match self.engine.guess(&self.question(self.target(stride)), self.context, halt)? {
                Some(better) => {
                    self.gap.offer(better);
                    stride *= 2;
                }
                None if stride == 1 => break,
                None => stride = 1,
            }
        }
        Ok(())
    }

    /// Narrows the gap by the answer to one question.
    fn ask(&mut self, target: usize, halt: &Halt) -> Stoppable<()> {
        match self.engine.find(&self.question(target), self.context, halt)? {
            Some(better) => self.gap.offer(better),
            None => self.gap.prove(self.gap.sense.worse(target).expect("the best board is worse than the target")),
        }
        Ok(())
    }

    /// Bisects with a small allowance. A question that is too hard is likely near the optimum, so the search goes on
    /// between it and the bound.
    fn bisect_quickly(&mut self, halt: &Halt) -> Stoppable<()> {
        let allowance = QUICK_TRY.times(1 + self.gap.model.slot_count() as u64 / SLOTS_PER_QUICK_TRY);
        let mut frontier = self.gap.value();
        loop {
            let width = frontier.abs_diff(self.gap.bound()).min(self.gap.width());
            if width == 0 || self.gap.width() == 1 {
                return Ok(());
            }
            let target = self.gap.after_bound((width - 1) / 2);
            if halt.within(allowance, |halt| self.ask(target, halt))?.is_none() {
                frontier = target;
            }
        }
    }

    /// Asks for ever better boards, in strides that double while they come quickly.
    fn close(&mut self, halt: &Halt) -> Stoppable<()> {
        let mut stride = 1;
        while self.gap.width() > 0 {
            stride = stride.min(self.gap.width());
            if self.engine.needs_tight_bound(&self.question(self.gap.bound()), self.context) {
                self.ask(self.gap.bound(), halt)?;
                continue;
            }
            let (target, before) = (self.target(stride), self.gap.value());
            if stride == 1 {
                self.ask(target, halt)?;
            } else {
                halt.within(QUICK_TRY, |halt| self.ask(target, halt))?;
            }
            stride = if self.gap.value() == before { 1 } else { 2 * stride };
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
    let Ok(kind) = kinds.iter().exactly_one() else { return false };
    let survives = |constraint: &Constraint| match constraint {
        Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) => no_piece_shields(model),
        Constraint::Place(place) => place.count.least() == 0,
        Constraint::Equal(_) => true,
        Constraint::Cover(_)
        | Constraint::Attacks { .. }
        | Constraint::Connected(_)
        | Constraint::Symmetric(_)
        | Constraint::Irredundant(_)
        | Constraint::Pair { .. }
        | Constraint::Clue(_)
        | Constraint::Minimal(_)
        | Constraint::Maximal(_) => false,
    };
    let may_drop_to_target = |kind| model.piece(kind).count.least().max(model.piece(kind).givens.len()) <= target;
    model.constraints().iter().all(survives) && model.tied_to(kind).iter().all(may_drop_to_target)
}
