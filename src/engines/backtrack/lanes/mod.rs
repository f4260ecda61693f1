//! Counting row by row, many partial boards at a time, in vector lanes.
//!
//! Sound when the masks are exact, each row holds exactly one piece of one kind, and whether two pieces conflict
//! depends only on their offset: the same column, a diagonal, or a leap across one or two rows. That is read from
//! the compiled conflicts, so it does not matter how the model spells it.

mod kernel;
mod order;
mod width;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::bits::Bits;
use super::masks::Masks;
use super::node::Node;
use super::visitor::Visitor;
use crate::base::halt::{Halt, Stoppable};
use kernel::{Pattern, Rows};
use width::Width;

/// A model that can be counted row by row.
pub(super) struct RowCounter {
    pattern: Pattern,
    /// Whether every column must be used.
    fills_columns: bool,
    width: Width,
}

impl RowCounter {
    pub fn new<const N: usize>(masks: &Masks<N>) -> Option<RowCounter> {
        let model = &masks.numbering.model;
        let (rows, cols) = (model.rows(), model.cols());
        if !masks.is_plain()
            || !model.layout().is_plain()
            || !masks.quotas.is_empty()
            || model.kinds().len() > 1
            || cols > 32
            || masks.most_pieces != rows
        {
            return None;
        }
        let is_clique = |set: Bits<N>| set.iter().all(|slot| (set - masks.conflicts[slot]).is_empty());
        let row = |row: usize| masks.mask((0..cols).map(|col| model.layout().cell(row, col)), model.all_kinds());
        if !(0..rows).map(row).all(|row| masks.needs.contains(&row) && is_clique(row))
            || !needs_are_implied(masks, rows, is_clique)
        {
            return None;
        }
        let pattern = pattern(masks)?;
        Some(RowCounter { fills_columns: pattern.column != 0 && rows == cols, pattern, width: Width::widest() })
    }

    /// Counts the solutions below the node.
    pub fn count<const N: usize>(
        &self,
        masks: &Masks<N>,
        node: &Node<N>,
        visitor: &mut dyn Visitor,
        halt: &Halt,
    ) -> Stoppable<()> {
        let layout = masks.numbering.model.layout();
        let (mut allowed, mut is_placed) =
            (vec![0u32; masks.numbering.model.rows()], vec![false; masks.numbering.model.rows()]);
        for slot in (node.placed | node.open).iter() {
            let (row, col) = layout.row_col(masks.numbering.slots[slot].cell);
            allowed[row] |= 1 << col;
            is_placed[row] |= node.placed.contains(slot);
        }
        let columns = if self.fills_columns { u32::MAX >> (32 - self.pattern.cols) } else { 0 };
        let steps = order::steps(&self.pattern, &allowed, &is_placed, columns);
        self.width.count(Rows { pattern: self.pattern, steps, visitor, halt })
    }
}

/// With one piece in each row, a need holds by itself if it is one of as many disjoint cliques as there are rows,
/// which together take in every slot. Needs are stored family by family.
fn needs_are_implied<const N: usize>(masks: &Masks<N>, rows: usize, is_clique: impl Fn(Bits<N>) -> bool) -> bool {
    masks.needs.chunks(rows).all(|family| {
        family.len() == rows
            && family.iter().all(|&need| is_clique(need))
            && family.iter().fold(masks.allowed, |rest, &need| rest - need).is_empty()
    })
}

