//! The SAT engine. `Sat::find` below is the whole way from a model to a checked board, and `cubes.rs` has the loop
//! that blocks each board to list them all.

mod cubes;
mod divide;
mod frame;
mod gains;
mod incremental;
mod propagation;
mod solver;
mod symmetric;

pub(crate) use divide::divide;
pub(crate) use frame::{least_cases, paying_frame};
pub(crate) use solver::{encode, load};
pub(crate) use symmetric::SymmetricSat;

use super::parts::{Emit, Enumeration, Part, Portion};
use super::questions::first_floor;
use super::{Context, EngineName, Estimate, Outlook, Searcher, SlotOracle, Tally, Wanted, first_board};
use crate::base::halt::{Effort, Halt, Stoppable, unless_too_large};
use crate::base::shortcut::Shortcut;
use crate::check::{Solution, accept};
use crate::encode::shortcuts::frame::Frame;
use crate::encode::shortcuts::lex_leader;
use crate::encode::{Encoding, derived_total};
use crate::lower::Swap;
use crate::model::{Amount, Kinds, Measure, Model};
use crate::sat::Tuning;
use crate::symmetry::Group;

/// About what it takes to encode a slot and load its clauses.
const SETUP_PER_SLOT: Effort = Effort(2000);
/// The same where a bound on weights needs adders. Encoding cannot be paused, so it must not start on a guess.
const SETUP_PER_WEIGHTED_SLOT: Effort = Effort(200_000);

/// varisat, or the outside solver that takes its place.
pub(crate) struct Sat;

impl Searcher for Sat {
    fn name(&self, context: &Context) -> EngineName {
        solver::name(context)
    }

    fn admit(&self, model: &Model, wanted: Wanted, context: &Context, halt: &Halt) -> Stoppable<Estimate> {
        crate::encode::admit(model, context.settings.shortcuts, context.settings.budget)?;
        let mut question = model.clone();
        if let Some(objective) = model.open_objective().filter(|_| wanted == Wanted::Optimum) {
            let floor = first_floor(model, |_| Amount::at_least(Frame::fewest_queens(model)));
            question = model.bounded(Some(Amount::exactly(objective.sense.value(floor))));
        }
        // Only a solver that learns clauses makes much of rules with conditions.
        let has_conditions = || context.lowered(model, halt).is_ok_and(|lowered| !lowered.has_plain_rules());
        let suits_frame = frame::is_decisive(&question, context);
        let outlook = match wanted {
            // Only the first of an optimum's questions is known to suit the frame.
            Wanted::Optimum if suits_frame => Outlook::Strong,
            _ if suits_frame => Outlook::Decisive,
            Wanted::Optimum if has_conditions() => Outlook::Good,
            _ => Outlook::Fair,
        };
        let is_parallel =
            matches!(wanted, Wanted::AllBoards | Wanted::Count) || paying_frame(&question, context).is_some();
        let is_weighted = model.objective().is_some_and(|objective| matches!(objective.measure, Measure::Weight(_)));
        let setup =
            if is_weighted { SETUP_PER_WEIGHTED_SLOT } else { SETUP_PER_SLOT }.times(model.open_slot_count() as u64);
        Ok(Estimate { is_parallel, ..Estimate::new(wanted, setup, outlook) })
    }

    fn find(&self, model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
        let group = context.speed_group(model);
        if paying_frame(model, context).is_some() {
            return first_board(model, halt, |emit, halt| self.enumerate(model, &group, Some(emit), context, halt));
        }
        context.begin_stage(self.name(context));
        let mut encoding = encode(model, context, halt)?;
        keep_one_of_each_class(&mut encoding, model, &group, context, halt)?;
        let Encoding { cnf, variables, .. } = encoding;
        let assignment = context.timed("solving", || {
            let mut solver = load(&cnf, Tuning::default(), context, halt)?;
            drop(cnf);
            solver.solve(&[])
        })?;
        let Some(assignment) = assignment else { return Ok(None) };
        let board = variables.decode(|lit| assignment.holds(lit));
        Ok(Some(accept(model, board, "the SAT solver")?))
    }

    fn enumerate(
        &self,
        model: &Model,
        group: &Group,
        emit: Option<Emit>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally> {
        Enumeration::tally(context, group, emit, |enumeration| match paying_frame(model, context) {
            Some(frame) => frame::search(model, frame, least_cases(frame, group), enumeration, halt),
            None => cubes::search(model, vec![Part::whole(group)], enumeration, halt),
        })
    }

    fn enumerate_portion(
        &self,
        portion: &Portion,
        emit: Option<Emit>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally> {
        Enumeration::tally(context, portion.group, emit, |enumeration| {
            if let Some((frame, cases)) = portion.frame_cases()? {
                frame::search(portion.model, frame, cases, enumeration, halt)?;
            }
            if !portion.parts.is_empty() {
                cubes::search(portion.model, portion.parts.to_vec(), enumeration, halt)?;
            }
            Ok(())
        })
    }

    fn derive_total(&self, model: &Model, kinds: Kinds, context: &Context) -> Amount {
        let mut total = Amount::any();
        if context.allows(Shortcut::CountingFacts) {
            total = derived_total(model, kinds, context.settings.budget).unwrap_or(total);
        }
        if context.allows(Shortcut::FrameSplit) {
            total = total.and(Amount::at_least(Frame::fewest_queens(model)));
        }
        total
    }

    /// Each step up makes the frame split far weaker.
    fn needs_tight_bound(&self, question: &Model, context: &Context) -> bool {
        paying_frame(question, context).is_some()
    }

    fn slot_oracle<'a>(
        &'a self,
        model: &'a Model,
        group: &'a Group,
        context: &'a Context,
        halt: &'a Halt,
    ) -> Stoppable<Box<dyn SlotOracle + 'a>> {
        Ok(Box::new(incremental::Incremental::new(model, group, context, halt)?))
    }
}

/// Breaks the symmetries of the group, and the exchanges of whole ranks and files if the model allows any.
fn keep_one_of_each_class(
    encoding: &mut Encoding,
    model: &Model,
    group: &Group,
    context: &Context,
    halt: &Halt,
) -> Stoppable<()> {
    let mut swaps = Vec::new();
    if context.allows(Shortcut::LexLeader) && Swap::may_suit(model) {
        swaps.extend(unless_too_large(context.lowered(model, halt))?.iter().flat_map(|lowered| lowered.swaps()));
    }
    if group.is_trivial() && swaps.is_empty() {
        return Ok(());
    }
    context.note(Shortcut::LexLeader);
    context.timed("encoding", || {
        if swaps.is_empty() {
            return lex_leader::keep_one(encoding, model, group);
        }
        let Encoding { cnf, variables, .. } = encoding;
        lex_leader::keep_least(cnf, variables, group, |lit| lit);
        for swap in swaps {
            lex_leader::keep_before_image(cnf, variables, |slot| swap.slot(model.layout(), slot));
        }
    });
    Ok(())
}
