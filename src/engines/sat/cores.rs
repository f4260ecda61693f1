//! A lower bound from unsatisfiable cores: the OLL algorithm (Andres and others, 2012; Morgado and others, 2014).
//!
//! Assume that no counted piece is placed. Each core is a set of assumptions of which one must fail, which raises
//! the bound by one; from then on the core's members may fail once between them. It is always sound, and pays when
//! pieces act locally, so that cores are small.

use super::solver;
use crate::base::halt::{Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::check::accept;
use crate::engines::{Context, EngineName, Gap};
use crate::model::{Constraint, Kinds, Measure, Model, Objective, Sense};
use crate::sat::{Cnf, Forces, Lit, Tuning};

/// A unary number whose digits are assumed false one at a time.
struct Cost {
    /// The digit that is assumed false comes last.
    digits: Vec<Lit>,
}

/// The minimised kinds, if they are leapers that must cover something, and cores can be had.
pub(super) fn minimised_leapers(model: &Model, context: &Context) -> Option<Kinds> {
    let Objective { sense: Sense::Minimize, measure: Measure::Pieces(kinds) } = model.objective()? else {
        return None;
    };
    let is_local = kinds.iter().all(|kind| model.piece(kind).moves.rides().next().is_none())
        && model.constraints().iter().all(has_small_cores);
    // An outside solver gives no cores.
    let is_possible = context.allows(Shortcut::Cores) && context.settings.solver.is_none();
    (is_possible && is_local && model.has_cover()).then_some(kinds)
}

fn has_small_cores(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Connected(_) => false,
        Constraint::NoAttack { .. }
        | Constraint::NoAttackBetween(_)
        | Constraint::Cover(_)
        | Constraint::Attacks { .. }
        | Constraint::Place(_)
        | Constraint::Equal(_)
        | Constraint::Symmetric(_)
        | Constraint::Irredundant(_)
        | Constraint::Pair { .. }
        | Constraint::Clue(_)
        | Constraint::Minimal(_)
        | Constraint::Maximal(_) => true,
    }
}

/// Raises the bound until it meets the best board.
pub(super) fn close(gap: &mut Gap, kinds: Kinds, context: &Context, halt: &Halt) -> Stoppable<()> {
    context.begin_stage(EngineName::Varisat);
    context.note(Shortcut::Cores);
    let encoding = solver::encode(gap.model, context, halt)?;
    let counted = encoding.variables.iter().filter(|(slot, _)| kinds.contains(slot.kind));
    let mut costs: Vec<Cost> = counted.map(|(_, lit)| Cost { digits: vec![lit] }).collect();
    let mut solver = solver::load_varisat(&encoding.cnf, Tuning::default(), context, halt)?;
    let (mut variables, mut bound) = (encoding.cnf.variable_count(), 0);
    let assumption = |cost: &Cost| cost.digits.last().map_or(Lit::TRUE, |&digit| !digit);
    while gap.width() > 0 {
        let assumptions: Vec<Lit> = costs.iter().map(assumption).collect();
        if let Some(assignment) = solver.solve(&assumptions)? {
            // It costs no more than the bound, so it closes the gap.
            gap.offer(accept(gap.model, encoding.variables.decode(|lit| assignment.holds(lit)), "varisat")?);
            break;
        }
        bound += 1;
        gap.prove(bound);
        if gap.width() == 0 {
            break;
        }
        let core = solver.core(&assumptions)?;
        for cost in costs.iter_mut().filter(|cost| core.contains(&assumption(cost))) {
            cost.digits.pop();
        }
        // Each further digit that fails raises the bound, so there is no use for more than the gap is wide.
        let mut cnf = Cnf::new(variables).with_encodings(encoding.cnf.encodings());
        let failed: Vec<Lit> = core.iter().map(|&lit| !lit).collect();
        let more_than = cnf.count(&failed, gap.value() - bound + 2, Forces::UP);
        cnf.add(failed);
        costs.push(Cost { digits: more_than.into_iter().skip(1).rev().collect() });
        costs.retain(|cost| !cost.digits.is_empty());
        variables = cnf.variable_count();
        solver.add_all(&cnf)?;
    }
    Ok(())
}
