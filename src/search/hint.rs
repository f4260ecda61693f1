//! What all solutions share, without listing them.
//!
//! Start from one solution. Each square that no solution so far uses, and each piece that all of them have, is one
//! question to an incremental solver. A new solution settles many such questions at once, and so do its images.

use std::collections::BTreeSet;

use super::{Engine, Job, Options, Outcome, Search};
use crate::base::error::Result;
use crate::base::halt::{Halt, Run};
use crate::check::accept;
use crate::encode::Variables;
use crate::model::{Cell, CellSet, Model, Placement, Slot, SlotSet, Square};
use crate::sat::{Solver, Tuning};
use crate::symmetry::Group;

/// What every solution of a model shares.
#[derive(Clone, Debug)]
pub struct Hint {
    outcome: Outcome,
    shared: Option<(Placement, Vec<Square>)>,
}

impl Hint {
    /// How the search ended.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The pieces that every solution has, givens included. `None` unless the status is `Solved`.
    pub fn forced(&self) -> Option<&Placement> {
        self.shared.as_ref().map(|shared| &shared.0)
    }

    /// The squares on which no solution has a piece, in reading order. `None` unless the status is `Solved`.
    pub fn excluded(&self) -> Option<&[Square]> {
        self.shared.as_ref().map(|shared| shared.1.as_slice())
    }
}

impl Model {
    /// Finds the pieces that every solution has and the squares that none uses. It does not list the solutions,
    /// so there may be any number of them.
    ///
    /// # Errors
    /// If the work would pass a limit.
    pub fn hint(&self, options: &Options) -> Result<Hint> {
        let model = self.clone();
        let (shared, outcome) = Job::run(options, move |search, halt| search.hint(&model, halt))?;
        let shared = shared.flatten().map(|Shared { forced, used }| {
            let unused = self.layout().cells().filter(|&cell| !used.contains(cell));
            (
                Placement::new(self, forced.into_iter().collect()),
                unused.map(|cell| self.layout().square(cell)).collect(),
            )
        });
        Ok(Hint { outcome, shared })
    }
}

/// What the solutions seen so far have in common.
struct Shared {
    forced: BTreeSet<Slot>,
    used: CellSet,
}

impl Shared {
    fn see(&mut self, group: &Group, board: &SlotSet) {
        for image in group.orbit(board) {
            self.forced.retain(|&slot| image.contains(slot));
            image.slots().iter().for_each(|slot| self.used.insert(slot.cell));
        }
    }
}

/// Finds a solution that has, or lacks, one slot.
enum Oracle {
    Incremental(Solver, Variables),
    Fresh,
}

impl Search {
    fn hint(&self, model: &Model, halt: &Halt) -> Run<Option<Shared>> {
        let Some(model) = &self.settle_objective(model, halt)? else { return Ok(None) };
        let Some(first) = self.decide(model, halt)? else { return Ok(None) };
        self.ledger().offer(&first);
        self.with_either_prover(model, halt, |search, halt| search.shared_with(model, &first.slots, halt)).map(Some)
    }

    fn shared_with(&self, model: &Model, first: &SlotSet, halt: &Halt) -> Run<Shared> {
        let group = self.speed_group(model);
        let mut shared =
            Shared { forced: first.slots().iter().copied().collect(), used: CellSet::none(model.layout().area()) };
        shared.see(&group, first);
        let mut oracle = Oracle::new(self, model, halt)?;
        let givens: BTreeSet<Slot> = model.givens().collect();
        for &slot in first.slots().iter().filter(|slot| !givens.contains(slot)) {
            if shared.forced.contains(&slot) {
                oracle
                    .find(self, model, &group, (slot, false), halt)?
                    .iter()
                    .for_each(|board| shared.see(&group, board));
            }
        }
        let mut impossible = BTreeSet::new();
        let taken: BTreeSet<Cell> = givens.iter().map(|given| given.cell).collect();
        for slot in model.slots().filter(|&slot| model.allows(slot) && !taken.contains(&slot.cell)) {
            if !shared.used.contains(slot.cell) && !impossible.contains(&slot) {
                match oracle.find(self, model, &group, (slot, true), halt)? {
                    Some(board) => shared.see(&group, &board),
                    None => impossible.extend(group.slot_orbit(slot)),
                }
                self.ledger().done = model.slot_index(slot) as f64 / model.slot_count() as f64;
            }
        }
        Ok(shared)
    }
}

impl Oracle {
    fn new(search: &Search, model: &Model, halt: &Halt) -> Run<Oracle> {
        if search.options.engine == Engine::Backtrack {
            return Ok(Oracle::Fresh);
        }
        search.begin_stage(search.worker());
        let encoding = search.encode(model, halt)?;
        Ok(Oracle::Incremental(search.solver(&encoding.cnf, Tuning::default(), halt)?, encoding.variables))
    }

    fn find(
        &mut self,
        search: &Search,
        model: &Model,
        group: &Group,
        (slot, has): (Slot, bool),
        halt: &Halt,
    ) -> Run<Option<SlotSet>> {
        let Oracle::Incremental(solver, variables) = self else {
            let narrowed = model.edited(|parts| {
                let piece = &mut parts.pieces[slot.kind.index()];
                if has {
                    piece.givens.insert(piece.givens.partition_point(|&cell| cell < slot.cell), slot.cell);
                } else {
                    piece.on.remove(slot.cell);
                }
            });
            return Ok(search.decide(&narrowed, halt)?.map(|solution| solution.into_slots()));
        };
        let Some(assignment) = search.timed("solving", || solver.solve(&[variables.lit(slot).is(has)]))? else {
            group.slot_orbit(slot).into_iter().for_each(|image| solver.add(&[variables.lit(image).is(!has)]));
            return Ok(None);
        };
        Ok(Some(accept(model, variables.decode(|lit| assignment.holds(lit)), "the SAT solver")?.into_slots()))
    }
}
