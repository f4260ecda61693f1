//! A good board and a bound for "as many as possible, none attacking", without search.
//!
//! The slots that cannot stand together form a graph. A board is an independent set of it, and holds at most one slot
//! of each clique, so any partition into cliques bounds the number of pieces. That is sound for every model, since
//! further rules only take boards away. Where the graph is bipartite, as for knights, a maximum matching is such a
//! partition and gives a board of the same size (König, 1931). The boards go to the checker, which knows the other
//! rules.

mod bipartite;
mod graph;
mod greedy;

use graph::Graph;

use super::context::Context;
use super::gap::Opening;
use super::ledger::EngineName;
use crate::base::halt::{Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::check::solution;
use crate::model::{Measure, Model, Objective, Sense};

/// `None` if the model is no packing, or too large.
pub(crate) fn opening(
    model: &Model,
    objective: Objective,
    context: &Context,
    halt: &Halt,
) -> Stoppable<Option<Opening>> {
    let Objective { sense: Sense::Maximize, measure: Measure::Pieces(kinds) } = objective else { return Ok(None) };
    let keeps_apart = kinds.iter().all(|kind| model.protected_from(kind).contains(kind));
    if !keeps_apart || !context.allows(Shortcut::Packing) {
        return Ok(None);
    }
    let Some(graph) = Graph::of(model, kinds, context.settings.budget, halt)? else { return Ok(None) };
    context.note(Shortcut::Packing);
    let (bound, sets) = match bipartite::largest_independent_set(&graph, halt)? {
        Some(set) => (set.len(), vec![set]),
        None => (greedy::cliques(&graph), vec![greedy::in_order(&graph), greedy::by_fewest_conflicts(&graph)]),
    };
    let mut board = None;
    for set in sets {
        let slots = set.into_iter().map(|vertex| graph.slot(vertex)).chain(model.givens()).collect();
        if let Some(found) = solution(model, &slots) {
            context.begin_stage(EngineName::Local);
            found.keep_if_best(&mut board);
        }
    }
    Ok(Some(Opening { bound, board }))
}
