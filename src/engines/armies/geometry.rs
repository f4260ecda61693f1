//! From the rides of two armies to the lines that they cannot share.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::lines::{BLACK, Family, Lines, WHITE};
use crate::check::walk::ride;
use crate::model::{Cell, Kind, Layout, Model, Step, Terrain};

/// Each family takes a pass over the board, and a square with more lines than this leaves no room for armies.
const MOST_FAMILIES: usize = 12;

/// The lines, if the model's ban on attacks says just this: that none of them holds both armies.
pub(super) fn lines(model: &Model) -> Option<Lines> {
    let steps = hostile_steps(model).filter(|steps| steps.len() <= MOST_FAMILIES)?;
    if steps.iter().any(|&step| model.layout().bends(step)) {
        return None;
    }
    let shortest_first = steps.into_iter().sorted_by_key(|step| step.parts().map(i64::abs).iter().sum::<i64>());
    let families = shortest_first.map(|step| family(model.layout(), step));
    let mut families = families.filter(|family| family.iter().any(|line| line.len() > 1)).unique().collect_vec();
    // The sieve takes the last two, and saves most where they have the most lines.
    families.sort_by_key(Vec::len);
    (families.len() >= 2).then(|| Lines::new(model.layout().area(), families))
}

/// One direction of each ride along which the armies may not meet.
///
/// On a line with both armies, some white piece has a black one as its nearest neighbour, in one direction or the
/// other. If both directions are banned, no such line is allowed, whatever blocks.
fn hostile_steps(model: &Model) -> Option<Vec<Step>> {
    // From a white piece to a black one.
    let (mut rides, mut leaps) = (BTreeSet::new(), BTreeSet::new());
    for army in [WHITE, BLACK] {
        let (kind, enemy) = (Kind::new(army), Kind::new(1 - army));
        let (protected, moves) = (model.protected_from(kind), &model.piece(kind).moves);
        if protected.contains(kind) {
            return None;
        }
        if protected.contains(enemy) {
            let from_white = |step: Step| if army == WHITE { step } else { step.reversed() };
            rides.extend(moves.rides().map(from_white));
            leaps.extend(moves.leaps().map(from_white));
        }
    }
    let is_by_lines = leaps.is_subset(&rides) && rides.iter().all(|step| rides.contains(&step.reversed()));
    is_by_lines.then(|| rides.into_iter().filter(|&step| step >= step.reversed()).collect())
}

/// The longest lines come first, and of those the outermost, so that mirror images are neighbours.
fn family(layout: &Layout, step: Step) -> Family {
    let is_free = |cell: &Cell| layout.terrain(*cell) == Terrain::Free;
    let (mut family, mut is_taken) = (Family::new(), vec![false; layout.area()]);
    for cell in layout.cells().filter(is_free) {
        if !is_taken[cell.index()] {
            let cells = ride(layout, cell, step).chain(ride(layout, cell, step.reversed())).chain([cell]);
            let line = cells.filter(is_free).map(Cell::index).sorted().dedup().collect_vec();
            for &square in &line {
                is_taken[square] = true;
            }
            family.push(line);
        }
    }
    let remoteness = |&square: &usize| {
        let (row, col) = layout.row_col(Cell::new(square));
        (2 * row + 1).abs_diff(layout.grid_rows()).pow(2) + (2 * col + 1).abs_diff(layout.cols).pow(2)
    };
    family.sort_by_cached_key(|line| Reverse((line.len(), line.iter().map(remoteness).sum::<usize>())));
    family
}
