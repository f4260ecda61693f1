//! The encoder's own view of a board: lines of cells along a step. It shares nothing with the checker's walk.

use crate::model::{Cell, Geometry, Layout, Step};

/// For a second opinion on an answer that came from the checker's walk.
pub(crate) const GEOMETRY: Geometry =
    Geometry { leap, ride: |layout, cell, step| ray(layout, cell, step).collect(), is_turned: true };

/// The cell one step on, unless that is off the board or a wall, and the step with which a ride goes on from there.
/// On a wrapped board it may be `cell` itself.
#[inline]
fn next(layout: &Layout, cell: Cell, step: Step) -> Option<(Cell, Step)> {
    let next = if layout.is_plain() {
        (next_in_rectangle(layout, cell, step)?, step)
    } else {
        next_by_coordinates(layout, cell, step)?
    };
    (!layout.is_wall(next.0)).then_some(next)
}

#[inline]
fn next_in_rectangle(layout: &Layout, cell: Cell, step: Step) -> Option<Cell> {
    let (cols, rows) = (layout.cols as i64, layout.rows as i64);
    let (mut x, mut y) = (cell.index() as i64 % cols + step.right, cell.index() as i64 / cols - step.up);
    if layout.wrap.joins_cols() {
        x = x.rem_euclid(cols);
    }
    if layout.wrap.joins_rows() {
        y = y.rem_euclid(rows);
    }
    (x >= 0 && x < cols && y >= 0 && y < rows).then(|| Cell::new((y * cols + x) as usize))
}

fn next_by_coordinates(layout: &Layout, cell: Cell, mut step: Step) -> Option<(Cell, Step)> {
    let mut point = layout.point(cell);
    for (coordinate, part) in point.iter_mut().zip(step.parts()) {
        *coordinate += part;
    }
    // A twisted board repeats after twice its width, and the second half is upside down.
    if layout.wrap.is_twisted() && point[0].rem_euclid(2 * layout.cols as i64) >= layout.cols as i64 {
        (point[1], step.up) = (layout.rows as i64 - 1 - point[1], -step.up);
    }
    for axis in (0..layout.dimensions()).filter(|&axis| layout.wrap.joins(axis)) {
        point[axis] = point[axis].rem_euclid(layout.side(axis) as i64);
    }
    Some((layout.cell_of(&point)?, step))
}

/// Where a leap lands.
pub(super) fn leap(layout: &Layout, cell: Cell, step: Step) -> Option<Cell> {
    next(layout, cell, step).map(|(target, _)| target).filter(|&target| target != cell)
}

/// The cells after `cell` on its line.
pub(super) fn ray(layout: &Layout, cell: Cell, mut step: Step) -> impl Iterator<Item = Cell> + '_ {
    let mut last = cell;
    std::iter::from_fn(move || {
        (last, step) = next(layout, last, step).filter(|next| next.0 != cell)?;
        Some(last)
    })
}

/// The cells that a ride joins, in its order. Walls cut lines.
pub(super) struct Line {
    pub cells: Vec<Cell>,
    pub is_cycle: bool,
}

/// Each cell but the walls is on exactly one of these lines. The step must not [bend](crate::model::Lattice::bends).
pub(super) fn lines(layout: &Layout, step: Step) -> Vec<Line> {
    assert!(!layout.bends(step));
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
    let side = layout.grid_rows().max(layout.cols).next_power_of_two();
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
