//! The backtracker: a depth-first search over bit masks compiled from the model.
//! It walks the board as the checker does, and shares no attack code with the encoder.

mod assignment;
mod bits;
mod branch;
mod compile;
mod descend;
mod extremal;
mod few;
mod independent;
mod lanes;
mod masks;
mod node;
mod numbering;
mod parts;
mod private;
mod size;
mod totals;
mod visitor;
mod watch;
mod weight;

use few::FewPieces;
use masks::Masks;

use super::parts::{Emit, Enumeration, Part, Portion, stabiliser_of_case};
use super::{Context, EngineName, Estimate, Outlook, Searcher, Tally, Wanted, first_board};
use crate::base::error::Result;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::model::blocking::{blockers_take_over, is_never_blocked, no_piece_shields};
use crate::model::{Constraint, Model, SlotSet};
use crate::symmetry::Group;

/// On larger boards the backtracker rarely finds a first solution sooner than a solver that learns.
const MOST_SLOTS_FOR_ONE_BOARD: usize = 4096;
/// Compiling takes a step for each pair of slots, but a board with more slots than this is mostly blocked.
const MOST_PARTNERS: u64 = 1 << 14;
/// With more clues than this, the same local conflict comes up again and again, and only a solver that learns is quick.
const MOST_CLUES: usize = 32;
const COMPILING_PER_SLOT: Effort = Effort(500);

pub(crate) struct Backtracker;

impl Searcher for Backtracker {
    fn name(&self, _: &Context) -> EngineName {
        EngineName::Backtrack
    }

    fn admit(&self, model: &Model, wanted: Wanted, context: &Context) -> Result<Estimate> {
        size::admit(model, context.settings.budget)?;
        let slots = model.open_slot_count() as u64;
        Ok(Estimate { setup: Effort(slots * slots.min(MOST_PARTNERS)), outlook: outlook(model, wanted) })
    }

    fn find(&self, model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
        let group = context.speed_group(model);
        first_board(model, halt, |emit, halt| {
            compiled(model, &group, context, halt, |masks| {
                let search = |it: Enumeration| masks.walk(vec![Part::whole(&group)], it.for_any_board(), halt);
                Enumeration::tally(context, &group, Some(emit), search)
            })
        })
    }

    fn enumerate(
        &self,
        model: &Model,
        group: &Group,
        emit: Option<Emit>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally> {
        compiled(model, group, context, halt, |masks| {
            if emit.is_none()
                && let Some(tally) = masks.count_few_pieces(group, context, halt)?
            {
                return Ok(tally);
            }
            Enumeration::tally(context, group, emit, |enumeration| {
                masks.walk(vec![Part::whole(group)], enumeration, halt)
            })
        })
    }

    fn enumerate_portion(
        &self,
        portion: &Portion,
        emit: Option<Emit>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally> {
        let Portion { model, group, parts, .. } = *portion;
        let cases = portion.frame_cases()?;
        if parts.is_empty() && cases.is_none() {
            return Ok(Tally::zero());
        }
        let search = |masks: &dyn Compiled, enumeration: Enumeration| {
            if let Some((frame, cases)) = cases {
                // Of a case it knows only the empty lines, so it sifts what it finds.
                for case in cases {
                    let is_of_case = |board: &SlotSet| frame.case_of(model, board) == Some(case);
                    let whole = Part::whole(&stabiliser_of_case(case, group));
                    let part = Part { cube: frame.cube(model, &case), share: 0.0, ..whole };
                    masks.walk(vec![part], enumeration.sifted(&is_of_case), halt)?;
                }
            }
            masks.walk(parts.to_vec(), enumeration, halt)
        };
        compiled(model, group, context, halt, |masks| Enumeration::tally(context, group, emit, |it| search(masks, it)))
    }
}

/// Masks of any width.
trait Compiled {
    /// Counts the classes of the parts.
    fn walk(&self, parts: Vec<Part>, enumeration: Enumeration, halt: &Halt) -> Stoppable<()>;

    /// `None` if that shortcut does not apply.
    fn count_few_pieces(&self, group: &Group, context: &Context, halt: &Halt) -> Stoppable<Option<Tally>>;
}

impl<const N: usize> Compiled for Masks<N> {
    fn walk(&self, parts: Vec<Part>, enumeration: Enumeration, halt: &Halt) -> Stoppable<()> {
        parts::search(self, parts, enumeration, halt)
    }

    fn count_few_pieces(&self, group: &Group, context: &Context, halt: &Halt) -> Stoppable<Option<Tally>> {
        if context.allows(Shortcut::FewPieces)
            && let Some(few) = FewPieces::new(self, group)
        {
            context.note(Shortcut::FewPieces);
            return few.count(context, halt).map(Some);
        }
        Ok(None)
    }
}

/// Runs `work` on the narrowest masks that hold the model.
fn compiled<T>(
    model: &Model,
    group: &Group,
    context: &Context,
    halt: &Halt,
    work: impl FnOnce(&dyn Compiled) -> Stoppable<T>,
) -> Stoppable<T> {
    context.begin_stage(EngineName::Backtrack);
    halt.spend(COMPILING_PER_SLOT.times(model.open_slot_count() as u64))?;
    size::admit(model, context.settings.budget)?;
    context.timed("backtracking", || match size::width(model).div_ceil(64) {
        0..=1 => work(&Masks::<1>::new(model).with_copies_in_order(group)),
        2 => work(&Masks::<2>::new(model).with_copies_in_order(group)),
        3..=4 => work(&Masks::<4>::new(model).with_copies_in_order(group)),
        5..=8 => work(&Masks::<8>::new(model).with_copies_in_order(group)),
        9..=32 => work(&Masks::<32>::new(model).with_copies_in_order(group)),
        _ => work(&Masks::<256>::new(model).with_copies_in_order(group)),
    })
}

fn outlook(model: &Model, wanted: Wanted) -> Outlook {
    let all_ride = model.kinds().all(|kind| model.piece(kind).moves.rides().next().is_some());
    let is_connected = model.constraints().iter().any(|constraint| matches!(constraint, Constraint::Connected(_)));
    if model.constraints().iter().any(|constraint| depends_on_sight(model, constraint))
        || model.layout().clues.len() > MOST_CLUES
    {
        Outlook::Poor
    } else if is_connected
        || model.kinds().any(|kind| model.piece(kind).copy_of.is_some())
        || (model.has_cover() && !all_ride)
    {
        Outlook::Fair
    } else if wanted == Wanted::AllBoards || (all_ride && model.open_slot_count() <= MOST_SLOTS_FOR_ONE_BOARD) {
        Outlook::Good
    } else {
        Outlook::Fair
    }
}

/// Masks prune such a rule weakly or not at all.
fn depends_on_sight(model: &Model, constraint: &Constraint) -> bool {
    match constraint {
        Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) => !no_piece_shields(model),
        Constraint::Cover(_) => !blockers_take_over(model, model.all_kinds()),
        Constraint::Attacks { .. } | Constraint::Pair { .. } => true,
        Constraint::Irredundant(by) => !is_never_blocked(model, *by),
        Constraint::Clue(clue) => compile::may_be_blocked(model, clue),
        Constraint::Minimal(_) => extremal::lasting_covers(model.rulebook()).is_none(),
        Constraint::Maximal(_) => !extremal::is_broken_only_by_pairs(model.rulebook()),
        Constraint::Place(_) | Constraint::Equal(_) | Constraint::Connected(_) | Constraint::Symmetric(_) => false,
    }
}
