//! The transfer engine behind the engines' one trait. It finds and lists boards by walking back through a sweep.

use std::sync::Mutex;

use itertools::Itertools;
use num_bigint::BigUint;

use super::sweep::{Purpose, Sequel, Sweep};
use super::tallies::{tally, tally_by};
use crate::base::count::Count;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::check::{Solution, accept};
use crate::engines::parts::Emit;
use crate::engines::searcher::narrowing;
use crate::engines::{
    Context, Engine, EngineName, Estimate, Gap, Numbered, Outlook, Reach, Searcher, SlotOracle, SquareCounts, Table,
    Tally, Threads, Wanted, lock,
};
use crate::lower::{Lit, Lowered};
use crate::model::{Kinds, Model, Slot};
use crate::symmetry::Group;

/// What choosing an order takes.
const SETUP_PER_SLOT: Effort = Effort(10_000);
/// A sweep can follow one family of lines and remember another. With more, few partial boards have the same future.
const MOST_FAMILIES_OF_LINES: usize = 2;

#[derive(Default)]
pub(crate) struct Transfer {
    /// A sweep that has found an optimum, and so holds every optimal board; or one that lost its turn in a race without
    /// threads, and can go on where it was.
    kept: Mutex<Option<Sweep>>,
}

impl Searcher for Transfer {
    fn name(&self, _: &Context) -> EngineName {
        Engine::Transfer.into()
    }

    fn admit(&self, model: &Model, wanted: Wanted, context: &Context, halt: &Halt) -> Stoppable<Estimate> {
        let lowered = context.lowered(model, halt)?;
        let rides = model.kinds().flat_map(|kind| model.piece(kind).moves.rides());
        let families = rides.map(|step| step.max(step.reversed())).unique().count();
        let is_done = lock(&self.kept).as_mut().is_some_and(|sweep| sweep.serves(model, Purpose::BOARDS));
        let outlook = match wanted {
            _ if is_done => Outlook::Decisive,
            // Most boards are then solutions, and there are too many to visit.
            Wanted::Count if always_survives(&lowered, true) => Outlook::Decisive,
            _ if families > MOST_FAMILIES_OF_LINES || has_many_wide_rows(&lowered) => Outlook::Poor,
            Wanted::Count if always_survives(&lowered, false) => Outlook::Decisive,
            Wanted::Count | Wanted::Optimum => Outlook::Good,
            _ => Outlook::Fair,
        };
        let setup = if is_done { Effort(0) } else { SETUP_PER_SLOT.times(model.slot_count() as u64) };
        Ok(Estimate { setup, outlook, is_parallel: true, reach: Reach::AllAtOnce })
    }

    fn find(&self, model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
        let mut sweep = self.finished(&without_open_objective(model), Purpose::BOARDS, context, halt)?;
        let first = sweep.first_solution(context, halt)?;
        Ok(first.map(|board| accept(model, board.into_slots(), "the sweep")).transpose()?)
    }

    fn close(&self, gap: &Gap, context: &Context, halt: &Halt) -> Stoppable<()> {
        let mut sweep = self.finished(&gap.model, Purpose::BOARDS, context, halt)?;
        sweep.first_solution(context, halt)?.into_iter().for_each(|best| gap.offer(best));
        gap.prove(i64::MAX);
        *lock(&self.kept) = Some(sweep);
        Ok(())
    }

    fn enumerate(
        &self,
        model: &Model,
        group: &Group,
        emit: Option<Emit>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally> {
        let Some(emit) = emit else { return self.count(model, Some(group), context, halt) };
        let sweep = self.finished(&without_open_objective(model), Purpose::BOARDS, context, halt)?;
        let result = list(&sweep, group, emit, context, halt);
        // The winner of a race to list starts again.
        *lock(&self.kept) = context.is_racing.then_some(sweep);
        result
    }

    fn count(&self, model: &Model, group: Option<&Group>, context: &Context, halt: &Halt) -> Stoppable<Tally> {
        let purpose = Purpose { by: None, sequel: Sequel::Nothing };
        tally(&mut self.finished(&without_open_objective(model), purpose, context, halt)?, group, context, halt)
    }

    fn count_by(
        &self,
        model: &Model,
        by: Kinds,
        groups: Option<(&Group, &Group)>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Table> {
        tally_by(
            &mut self.finished(model, Purpose { by: Some(by), sequel: Sequel::Nothing }, context, halt)?,
            groups,
            context,
            halt,
        )
    }

    fn count_per_square(&self, model: &Model, _: &Group, context: &Context, halt: &Halt) -> Stoppable<SquareCounts> {
        let sweep = self.finished(model, Purpose { by: None, sequel: Sequel::SquareCounts }, context, halt)?;
        let squares = sweep.square_counts(context, halt)?.into_iter().map(Count::of).collect();
        Ok(SquareCounts { solutions: Count::of(sweep.count()), squares })
    }

    fn number(&self, model: &Model, _: &Group, context: &Context, halt: &Halt) -> Stoppable<Box<dyn Numbered>> {
        Ok(Box::new(self.finished(model, Purpose::BOARDS, context, halt)?))
    }

    fn slot_oracle<'a>(
        &'a self,
        model: &'a Model,
        group: &'a Group,
        context: &'a Context,
        halt: &'a Halt,
    ) -> Stoppable<Box<dyn SlotOracle + 'a>> {
        let counts = self.count_per_square(model, group, context, halt)?;
        context.begin_stage(Engine::Transfer);
        Ok(Box::new(CountedSquares { model, counts, search: narrowing(self, model, context, halt) }))
    }
}

