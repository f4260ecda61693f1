//! Lists boards by SAT: solve, decode, check, block, and solve again. Each cube gets a fresh solver.

use super::propagation::Propagated;
use super::solver;
use crate::base::halt::{Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::check::accept;
use crate::encode::Encoding;
use crate::encode::shortcuts::lex_leader;
use crate::engines::Context;
use crate::engines::parts::{Classes, Enumeration, Part, PartSolver, Propagation, Solved, walk};
use crate::model::{Cube, Model, SlotSet};
use crate::sat::{Lit, Occurrences, Propagator, Tuning};

/// Blocking clauses slow a solver as they pile up, so after this many the rest of a cube is split.
const MOST_BLOCKS: usize = 512;
/// Where there are tight lines to split on, this many solutions already show that splitting will pay.
const MOST_BLOCKS_WITH_CHOICES: usize = 24;
/// Once splitting pays, cubes are split on tight lines down to this many open slots...
const SMALL_CUBE: usize = 32;
/// ...or this many pieces, past which the solver's own learning prunes better.
const DEEPEST_CUBE: usize = 4;

/// Counts the classes of the parts.
pub(super) fn search(model: &Model, parts: Vec<Part>, enumeration: Enumeration, halt: &Halt) -> Stoppable<()> {
    let context = enumeration.context;
    context.begin_stage(solver::name(context));
    let encoding = solver::encode(model, context, halt)?;
    context.timed("solving", || {
        // Propagation may leave the solver nothing to do. An outside one is asked even so, since the answer has its name.
        let is_whole = matches!(&parts[..], [part] if part.cube == Cube::default());
        if is_whole
            && context.settings.solver.is_some()
            && solver::load(&encoding.cnf, Tuning::default(), context, halt)?.solve(&[])?.is_none()
        {
            return Ok(());
        }
        let occurrences = Occurrences::new(&encoding.cnf);
        let solver = CubeSolver { context, model, encoding: &encoding, root: occurrences.propagator() };
        walk(&solver, parts, enumeration, halt)
    })
}

struct CubeSolver<'a> {
    context: &'a Context,
    model: &'a Model,
    encoding: &'a Encoding,
    root: Option<Propagator<'a>>,
}

impl PartSolver for CubeSolver<'_> {
    type State<'a>
        = Propagated<'a>
    where
        Self: 'a;

    fn propagate(&self, cube: &Cube) -> Option<Propagated<'_>> {
        let mut state = Propagated::at(self.encoding, self.root.as_ref()?, cube)?;
        if self.context.allows(Shortcut::Gains) && state.ban_small_gains()? {
            self.context.note(Shortcut::Gains);
        }
        Some(state)
    }

    fn prefers_split(&self, part: &Part, state: &Propagated) -> bool {
        (1..DEEPEST_CUBE).contains(&part.cube.placed.len())
            && state.open_slots() > SMALL_CUBE
            && state.tightest_choice().is_some()
    }

    fn solve(
        &self,
        part: &Part,
        state: &Propagated,
        may_give_up: bool,
        classes: &mut Classes,
        halt: &Halt,
    ) -> Stoppable<Solved> {
        let Encoding { variables, choices, .. } = self.encoding;
        let (mut cnf, renaming) = state.propagator.residual();
        if self.context.allows(Shortcut::LexLeader) && !part.group.is_trivial() {
            self.context.note(Shortcut::LexLeader);
            lex_leader::keep_least(&mut cnf, variables, &part.group, |lit| renaming.lit(lit));
        }
        for board in &part.counted {
            cnf.add(self.blocking_clause(board, |lit| renaming.lit(lit)));
        }
        let true_first = if choices.is_empty() { 0 } else { state.open_slots() };
        let mut solver = solver::load(&cnf, Tuning { true_first }, self.context, halt)?;
        drop(cnf);

        let patience =
            if part.cube.placed.is_empty() && !choices.is_empty() { MOST_BLOCKS_WITH_CHOICES } else { MOST_BLOCKS };
        let (mut counted, mut blocks) = (Vec::new(), 0);
        while let Some(assignment) = solver.solve(&[])? {
            let board = variables.decode(|lit| assignment.holds(renaming.lit(lit)));
            let board = accept(self.model, board, "the SAT solver")?.into_slots();
            solver.add(&self.blocking_clause(&board, |lit| renaming.lit(lit)));
            if classes.add(&board, halt)? && may_give_up {
                counted.push(board);
            }
            classes.report();
            blocks += 1;
            if may_give_up && blocks == patience {
                return Ok(Solved::GaveUp(counted));
            }
        }
        Ok(Solved::Wholly)
    }
}

impl CubeSolver<'_> {
    /// The clause that forbids this solution and no other.
    fn blocking_clause(&self, board: &SlotSet, renamed: impl Fn(Lit) -> Lit) -> Vec<Lit> {
        let variables = &self.encoding.variables;
        // No solution holds all the pieces of another when they are equally many.
        if self.encoding.has_fixed_size && !self.context.is_plain() {
            return board.slots().iter().map(|&slot| !renamed(variables.lit(slot))).collect();
        }
        variables.iter().map(|(slot, lit)| renamed(lit).is(!board.contains(slot))).collect()
    }
}
