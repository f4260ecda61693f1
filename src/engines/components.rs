//! Sets of slots that share no rule, such as the two colours of a board for bishops, are searched apart.
//!
//! Any solution of one goes with any solution of the others. So to hand one of them to an engine, the others are fixed
//! as some known solution has them. That is an ordinary model, whose boards the checker knows.

use std::sync::Mutex;

use itertools::Itertools;
use num_bigint::BigUint;

use super::context::Context;
use super::ledger::lock;
use super::parts::Emit;
use super::tally::Tally;
use crate::base::count::Count;
use crate::base::halt::{Halt, Stoppable, unless_too_large};
use crate::base::shortcut::Shortcut;
use crate::check::{Solution, is_solution};
use crate::lower::Row;
use crate::model::{CellSet, Model, Slot, SlotSet};
use crate::symmetry::{Group, Symmetry};

/// The model's components, the small ones together as one. Empty unless there are two of some size.
pub(crate) fn of(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Vec<SlotSet>> {
    if !context.allows(Shortcut::Components) {
        return Ok(Vec::new());
    }
    let Some(lowered) = unless_too_large(context.lowered(model, halt))? else { return Ok(Vec::new()) };
    let ties_all = |row: &Row| lowered.sum(row.sum).vars.len() == lowered.open_count();
    if lowered.rows().any(ties_all) && model.optimal_board().is_none() {
        return Ok(Vec::new());
    }
    let (mut large, small): (Vec<_>, Vec<_>) = lowered
        .components()
        .into_iter()
        .partition(|slots| slots.len() >= context.settings.thresholds.smallest_component);
    if large.len() < 2 {
        return Ok(Vec::new());
    }
    large.extend(Some(small.concat()).filter(|rest| !rest.is_empty()));
    Ok(large.into_iter().map(|vars| lowered.board(vars)).collect())
}

/// The model whose solutions agree with the known one outside the component.
pub(crate) fn only_free_in(model: &Model, component: &SlotSet, known: &SlotSet) -> Model {
    let (area, fixed) = (model.layout().area(), known.slots().iter().filter(|&&slot| !component.contains(slot)));
    model.edited(|parts| {
        for (kind, piece) in model.kinds().zip(&mut parts.pieces) {
            let cell_of = |slot: &Slot| (slot.kind == kind).then_some(slot.cell);
            piece.on = CellSet::of(area, component.slots().iter().chain(fixed.clone()).filter_map(cell_of));
            piece.givens = fixed.clone().filter_map(cell_of).merge(piece.givens.iter().copied()).dedup().collect();
        }
    })
}

type Enumerate<'a> = &'a dyn Fn(&Model, &Group, Option<Emit>) -> Stoppable<Tally>;

/// What an engine that visits boards can do: give one board of each class, and any board.
pub(super) struct Visitor<'a> {
    pub enumerate: Enumerate<'a>,
    pub find: &'a dyn Fn(&Model) -> Stoppable<Option<Solution>>,
}

/// The count of such an engine. Those of the components multiply.
///
/// The classes follow by Burnside's lemma. A map takes the components round in cycles. A board that it keeps is free on
/// one component of each cycle, except that there it must be kept by the power of the map that comes back.
pub(super) fn count(
    Visitor { enumerate, find }: Visitor,
    model: &Model,
    group: Option<&Group>,
    context: &Context,
    halt: &Halt,
) -> Stoppable<Tally> {
    let whole = |model: &Model, group: Option<&Group>| match group {
        Some(group) => enumerate(model, group, None),
        None => Ok(Tally { classes: None, ..enumerate(model, &Group::for_counting(model), None)? }),
    };
    let (components, trivial) = (of(model, context, halt)?, Group::trivial(model));
    if context.is_wary() {
        let solutions = whole(model, Some(&trivial))?.solutions;
        context.ledger().visited = None;
        let classes = group.map(|group| whole(model, Some(group))).transpose()?;
        return Ok(Tally { solutions, classes: classes.and_then(|tally| tally.classes) });
    }
    if components.is_empty() {
        return whole(model, group);
    }
    let burnside = group.unwrap_or(&trivial).burnside();
    let returns: Option<Vec<_>> = burnside.maps().map(|map| returns(model, &components, map)).collect();
    let Some(returns) = returns else { return whole(model, group) };
    context.note(Shortcut::Components);
    let known = match model.optimal_board().filter(|board| is_solution(model, board)) {
        Some(board) => board.clone(),
        None => match find(model)? {
            Some(board) => board.into_slots(),
            None => return Ok(Tally { classes: group.map(|_| Count::default()), ..Tally::zero() }),
        },
    };
    // The boards of a component are no solutions of their own.
    context.ledger().visited = None;
    let (mut solutions, mut kept) = (BigUint::from(1_u8), vec![BigUint::from(1_u8); returns.len()]);
    for (number, component) in components.iter().enumerate() {
        context.ledger().components_left = components.len() - 1 - number;
        let narrowed = only_free_in(model, component, &known);
        let returns = returns.iter().enumerate().filter_map(|(map, all)| Some((map, all[number].as_ref()?)));
        let (still, moving): (Vec<_>, Vec<_>) = returns.partition(|(_, moves)| moves.is_empty());
        let symmetric = Mutex::new(vec![0_u128; moving.len()]);
        let see = |board: &SlotSet| {
            for ((_, moves), boards) in moving.iter().zip(lock(&symmetric).iter_mut()) {
                *boards += u128::from(moves.iter().all(|&(from, to)| board.contains(from) == board.contains(to)));
            }
            Ok(())
        };
        let tally = match moving.is_empty() {
            true => whole(&narrowed, None)?,
            false => enumerate(&narrowed, &Group::trivial(&narrowed), Some(&see))?,
        };
        solutions *= &tally.solutions.0;
        still.iter().for_each(|&(map, _)| kept[map] *= &tally.solutions.0);
        moving.iter().zip(lock(&symmetric).iter()).for_each(|(&(map, _), &boards)| kept[map] *= boards);
    }
    let classes = group.map(|_| burnside.classes(&solutions, kept)).transpose()?;
    Ok(Tally { solutions: Count::of(solutions), classes })
}

/// The slots of a component that come back elsewhere, each with that place.
type Moves = Vec<(Slot, Slot)>;

/// Those of the first component of each cycle. `None` if the map does not take components to components, as when one side
/// of a board was simplified further.
fn returns(model: &Model, components: &[SlotSet], map: &Symmetry) -> Option<Vec<Option<Moves>>> {
    let (mut returns, mut is_seen) = (vec![None; components.len()], vec![false; components.len()]);
    for first in 0..components.len() {
        let (mut images, mut at) = (components[first].slots().to_vec(), first);
        while !std::mem::replace(&mut is_seen[at], true) {
            images.iter_mut().for_each(|slot| *slot = map.slot(model.layout(), *slot));
            let image: SlotSet = images.iter().copied().collect();
            at = components.iter().position(|component| *component == image)?;
            if at == first {
                let moves = components[first].slots().iter().copied().zip(images.iter().copied());
                returns[first] = Some(moves.filter(|(from, to)| from != to).collect());
            }
        }
    }
    Some(returns)
}
