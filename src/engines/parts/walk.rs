//! Walks the parts of a search, on one thread or several: each is solved or split.

use std::collections::BTreeSet;

use super::classes::{Classes, Enumeration};
use super::split::{Part, Propagation};
use crate::base::error::{Error, Result};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::encode::shortcuts::frame::{Case, Frame};
use crate::model::{Cube, Model, SlotSet};
use crate::symmetry::Group;

/// An engine that is set up for one model, and can search any part of it.
pub(crate) trait PartSolver: Sync {
    type State<'a>: Propagation
    where
        Self: 'a;

    /// `None` if the cube plainly has no solution.
    fn propagate(&self, cube: &Cube) -> Option<Self::State<'_>>;

    /// What it costs to propagate the cube and split it, where that is not small beside a search.
    fn effort_of_splitting(&self, _cube: &Cube) -> Effort {
        Effort(0)
    }

    fn prefers_split(&self, part: &Part, state: &Self::State<'_>) -> bool;

    /// Gives `classes` the part's solutions: all of them, or at least those that are least under its group.
    fn solve(
        &self,
        part: &Part,
        state: &Self::State<'_>,
        may_give_up: bool,
        classes: &mut Classes,
        halt: &Halt,
    ) -> Stoppable<Solved>;
}

pub(crate) enum Solved {
    Wholly,
    /// It has counted these boards, and wants the rest split.
    GaveUp(Vec<SlotSet>),
}

/// Counts the classes of the parts.
pub(crate) fn walk(solver: &impl PartSolver, parts: Vec<Part>, enumeration: Enumeration, halt: &Halt) -> Stoppable<()> {
    enumeration.context.threads.unfold(parts, halt, |part| {
        let share = part.share;
        let smaller = solve_or_split(solver, part, enumeration, halt)?;
        if smaller.is_empty() {
            enumeration.context.finish_cube(share);
        }
        Ok(smaller)
    })
}

/// The parts that are still to be searched in its place.
fn solve_or_split(
    solver: &impl PartSolver,
    mut part: Part,
    enumeration: Enumeration,
    halt: &Halt,
) -> Stoppable<Vec<Part>> {
    halt.check()?;
    let Some(mut state) = solver.propagate(&part.cube) else { return Ok(Vec::new()) };
    let may_split = part.is_divisible && enumeration.context.allows(Shortcut::Cubes);
    if !(may_split && solver.prefers_split(&part, &state)) {
        // Where the group is too large to split by, waiting for a least board could take long.
        let any = Group::trivial(part.group.model());
        let within = if enumeration.wants_any_board && !part.is_invariant { &any } else { &part.group };
        let solved = solver.solve(&part, &state, may_split, &mut enumeration.classes(within), halt)?;
        match solved {
            Solved::Wholly => return Ok(Vec::new()),
            Solved::GaveUp(counted) => {
                part.counted.extend(counted.iter().flat_map(|board| part.group.orbit(board).into_forms()))
            }
        }
    }
    halt.spend(solver.effort_of_splitting(&part.cube))?;
    enumeration.context.note(Shortcut::Cubes);
    Ok(part.split(&mut state))
}

/// What one shard searches: the classes of a model in some parts, and in some cases of the frame split.
pub(crate) struct Portion<'a> {
    pub model: &'a Model,
    pub group: &'a Group,
    pub parts: &'a [Part],
    pub cases: &'a [Case],
}

impl Portion<'_> {
    /// The cases that the model has. A tighter bound than they were made for leaves some of them out.
    pub fn frame_cases(&self) -> Result<Option<(Frame, Vec<Case>)>> {
        if self.cases.is_empty() {
            return Ok(None);
        }
        let frame =
            Frame::of(self.model).ok_or_else(|| Error::input("the frame split does not apply to this model"))?;
        let planned = BTreeSet::from_iter(self.cases);
        Ok(Some((frame, frame.cases().filter(|case| planned.contains(case)).collect())))
    }
}

/// The members that map the case's boards onto themselves.
pub(crate) fn stabiliser_of_case(case: Case, group: &Group) -> Group {
    group.subgroup(|symmetry| case.turned(symmetry.turn) == case)
}
