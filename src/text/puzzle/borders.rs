//! Regions as puzz.link knows them: the connected parts that borders leave.

use itertools::Itertools;

use crate::model::Grid;

/// The pairs of neighbours, by position in reading order: those side by side, and those one above the other.
pub(super) fn neighbours(rows: usize, cols: usize) -> [Vec<(usize, usize)>; 2] {
    let across = (0..rows * cols).filter(|square| square % cols + 1 < cols).map(|square| (square, square + 1));
    let down = (0..(rows - 1) * cols).map(|square| (square, square + cols));
    [across.collect(), down.collect()]
}

/// The regions that these pairs of squares join, labelled from 1 in reading order.
pub(super) fn regions(rows: usize, cols: usize, joined: impl IntoIterator<Item = (usize, usize)>) -> Grid {
    let mut parents = (0..rows * cols).collect_vec();
    for (one, other) in joined {
        let (one, other) = (root(&mut parents, one), root(&mut parents, other));
        parents[one.max(other)] = one.min(other);
    }
    let (mut labels, mut of_square) = (Vec::new(), Vec::new());
    for square in 0..rows * cols {
        let first = root(&mut parents, square);
        if first == square {
            labels.push((labels.len() + 1).to_string());
        }
        of_square.push(if first == square { labels.len() as u32 - 1 } else { of_square[first] });
    }
    Grid { labels, rows: of_square.chunks(cols).map(<[u32]>::to_vec).collect() }
}

/// The label of a region whose squares are not all connected, if there is one.
pub(super) fn split_region(grid: &Grid) -> Option<&str> {
    let ((rows, cols), labels) = (grid.size(), grid.rows.concat());
    let joined = neighbours(rows, cols).concat().into_iter().filter(|&(one, other)| labels[one] == labels[other]);
    let parts = regions(rows, cols, joined).rows.concat();
    let split = labels.iter().zip(parts).unique().map(|(&label, _)| label).duplicates().next()?;
    Some(&grid.labels[split as usize])
}

fn root(parents: &mut [usize], mut square: usize) -> usize {
    while parents[square] != square {
        parents[square] = parents[parents[square]];
        square = parents[square];
    }
    square
}
