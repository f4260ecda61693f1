//! Makes a failing sketch as small as it can be while it still fails.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use fastrand::Rng;

use super::board::{Board, Shape, Wrap};
use super::sets::{Set, members, set_of};
use super::sketch::{Claim, Condition, Law, Number, Range, Score, Sketch, Weight};
use crate::Model;

/// Runs the check. If it panics, the panic is that of the smallest sketch that fails too, which is printed.
pub fn checked<T>(seed: u64, sketch: &Sketch, rng: &mut Rng, mut check: impl FnMut(&Sketch, &mut Rng) -> T) -> T {
    let start = rng.clone();
    let mut panic = match catch_unwind(AssertUnwindSafe(|| check(sketch, rng))) {
        Ok(value) => return value,
        Err(panic) => panic,
    };
    let smallest = shrink(sketch.clone(), |smaller| {
        let failure = catch_unwind(AssertUnwindSafe(|| check(smaller, &mut start.clone()))).err();
        failure.map(|failure| panic = failure).is_some()
    });
    eprintln!(
        "# Seed {seed} fails. The last panic above is for this model, which is shrunk from the seed's.\n{smallest}"
    );
    resume_unwind(panic)
}

fn shrink(mut sketch: Sketch, mut fails: impl FnMut(&Sketch) -> bool) -> Sketch {
    let is_valid = |sketch: &Sketch| sketch.to_string().parse::<Model>().is_ok();
    while let Some(smaller) = smaller_plans(&sketch).into_iter().find(|smaller| is_valid(smaller) && fails(smaller)) {
        sketch = smaller;
    }
    sketch
}

/// The sketches that are one step simpler. They need not be valid.
fn smaller_plans(sketch: &Sketch) -> Vec<Sketch> {
    let mut sketches = Vec::new();
    let mut with = |change: &dyn Fn(&mut Sketch)| {
        let mut changed = sketch.clone();
        change(&mut changed);
        if changed.to_string() != sketch.to_string() {
            sketches.push(changed);
        }
    };
    for law in 0..sketch.laws.len() {
        with(&|sketch| drop(sketch.laws.remove(law)));
        for part in 0..2 {
            with(&|sketch| {
                if let Law::Require { condition: Condition { that, as_place: None, .. }, .. } = &mut sketch.laws[law]
                    && let Claim::All(parts) | Claim::Any(parts) = that
                {
                    *that = parts.swap_remove(part);
                }
            });
        }
    }
    with(&drop_last_kind);
    for board in simpler_boards(&sketch.board) {
        with(&|sketch| move_to(sketch, &board));
    }
    with(&|sketch| sketch.minimal = 0);
    with(&|sketch| sketch.maximal = 0);
    with(&|sketch| sketch.score = None);
    with(&|sketch| sketch.up_to_shift = false);
    with(&|sketch| sketch.up_to_colour = false);
    with(&|sketch| (sketch.board.wrap, sketch.up_to_shift) = (Wrap::None, false));
    with(&|sketch| sketch.is_transparent = false);
    with(&|sketch| sketch.avoids_lists = false);
    with(&|sketch| sketch.padding = None);
    with(&|sketch| sketch.walls = 0);
    with(&|sketch| sketch.holes = 0);
    with(&|sketch| sketch.reserved = 0);
    with(&|sketch| sketch.regions.clear());
    for man in 0..sketch.men.len() {
        with(&|sketch| sketch.men[man].at.fill(0));
        with(&|sketch| sketch.men[man].on = sketch.squares());
        with(&|sketch| sketch.men[man].like.truncate(1));
        with(&|sketch| sketch.men[man].leaps.clear());
        with(&|sketch| sketch.men[man].rides.clear());
        with(&|sketch| sketch.men[man].directed = false);
        with(&|sketch| sketch.men[man].leaps_if = None);
        with(&|sketch| sketch.men[man].range = None);
        with(&|sketch| sketch.men[man].lame = None);
        with(&|sketch| sketch.men[man].hops = None);
        with(&|sketch| sketch.men[man].is_only_given = false);
        with(&|sketch| sketch.men[man].weight = Weight::Flat(1));
        with(&|sketch| sketch.men[man].count = one_fewer(sketch.men[man].count));
    }
    sketches
}

fn one_fewer(Range(least, most): Range) -> Range {
    Range(least.saturating_sub(1), if most == usize::MAX { most } else { most.saturating_sub(1) })
}

