//! Lex-leader clauses (Crawford, Ginsberg, Luks and Roy, 1996): a board must not come after any of its images.
//!
//! Sound when the group maps the solutions onto themselves: the first board of each orbit remains. Only a prefix
//! is compared, so others may remain too. One formula takes one order; two orders together lose whole orbits.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::encode::{Encoding, Variables};
use crate::model::{Model, Slot};
use crate::sat::{Cnf, Lit};
use crate::symmetry::Group;

/// About this many pairs of literals are compared in all, over the whole group.
const PAIRS: usize = 20_000;
const LONGEST_PREFIX: usize = 256;

fn prefix(group: &Group) -> usize {
    (PAIRS / group.order()).min(LONGEST_PREFIX)
}

/// For counting: the order of [`Group::fixers_if_least`], which picks one board of each orbit from those left.
/// `rename` takes a placement variable to its literal in `cnf`.
pub(crate) fn keep_least(cnf: &mut Cnf, variables: &Variables, group: &Group, rename: impl Fn(Lit) -> Lit) {
    cnf.tag("symmetry breaking");
    for symmetry in group.others() {
        let pairs =
            variables.iter().map(|(slot, lit)| (rename(lit), rename(variables.lit(group.image(symmetry, slot)))));
        cnf.lex_at_least(pairs.filter(|(x, y)| x != y).take(prefix(group)));
    }
}

/// For deciding, where any one board of each orbit will do: rows and columns from the centre outwards if they
/// have variables, and then squares in the same way. Those are the variables that a solver reasons about.
pub(crate) fn keep_one(encoding: &mut Encoding, model: &Model, group: &Group) {
    let Encoding { cnf, variables, lines, .. } = encoding;
    let layout = model.layout();
    let off_centre = |slots: &[Slot]| {
        let positions = slots.iter().map(|slot| layout.row_col(slot.cell));
        let (down, right) = positions.fold((0, 0), |sum, (row, col)| (sum.0 + 2 * row + 1, sum.1 + 2 * col + 1));
        (down / slots.len()).abs_diff(layout.rows).pow(2) + (right / slots.len()).abs_diff(layout.cols).pow(2)
    };
    let by_slots: FxHashMap<&[Slot], Lit> = lines.iter().map(|line| (line.slots.as_slice(), line.lit)).collect();
    let mut ordered_lines: Vec<_> = lines.iter().collect();
    ordered_lines.sort_by_cached_key(|line| off_centre(&line.slots));
    let squares = variables.iter().k_smallest_by_key(prefix(group), |&(slot, _)| (off_centre(&[slot]), slot));
    let squares: Vec<(Slot, Lit)> = squares.collect();

    cnf.tag("symmetry breaking");
    cnf.note_rule(|| "symmetry breaking: the board comes no later than any of its images".to_owned());
    for (symmetry, number) in group.others().iter().zip(1..) {
        cnf.note_group(|_| format!("image {number}"));
        let of_lines = ordered_lines.iter().map(|line| {
            let mut image: Vec<Slot> = line.slots.iter().map(|&slot| group.image(symmetry, slot)).collect();
            image.sort_unstable();
            Some((line.lit, *by_slots.get(image.as_slice())?))
        });
        let of_squares = squares.iter().map(|&(slot, lit)| Some((lit, variables.lit(group.image(symmetry, slot)))));
        // The comparison ends at a line whose image has no variable: a prefix of the order is still sound.
        cnf.lex_at_least(of_lines.chain(of_squares).map_while(|pair| pair).take(prefix(group)));
    }
}
