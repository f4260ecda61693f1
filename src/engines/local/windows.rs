//! Large neighbourhood search (Shaw, 1998): keep a good board as it is but for a window, and solve that window exactly
//! by branch and cut. A window grows while it is solved in time, and shrinks when it is not.

use fastrand::Rng;
use itertools::Itertools;

use crate::base::halt::{Effort, Halt, Stoppable};
use crate::check::accept;
use crate::engines::linear::{Translation, aids};
use crate::engines::{Context, Gap};
use crate::linear::{self, Aids, Client};
use crate::lower::{Lit, Lowered, Propagator, Var};

/// Setting the solver up and checking its board, however small the window is.
const PER_WINDOW: Effort = Effort(10_000);
const FIRST_ALLOWANCE: Effort = Effort::millis(3);
/// The allowance grows by this share of all that the windows have taken.
const ALLOWANCE_GROWTH: u64 = 50;

#[derive(Clone, Copy)]
enum Shape {
    /// The slots nearest to some square, which suits pieces that act nearby.
    Patch,
    /// Some of the pieces, which may go anywhere.
    Pieces,
}

pub(super) struct Windows {
    lowered: Lowered,
    propagator: Propagator,
    /// The value of each variable on the board, and its cost. It drifts among equally good ones.
    board: Option<(Vec<bool>, i64)>,
    /// Each with the size that it has reached, and what it has spent since it last found a better board.
    shapes: [(Shape, f64, u64); 2],
    spent: u64,
    rng: Rng,
}

impl Windows {
    pub fn new(lowered: &Lowered, seed: u64) -> Option<Windows> {
        let propagator = Propagator::new(lowered, lowered.rows())?;
        let shapes = [(Shape::Patch, 150.0, 0), (Shape::Pieces, 6.0, 0)];
        Some(Windows { lowered: lowered.clone(), propagator, board: None, shapes, spent: 0, rng: Rng::with_seed(seed) })
    }

    /// Solves one window of the best board.
    pub fn improve(&mut self, gap: &Gap, context: &Context, halt: &Halt) -> Stoppable<()> {
        let (spent, halt) = &halt.counting();
        let own = self.board.take().filter(|board| board.1 <= gap.target() + 1);
        let best = || gap.best().map(|best| (self.lowered.values(&best.slots), gap.cost_of(&best)));
        let Some((values, cost)) = own.or_else(best) else { return Ok(()) };
        let turn = usize::from(self.shapes[1].2 < self.shapes[0].2);
        let (shape, size, idle) = self.shapes[turn];
        let (mark, kept) = (self.propagator.trail().len(), self.kept(shape, size as usize, &values));
        self.propagator.decide(kept.iter().map(|&slot| slot.is(values[slot.index()])));
        let translation = Translation::new(&self.lowered, |var| self.propagator.value(var));
        self.propagator.undo(mark);
        halt.spend(Effort(self.propagator.take_effort().0 + PER_WINDOW.0))?;

        let program = translation.program(true, halt)?;
        let mut window = Window { translation: &translation, floor: gap.floor(), target: cost, best: None };
        let aids = Aids { seed: self.rng.u64(..), ..aids(&[], context) };
        let allowance = Effort(FIRST_ALLOWANCE.0 + self.spent / ALLOWANCE_GROWTH);
        let is_solved = halt.within(allowance, |halt| linear::minimise(program, &aids, &mut window, halt))?.is_some();
        self.board = Some(match window.best {
            Some(columns) => {
                let board = accept(&gap.model, translation.board(&columns), "the search of a window")?;
                let found = (self.lowered.values(&board.slots), gap.cost_of(&board));
                gap.offer(board);
                found
            }
            None => (values, cost),
        });
        let size = (size * if is_solved { 1.15 } else { 0.8 }).clamp(2.0, self.lowered.open_count().max(2) as f64);
        let has_gained = self.board.as_ref().is_some_and(|board| board.1 < cost);
        self.shapes[turn] = (shape, size, (idle + spent.get().0) / if has_gained { 2 } else { 1 });
        self.spent += spent.get().0;
        Ok(())
    }

    /// The slots that stay as they are.
    fn kept(&mut self, shape: Shape, size: usize, values: &[bool]) -> Vec<Var> {
        let (lowered, mut slots) = (&self.lowered, self.lowered.open_slots().collect_vec());
        let place = |slot: Var| lowered.model.layout().row_col(lowered.slot(slot).cell);
        match (shape, self.rng.choice(&slots).map(|&centre| place(centre))) {
            (Shape::Patch, Some((row, col))) if size < slots.len() => {
                let distance =
                    |&slot: &Var| (place(slot).0.abs_diff(row).pow(2) + place(slot).1.abs_diff(col).pow(2), slot);
                let mut by_distance = slots.iter().map(distance).collect_vec();
                by_distance.select_nth_unstable(size);
                by_distance[size..].iter().map(|entry| entry.1).collect()
            }
            _ => {
                slots.retain(|slot| values[slot.index()]);
                self.rng.shuffle(&mut slots);
                slots.split_off(size.min(slots.len()))
            }
        }
    }
}

/// What is proved here holds for the window alone.
struct Window<'a> {
    translation: &'a Translation,
    floor: i64,
    target: i64,
    best: Option<Vec<bool>>,
}

impl Client for Window<'_> {
    fn floor(&self) -> i64 {
        self.floor
    }

    fn target(&self) -> i64 {
        self.target
    }

    fn prove(&mut self, floor: i64) {
        self.floor = self.floor.max(floor);
    }

    fn offer(&mut self, values: &[bool], cost: i64) -> Stoppable<()> {
        (self.target, self.best) = (cost - 1, Some(values.to_vec()));
        Ok(())
    }

    fn objection(&mut self, values: &[bool]) -> Option<Vec<Lit>> {
        self.translation.objection(values)
    }
}
