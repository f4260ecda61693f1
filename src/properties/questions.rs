//! `unique`, `hint` and `explain` against brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;

use super::oracle::Oracle;
use super::sketch::{Position, Sketch};
use super::{ENGINES, checked, draw, options, placement_of, read, seeds};
use crate::ask::explain::rule_cause;
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::check::is_solution;
use crate::model::{Constraint, SlotSet};
use crate::{Amount, CauseKind, Model, Options, Status};

/// Every placement is tried, since a model without its counts allows them all.
const MOST_PLACEMENTS: usize = 7000;

#[test]
fn unique_hint_and_explain_agree_with_brute_force() {
    let (mut hinted, mut explained, mut long_conflicts, mut cases) = (0, 0, 0, 0);
    for seed in seeds(1) {
        let mut rng = Rng::with_seed(seed);
        let is_small = |model: &Model| {
            (model.kinds().len() + 1)
                .checked_pow(model.layout().area() as u32)
                .is_some_and(|all| all <= MOST_PLACEMENTS)
        };
        let sketch = std::iter::repeat_with(|| draw::small(&mut rng)).find(|sketch| is_small(&read(sketch))).unwrap();
        let (solutions, long) = checked(seed, &sketch, &mut rng, check_questions);
        hinted += usize::from(solutions > 1);
        explained += usize::from(solutions == 0);
        long_conflicts += long;
        cases += 1;
    }
    assert!(cases < 100 || [hinted, explained, long_conflicts].iter().all(|&reached| 10 * reached >= cases));
}

/// Returns the number of solutions, and how many of the engines' conflicts had several parts.
fn check_questions(sketch: &Sketch, rng: &mut Rng) -> (usize, usize) {
    let (oracle, model) = (Oracle::new(sketch), read(sketch));
    let positions = oracle.positions(MOST_PLACEMENTS).unwrap();
    let valid = positions.iter().filter(|position| oracle.accepts(position));
    let score = |position: &&Position| oracle.score(position);
    let best = if sketch.maximizes { valid.max_set_by_key(score) } else { valid.min_set_by_key(score) };
    let board = |position: &Position| placement_of(sketch, &model, position).slots;
    let (solutions, placements) =
        (best.into_iter().map(board).collect_vec(), positions.iter().map(board).collect_vec());

    let mut long_conflicts = 0;
    for engine in ENGINES {
        let shortcuts = if rng.bool() { Shortcuts::ALL } else { Shortcuts::ALL.without(Shortcut::VarisatFirst) };
        let options = options(engine, shortcuts, rng);
        check_uniqueness(&model, &solutions, &options);
        check_hint(&model, &solutions, &options);
        long_conflicts += usize::from(check_explanation(&model, &placements, &options) > 1);
    }
    (solutions.len(), long_conflicts)
}

fn check_uniqueness(model: &Model, solutions: &[SlotSet], options: &Options) {
    let uniqueness = model.unique(options).unwrap();
    assert_eq!(uniqueness.is_unique(), Some(solutions.len() == 1), "{options:?}");
    let first = uniqueness.solutions().iter().map(|board| board.slots.clone()).collect_vec();
    assert_eq!(first.len(), solutions.len().min(2), "{options:?}");
    assert!(first.iter().all_unique() && first.iter().all(|board| solutions.contains(board)), "{options:?}");
}

fn check_hint(model: &Model, solutions: &[SlotSet], options: &Options) {
    let hint = model.hint(options).unwrap();
    if solutions.is_empty() {
        return assert_eq!((hint.outcome().status(), hint.forced(), hint.excluded()), (Status::Unsolvable, None, None));
    }
    let forced: SlotSet = model.slots().filter(|&slot| solutions.iter().all(|board| board.contains(slot))).collect();
    let used: BTreeSet<_> = solutions.iter().flat_map(SlotSet::slots).map(|slot| slot.cell).collect();
    let excluded = model.layout().cells().filter(|cell| !used.contains(cell)).map(|cell| model.layout().square(cell));
    assert_eq!(hint.forced().unwrap().slots, forced, "{options:?}");
    assert_eq!(hint.excluded().unwrap(), excluded.collect_vec(), "{options:?}");
}

/// Rebuilds models from what the explanation says in public, and returns the conflict's length.
fn check_explanation(model: &Model, placements: &[SlotSet], options: &Options) -> usize {
    let is_solvable = |model: &Model| placements.iter().any(|board| is_solution(model, board));
    let explanation = model.explain(options).unwrap();
    assert_eq!(explanation.conflict().is_none(), is_solvable(model), "{options:?}");
    let Some(conflict) = explanation.conflict() else { return 0 };
    let without = |left_out: Option<usize>| {
        let kept =
            conflict.iter().enumerate().filter(|entry| Some(entry.0) != left_out).map(|entry| entry.1).collect_vec();
        let has =
            |kind, name: &str| kept.iter().filter(|cause| (cause.kind(), cause.name()) == (kind, name)).collect_vec();
        model.edited(|parts| {
            let is_kept = |rule: &Constraint| kept.contains(&&rule_cause(model, rule));
            parts.constraints.retain(is_kept);
            for piece in &mut parts.pieces {
                if has(CauseKind::Count, &piece.name).is_empty() {
                    piece.count = Amount::any();
                }
                let givens = has(CauseKind::Given, &piece.name);
                piece
                    .givens
                    .retain(|&cell| givens.iter().any(|given| given.squares() == [model.layout().square(cell)]));
            }
        })
    };
    assert!(!is_solvable(&without(None)), "{conflict:?} is no conflict with {options:?}");
    for left_out in 0..conflict.len() {
        assert!(is_solvable(&without(Some(left_out))), "{conflict:?} does not need entry {left_out} with {options:?}");
    }
    conflict.len()
}
