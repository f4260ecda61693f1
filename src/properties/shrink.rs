//! Makes a failing sketch as small as it can be while it still fails.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use fastrand::Rng;

use super::sketch::{Law, Range, Score, Set, Sketch, members, set_of};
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
    }
    with(&drop_last_kind);
    for (rows, cols) in
        [(sketch.rows - 1, sketch.cols - 1), (sketch.rows - 1, sketch.cols), (sketch.rows, sketch.cols - 1)]
    {
        with(&|sketch| crop(sketch, rows, cols));
    }
    with(&|sketch| sketch.score = None);
    with(&|sketch| sketch.up_to_shift = false);
    with(&|sketch| sketch.up_to_colour = false);
    with(&|sketch| (sketch.joins_files, sketch.joins_ranks, sketch.up_to_shift) = (false, false, false));
    with(&|sketch| sketch.is_transparent = false);
    with(&|sketch| sketch.avoids_lists = false);
    with(&|sketch| sketch.walls = 0);
    with(&|sketch| sketch.holes = 0);
    with(&|sketch| sketch.reserved = 0);
    with(&|sketch| sketch.regions.clear());
    for kind in 0..sketch.men.len() {
        with(&|sketch| sketch.men[kind].at = 0);
        with(&|sketch| sketch.men[kind].on = sketch.squares());
        with(&|sketch| sketch.men[kind].like.truncate(1));
        with(&|sketch| sketch.men[kind].leaps.clear());
        with(&|sketch| sketch.men[kind].rides.clear());
        with(&|sketch| sketch.men[kind].directed = false);
        with(&|sketch| sketch.men[kind].count = one_fewer(sketch.men[kind].count));
    }
    sketches
}

fn one_fewer(Range(least, most): Range) -> Range {
    Range(least.saturating_sub(1), if most == usize::MAX { most } else { most.saturating_sub(1) })
}

fn drop_last_kind(sketch: &mut Sketch) {
    if sketch.men.len() == 1 {
        return;
    }
    sketch.men.pop();
    let left = sketch.kinds();
    for law in &mut sketch.laws {
        match law {
            Law::NoAttack { by, target } | Law::Attacks { by, target, .. } => {
                (*by, *target) = (*by & left, *target & left)
            }
            Law::Between(kinds) | Law::Equal(kinds) | Law::Connected(kinds) => *kinds &= left,
            Law::Cover { by: kinds, .. } | Law::Place { kinds, .. } => *kinds &= left,
            Law::Symmetric(_) => {}
        }
    }
    if let Some(Score::Pieces(kinds)) = &mut sketch.score {
        *kinds &= left;
    }
}

/// Keeps the corner at a1.
fn crop(sketch: &mut Sketch, rows: usize, cols: usize) {
    if rows == 0 || cols == 0 {
        return;
    }
    let old_cols = sketch.cols;
    let cut = |squares: &mut Set| {
        let points = members(*squares).map(|square| (square / old_cols, square % old_cols));
        *squares =
            set_of(points.filter(|&(rank, file)| rank < rows && file < cols).map(|(rank, file)| rank * cols + file));
    };
    (sketch.rows, sketch.cols) = (rows, cols);
    for squares in [&mut sketch.walls, &mut sketch.holes, &mut sketch.reserved].into_iter().chain(&mut sketch.regions) {
        cut(squares);
    }
    sketch.regions.retain(|&region| region != 0);
    for man in &mut sketch.men {
        cut(&mut man.at);
        cut(&mut man.on);
    }
    for law in &mut sketch.laws {
        match law {
            Law::Cover { squares, .. } | Law::Place { squares, .. } => cut(squares),
            Law::NoAttack { .. }
            | Law::Between(_)
            | Law::Attacks { .. }
            | Law::Equal(_)
            | Law::Connected(_)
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
