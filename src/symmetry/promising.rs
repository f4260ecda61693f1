//! A few maps of a model under which a solution may well be symmetric. The whole group need not be listed.

use super::invariance::Invariance;
use super::{Group, Symmetry};
use crate::model::{Model, Turn, Under, Wrap};

/// On a torus, the shifts by one row and up to this many columns are tried. Each makes one cycle of a whole board.
const LONGEST_SHIFT: usize = 6;

/// The rotations of hexagonal cells, and the one about a cube's long diagonal.
const THIRDS_AND_SIXTHS: [Turn; 3] = [
    Turn::Hex { sixths: 1, reflects: false },
    Turn::Hex { sixths: 2, reflects: false },
    Turn::Axes { sources: [1, 2, 0, 3, 4, 5, 6, 7], negated: 0 },
];

/// Those with the longest cycles come first, since they leave least to search.
pub(crate) fn promising_maps(model: &Model) -> Vec<Symmetry> {
    let layout = model.layout();
    let mut shifts = Vec::new();
    if layout.wrap == Wrap::Torus && layout.rows > 1 {
        shifts.extend((2..=LONGEST_SHIFT).chain([1]).filter(|&right| right < layout.cols).map(|right| (1, right)));
    }
    if layout.wrap.joins_cols() && layout.cols.is_multiple_of(2) {
        shifts.push((
            if layout.wrap.joins_rows() && layout.rows.is_multiple_of(2) { layout.rows / 2 } else { 0 },
            layout.cols / 2,
        ));
    }
    let identity = Symmetry::identity(model);
    let slid = |(down, right): (usize, usize)| {
        Symmetry::new(identity.turn, [right as u16, down as u16, 0, 0, 0, 0, 0, 0], identity.kinds.clone())
    };
    let mut maps: Vec<Symmetry> = shifts.into_iter().map(slid).collect();
    let invariance = Invariance::new(model);
    maps.retain(|map| invariance.holds_under(map));

    // The other reflections and the other quarter turn give images of the same boards.
    let group = Group::for_counting(model);
    let named = [Under::QuarterTurn, Under::HalfTurn, Under::AntiDiagonal, Under::Mirror];
    for turn in THIRDS_AND_SIXTHS.into_iter().chain(named.into_iter().filter_map(|under| under.turn_of(layout))) {
        maps.extend(group.others().iter().find(|map| map.turn == turn).cloned());
    }
    maps
}
