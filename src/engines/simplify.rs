//! Rules out the slots that the givens or the clues leave no room for, before any engine sees the model. So 1000 queens
//! with 950 given is a small problem.
//!
//! It draws what follows row by row, and then tries each slot both ways (failed-literal probing). A SAT solver learns
//! the same, but sets the whole of a large board again after each conflict.

use super::context::Context;
use crate::base::halt::{Effort, Halt, Stoppable, unless_too_large};
use crate::lower::{Lowered, Propagator};
use crate::model::{CellSet, Model};

/// What the trials may take for each clue. They decide most of a game of Minesweeper within a tenth of that.
const PROBING_PER_CLUE: Effort = Effort(100_000);

/// A model with the same solutions and plainer rules or fewer open slots, if there is one.
pub(crate) fn simplified(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Model>> {
    let plainer = model.respelled();
    Ok(narrowed(plainer.as_ref().unwrap_or(model), context, halt)?.or(plainer))
}

fn narrowed(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Model>> {
    let clues = model.layout().clues.len();
    if model.givens().next().is_none() && clues == 0 {
        return Ok(None);
    }
    let Some(lowered) = unless_too_large(context.lowered(&model.bounded(None), halt))? else { return Ok(None) };
    // A model without a solution is left to an engine, which gets the credit for saying so.
    let Some(mut propagator) = Propagator::new(&lowered, lowered.rows()) else { return Ok(None) };
    halt.spend(propagator.take_effort())?;
    if halt.within(PROBING_PER_CLUE.times(clues as u64), |halt| probe(&lowered, &mut propagator, halt))? == Some(false)
    {
        return Ok(None);
    }
    let mut on = vec![CellSet::none(model.layout().area()); model.kinds().len()];
    for slot in lowered.open_slots().filter(|&var| propagator.value(var) != Some(false)).map(|var| lowered.slot(var)) {
        on[slot.kind.index()].insert(slot.cell);
    }
    Ok((on.iter().map(CellSet::len).sum::<usize>() < lowered.open_count()).then(|| model.with_same_solutions(on)))
}

/// False if there is no solution.
fn probe(lowered: &Lowered, propagator: &mut Propagator, halt: &Halt) -> Stoppable<bool> {
    loop {
        let known = propagator.trail().len();
        for lit in lowered.open_slots().flat_map(|var| [var.is(true), var.is(false)]) {
            if propagator.truth(lit).is_some() {
                continue;
            }
            halt.spend(propagator.take_effort())?;
            let mark = propagator.trail().len();
            let is_possible = propagator.decide([lit]);
            propagator.undo(mark);
            if !is_possible && !propagator.decide([!lit]) {
                return Ok(false);
            }
        }
        if propagator.trail().len() == known {
            return Ok(true);
        }
    }
}
