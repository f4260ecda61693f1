//! Optima on boards that are too large for brute force.

use std::time::Duration;

use itertools::Itertools;
use queens::{Engine, Model, Options, Status};

fn model(board: &str, piece: &str, rule: &str, objective: &str) -> Model {
    format!("board = {{ {board} }}\npieces.x = {{ {piece} }}\nrules = [{rule}]\n{objective}").parse().unwrap()
}

fn optimum(model: &Model, engine: Engine) -> usize {
    let outcome = model.solve(&Options::new().engine(engine).threads(1)).unwrap();
    assert!(outcome.is_optimal() && (engine == Engine::Auto || outcome.engine() == engine.as_ref()));
    outcome.objective().unwrap()
}

const WALLS: &str = "walls = '(file * file * 7 + rank * rank * rank * 3 + file * rank) % 11 < 3'";
const WEIGHT: &str = "weight = '(file * file * 31 + rank * 17 + file * rank * rank) % 97 + 1'";

/// OEIS A189889: n times half of n rounded down, halved and rounded down. Without cuts the bound is a quarter of n^2.
#[test]
fn cuts_settle_kings_on_an_odd_torus() {
    for n in [7, 9, 11, 13] {
        let kings = model(&format!("size = {n}, wrap = 'torus'"), "like = 'king'", "'no-attack'", "maximize = 'x'");
        assert_eq!(optimum(&kings, Engine::Linear), n * (n / 2) / 2);
    }
}

/// By the rearrangement inequality, the heaviest rooks pair the largest files with the largest ranks.
#[test]
fn the_assignment_problem_is_solved() {
    let rooks = model("size = 40", "like = 'rook', weight = 'file * rank'", "'no-attack'", "maximize = 'x'");
    assert_eq!(optimum(&rooks, Engine::Auto), (1..=40).map(|line| line * line).sum::<usize>());
}

#[test]
fn branch_and_cut_and_cores_agree_with_the_sweep() {
    let narrow = format!("rows = 6, cols = 12, {WALLS}");
    for like in ["wazir", "king", "knight", "rook"] {
        for weight in ["weight = 1", WEIGHT] {
            for (rule, sense) in [("'cover'", "minimize"), ("'no-attack'", "maximize")] {
                let model = model(&narrow, &format!("like = '{like}', {weight}"), rule, &format!("{sense} = 'x'"));
                let optima =
                    [Engine::Transfer, Engine::Linear, Engine::Cores, Engine::Auto].map(|it| optimum(&model, it));
                assert!(optima.iter().all_equal(), "{optima:?} for {like}, {weight} and {rule}");
            }
        }
    }
}

#[test]
fn the_colours_of_a_board_are_optimised_and_counted_apart() {
    let knights = model("size = 7", "like = 'knight'", "{ rule = 'cover', own = false }", "minimize = 'x'");
    let counted = [Engine::Transfer, Engine::Backtrack, Engine::Varisat, Engine::Linear].map(|engine| {
        let outcome = knights.count(&Options::new().engine(engine)).unwrap();
        assert!(engine == Engine::Transfer || outcome.stats().to_string().contains("components"));
        (outcome.objective(), outcome.count().cloned(), outcome.distinct().cloned())
    });
    assert!(counted.iter().all_equal(), "{counted:?}");
}

#[test]
fn a_stopped_search_has_a_good_board_and_bound() {
    let knights = model("size = 30", &format!("like = 'knight', {WEIGHT}"), "'cover'", "minimize = 'x'");
    let brief = |engine| knights.solve(&Options::new().engine(engine).max_effort(Duration::from_millis(400))).unwrap();
    let (local, bound) = (brief(Engine::Local), brief(Engine::Linear).bound().unwrap());
    assert_eq!(local.status(), Status::Stopped);
    assert!((bound..bound + bound / 20).contains(&local.objective().unwrap()), "{:?} for {bound}", local.objective());
}

#[test]
fn the_stats_have_the_effort_of_an_engine_that_works_alone() {
    let model = model("size = 6", "like = 'knight'", "'cover'", "minimize = 'x'");
    for engine in [Engine::Varisat, Engine::Backtrack, Engine::Transfer, Engine::Linear] {
        let options = Options::new().engine(engine).threads(1).stats(true);
        let mut listed = model.solutions(&options).unwrap();
        listed.collect_sorted().unwrap();
        for outcome in [model.solve(&options).unwrap(), model.count(&options).unwrap(), listed.outcome()] {
            let efforts = Vec::from_iter(outcome.stats().efforts().map(|(name, effort)| (name, effort.is_zero())));
            assert_eq!(efforts, [(engine.as_ref(), false)]);
        }
    }
}

#[test]
fn branch_and_cut_counts_the_optimal_boards_of_weighted_knights() {
    let weighted = |size| {
        let piece =
            "like = 'knight', weight = '1 + (37 * file * file + 11 * rank * rank * rank + 53 * file * rank) % 97 % 9'";
        model(&format!("size = {size}"), piece, "'no-attack'", "maximize = 'x'")
    };
    let count = |size, engine| {
        let options = Options::new().engine(engine).max_effort(Duration::from_secs(3));
        weighted(size).count(&options).unwrap().count().cloned().expect("the count ends")
    };
    assert_eq!(count(9, Engine::Linear), count(9, Engine::Transfer));
    assert!(!count(20, Engine::Linear).is_zero());
}

#[test]
fn an_engine_that_cannot_count_says_so_before_it_seeks_an_optimum() {
    let kings = model("size = 4", "like = 'king'", "'no-attack'", "maximize = 'x'");
    let options = Options::new().engine(Engine::Local).max_effort(Duration::from_millis(50));
    let sampled = kings.sample(&options).unwrap().next().unwrap();
    for error in [kings.count(&options).unwrap_err(), sampled.unwrap_err()] {
        assert_eq!(error.message(), "the engine `local` cannot count or list the solutions");
    }
}

#[test]
fn the_winner_of_a_short_race_has_its_effort_in_the_stats() {
    let queens = model("size = 11", "like = 'queen', count = 11", "'no-attack'", "");
    let outcome = queens.count(&Options::new().threads(1).stats(true)).unwrap();
    assert!(outcome.stats().efforts().any(|(name, effort)| name == outcome.engine() && !effort.is_zero()));
}

#[test]
fn a_stopped_race_reports_the_engine_that_has_counted_most() {
    let queens = model("size = 20", "like = 'queen', count = 20", "'no-attack'", "");
    let cancel = queens::Cancel::new();
    let signal = cancel.clone();
    let stop_at_a_million = move |progress: &queens::Progress| {
        if progress.found().is_some_and(|found| found.to_u64() > Some(1_000_000)) {
            signal.cancel();
        }
    };
    let outcome = queens.count(&Options::new().threads(2).cancel(&cancel).on_progress(stop_at_a_million)).unwrap();
    assert!(outcome.at_least().unwrap().to_u64() > Some(1_000_000));
}
