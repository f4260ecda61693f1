//! The SAT side of a search: encode, solve, decode, check, block, and solve again.

use super::Search;
use super::enumerate::{Classes, Enumeration, PartSolver};
use super::split::{Part, Probe};
use crate::base::halt::{Effort, Halt, Run};
use crate::base::shortcut::Shortcut;
use crate::check::{Solution, accept};
use crate::encode::shortcuts::lex_leader;
use crate::encode::{Encoding, encode};
use crate::model::{Cube, Model, Slot, SlotSet};
use crate::sat::{Cnf, Lit, Occurrences, Outside, Propagator, Solver, Tuning, Varisat};

/// Blocking clauses slow a solver as they pile up, so after this many the rest of a cube is split.
const MOST_BLOCKS: usize = 512;
/// Where there are tight lines to split on, this many solutions already show that splitting will pay.
const MOST_BLOCKS_WITH_CHOICES: usize = 24;
/// Once splitting pays, cubes are split on tight lines down to this many open slots...
const SMALL_CUBE: usize = 32;
/// ...or this many pieces, past which the solver's own learning prunes better.
const DEEPEST_CUBE: usize = 4;

impl Search {
    pub(crate) fn encode(&self, model: &Model, halt: &Halt) -> Run<Encoding> {
        let encoding = self.timed("encoding", || encode(model, self.options.shortcuts, self.options.budget()))?;
        #[cfg(test)]
        let encoding = self.options.tamper.iter().fold(encoding, |mut encoding, tamper| {
            tamper(&mut encoding);
            encoding
        });
        self.ledger().stats.record_formula(&encoding);
        halt.spend(Effort(encoding.cnf.size().literals as u64 * 20))?;
        Ok(encoding)
    }

    pub(super) fn solver(&self, cnf: &Cnf, tuning: Tuning, halt: &Halt) -> Run<Solver> {
        Ok(match &self.options.solver {
            Some(program) => Solver::Outside(Outside::new(program, cnf, halt)?.into()),
            None => Solver::Varisat(Varisat::new(cnf, tuning, halt)?.into()),
        })
    }

    pub(super) fn sat_one(&self, model: &Model, halt: &Halt) -> Run<Option<Solution>> {
        self.begin_stage(self.worker());
        let mut encoding = self.encode(model, halt)?;
        let group = self.speed_group(model);
        if self.allows(Shortcut::LexLeader) && !group.is_trivial() {
            self.note(Shortcut::LexLeader);
            lex_leader::keep_one(&mut encoding, model, &group);
        }
        let Encoding { cnf, variables, .. } = encoding;
        let assignment = self.timed("solving", || {
            let mut solver = self.solver(&cnf, Tuning::default(), halt)?;
            drop(cnf);
            solver.solve(&[])
        })?;
        let board = assignment.map(|assignment| variables.decode(|lit| assignment.holds(lit)));
        Ok(board.map(|board| accept(model, board, "the SAT solver")).transpose()?)
    }

    pub(super) fn sat_all(&self, model: &Model, enumeration: Enumeration, parts: Vec<Part>, halt: &Halt) -> Run<()> {
        self.begin_stage(self.worker());
        let encoding = self.encode(model, halt)?;
        self.timed("solving", || {
            // Propagation may leave the solver nothing to do. An outside one is asked even so, since the answer has its name.
            let is_whole = matches!(&parts[..], [part] if part.cube == Cube::default());
            if is_whole
                && self.options.solver.is_some()
                && self.solver(&encoding.cnf, Tuning::default(), halt)?.solve(&[])?.is_none()
            {
                return Ok(());
            }
            let occurrences = Occurrences::new(&encoding.cnf);
            let solver = CubeSolver { search: self, model, encoding: &encoding, root: occurrences.propagator() };
            self.for_each(parts, halt, |part| enumeration.explore(&solver, part, halt))
        })
    }
}

/// Gives each cube a fresh solver, on the formula simplified under the cube.
struct CubeSolver<'a> {
    search: &'a Search,
    model: &'a Model,
    encoding: &'a Encoding,
    root: Option<Propagator<'a>>,
}

pub(crate) struct FormulaProbe<'a> {
    pub encoding: &'a Encoding,
    pub propagator: Propagator<'a>,
}

