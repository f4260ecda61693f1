//! The encoder's own view of a board: lines of cells along a step. It shares nothing with the checker's walk.

use crate::model::{Cell, Layout, Step};

/// The cell one step on, unless that is off the board or a wall. On a wrapped board it may be `cell` itself.
pub(super) fn next(layout: &Layout, cell: Cell, step: Step) -> Option<Cell> {
    let (cols, rows) = (layout.cols as i64, layout.rows as i64);
    let (mut x, mut y) = (cell.index() as i64 % cols + step.right, cell.index() as i64 / cols - step.up);
    if layout.wrap.joins_cols() {
        x = x.rem_euclid(cols);
    }
    if layout.wrap.joins_rows() {
        y = y.rem_euclid(rows);
    }
    let is_inside = x >= 0 && x < cols && y >= 0 && y < rows;
    is_inside.then(|| Cell::new((y * cols + x) as usize)).filter(|&next| !layout.is_wall(next))
}

/// Where a leap lands.
pub(super) fn leap(layout: &Layout, cell: Cell, step: Step) -> Option<Cell> {
    next(layout, cell, step).filter(|&target| target != cell)
}

/// The cells after `cell` on its line.
pub(super) fn ray(layout: &Layout, cell: Cell, step: Step) -> impl Iterator<Item = Cell> + '_ {
    std::iter::successors(next(layout, cell, step), move |&last| next(layout, last, step))
        .take_while(move |&on| on != cell)
}

/// The cells that a ride joins, in its order. Walls cut lines.
pub(super) struct Line {
    pub cells: Vec<Cell>,
    pub is_cycle: bool,
}

/// Each cell but the walls is on exactly one of these lines.
pub(super) fn lines(layout: &Layout, step: Step) -> Vec<Line> {
    let mut is_taken: Vec<bool> = layout.cells().map(|cell| layout.is_wall(cell)).collect();
    let mut lines = Vec::new();
    for is_cycle in [false, true] {
        for first in layout.cells() {
            if !is_taken[first.index()] && (is_cycle || next(layout, first, step.reversed()).is_none()) {
                let cells: Vec<Cell> = [first].into_iter().chain(ray(layout, first, step)).collect();
                for cell in &cells {
                    is_taken[cell.index()] = true;
                }
                lines.push(Line { cells, is_cycle });
            }
        }
    }
    lines
}

/// The one of a step and its reverse that stands for both.
pub(super) fn axis(step: Step) -> Step {
    step.max(step.reversed())
}

/// The cells along a Hilbert curve, so that a counter's subtrees are compact patches of the board
/// (Rostami and Bright, "Queen Domination by SAT Solving", 2025).
pub(super) fn hilbert_order(layout: &Layout) -> Vec<Cell> {
    let side = layout.rows.max(layout.cols).next_power_of_two();
    let distance = |cell: &Cell| {
        let (mut x, mut y) = layout.row_col(*cell);
        let (mut half, mut distance) = (side / 2, 0);
        while half > 0 {
            let quadrant;
            (quadrant, x, y) = match (x >= half, y >= half) {
                (false, false) => (0, y, x),
                (false, true) => (1, x, y - half),
                (true, true) => (2, x - half, y - half),
                (true, false) => (3, half - 1 - y, 2 * half - 1 - x),
            };
            distance += quadrant * half * half;
            half /= 2;
        }
        distance
    };
    let mut cells: Vec<Cell> = layout.cells().collect();
    cells.sort_by_cached_key(distance);
    cells
}
