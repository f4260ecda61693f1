//! Regions as the connected parts that borders leave.

use itertools::Itertools;

use super::Grid;
use crate::base::union_find::UnionFind;

/// The pairs of neighbours, by position in reading order: those side by side, and those one above the other.
pub(crate) fn neighbours(rows: usize, cols: usize) -> [Vec<(usize, usize)>; 2] {
    let across = (0..rows * cols).filter(|square| square % cols + 1 < cols).map(|square| (square, square + 1));
    let down = (0..(rows - 1) * cols).map(|square| (square, square + cols));
    [across.collect(), down.collect()]
}

/// The regions, labelled from 1 in reading order, given whether a border parts each pair of [`neighbours`].
pub(crate) fn regions(rows: usize, cols: usize, is_border: impl IntoIterator<Item = bool>) -> Grid {
    let mut parts = UnionFind::new(rows * cols);
    for ((one, other), _) in neighbours(rows, cols).into_iter().flatten().zip(is_border).filter(|pair| !pair.1) {
        parts.unite(one, other);
    }
    let (mut labels, mut of_square) = (Vec::new(), Vec::new());
    for square in 0..rows * cols {
        let first = parts.first(square);
        if first == square {
            labels.push((labels.len() + 1).to_string());
        }
        of_square.push(if first == square { labels.len() as u32 - 1 } else { of_square[first] });
    }
    Grid { labels, rows: of_square.chunks(cols).map(<[u32]>::to_vec).collect() }
}

/// The connected parts of the regions.
pub(crate) fn parts(grid: &Grid) -> Grid {
    let ((rows, cols), labels) = (grid.size(), grid.rows.concat());
    regions(rows, cols, neighbours(rows, cols).into_iter().flatten().map(|(one, other)| labels[one] != labels[other]))
}

/// The label of a region whose squares are not all connected, if there is one.
pub(crate) fn split_region(grid: &Grid) -> Option<&str> {
    let pairs = grid.rows.concat().into_iter().zip(parts(grid).rows.concat());
    let split = pairs.unique().map(|(label, _)| label).duplicates().next()?;
    Some(&grid.labels[split as usize])
}
