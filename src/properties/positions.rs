//! The positions that brute force goes through.

use itertools::iproduct;

use super::sets::{Position, Set, members, occupied, size};
use super::sketch::Sketch;

/// Every position on the free squares, unless they are more than `limit`.
pub fn all(sketch: &Sketch, limit: usize) -> Option<Vec<Position>> {
    let (empty, most) = (vec![0; sketch.kind_count()], vec![usize::MAX; sketch.kind_count()]);
    all_fit(sketch, limit).then(|| extensions(empty, sketch.free(), &most))
}

/// Every position or, if those are too many, every one with the givens and no surplus of any kind.
/// `None` if these too are more than `limit`.
pub fn enough(sketch: &Sketch, limit: usize) -> Option<Vec<Position>> {
    let (givens, most): (Position, Vec<_>) = sketch.each_kind().iter().map(|kind| (kind.at, kind.count.1)).unzip();
    let vacant = sketch.free() & !occupied(&givens);
    all(sketch, limit).or_else(|| enough_fit(sketch, limit).then(|| extensions(givens, vacant, &most)))
}

pub fn all_fit(sketch: &Sketch, limit: usize) -> bool {
    (sketch.kind_count() as f64 + 1.0).powi(size(sketch.free()) as i32) <= limit as f64
}

pub fn enough_fit(sketch: &Sketch, limit: usize) -> bool {
    let kinds = sketch.each_kind();
    let room: Vec<_> = kinds.iter().map(|kind| kind.count.1.saturating_sub(size(kind.at))).collect();
    let vacant = kinds.iter().fold(sketch.free(), |vacant, kind| vacant & !kind.at);
    ways(size(vacant), &room) <= limit as f64
}

/// The number of ways to put at most `room` pieces of each kind on so many squares.
fn ways(squares: usize, room: &[usize]) -> f64 {
    let Some((&most, others)) = room.split_first() else { return 1.0 };
    let (mut sum, mut choices) = (0.0, 1.0);
    for pieces in 0..=most.min(squares) {
        sum += choices * ways(squares - pieces, others);
        choices *= (squares - pieces) as f64 / (pieces + 1) as f64;
    }
    sum
}

fn extensions(start: Position, vacant: Set, most: &[usize]) -> Vec<Position> {
    let mut positions = vec![start];
    for square in members(vacant) {
        for (index, kind) in iproduct!(0..positions.len(), 0..most.len()) {
            if size(positions[index][kind]) < most[kind] {
                let mut position = positions[index].clone();
                position[kind] |= 1 << square;
                positions.push(position);
            }
        }
    }
    positions
}