fn drop_last_kind(sketch: &mut Sketch) {
    if sketch.kind_count() == 1 {
        return;
    }
    sketch.men.last_mut().unwrap().at.pop();
    sketch.men.retain(|man| man.copies() > 0);
    let left = sketch.kinds();
    for kinds in sketch.laws.iter_mut().flat_map(Law::kinds_mut).chain([&mut sketch.minimal, &mut sketch.maximal]) {
        *kinds &= left;
    }
    sketch.scored.iter_mut().flat_map(Condition::kinds_mut).for_each(|kinds| *kinds &= left);
    if let Some(Score::Pieces(kinds)) = &mut sketch.score {
        *kinds &= left;
    }
}

fn simpler_boards(board: &Board) -> Vec<Board> {
    let with_sides = |sides| Board { sides, ..board.clone() };
    let ring = if board.shape == Shape::Hexagon { 2 } else { 1 };
    let mut boards = vec![with_sides(board.sides.iter().map(|side| side.saturating_sub(ring)).collect())];
    if board.dimensions() > 2 {
        boards.push(with_sides(board.sides[..board.dimensions() - 1].to_vec()));
    }
    // The others have one `size`.
    if matches!(board.shape, Shape::Squares | Shape::Rhombus) && board.dimensions() <= 3 {
        for axis in 0..board.dimensions() {
            let mut sides = board.sides.clone();
            sides[axis] -= 1;
            boards.push(with_sides(sides));
        }
    }
    if board.shape == Shape::Rhombus {
        boards.push(Board { shape: Shape::Squares, ..board.clone() });
    }
    boards.retain(|board| board.grid_area() > 0);
    boards
}

/// Keeps what is on the squares that the two boards share, with their corners at a1.
fn move_to(sketch: &mut Sketch, board: &Board) {
    let old = std::mem::replace(&mut sketch.board, board.clone());
    let moved = |square| board.square_within(old.point(square));
    let cut = |squares: &mut Set| *squares = set_of(members(*squares).filter_map(moved));
    for squares in [&mut sketch.walls, &mut sketch.holes, &mut sketch.reserved].into_iter().chain(&mut sketch.regions) {
        cut(squares);
    }
    sketch.regions.retain(|&region| region != 0);
    for man in &mut sketch.men {
        man.at.iter_mut().for_each(cut);
        cut(&mut man.on);
        if let Weight::Grid(weights) = &mut man.weight {
            let weight = |square| old.square_within(board.point(square)).map_or(0, |square| weights[square]);
            *weights = (0..board.grid_area()).map(weight).collect();
        }
    }
    let cut_condition = |condition: &mut Condition| {
        cut(&mut condition.squares);
        for leaf in condition.that.leaves_mut() {
            if let Number::On(square, _) = leaf {
                *square = moved(*square).unwrap_or(0);
            }
        }
    };
    sketch.scored.iter_mut().for_each(cut_condition);
    for law in &mut sketch.laws {
        match law {
            Law::Require { condition, .. } => cut_condition(condition),
            Law::Cover { squares, .. } | Law::Place { squares, .. } => cut(squares),
            Law::Margins(margins) => {
                cut(&mut margins.squares);
                for (amounts, &side) in margins.amounts.iter_mut().zip(&board.sides) {
                    amounts.truncate(side);
                }
            }
            Law::Clues(clues) => {
                clues.numbers = clues.numbers.iter().filter_map(|clue| Some((moved(clue.0)?, clue.1))).collect();
            }
            Law::NoAttack { .. }
            | Law::Between(_)
            | Law::Within(_)
            | Law::Attacks { .. }
            | Law::Equal(_)
            | Law::Connected(_)
            | Law::Irredundant(_)
            | Law::Pair { .. }
            | Law::Different { .. }
            | Law::Acyclic(_)
            | Law::Symmetric(_) => {}
        }
    }
}

#[test]
fn a_fault_in_one_rule_shrinks_to_that_rule_on_one_square() {
    let has_cover = |sketch: &Sketch| sketch.laws.iter().any(|law| matches!(law, Law::Cover { .. }));
    let sketches = (0..).map(|seed| super::draw::small(&mut Rng::with_seed(seed)));
    for sketch in sketches.filter(|sketch| has_cover(sketch) && sketch.laws.len() > 1).take(20) {
        let smallest = shrink(sketch, has_cover);
        assert_eq!((smallest.area(), smallest.laws.len(), smallest.score), (1, 1, None), "{smallest}");
    }
}
