//! The backtracker: a depth-first search in which sets of slots are bit masks.
//!
//! Placing a piece takes its conflicts off the open slots in one operation. The search then branches on the *need*, a
//! set of slots of which one must be placed, that has fewest left, as Knuth's Algorithm X does. `reading` and `compile`
//! find conflicts and needs among the rows of the lowered model, and `follower` keeps the rows that are neither.
//! `lanes`, `few` and `expansion` count common patterns far faster.

mod bits;
mod branch;
mod compile;
mod coverage;
mod descend;
mod expansion;
mod few;
mod follower;
mod independent;
mod lanes;
mod masks;
mod node;
mod numbering;
mod pairs;
mod parts;
mod private;
mod reading;
mod totals;
mod visitor;
mod watch;
mod weight;

use expansion::Expansion;
use few::FewPieces;
use masks::Masks;

use reading::Reading;

use super::parts::{Emit, Enumeration, Part, Portion, stabiliser_of_case};
use super::searcher::count_by_visiting;
use super::{Context, Engine, EngineName, Estimate, Outlook, Reach, Searcher, Tally, Wanted, first_board};
use crate::base::error::{Error, Result, Setting};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::lower::{Lit, Lowered, Row};
use crate::model::{Model, SlotSet};
use crate::symmetry::Group;

/// The most squares times kinds: the widest mask.
const MAX_SLOTS: usize = 64 * 256;
/// On larger boards the backtracker rarely finds a first solution sooner than a solver that learns.
const MOST_SLOTS_FOR_ONE_BOARD: usize = 4096;
/// On larger boards it cannot go through the whole tree, as the proof of an optimum needs.
const MOST_SLOTS_FOR_AN_OPTIMUM: usize = 400;
/// With more clues than this, the same local conflict comes up again and again, and only a solver that learns is quick.
const MOST_CLUES: usize = 32;
const COMPILING_PER_SLOT: Effort = Effort(500);

pub(crate) struct Backtracker;

impl Searcher for Backtracker {
    fn name(&self, _: &Context) -> EngineName {
        Engine::Backtrack.into()
    }

    fn admit(&self, model: &Model, wanted: Wanted, context: &Context, halt: &Halt) -> Stoppable<Estimate> {
        if wanted == Wanted::Count
            && let Some(expansion) = expansion(model, context, halt)?
        {
            return Ok(Estimate {
                reach: Reach::AllAtOnce,
                ..Estimate::new(wanted, expansion.effort(), Outlook::Decisive)
            });
        }
        let (lowered, reading, width) = read(model, context, halt)?;
        let setup = Effort((4 * lowered.size() + width * width) as u64);
        Ok(Estimate { is_parallel: true, ..Estimate::new(wanted, setup, outlook(&lowered, &reading, wanted)) })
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

    fn count(&self, model: &Model, group: Option<&Group>, context: &Context, halt: &Halt) -> Stoppable<Tally> {
        let Some(expansion) = expansion(model, context, halt)? else {
            return count_by_visiting(self, model, group, context, halt);
        };
        context.begin_stage(Engine::Backtrack);
        context.note(Shortcut::Expansion);
        context.timed("counting clashes", || expansion.count(group, context, halt))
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

/// If that is the quicker way to a count, or the only one.
fn expansion(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Expansion>> {
    let lowered = context.lowered(model, halt)?;
    let pays = |expansion: &Expansion| {
        lowered.open_count() > MAX_SLOTS
            || (expansion.effort().0 as f64)
                < expansion.effort_of_search() * context.settings.thresholds.patience_with_expansion
    };
    Ok(context.allows(Shortcut::Expansion).then(|| Expansion::of(&lowered)).flatten().filter(pays))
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
    context.begin_stage(Engine::Backtrack);
    let (lowered, reading, width) = read(model, context, halt)?;
    halt.spend(Effort(COMPILING_PER_SLOT.times(width as u64).0 + (lowered.size() * (4 + width / 256)) as u64))?;
    context.timed("backtracking", || match width.div_ceil(64) {
        0..=1 => work(&Masks::<1>::new(&lowered, &reading, group)),
        2 => work(&Masks::<2>::new(&lowered, &reading, group)),
        3..=4 => work(&Masks::<4>::new(&lowered, &reading, group)),
        5..=8 => work(&Masks::<8>::new(&lowered, &reading, group)),
        9..=32 => work(&Masks::<32>::new(&lowered, &reading, group)),
        _ => work(&Masks::<256>::new(&lowered, &reading, group)),
    })
}

/// Also gives the width of the masks. It refuses a model that is too large for them.
fn read(model: &Model, context: &Context, halt: &Halt) -> Stoppable<(Lowered, Reading, usize)> {
    let lowered = context.lowered(model, halt)?;
    admit_width(lowered.open_count())?;
    let reading = Reading::of(&lowered);
    let width = admit_width(reading.width(&lowered))?;
    // A mask is rounded up to a width that may be four times its own. Each slot has three, and may add a level.
    let masks = 4 * width + reading.counts.iter().filter(|row| row.span.has_floor() || row.span.most > 1).count();
    context.settings.budget.admit("the backtracker's masks", Bytes(masks as f64 * (64.0 + width as f64 / 2.0)))?;
    Ok((lowered, reading, width))
}

fn admit_width(slots: usize) -> Result<usize> {
    if slots > MAX_SLOTS {
        let message = format!("{slots} squares times kinds are past the backtracker's limit of {MAX_SLOTS}");
        return Err(Error::limit(message).help("use the automatic engine or varisat").mended_by(Setting::Engine));
    }
    Ok(slots)
}

fn outlook(lowered: &Lowered, reading: &Reading, wanted: Wanted) -> Outlook {
    let model = &lowered.model;
    let all_ride = model.kinds().all(|kind| model.piece(kind).moves.rides().next().is_some());
    // The follower prunes weakly for such a row.
    let is_intricate = |row: &Row| {
        let sum = lowered.sum(row.sum);
        !lowered.is_of_slots(sum) || row.guard != Lit::TRUE && sum.vars.len() > 1
    };
    if reading.others.iter().any(is_intricate) || model.layout().clues.len() > MOST_CLUES {
        Outlook::Poor
    } else if !lowered.graphs.is_empty()
        || model.kinds().any(|kind| model.piece(kind).copy_of.is_some())
        || !all_ride && reading.covers().any(|row| lowered.sum(row.sum).vars.len() > 1)
    {
        Outlook::Fair
    } else if matches!(wanted, Wanted::AllBoards | Wanted::Count)
        || all_ride
            && lowered.open_count()
                <= if wanted == Wanted::Optimum { MOST_SLOTS_FOR_AN_OPTIMUM } else { MOST_SLOTS_FOR_ONE_BOARD }
    {
        Outlook::Good
    } else {
        Outlook::Fair
    }
}