fn pattern<const N: usize>(masks: &Masks<N>) -> Option<Pattern> {
    let cols = masks.numbering.model.cols() as i32;
    let position = |slot: usize| {
        let (row, col) = masks.numbering.model.layout().row_col(masks.numbering.slots[slot].cell);
        (row as i32, col as i32)
    };
    // Whether two pieces conflict, by rows down and columns right.
    let mut table = vec![None; masks.numbering.model.rows() * 2 * cols as usize];
    let positions: Vec<(usize, (i32, i32))> = masks.allowed.iter().map(|slot| (slot, position(slot))).collect();
    for [(upper, from), (lower, to)] in positions.iter().array_combinations() {
        let (offset, conflicts) = ((to.0 - from.0, to.1 - from.1), masks.conflicts[*upper].contains(*lower));
        if offset.0 > 0
            && table[(offset.0 * 2 * cols + offset.1 + cols) as usize].get_or_insert((offset, conflicts)).1 != conflicts
        {
            return None;
        }
    }
    let by_offset: BTreeMap<(i32, i32), bool> = table.into_iter().flatten().collect();
    [false, true].into_iter().find_map(|wraps| {
        let is_on = |slope: i32, (down, right): (i32, i32)| {
            if wraps { (right - slope * down) % cols == 0 } else { right == slope * down }
        };
        let has = |slope| by_offset.iter().all(|(&offset, &conflicts)| conflicts || !is_on(slope, offset));
        let slopes: Vec<i32> = [-1, 0, 1].into_iter().filter(|&slope| has(slope)).collect();
        let is_leap = |(&offset, &conflicts): (&(i32, i32), &bool)| {
            (conflicts && !slopes.iter().any(|&slope| is_on(slope, offset))).then_some(offset)
        };
        let leaps: Vec<(i32, i32)> = by_offset.iter().filter_map(is_leap).collect();
        let reach = leaps.iter().map(|leap| leap.1.abs()).max().unwrap_or(0);
        if leaps.iter().any(|leap| leap.0 > 2) || cols + reach > 32 {
            return None;
        }
        let spread =
            |down| leaps.iter().filter(|leap| leap.0 == down).fold(0, |spread, leap| spread | 1 << (leap.1 + reach));
        Some(Pattern {
            column: if slopes.contains(&0) { u32::MAX } else { 0 },
            rising: slopes.contains(&1),
            falling: slopes.contains(&-1),
            wraps,
            cols: cols as usize,
            leaps: [spread(1), spread(2)],
            reach: reach as u32,
        })
    })
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::base::memory::Bytes;
    use crate::check::walk::GEOMETRY;
    use crate::engines::backtrack::reading::Reading;
    use crate::lower::Lowered;
    use crate::model::{Cube, Model, SlotSet};
    use crate::symmetry::Group;

    fn masks_of<const N: usize>(text: &impl AsRef<str>) -> Masks<N> {
        let model: Model = text.as_ref().parse().unwrap();
        let lowered = Lowered::new(&model, GEOMETRY, Bytes::INLINE_BUDGET, &Halt::default()).unwrap();
        Masks::new(&lowered, &Reading::of(&lowered), &Group::trivial(&model))
    }

    struct Total(u64);

    impl Visitor for Total {
        fn only_counts(&self) -> bool {
            true
        }

        fn board(&mut self, _: SlotSet) -> Stoppable<()> {
            self.0 += 1;
            Ok(())
        }

        fn report(&mut self, solutions: u64, _: u64) {
            self.0 += solutions;
        }
    }

    /// Wide boards with few open squares in each row, so that the rows come in any order and the diagonals overflow.
    #[test]
    fn any_order_of_the_rows_counts_as_the_general_search_does() {
        let mut solved = 0;
        for seed in 0..150 {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let (rows, cols) = (rng.usize(2..=12), rng.usize(12..=32));
            let mut map = String::new();
            for _ in 0..rows {
                let most = rng.usize(1..=5);
                let open = rng.choose_multiple(0..cols, most);
                map.extend((0..cols).map(|col| if open.contains(&col) { '.' } else { '*' }).chain(['\n']));
            }
            let wrap = ["none", "none", "cylinder"][rng.usize(..3)];
            let text = format!(
                "board = {{ wrap = '{wrap}', map = \'\'\'\n{map}\'\'\' }}\npieces = {{ queen = {rows} }}\nrules = ['no-attack']"
            );
            let masks = masks_of::<2>(&text);
            if let (Some(node), Some(counter)) = (masks.start(&Cube::default()), RowCounter::new(&masks)) {
                solved += usize::from(agreed_count(&masks, &node, counter, &text) > 0);
            }
        }
        assert!(solved >= 50, "{solved}");
    }

    #[test]
    fn a_part_in_which_a_row_has_no_square_left_has_no_solution() {
        let text = "board = { rows = 5, cols = 8 }\npieces = { queen = 5 }\nrules = ['no-attack']";
        let masks = masks_of::<1>(&text);
        for row in masks.numbering.slots.chunks(8) {
            let node = masks.start(&Cube { placed: Vec::new(), banned: row.to_vec() }).unwrap();
            assert_eq!(agreed_count(&masks, &node, RowCounter::new(&masks).unwrap(), text), 0);
        }
    }

    fn agreed_count<const N: usize>(masks: &Masks<N>, node: &Node<N>, counter: RowCounter, text: &str) -> u64 {
        let (mut expected, halt) = (Total(0), Halt::default());
        masks.search(*node, &mut expected, &halt).unwrap();
        for width in Width::available() {
            let mut total = Total(0);
            RowCounter { width, ..counter }.count(masks, node, &mut total, &halt).unwrap();
            assert_eq!(total.0, expected.0, "{width:?} on {text}");
        }
        expected.0
    }

    #[test]
    fn every_lane_width_of_this_processor_counts_as_the_general_search_does() {
        let pieces = [
            r#"like = "queen""#,
            r#"like = "amazon""#,
            r#"like = "empress""#,
            r#"like = ["rook", "king"]"#,
            r#"like = "rook", rides = [[1, 1], [-1, -1]], directed = true"#,
            r#"like = "rook", leaps = [[2, -1], [-1, -2]], directed = true"#,
            r#"rides = [[1, 0], [-1, 0], [1, 1], [1, -1]], directed = true"#,
        ];
        let boards = [
            "rows = 9, cols = 9",
            "rows = 5, cols = 11",
            "rows = 1, cols = 3",
            "rows = 3, cols = 30",
            r#"rows = 9, cols = 9, reserved = ["a9", "e5", "b1", "i2"]"#,
        ];
        let wrapped =
            iproduct!(&pieces[..1], [r#"size = 11, wrap = "torus""#, r#"rows = 6, cols = 9, wrap = "cylinder""#]);
        for (piece, board) in iproduct!(&pieces, boards).chain(wrapped) {
            let text = format!(
                "board = {{ {board} }}\npieces = {{ x = {{ {piece} }} }}\nrules = [\"no-attack\", {{ rule = \"place\", per = \"row\", count = 1 }}]"
            );
            let masks = masks_of::<2>(&text);
            agreed_count(&masks, &masks.start(&Cube::default()).unwrap(), RowCounter::new(&masks).expect(&text), &text);
        }
    }
}
