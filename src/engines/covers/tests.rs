use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::base::shortcut::Shortcuts;
use crate::engines::backtrack::Backtracker;
use crate::engines::{Searcher, Settings, Threads};
use crate::model::Sense;
use crate::properties::draw;
use crate::sat::Encodings;
use crate::symmetry::Group;

const CASES: u64 = 400;
/// A model that takes the backtracker, or a search with rules left out, longer than this is passed over.
const MOST_EFFORT: Effort = Effort::millis(10);

fn context() -> Context {
    let settings = Settings {
        shortcuts: Shortcuts::ALL,
        encodings: Encodings::default(),
        counts_conflicts: false,
        budget: Bytes::INLINE_BUDGET,
        seed: 0,
        solver: None,
        tamper: None,
    };
    Context::new(settings, Threads::Inline)
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// A cover that is large enough for the search to branch, and is often symmetric.
fn random_cover(rng: &mut Rng) -> String {
    let rows = rng.usize(3..=7);
    let cols = if rng.bool() { rows } else { rng.usize(3..=7) };
    let wrap = pick(rng, &["none", "none", "torus", "torus", "cylinder"]);
    let terrain =
        [r#", walls = ["b2"]"#, r#", holes = "file == rank""#, r#", reserved = ["a1", "c2"]"#, ", blocking = false"];
    let terrain = if rng.u8(..3) == 0 { pick(rng, &terrain) } else { "" };
    let piece = |rng: &mut Rng, name: &str, given: &str| {
        let like = pick(rng, &["knight", "knight", "king", "wazir", "ferz", "camel", "bishop", "rook", "queen"]);
        let extra = match rng.u8(..12) {
            0 => format!(r#", at = ["{given}"]"#),
            1 => r#", on = "(file + rank) % 3 != 0""#.to_owned(),
            2 => format!(", count = {{ max = {} }}", rng.usize(1..9)),
            3 => ", leaps = [[1, 0], [2, 1]], directed = true".to_owned(),
            _ => String::new(),
        };
        format!(r#"{name} = {{ like = "{like}"{extra} }}"#)
    };
    let (mut pieces, mut kinds) = (piece(rng, "x", "b1"), vec![r#""x""#]);
    if rows * cols <= 25 && rng.bool() {
        pieces = format!("{pieces}, {}", piece(rng, "y", "a3"));
        kinds.extend([r#""y""#, r#"["x", "y"]"#, r#"["x", "y"]"#]);
    }
    let cover = |rng: &mut Rng| {
        let times = ["{ min = 1 }", "{ min = 1 }", "{ min = 1 }", "{ min = 2 }", "{ min = 1, max = 2 }", "1"];
        let squares = pick(rng, &["", "", "", r#", squares = "file != 2""#]);
        let (by, own, times) = (pick(rng, &kinds), rng.u8(..4) > 0, pick(rng, &times));
        format!(r#"{{ rule = "cover", by = {by}, own = {own}, times = {times}{squares} }}"#)
    };
    let first = cover(rng);
    let second = match rng.u8(..10) {
        0 | 1 => cover(rng),
        2 | 3 => r#""no-attack""#.to_owned(),
        4 => r#"{ rule = "place", per = "row", count = { max = 2 } }"#.to_owned(),
        _ => String::new(),
    };
    format!(
        "board = {{ rows = {rows}, cols = {cols}, wrap = \"{wrap}\"{terrain} }}\npieces = {{ {pieces} }}\n\
         rules = [{first}, {second}]\nminimize = {}",
        pick(rng, &kinds)
    )
}

/// The model's optimum by the backtracker's yes-or-no questions alone, which take no bound from here.
fn true_optimum(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<usize>> {
    let mut optimum = None;
    let mut question = model.clone();
    while let Some(board) = Backtracker.find(&question, context, halt)? {
        let value = board.objective().unwrap();
        (optimum, question) = (Some(value), model.bounded(Some(Sense::Minimize.better_than(value))));
    }
    Ok(optimum)
}

/// The nodes that the search took, unless the model was passed over.
fn agrees_with_the_backtracker(text: &str) -> Option<u64> {
    let (model, context, halt) = (text.parse::<Model>().expect(text), context(), Halt::default());
    let mut relaxation = Relaxation::new(&model, context.settings.budget, &halt).unwrap()?;
    let optimum = halt.within(MOST_EFFORT, |halt| true_optimum(&model, &context, halt)).unwrap()?;
    let bound = opening(&model, &context, &halt).unwrap().map_or(0, |opening| opening.bound);
    assert!(optimum.is_none_or(|optimum| bound <= optimum), "a bound of {bound} for {optimum:?} in\n{text}");

    relaxation.add_clashes();
    let images = relaxation.images(&Group::for_speed(&model));
    let check = |chosen: &[Column]| solution(&model, &chosen.iter().map(|&column| relaxation.slots[column]).collect());
    let limited = halt.limited(MOST_EFFORT);
    let mut tree = Tree::new(&relaxation.program, &images, &limited);
    let target = optimum.unwrap_or(model.layout().area());
    if let Some(lower) = target.checked_sub(1) {
        assert!(tree.search(lower, check).ok()?.is_none(), "a board below {optimum:?} in\n{text}");
    }
    assert_eq!(tree.search(target, check).ok()?.and_then(|board| board.objective()), optimum, "in\n{text}");
    Some(tree.nodes)
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("QUEENS_CASES").map_or(CASES, |cases| cases.parse().unwrap())
}

#[test]
fn bounds_and_optima_of_random_covers_agree_with_the_backtracker() {
    let nodes: Vec<u64> =
        seeds().filter_map(|seed| agrees_with_the_backtracker(&random_cover(&mut Rng::with_seed(seed)))).collect();
    let branched = nodes.iter().filter(|&&nodes| nodes > 3).count();
    assert!(2 * nodes.len() > seeds().count() && 10 * branched > nodes.len(), "{branched} of {} branched", nodes.len());
}

#[test]
fn rules_that_the_program_leaves_out_change_no_optimum() {
    let texts = (0..20 * seeds().end).map(|seed| draw::small(&mut Rng::with_seed(seed)).to_string());
    let tried =
        texts.filter(|text| text.contains("minimize")).filter_map(|text| agrees_with_the_backtracker(&text)).count();
    assert!(4 * tried > seeds().count(), "only {tried} were tried");
}

fn knights(side: usize, wrap: &str) -> Model {
    let board = format!(r#"board = {{ size = {side}, wrap = "{wrap}" }}"#);
    format!("{board}\npieces = {{ knight = \"any\" }}\nrules = [\"cover\"]\nminimize = \"knight\"").parse().unwrap()
}

/// OEIS A006075 and A279407. The gap starts from a full board, so the search must find the best one too.
#[test]
fn it_closes_the_gap_at_the_published_numbers_of_knights() {
    for (side, wrap, fewest) in [(10, "none", 16), (11, "none", 21), (7, "torus", 9), (8, "torus", 8), (9, "torus", 12)]
    {
        let (model, context, halt) = (knights(side, wrap), context(), Halt::default());
        let full = solution(&model, &model.slots().collect()).unwrap();
        let mut gap = Gap::new(&model, Sense::Minimize, full, 0, &context);
        narrow_gap(&mut gap, &context, &halt).unwrap();
        assert_eq!((gap.bound(), gap.value()), (fewest, fewest));
    }
}

/// On a torus every knight covers 9 squares, and a ninth of a knight on each square is a cover.
#[test]
fn the_first_bound_on_a_torus_is_the_fractional_optimum() {
    let bound = opening(&knights(20, "torus"), &context(), &Halt::default()).unwrap().unwrap().bound;
    assert_eq!(bound, 400usize.div_ceil(9));
}

#[test]
fn no_weights_however_wild_prove_too_much() {
    let mut program = Program::new(vec![true; 3]);
    for pair in [[0, 1], [1, 2], [0, 2]] {
        program.require(&pair, 1, usize::MAX);
    }
    program.require(&[0, 1, 2], 0, 2);
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 0.5, 1.0, 1e30];
    let (mut proof, mut highest) = (proof::Proof::default(), 0);
    for weights in itertools::repeat_n(wild, 4).multi_cartesian_product() {
        proof.weigh(&program, &[program::Choice::Open; 3], weights.into_iter().enumerate());
        highest = highest.max(proof.bound());
    }
    assert_eq!(highest, 2);
}
