//! Questions about single slots, as assumptions to one solver.

use super::solver;
use crate::base::halt::{Halt, Stoppable};
use crate::check::{Solution, accept};
use crate::encode::{Encoding, Variables};
use crate::engines::{Context, SlotOracle};
use crate::model::{Model, Slot};
use crate::sat::{Solver, Tuning};
use crate::symmetry::Group;

pub(super) struct Incremental<'a> {
    model: &'a Model,
    group: &'a Group,
    context: &'a Context,
    solver: Solver,
    variables: Variables,
}

impl<'a> Incremental<'a> {
    pub fn new(model: &'a Model, group: &'a Group, context: &'a Context, halt: &Halt) -> Stoppable<Self> {
        context.begin_stage(solver::name(context));
        let Encoding { cnf, variables, .. } = solver::encode(model, context, halt)?;
        let solver = context.timed("solving", || solver::load(&cnf, Tuning::default(), context, halt))?;
        Ok(Incremental { model, group, context, solver, variables })
    }
}

impl SlotOracle for Incremental<'_> {
    fn find(&mut self, slot: Slot, is_placed: bool) -> Stoppable<Option<Solution>> {
        let assumption = self.variables.lit(slot).is(is_placed);
        let Some(assignment) = self.context.timed("solving", || self.solver.solve(&[assumption]))? else {
            for image in self.group.slot_orbit(slot) {
                self.solver.add(&[self.variables.lit(image).is(!is_placed)]);
            }
            return Ok(None);
        };
        Ok(Some(accept(self.model, self.variables.decode(|lit| assignment.holds(lit)), "the SAT solver")?))
    }
}
