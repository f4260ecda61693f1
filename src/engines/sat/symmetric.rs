//! Looks for a board that a map of the model leaves as it is. Such boards are far easier to find where they exist:
//! a cycle of slots becomes one variable. Always sound, since a board that is found is checked, and failing proves
//! nothing.

use itertools::Itertools;

use super::solver;
use crate::base::halt::{Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::check::{Solution, accept};
use crate::encode::Encoding;
use crate::engines::Context;
use crate::model::Model;
use crate::sat::{Cnf, Lit, Tuning};
use crate::symmetry::Symmetry;

/// A solution that the map fixes, if there is one.
pub(crate) fn find_fixed(
    model: &Model,
    encoding: &Encoding,
    map: &Symmetry,
    context: &Context,
    halt: &Halt,
) -> Stoppable<Option<Solution>> {
    let (cnf, folded) = context.timed("encoding", || fold(model, encoding, map));
    let assignment = context.timed("solving", || solver::load(&cnf, Tuning::default(), context, halt)?.solve(&[]))?;
    let Some(assignment) = assignment else { return Ok(None) };
    context.begin_stage(solver::name(context));
    context.note(Shortcut::SymmetricFirst);
    let board = encoding.variables.decode(|lit| assignment.holds(folded[lit.variable()]));
    Ok(Some(accept(model, board, "the SAT solver")?))
}

/// The formula with each placement variable replaced by the first of its cycle, and for each variable what replaces it.
fn fold(model: &Model, encoding: &Encoding, map: &Symmetry) -> (Cnf, Vec<Lit>) {
    let Encoding { cnf, variables, .. } = encoding;
    let mut folded: Vec<Lit> = (0..=cnf.variable_count()).map(Lit::positive).collect();
    for (first, lit) in variables.iter() {
        if folded[lit.variable()] != lit {
            continue;
        }
        let next = |&slot: &_| Some(map.slot(model.layout(), slot)).filter(|&image| image != first);
        let cycle = std::iter::successors(Some(first), next).map(|slot| variables.lit(slot)).collect_vec();
        let replacement = if cycle.contains(&Lit::FALSE) { Lit::FALSE } else { lit };
        for member in cycle.into_iter().filter(|&member| member != Lit::FALSE) {
            folded[member.variable()] = replacement;
        }
    }
    let mut smaller = Cnf::new(cnf.variable_count());
    for clause in cnf.clauses() {
        smaller.add(clause.iter().map(|lit| folded[lit.variable()].is(!lit.is_negative())));
    }
    (smaller, folded)
}