impl PartSolver for CubeSolver<'_> {
    type Probe<'a>
        = FormulaProbe<'a>
    where
        Self: 'a;

    fn probe(&self, cube: &Cube) -> Option<FormulaProbe<'_>> {
        let mut probe = FormulaProbe::at(self.encoding, self.root.as_ref()?, cube)?;
        if self.search.allows(Shortcut::Gains) && probe.ban_small_gains()? {
            self.search.note(Shortcut::Gains);
        }
        Some(probe)
    }

    fn prefers_split(&self, part: &Part, probe: &FormulaProbe) -> bool {
        (1..DEEPEST_CUBE).contains(&part.cube.placed.len())
            && probe.open_slots() > SMALL_CUBE
            && probe.tightest_choice().is_some()
    }

    fn solve(
        &self,
        part: &Part,
        probe: &FormulaProbe,
        may_give_up: bool,
        classes: &mut Classes,
        halt: &Halt,
    ) -> Run<Option<Vec<SlotSet>>> {
        let Encoding { variables, has_fixed_size, choices, .. } = self.encoding;
        let (mut cnf, renaming) = probe.propagator.residual();
        if self.search.allows(Shortcut::LexLeader) && !part.group.is_trivial() {
            self.search.note(Shortcut::LexLeader);
            lex_leader::keep_least(&mut cnf, variables, &part.group, |lit| renaming.lit(lit));
        }
        // No solution holds all the pieces of another when they are equally many.
        let blocking_clause = |board: &SlotSet| -> Vec<Lit> {
            if *has_fixed_size && !self.search.options.is_plain() {
                return board.slots().iter().map(|&slot| !renaming.lit(variables.lit(slot))).collect();
            }
            variables.iter().map(|(slot, lit)| renaming.lit(lit).is(!board.contains(slot))).collect()
        };
        part.counted.iter().for_each(|board| cnf.add(blocking_clause(board)));

        let true_first = if choices.is_empty() { 0 } else { probe.open_slots() };
        let mut solver = self.search.solver(&cnf, Tuning { true_first }, halt)?;
        let patience =
            if part.cube.placed.is_empty() && !choices.is_empty() { MOST_BLOCKS_WITH_CHOICES } else { MOST_BLOCKS };
        let (mut counted, mut blocks) = (Vec::new(), 0);
        while let Some(assignment) = solver.solve(&[])? {
            let board = variables.decode(|lit| assignment.holds(renaming.lit(lit)));
            let board = accept(self.model, board, "the SAT solver")?.into_slots();
            solver.add(&blocking_clause(&board));
            if classes.add(&board)? && may_give_up {
                counted.push(board);
            }
            classes.report();
            blocks += 1;
            if may_give_up && blocks == patience {
                return Ok(Some(counted));
            }
        }
        Ok(None)
    }
}

impl<'a> FormulaProbe<'a> {
    pub(super) fn at(encoding: &'a Encoding, root: &Propagator<'a>, cube: &Cube) -> Option<Self> {
        let mut probe = FormulaProbe { encoding, propagator: root.clone() };
        cube.choices().all(|(slot, is_placed)| probe.decide(slot, is_placed)).then_some(probe)
    }

    pub(super) fn value(&self, slot: Slot) -> Option<bool> {
        self.propagator.value(self.encoding.variables.lit(slot))
    }

    /// The choices that hold no piece yet.
    pub(super) fn open_choices(&self) -> impl Iterator<Item = &Vec<Slot>> {
        self.encoding.choices.iter().filter(|choice| choice.iter().all(|&slot| self.value(slot) != Some(true)))
    }

    /// The open slots of the open choice that has fewest.
    fn tightest_choice(&self) -> Option<Vec<Slot>> {
        let is_open = |slot: &&Slot| self.value(**slot).is_none();
        let tightest = self.open_choices().min_by_key(|choice| choice.iter().filter(is_open).count())?;
        Some(tightest.iter().filter(is_open).copied().collect())
    }

    fn all_open(&self) -> impl Iterator<Item = Slot> + '_ {
        self.encoding.variables.iter().filter(|&(_, lit)| self.propagator.value(lit).is_none()).map(|(slot, _)| slot)
    }
}

impl Probe for FormulaProbe<'_> {
    type Mark = usize;

    fn mark(&self) -> usize {
        self.propagator.mark()
    }

    fn undo(&mut self, mark: usize) {
        self.propagator.undo(mark);
    }

    fn decide(&mut self, slot: Slot, is_placed: bool) -> bool {
        self.propagator.assume(self.encoding.variables.lit(slot).is(is_placed))
    }

    fn open_slots(&self) -> usize {
        self.all_open().count()
    }

    fn split_slots(&self) -> Option<Vec<Slot>> {
        Some(self.tightest_choice().filter(|slots| !slots.is_empty()).unwrap_or_else(|| self.all_open().collect()))
    }
}
