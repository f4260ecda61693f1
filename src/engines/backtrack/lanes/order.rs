//! The order in which the rows are filled, and how the attacked diagonals are carried from each to the next.
//!
//! A lane holds a bit for each diagonal, rotated so that bit c is the one through column c of the row at hand.
//! Rows far apart can have more than 32 diagonals between them, so only some orders fit.

use itertools::Itertools;

use super::kernel::{Pattern, Rotation, Step};

const LANE_BITS: usize = 32;
/// A piece near the middle closes more squares. A row this much nearer is as good as one with an open square fewer.
const ROWS_PER_SQUARE: usize = 3;

/// `allowed` has the squares of each row that may hold its piece, and `columns` those that must all be used.
pub(super) fn steps(pattern: &Pattern, allowed: &[u32], is_placed: &[bool], mut columns: u32) -> Vec<Step> {
    let mut order: Vec<usize> = (0..allowed.len()).collect();
    // Leaps are followed only from a row to the next two.
    if pattern.leaps == [0, 0] && is_placed.contains(&false) {
        order.retain(|&row| !is_placed[row]);
        for row in is_placed.iter().positions(|&is_placed| is_placed) {
            columns &= !allowed[row];
        }
        let off_middle = |row: usize| (2 * row + 1).abs_diff(allowed.len());
        order.sort_by_key(|&row| 2 * ROWS_PER_SQUARE * allowed[row].count_ones() as usize + off_middle(row));
        // From top to bottom always fits.
        let mut chosen = order.len();
        while !pattern.wraps && spans(&order).iter().any(|(top, bottom)| bottom - top + pattern.cols > LANE_BITS) {
            chosen -= 1;
            order[chosen..].sort_unstable();
        }
    }
    let (spans, mut steps) = (spans(&order), Vec::new());
    for (level, &row) in order.iter().enumerate() {
        let above = level.saturating_sub(1);
        let shared = (spans[above].0.max(spans[level].0), spans[above].1.min(spans[level].1));
        let rotation =
            |slope, attacks| if attacks { rotation(pattern, slope, order[above], row, shared) } else { Rotation::NONE };
        steps.push(Step {
            allowed: allowed[row],
            due: order[level..].iter().fold(columns, |due, &row| due & !allowed[row]),
            rotations: [rotation(1, pattern.rising), rotation(-1, pattern.falling)],
        });
    }
    steps
}

/// For each step, a top and a bottom row. Between them lie its own row, and a square of every diagonal that crosses
/// both a row that is filled by then and one that is not.
fn spans(order: &[usize]) -> Vec<(usize, usize)> {
    let ends = |rows: &[usize]| rows.iter().copied().minmax().into_option();
    let mut spans = Vec::new();
    for (level, &row) in order.iter().enumerate() {
        spans.push(match (ends(&order[..level]), ends(&order[level..])) {
            (Some(filled), Some(empty)) => (row.min(filled.0.max(empty.0)), row.max(filled.1.min(empty.1))),
            _ => (row, row),
        });
    }
    spans
}

/// Carries the diagonals of this slope from one row to another. It keeps those that have a square at or below `top`
/// and one at or above `bottom`.
fn rotation(pattern: &Pattern, slope: i32, from: usize, to: usize, (top, bottom): (usize, usize)) -> Rotation {
    let (cols, to) = (pattern.cols as i32, to as i32);
    let width = if pattern.wraps { cols } else { LANE_BITS as i32 };
    let left = (slope * (to - from as i32)).rem_euclid(width);
    let (above, below) = (top as i32 - to, bottom as i32 - to);
    let kept = match slope {
        _ if pattern.wraps => 0..cols,
        1 => -below..cols - above,
        _ => above..cols + below,
    };
    let keep = kept.fold(0, |keep, column| keep | 1 << column.rem_euclid(width));
    Rotation { left: left as u32, right: (width - left) as u32, keep }
}
