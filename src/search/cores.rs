//! A lower bound from unsatisfiable cores: the OLL algorithm (Andres and others, 2012; Morgado and others, 2014).
//!
//! Assume that no counted piece is placed. Each core is a set of assumptions of which one must fail, which raises
//! the bound by one; from then on the core's members may fail once between them. It is always sound, and pays when
//! pieces act locally, so that cores are small.

use super::optimise::Gap;
use super::{Search, Worker};
use crate::base::halt::{Halt, Run};
use crate::base::shortcut::Shortcut;
use crate::check::accept;
use crate::model::{Constraint, Kinds, Measure, Model, Objective, Sense};
use crate::sat::{Cnf, Forces, Lit, Tuning, Varisat};

/// A unary number whose digits are assumed false one at a time.
struct Cost {
    /// The digit that is assumed false comes last.
    digits: Vec<Lit>,
}

impl Search {
    /// The minimised kinds, if they are leapers that must cover something.
    pub(super) fn kinds_for_cores(&self, model: &Model) -> Option<Kinds> {
        let Objective { sense: Sense::Minimize, measure: Measure::Pieces(kinds) } = model.objective()? else {
            return None;
        };
        let is_local = kinds.iter().all(|kind| model.piece(kind).moves.rides().next().is_none());
        let has_cover = model.has_cover();
        let is_connected = model.constraints().iter().any(|constraint| matches!(constraint, Constraint::Connected(_)));
        // An outside solver gives no cores.
        (self.allows(Shortcut::Cores) && self.options.solver.is_none() && is_local && has_cover && !is_connected)
            .then_some(kinds)
    }

    /// Raises the bound until it meets the best board.
    pub(super) fn close_by_cores(&self, model: &Model, kinds: Kinds, gap: &mut Gap, halt: &Halt) -> Run<()> {
        self.begin_stage(Worker::Varisat);
        self.note(Shortcut::Cores);
        let encoding = self.encode(model, halt)?;
        let counted = encoding.variables.iter().filter(|(slot, _)| kinds.contains(slot.kind));
        let mut costs: Vec<Cost> = counted.map(|(_, lit)| Cost { digits: vec![lit] }).collect();
        let mut solver = Varisat::new(&encoding.cnf, Tuning::default(), halt)?;
        let (mut variables, mut bound) = (encoding.cnf.variable_count(), 0);
        let assumption = |cost: &Cost| cost.digits.last().map_or(Lit::TRUE, |&digit| !digit);
        while gap.bound < gap.value {
            let assumptions: Vec<Lit> = costs.iter().map(assumption).collect();
            if let Some(assignment) = solver.solve(&assumptions)? {
                // It costs no more than the bound, so it closes the gap.
                gap.offer(accept(model, encoding.variables.decode(|lit| assignment.holds(lit)), "varisat")?);
                break;
            }
            bound += 1;
            gap.prove(bound.max(gap.bound));
            if gap.bound == gap.value {
                break;
            }
            let core = solver.core(&assumptions)?;
            for cost in costs.iter_mut().filter(|cost| core.contains(&assumption(cost))) {
                cost.digits.pop();
            }
            // Each further digit that fails raises the bound, so there is no use for more than the gap is wide.
            let (mut cnf, failed) = (Cnf::new(variables), Vec::from_iter(core.iter().map(|&lit| !lit)));
            let more_than = cnf.count(&failed, gap.value - bound + 2, Forces::UP);
            cnf.add(failed);
            costs.push(Cost { digits: more_than.into_iter().skip(1).rev().collect() });
            costs.retain(|cost| !cost.digits.is_empty());
            variables = cnf.variable_count();
            solver.add_all(&cnf)?;
        }
        Ok(())
    }
}
