//! The fewest pieces that cover, by linear programming: a bound for any such model, and a branch and bound for those
//! of up to about a thousand slots.
//!
//! It is sound for every model. Rules that the program leaves out only weaken the bound, and the checker sees each
//! board. Floating point only makes suggestions: all that prunes is added up in integers, in `proof.rs`.

mod ascent;
mod branching;
mod gains;
mod node;
mod program;
mod proof;
mod relaxation;
mod tableau;
#[cfg(test)]
mod tests;
mod tree;

use program::{Column, Program};
use relaxation::Relaxation;
use tree::Tree;

use super::{Context, EngineName, Gap, Opening};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::base::shortcut::Shortcut;
use crate::check::solution;
use crate::model::Model;

/// What the first bound may take. Even weights are tried whatever is left of it.
const FIRST_BOUND: Effort = Effort::millis(200);
/// A tableau with more entries takes about a millisecond for each pivot, and no search with it would end.
const LARGEST_TABLEAU: usize = 1 << 20;
/// Where riders give a square more coverers than this on average, as queens do from 8 x 8, fractions of them cover
/// so much better than whole ones that the bound prunes next to nothing.
const MOST_RIDERS_IN_A_ROW: usize = 20;

/// `None` for a model that minimises no cover.
pub(crate) fn opening(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Opening>> {
    let Some(relaxation) = relax(model, context, halt)? else { return Ok(None) };
    let mut best = 0;
    halt.within(FIRST_BOUND, |halt| ascent::climb(&relaxation.program, halt, |bound| best = best.max(bound)))?;
    Ok(Some(Opening { bound: best, board: None }))
}

/// Closes the gap if the model suits the search. If not, it raises the bound as far as it can without one.
pub(crate) fn narrow_gap(gap: &mut Gap, context: &Context, halt: &Halt) -> Stoppable<()> {
    let Some(relaxation) = relax(gap.model, context, halt)? else { return Ok(()) };
    if !fits(&relaxation.program, gap, context.settings.budget) {
        ascent::climb(&relaxation.program, halt, |bound| gap.prove(bound))
    } else if relaxation.is_exact && is_tight(gap.model, &relaxation.program) {
        close(relaxation, gap, context, halt)
    } else {
        Ok(())
    }
}

fn relax<'a>(model: &'a Model, context: &Context, halt: &Halt) -> Stoppable<Option<Relaxation<'a>>> {
    if !context.allows(Shortcut::FractionalCovers) {
        return Ok(None);
    }
    let relaxation = Relaxation::new(model, context.settings.budget, halt)?;
    if relaxation.is_some() {
        context.note(Shortcut::FractionalCovers);
    }
    Ok(relaxation)
}

/// The search holds a tableau for each piece that it has placed.
fn fits(program: &Program, gap: &Gap, budget: Bytes) -> bool {
    let entries = program.rows.len().saturating_mul(program.columns());
    let uncounted = program.is_counted.iter().filter(|&&is_counted| !is_counted).count();
    let bytes = entries as f64 * size_of::<f32>() as f64 * (gap.value() + uncounted + 2) as f64;
    entries <= LARGEST_TABLEAU && Bytes(bytes) <= budget
}

fn is_tight(model: &Model, program: &Program) -> bool {
    let needs = || program.rows.iter().filter(|row| row.sign > 0);
    model.kinds().all(|kind| model.piece(kind).moves.rides().next().is_none())
        || needs().map(|row| row.members.len()).sum::<usize>() <= MOST_RIDERS_IN_A_ROW * needs().count()
}

/// Asks for a board at the bound, which rises until there is one. Each question costs several times the last, so
/// little is lost by that, and a run that is stopped has a bound to show.
fn close(mut relaxation: Relaxation, gap: &mut Gap, context: &Context, halt: &Halt) -> Stoppable<()> {
    context.begin_stage(EngineName::Covers);
    let model = gap.model;
    relaxation.add_clashes();
    let images = relaxation.images(&context.speed_group(model));
    let check = |chosen: &[Column]| solution(model, &chosen.iter().map(|&column| relaxation.slots[column]).collect());
    let mut tree = Tree::new(&relaxation.program, &images, halt);
    while gap.width() > 0 {
        let target = gap.bound();
        let found = tree.search(target, check);
        *context.ledger().stats.nodes.get_or_insert(0) += std::mem::take(&mut tree.nodes);
        match found? {
            Some(board) => gap.offer(board),
            None => gap.prove(target + 1),
        }
    }
    Ok(())
}