/// The counts for the squares deny at once what no solution has. Only the other questions take a sweep each.
struct CountedSquares<'a> {
    model: &'a Model,
    counts: SquareCounts,
    search: Box<dyn SlotOracle + 'a>,
}

impl SlotOracle for CountedSquares<'_> {
    fn find(&mut self, slot: Slot, is_placed: bool) -> Stoppable<Option<Solution>> {
        let (filled, is_only_kind) = (&self.counts.squares[slot.cell.index()], self.model.kinds().count() == 1);
        let is_denied = if is_placed { filled.is_zero() } else { is_only_kind && *filled == self.counts.solutions };
        if is_denied { Ok(None) } else { self.search.find(slot, is_placed) }
    }
}

impl Transfer {
    fn finished(&self, model: &Model, purpose: Purpose, context: &Context, halt: &Halt) -> Stoppable<Sweep> {
        let kept = lock(&self.kept).take_if(|sweep| sweep.serves(model, purpose));
        let mut sweep = kept.map_or_else(|| Sweep::begin(model, purpose, context, halt), Ok)?;
        match sweep.finish(context, halt) {
            Ok(_) => Ok(sweep),
            Err(abort) => {
                *lock(&self.kept) =
                    (matches!(context.threads, Threads::Inline) && halt.check().is_err()).then_some(sweep);
                Err(abort)
            }
        }
    }
}

/// Gives `emit` one board of each class.
fn list(sweep: &Sweep, group: &Group, emit: Emit, context: &Context, halt: &Halt) -> Stoppable<Tally> {
    // The sweep is done, but walking each board back may cost more than finding it in another way.
    context.begin_stage(Engine::Transfer);
    let count = sweep.count();
    let (stride, mut left, mut number) = (stride(&count), count.clone(), BigUint::ZERO);
    let (mut classes, mut batches) = (0_u64, 0);
    while left != BigUint::ZERO {
        let mut numbers = Vec::new();
        while numbers.len() < sweep.batch_size(batches, context) && left != BigUint::ZERO {
            number = (number + &stride) % &count;
            numbers.push(number.clone());
            left -= 1_u8;
        }
        batches += 1;
        for board in sweep.boards(numbers, context, halt)? {
            let Some(fixers) = group.fixers_if_least(&board) else { continue };
            emit(&board)?;
            classes += 1;
            if let Some(visited) = &mut context.ledger().visited {
                *visited += (group.order() / fixers) as u128;
            }
        }
    }
    Ok(Tally { solutions: Count::of(count), classes: Some(classes.into()) })
}

/// Whether many rows each have gates from all over the board, as when no two pairs may be the same step apart. A sweep
/// must then remember nearly every piece.
fn has_many_wide_rows(lowered: &Lowered) -> bool {
    let side = lowered.model.layout().longest_side();
    let sums = lowered.rows().filter(|row| row.guard == Lit::TRUE).map(|row| lowered.sum(row.sum));
    sums.filter(|&sum| !lowered.is_of_slots(sum) && sum.vars.len() > 4 * side).count() > side
}

/// Whether pieces can be added at will, or else dropped at will. Then a search has nothing to prune, and visits at least
/// as many partial boards as a sweep.
fn always_survives(lowered: &Lowered, adding: bool) -> bool {
    lowered.rows().all(|row| lowered.survives(row, adding) && (adding || lowered.total(row).is_none()))
}

/// A sweep settles an open objective, where the trait asks to pass over it.
fn without_open_objective(model: &Model) -> Model {
    if model.open_objective().is_some() { model.edited(|parts| parts.objective = None) } else { model.clone() }
}

/// A step that visits every number below `count`, and spreads its visits: about `count` over the golden ratio.
/// Neighbouring numbers have like boards, of which none might be the least of its class for a very long time.
fn stride(count: &BigUint) -> BigUint {
    let mut stride = count * 1_134_903_170_u32 / 1_836_311_903_u32;
    while *count > BigUint::from(1_u8) && stride.modinv(count).is_none() {
        stride += 1_u8;
    }
    stride
}
