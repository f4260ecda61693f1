//! One map of a board and its kinds.

use std::sync::Arc;

use itertools::Itertools;

use crate::model::{Cell, Kind, Lattice, MAX_DIMENSIONS, Model, Slot, Step, Turn, Wrap};

/// Columns right, rows down, layers up, and so on. Each is less than its side.
pub(crate) type Shift = [u16; MAX_DIMENSIONS];

/// A rotation or reflection, then a cyclic shift, together with an exchange of kinds.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    pub turn: Turn,
    pub shift: Shift,
    /// The image of each kind.
    pub kinds: Arc<[Kind]>,
    /// The image of each cell, if it was worth listing them.
    cells: Option<Arc<[Cell]>>,
}

impl Symmetry {
    pub fn new(turn: Turn, shift: Shift, kinds: Arc<[Kind]>) -> Self {
        Symmetry { turn, shift, kinds, cells: None }
    }

    pub fn identity(model: &Model) -> Self {
        Self::new(Turn::identity(model.layout()), Shift::default(), model.kinds().collect())
    }

    /// The same map of the board, with another exchange of kinds.
    pub fn recoloured(&self, kinds: Arc<[Kind]>) -> Self {
        Symmetry { kinds, ..self.clone() }
    }

    pub(super) fn list_cells(&mut self, lattice: &Lattice) {
        self.cells = Some(lattice.cells().map(|cell| self.cell(lattice, cell)).collect());
    }

    #[inline]
    pub fn cell(&self, lattice: &Lattice, cell: Cell) -> Cell {
        match &self.cells {
            Some(cells) => cells[cell.index()],
            None => self.unlisted_cell(lattice, cell),
        }
    }

    #[inline(never)]
    fn unlisted_cell(&self, lattice: &Lattice, cell: Cell) -> Cell {
        let Turn::Flat(turn) = self.turn else { return self.cell_by_coordinates(lattice, cell) };
        let (mut row, mut col) = turn.position(lattice, lattice.row_col(cell));
        col += usize::from(self.shift[0]);
        if col >= lattice.cols {
            col -= lattice.cols;
            row = if lattice.wrap.is_twisted() { lattice.rows - 1 - row } else { row };
        }
        row += usize::from(self.shift[1]);
        lattice.cell(if row < lattice.rows { row } else { row - lattice.rows }, col)
    }

    fn cell_by_coordinates(&self, lattice: &Lattice, cell: Cell) -> Cell {
        let mut point = self.turn.point(lattice, &lattice.point(cell));
        for axis in (0..lattice.dimensions()).filter(|&axis| lattice.wrap.joins(axis)) {
            let shift = i64::from(self.shift[axis]);
            point[axis] = (point[axis] + if axis == 1 { -shift } else { shift }).rem_euclid(lattice.side(axis) as i64);
        }
        lattice.cell_of(&point).expect("the map keeps the board")
    }

    #[inline]
    pub fn slot(&self, lattice: &Lattice, slot: Slot) -> Slot {
        Slot::new(self.cell(lattice, slot.cell), self.kinds[slot.kind.index()])
    }

    /// The image of a step that starts on this cell.
    pub(super) fn step_from(&self, lattice: &Lattice, cell: Cell, step: Step) -> Step {
        let crosses = || lattice.row_col(self.turn.cell(lattice, cell)).1 + usize::from(self.shift[0]) >= lattice.cols;
        if self.turns_part_over(lattice) && crosses() { self.turn.step(step).flipped() } else { self.turn.step(step) }
    }

    pub fn slides(&self) -> bool {
        self.shift != Shift::default()
    }

    /// Whether it slides some squares across a twisted edge, and not the others.
    pub(super) fn turns_part_over(&self, lattice: &Lattice) -> bool {
        lattice.wrap.is_twisted() && self.shift[0] != 0
    }

    pub(super) fn keeps_kinds(&self) -> bool {
        self.kinds.iter().enumerate().all(|(i, kind)| kind.index() == i)
    }
}

/// For each axis, how far the board can slide along it.
pub(super) fn slides(lattice: &Lattice) -> Vec<Vec<u16>> {
    let lengths = |axis: usize| {
        let side = lattice.side(axis) as u16;
        // A slide up comes back from the twisted edge as a slide down, and the two must be the same.
        let fits = |length: &u16| lattice.wrap != Wrap::Klein || axis == 0 || (2 * length).is_multiple_of(side);
        (0..if lattice.wrap.joins(axis) { side } else { 1 }).filter(fits).collect()
    };
    (0..lattice.dimensions()).map(lengths).collect()
}

/// Every choice among the slides, with those to the right changing fastest.
pub(super) fn shifts(slides: &[Vec<u16>]) -> Vec<Shift> {
    let choices = slides.iter().rev().multi_cartesian_product();
    let shift =
        |choice: Vec<&u16>| std::array::from_fn(|axis| choice.iter().rev().nth(axis).map_or(0, |&&length| length));
    choices.map(shift).collect()
}
