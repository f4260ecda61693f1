//! A few maps of a model under which a solution may well be symmetric. The whole group need not be listed.

use super::invariance::Invariance;
use super::{Group, Symmetry};
use crate::model::{Model, Turn};

/// On a torus, the shifts by one row and up to this many columns are tried. Each makes one cycle of a whole board.
const LONGEST_SHIFT: usize = 6;

/// Those with the longest cycles come first, since they leave least to search.
pub(crate) fn promising_maps(model: &Model) -> Vec<Symmetry> {
    let (layout, kinds) = (model.layout(), model.kinds().collect());
    let mut shifts = Vec::new();
    if layout.wrap.joins_rows() && layout.rows > 1 {
        shifts.extend((2..=LONGEST_SHIFT).chain([1]).filter(|&right| right < layout.cols).map(|right| (1, right)));
    }
    if layout.wrap.joins_cols() && layout.cols.is_multiple_of(2) {
        shifts.push((
            if layout.wrap.joins_rows() && layout.rows.is_multiple_of(2) { layout.rows / 2 } else { 0 },
            layout.cols / 2,
        ));
    }
    let identity = Symmetry { turn: Turn::default(), shift: (0, 0), kinds };
    let mut maps: Vec<Symmetry> = shifts.into_iter().map(|shift| Symmetry { shift, ..identity.clone() }).collect();
    let invariance = Invariance::new(model);
    maps.retain(|map| invariance.holds_under(map));

    // The other reflections and the other quarter turn give images of the same boards.
    let group = Group::of_turns(model);
    for (transpose, flip, mirror) in
        [(true, false, true), (false, true, true), (true, false, false), (false, false, true)]
    {
        maps.extend(group.others().iter().find(|map| map.turn == Turn { transpose, flip, mirror }).cloned());
    }
    maps
}
