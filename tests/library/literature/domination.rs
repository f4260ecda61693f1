//! Pieces that cover the board.

use queens::Model;

use super::sequence::{COVER, FEWEST, SQUARE, Term, catalogue, written};

/// The boards of m x n squares with n from 1 to m, for m from 1, numbered from 1.
fn triangle(rules: &'static str) -> impl Fn(i64) -> Model {
    move |index| {
        let (m, n) = (1..).flat_map(|m| (1..=m).map(move |n| (m, n))).nth(index as usize - 1).unwrap();
        written(&[&format!("board = {{ rows = {m}, cols = 'n' }}"), "pieces = { queen = 'any' }", rules, FEWEST])(n)
    }
}

#[test]
fn a075458_fewest_queens() {
    Term::Optimum.runs(catalogue("min-domination"), 1, &[1, 1, 1, 2, 3, 3, 4, 5, 5]);
}

#[test]
fn a002564_smallest_queen_covers() {
    Term::Count.runs(catalogue("min-domination"), 1, &[1, 4, 1, 12, 186, 4, 86]);
}

#[test]
fn a002563_smallest_queen_cover_classes() {
    Term::Distinct.runs(catalogue("min-domination"), 1, &[1, 1, 1, 3, 37, 1, 13]);
}

#[test]
fn a075324_fewest_independent_queens() {
    Term::Optimum.runs(catalogue("independent-domination"), 1, &[1, 1, 1, 3, 3, 4, 4, 5]);
}

#[test]
fn a002568_smallest_independent_covers() {
    Term::Count.runs(catalogue("independent-domination"), 1, &[1, 4, 1, 16, 16, 120, 8, 728]);
}

#[test]
fn a002567_smallest_independent_cover_classes() {
    Term::Distinct.runs(catalogue("independent-domination"), 1, &[1, 1, 1, 2, 2, 17, 1, 91]);
}

#[test]
fn a303003_fewest_queens_for_a_total_cover() {
    Term::Optimum.runs(catalogue("total-domination"), 2, &[2, 2, 2, 3, 4, 4, 5]);
}

#[test]
fn a002566_smallest_total_covers() {
    Term::Count.runs(catalogue("total-domination"), 1, &[0, 6, 20, 12, 70, 960, 22]);
}

#[test]
fn a381091_fewest_connected_queens() {
    Term::Optimum.runs(catalogue("connected-domination"), 1, &[1, 1, 1, 2, 3, 4, 4]);
}

#[test]
fn a358062_fewest_queens_on_a_diagonal() {
    Term::Optimum.runs(catalogue("diagonal-domination"), 1, &[1, 1, 1, 2, 3, 4, 4, 5, 5, 6, 7, 8]);
}

#[test]
fn a274138_fewest_queens_on_rectangles() {
    Term::Optimum.runs(
        triangle(COVER),
        1,
        &[1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 2, 2, 2, 3, 1, 2, 2, 3, 3, 3, 1, 2, 3, 3, 3, 4, 4, 1, 2],
    );
}

#[test]
fn a299029_fewest_independent_queens_on_rectangles() {
    Term::Optimum.runs(
        triangle("rules = ['cover', 'no-attack']"),
        1,
        &[1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 1, 2, 2, 3, 3, 1, 2, 2, 3, 3, 4, 1, 2, 3, 3, 4, 4, 4, 1, 2],
    );
}

#[test]
fn a279402_fewest_queens_on_a_torus() {
    Term::Optimum.runs(catalogue("toroidal-domination"), 1, &[1, 1, 1, 2, 3, 3, 4]);
}

#[test]
fn a104519_fewest_wazirs() {
    let family = written(&["board = { size = 'n - 2' }", "pieces = { wazir = 'any' }", COVER, FEWEST]);
    Term::Optimum.runs(family, 3, &[1, 2, 3, 4, 7, 10, 12]);
}

#[test]
fn a006075_fewest_knights() {
    Term::Optimum.runs(catalogue("knight-domination"), 1, &[1, 4, 4, 4, 5, 8, 10]);
}

#[test]
fn a103315_smallest_knight_covers() {
    Term::Count.runs(catalogue("knight-domination"), 1, &[1, 1, 8, 9, 47, 127, 10]);
}

#[test]
fn a006076_smallest_knight_cover_classes() {
    Term::Distinct.runs(catalogue("knight-domination"), 1, &[1, 1, 2, 3, 8, 23, 3]);
}

#[test]
fn a261752_fewest_knights_for_a_total_cover() {
    let family = written(&[SQUARE, "pieces = { knight = 'any' }", "rules = [{ rule = 'cover', own = false }]", FEWEST]);
    Term::Optimum.runs(family, 4, &[6, 7, 8, 10]);
}

#[test]
fn a075561_fewest_kings() {
    Term::Optimum.runs(catalogue("king-domination"), 1, &[1, 1, 1, 4, 4, 4, 9, 9]);
}

#[test]
fn a347554_smallest_king_covers() {
    Term::Count.runs(catalogue("king-domination"), 1, &[1, 4, 1, 256, 79, 1]);
}

#[test]
fn a182333_bishop_covers() {
    let family = written(&[SQUARE, "pieces = { bishop = 'n' }", COVER]);
    Term::Count.runs(family, 1, &[1, 4, 6, 25, 104, 484]);
}

#[test]
fn a005635_independent_bishop_cover_classes() {
    let family = written(&[SQUARE, "pieces = { bishop = 'n' }", "rules = ['cover', 'no-attack']"]);
    Term::Distinct.runs(family, 1, &[1, 1, 1, 3, 8, 36, 110]);
}
