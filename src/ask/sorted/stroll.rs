//! Goes through the boards in order by propagation alone, for as long as that is quicker than setting up an engine.
//!
//! Where solutions lie close together, such as those of any number of kings, each is a step or two from the last. An
//! engine would have to lower the model again for each of them.

use super::stretch::Stretch;
use crate::base::halt::{Effort, Halt, Stoppable, unless_too_large};
use crate::check::{effort_of_checking, is_solution};
use crate::engines::Context;
use crate::lower::{Lit, Propagator, Var};
use crate::model::{Amount, Cell, Kind, Model, Slot, SlotSet};

/// A board is worth so many times the effort of checking it. An engine that lists a large stretch needs no more.
const WORTH_OF_A_BOARD: u64 = 4;

/// For a model with one kind of piece, so that a cell is a variable.
pub(super) struct Stroll<'a> {
    model: &'a Model,
    /// How many a solution has.
    pieces: Amount,
    propagator: Propagator,
    /// The occupied cells, each with the propagator's mark from before it was taken.
    taken: Vec<(Cell, usize)>,
    /// The first cell that is neither taken nor passed over.
    next: usize,
    /// The effort that may be spent without a board.
    patience: Effort,
}

impl<'a> Stroll<'a> {
    /// Stands at the beginning of the stretch. `None` if the model does not suit, or has no solution there.
    pub fn new(
        model: &'a Model,
        pieces: Amount,
        stretch: &Stretch,
        patience: Effort,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Option<Self>> {
        if model.kinds().len() != 1 {
            return Ok(None);
        }
        let Some(lowered) = unless_too_large(context.lowered(model, halt))? else { return Ok(None) };
        let Some(propagator) = Propagator::new(&lowered, lowered.rows()) else { return Ok(None) };
        let mut stroll = Stroll { model, pieces, propagator, taken: Vec::new(), next: 0, patience };
        let is_possible = stretch.start.iter().all(|&cell| stroll.pass_to(cell.index()) && stroll.take(cell))
            && stretch.from.is_none_or(|from| stroll.pass_to(from.index()));
        halt.spend(stroll.propagator.take_effort())?;
        Ok(is_possible.then_some(stroll))
    }

    /// Gives `emit` the solutions from `stretch` on, in order. Returns the stretch with which the rest begins, if there is one.
    pub fn run(
        mut self,
        stretch: Stretch,
        emit: &mut dyn FnMut(SlotSet) -> Stoppable<()>,
        halt: &Halt,
    ) -> Stoppable<Option<Stretch>> {
        let (mut is_new_board, mut rest) = (stretch.from.is_none(), Some(stretch));
        let (mut debt, mut deepest, mut was_solution) = (0_u64, self.taken.len(), true);
        while debt < self.patience.0 {
            let mut effort = 0;
            // Where the last board was a solution, so is this one likely to be, and then to ask first is wasted.
            if is_new_board && self.pieces.contains(self.taken.len()) && (was_solution || self.may_end()) {
                let board: SlotSet = self.taken.iter().map(|&(cell, _)| Slot::new(cell, Kind::new(0))).collect();
                effort = effort_of_checking(self.model, &board).0;
                was_solution = is_solution(self.model, &board);
                if was_solution {
                    debt = debt.saturating_sub(WORTH_OF_A_BOARD * effort);
                    rest = Stretch::exactly(self.taken.iter().map(|&(cell, _)| cell).collect()).following();
                    emit(board)?;
                }
            }
            let area = self.model.layout().area();
            let open = (self.next..area).find(|&cell| self.propagator.value(Var::new(cell)) != Some(false));
            effort += (open.unwrap_or(area) - self.next + 1) as u64 + self.propagator.take_effort().0;
            halt.spend(Effort(effort))?;
            // An engine would be set up once for each piece on the way down, so the first descent is free.
            if self.taken.len() > deepest {
                deepest = self.taken.len();
            } else {
                debt += effort;
            }
            is_new_board = open.is_some_and(|cell| self.take(Cell::new(cell)));
            if !is_new_board && !self.go_back() {
                return Ok(None);
            }
        }
        Ok(rest)
    }

    /// Whether the rest of the board may stay empty. Its far end is the likeliest to lack a piece, so that comes first.
    fn may_end(&mut self) -> bool {
        let (mark, rest) = (self.propagator.trail().len(), self.next..self.model.layout().area());
        let may_end = rest.rev().all(|cell| self.propagator.decide([occupied(Cell::new(cell), false)]));
        self.propagator.undo(mark);
        may_end
    }

    /// Leaves the cells before `end` empty. Like `take`, it is false at a conflict.
    fn pass_to(&mut self, end: usize) -> bool {
        let passed = std::mem::replace(&mut self.next, end)..end;
        self.propagator.decide(passed.map(|cell| occupied(Cell::new(cell), false)))
    }

    fn take(&mut self, cell: Cell) -> bool {
        self.taken.push((cell, self.propagator.trail().len()));
        self.next = cell.index() + 1;
        self.propagator.decide([occupied(cell, true)])
    }

    /// Gives up taken cells, the last first, until one can be left empty. False if none can.
    fn go_back(&mut self) -> bool {
        while let Some((cell, mark)) = self.taken.pop() {
            self.propagator.undo(mark);
            self.next = cell.index();
            if self.pass_to(cell.index() + 1) {
                return true;
            }
        }
        false
    }
}

fn occupied(cell: Cell, value: bool) -> Lit {
    Var::new(cell.index()).is(value)
}
