//! Makes a failing plan as small as it can be while it still fails.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use fastrand::Rng;

use super::plan::{Law, Plan, Range, Score, Set, members, set_of};
use crate::Model;

/// Runs the check. If it panics, the panic is that of the smallest plan that fails too, which is printed.
pub fn checked<T>(seed: u64, plan: &Plan, rng: &mut Rng, mut check: impl FnMut(&Plan, &mut Rng) -> T) -> T {
    let start = rng.clone();
    let mut panic = match catch_unwind(AssertUnwindSafe(|| check(plan, rng))) {
        Ok(value) => return value,
        Err(panic) => panic,
    };
    let smallest = shrink(plan.clone(), |smaller| {
        let failure = catch_unwind(AssertUnwindSafe(|| check(smaller, &mut start.clone()))).err();
        failure.map(|failure| panic = failure).is_some()
    });
    eprintln!(
        "# Seed {seed} fails. The last panic above is for this model, which is shrunk from the seed's.\n{smallest}"
    );
    resume_unwind(panic)
}

fn shrink(mut plan: Plan, mut fails: impl FnMut(&Plan) -> bool) -> Plan {
    let is_valid = |plan: &Plan| plan.to_string().parse::<Model>().is_ok();
    while let Some(smaller) = smaller_plans(&plan).into_iter().find(|smaller| is_valid(smaller) && fails(smaller)) {
        plan = smaller;
    }
    plan
}

/// The plans that are one step simpler. They need not be valid.
fn smaller_plans(plan: &Plan) -> Vec<Plan> {
    let mut plans = Vec::new();
    let mut with = |change: &dyn Fn(&mut Plan)| {
        let mut changed = plan.clone();
        change(&mut changed);
        if changed.to_string() != plan.to_string() {
            plans.push(changed);
        }
    };
    for law in 0..plan.laws.len() {
        with(&|plan| drop(plan.laws.remove(law)));
    }
    with(&drop_last_kind);
    for (rows, cols) in [(plan.rows - 1, plan.cols - 1), (plan.rows - 1, plan.cols), (plan.rows, plan.cols - 1)] {
        with(&|plan| crop(plan, rows, cols));
    }
    with(&|plan| plan.score = None);
    with(&|plan| plan.up_to_shift = false);
    with(&|plan| plan.up_to_colour = false);
    with(&|plan| (plan.joins_files, plan.joins_ranks, plan.up_to_shift) = (false, false, false));
    with(&|plan| plan.is_transparent = false);
    with(&|plan| plan.avoids_lists = false);
    with(&|plan| plan.walls = 0);
    with(&|plan| plan.holes = 0);
    with(&|plan| plan.reserved = 0);
    with(&|plan| plan.regions.clear());
    for kind in 0..plan.men.len() {
        with(&|plan| plan.men[kind].at = 0);
        with(&|plan| plan.men[kind].on = plan.squares());
        with(&|plan| plan.men[kind].like.truncate(1));
        with(&|plan| plan.men[kind].leaps.clear());
        with(&|plan| plan.men[kind].rides.clear());
        with(&|plan| plan.men[kind].directed = false);
        with(&|plan| plan.men[kind].count = one_fewer(plan.men[kind].count));
    }
    plans
}

fn one_fewer(Range(least, most): Range) -> Range {
    Range(least.saturating_sub(1), if most == usize::MAX { most } else { most.saturating_sub(1) })
}

fn drop_last_kind(plan: &mut Plan) {
    if plan.men.len() == 1 {
        return;
    }
    plan.men.pop();
    let left = plan.kinds();
    for law in &mut plan.laws {
        match law {
            Law::NoAttack { by, target } | Law::Attacks { by, target, .. } => {
                (*by, *target) = (*by & left, *target & left)
            }
            Law::Between(kinds) | Law::Equal(kinds) | Law::Connected(kinds) => *kinds &= left,
            Law::Cover { by: kinds, .. } | Law::Place { kinds, .. } => *kinds &= left,
            Law::Symmetric(_) => {}
        }
    }
    if let Some(Score::Pieces(kinds)) = &mut plan.score {
        *kinds &= left;
    }
}

/// Keeps the corner at a1.
fn crop(plan: &mut Plan, rows: usize, cols: usize) {
    if rows == 0 || cols == 0 {
        return;
    }
    let old_cols = plan.cols;
    let cut = |squares: &mut Set| {
        let points = members(*squares).map(|square| (square / old_cols, square % old_cols));
        *squares =
            set_of(points.filter(|&(rank, file)| rank < rows && file < cols).map(|(rank, file)| rank * cols + file));
    };
    (plan.rows, plan.cols) = (rows, cols);
    for squares in [&mut plan.walls, &mut plan.holes, &mut plan.reserved].into_iter().chain(&mut plan.regions) {
        cut(squares);
    }
    plan.regions.retain(|&region| region != 0);
    for man in &mut plan.men {
        cut(&mut man.at);
        cut(&mut man.on);
    }
    for law in &mut plan.laws {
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
    let has_cover = |plan: &Plan| plan.laws.iter().any(|law| matches!(law, Law::Cover { .. }));
    let plans = (0..).map(|seed| super::draw::small(&mut Rng::with_seed(seed)));
    for plan in plans.filter(|plan| has_cover(plan) && plan.laws.len() > 1).take(20) {
        let smallest = shrink(plan, has_cover);
        assert_eq!((smallest.area(), smallest.laws.len(), smallest.score), (1, 1, None), "{smallest}");
    }
}
