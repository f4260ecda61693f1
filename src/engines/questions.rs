//! Optimisation as a series of yes-or-no questions, for any engine that finds boards. The best board and the proved
//! floor close in on each other.

use itertools::Itertools;

use super::context::Context;
use super::gap::Gap;
use crate::base::halt::{Effort, Halt, Stoppable, unless_too_large};
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::lower::Origin;
use crate::model::{Amount, Kind, Kinds, Measure, Model, Objective, Sense, Slot};

/// What a question gets while the easy part of the gap is being closed.
const QUICK_TRY: Effort = Effort::millis(10);
/// Setting a question up grows with the board, so bisection gets one more quick try for this many slots.
const SLOTS_PER_QUICK_TRY: u64 = 200;

/// What an engine can say about single questions. The methods of `Searcher` with these names explain them.
pub(super) struct Oracle<'a> {
    pub find: &'a dyn Fn(&Model, &Halt) -> Stoppable<Option<Solution>>,
    pub derive_total: &'a dyn Fn(Kinds) -> Amount,
    pub needs_tight_bound: &'a dyn Fn(&Model) -> bool,
}

pub(super) fn close(engine: Oracle, gap: &Gap, context: &Context, halt: &Halt) -> Stoppable<()> {
    if !context.is_wary() {
        gap.prove(first_floor(&gap.model, engine.derive_total));
    }
    let asker = Asker { engine, gap, context, sheds_down_to: sheds_down_to(&gap.model, context, halt)? };
    while gap.is_open() && gap.best().is_none() {
        asker.ask(&gap.model, gap.target(), halt)?;
    }
    asker.bisect_quickly(halt)?;
    asker.finish(halt)
}

/// The floor that needs no search: from the counts and the board's size, and from an engine's counting arguments.
pub(crate) fn first_floor(model: &Model, derive_total: impl Fn(Kinds) -> Amount) -> i64 {
    let Some(Objective { sense, measure }) = model.objective() else { return 0 };
    let counts = model.bounded(None).implied_counts(&[]);
    let count_of = |kinds: Kinds| derive_total(kinds).and(kinds.iter().map(|kind| counts[kind.index()]).sum());
    let range = match measure {
        Measure::Pieces(kinds) => count_of(kinds),
        Measure::Weight(kinds) => kinds.iter().map(|kind| weight_range(model, kind, count_of(Kinds::one(kind)))).sum(),
        Measure::Covered | Measure::Uncovered => Amount::at_most(model.layout().coverable().len()),
        _ => Amount::any(),
    };
    sense.cost(if sense == Sense::Minimize { range.least() } else { range.most() }.min(model.most_measured(measure)))
}

/// A kind weighs at least as much as its fewest pieces on its lightest squares, and likewise at most.
fn weight_range(model: &Model, kind: Kind, count: Amount) -> Amount {
    let slots = model.layout().cells().map(|cell| Slot::new(cell, kind)).filter(|&slot| model.allows(slot));
    let weights = slots.map(|slot| model.weight(slot)).sorted_unstable().collect_vec();
    Amount::between(weights.iter().take(count.least()).sum(), weights.iter().rev().take(count.most()).sum())
}

struct Asker<'a> {
    engine: Oracle<'a>,
    gap: &'a Gap,
    context: &'a Context,
    sheds_down_to: Option<usize>,
}

impl Asker<'_> {
    /// The model that has a solution exactly if there is a board that costs at most this much.
    fn question(&self, cost: i64) -> Model {
        let value = self.gap.sense.value(cost);
        let is_exact = cost <= self.gap.floor() || self.sheds_down_to.is_some_and(|least| least <= value);
        if is_exact && self.context.allows(Shortcut::ExactBound) {
            self.context.note(Shortcut::ExactBound);
            return self.gap.model.bounded(Some(Amount::exactly(value)));
        }
        self.gap.question(cost)
    }

    /// Narrows the gap by the answer, unless another engine settles the question first.
    fn ask(&self, question: &Model, cost: i64, halt: &Halt) -> Stoppable<()> {
        let gap = self.gap.clone();
        let is_settled = move || !(gap.floor()..=gap.target()).contains(&cost);
        let own = if self.context.is_racing { halt.metered(move |_| is_settled()) } else { halt.child(false) };
        match halt.unless_given_up((self.engine.find)(question, &own))? {
            Some(Some(better)) => self.gap.offer(better),
            Some(None) => self.gap.prove(cost + 1),
            None => {}
        }
        Ok(())
    }

    fn ask_for(&self, cost: i64, halt: &Halt) -> Stoppable<()> {
        self.ask(&self.question(cost), cost, halt)
    }

    /// Bisects with a small allowance. A question that is too hard is likely near the optimum, so the search goes on
    /// between it and the floor.
    fn bisect_quickly(&self, halt: &Halt) -> Stoppable<()> {
        let allowance = QUICK_TRY.times(1 + self.gap.model.slot_count() as u64 / SLOTS_PER_QUICK_TRY);
        let mut highest = i64::MAX;
        loop {
            let (floor, target) = (self.gap.floor(), self.gap.target());
            if floor > highest || floor >= target {
                return Ok(());
            }
            let middle = floor + (highest.min(target) - floor) / 2;
            if halt.within(allowance, |halt| self.ask_for(middle, halt))?.is_none() {
                highest = middle - 1;
            }
        }
    }

    /// Asks for ever better boards, in strides that double while they come quickly.
    fn finish(&self, halt: &Halt) -> Stoppable<()> {
        let mut stride = 1;
        while self.gap.is_open() {
            let (floor, target) = (self.gap.floor(), self.gap.target());
            if (self.engine.needs_tight_bound)(&self.question(floor)) {
                self.ask_for(floor, halt)?;
            } else if stride == 1 {
                self.ask_for(target, halt)?;
            } else {
                halt.within(QUICK_TRY, |halt| self.ask_for(floor.max(target + 1 - stride), halt))?;
            }
            stride = if self.gap.target() == target { 1 } else { (2 * stride).min(target + 1 - floor).max(1) };
        }
        Ok(())
    }
}

/// A value such that any solution with more of the maximised kind gives one with just as many as any number from this
/// one on, by taking pieces off: the same number from each kind that is tied to it.
fn sheds_down_to(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<usize>> {
    let Some(Objective { sense: Sense::Maximize, measure: Measure::Pieces(kinds) }) = model.objective() else {
        return Ok(None);
    };
    if kinds.len() > 1 || !context.allows(Shortcut::ExactBound) {
        return Ok(None);
    }
    let Some(lowered) = unless_too_large(context.lowered(model, halt))? else { return Ok(None) };
    let mut least = model.kinds().map(|kind| model.piece(kind).givens.len()).max().unwrap_or(0);
    for row in lowered
        .rows()
        .filter(|row| row.origin != Origin::Given && lowered.tie(row).is_none() && !lowered.survives(row, false))
    {
        let Origin::Count(_) = row.origin else { return Ok(None) };
        least = least.max(row.span.amount().least());
    }
    Ok(lowered.graphs.is_empty().then_some(least))
}
