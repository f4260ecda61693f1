//! Queens that do not attack each other.

use super::sequence::{MOST, NO_ATTACK, SQUARE, TORUS, Term, catalogue, written};

#[test]
fn a000170_n_queens() {
    Term::Count.runs(catalogue("nqueens"), 1, &[1, 0, 0, 2, 10, 4, 40, 92, 352, 724]);
}

#[test]
fn a002562_n_queens_classes() {
    Term::Distinct.runs(catalogue("nqueens"), 1, &[1, 0, 0, 1, 2, 1, 6, 12, 46, 92]);
}

#[test]
fn a032522_half_turn_solutions() {
    Term::Count.runs(catalogue("symmetric-queens"), 1, &[1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80]);
}

#[test]
fn a033148_quarter_turn_solutions() {
    let family = written(&[
        SQUARE,
        "pieces = { queen = 'n' }",
        "rules = ['no-attack', { rule = 'symmetric', under = 'quarter-turn' }]",
    ]);
    Term::Count.runs(family, 1, &[1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8]);
}

#[test]
fn a036464_two_queens() {
    let family = written(&[SQUARE, "pieces = { queen = 2 }", NO_ATTACK]);
    Term::Count.runs(family, 1, &[0, 0, 8, 44, 140, 340, 700, 1288, 2184]);
}

#[test]
fn a061994_four_queens() {
    let family = written(&[SQUARE, "pieces = { queen = 4 }", NO_ATTACK]);
    Term::Count.runs(family, 1, &[0, 0, 0, 2, 82, 982, 7002]);
}

#[test]
fn a287227_any_number_of_queens() {
    let family = written(&[SQUARE, "pieces = { queen = 'any' }", NO_ATTACK]);
    Term::Count.runs(family, 1, &[2, 5, 18, 87, 462, 2635, 16870]);
}

#[test]
fn a051906_toroidal_queens() {
    Term::Count.runs(catalogue("toroidal"), 1, &[1, 0, 0, 0, 10, 0, 28, 0, 0, 0]);
}

#[test]
fn a007705_toroidal_queens_on_odd_sides() {
    Term::Count.runs(|n| catalogue("toroidal")(2 * n + 1), 0, &[1, 0, 10, 28, 0, 88]);
}

#[test]
fn a053994_toroidal_classes_with_shifts() {
    let family = written(&[
        "board = { size = '2*n + 1', wrap = 'torus' }",
        "pieces = { queen = '2*n + 1' }",
        NO_ATTACK,
        "up-to = ['shift']",
    ]);
    Term::Distinct.runs(family, 0, &[1, 0, 1, 1, 0, 2]);
}

#[test]
fn a085801_most_queens_on_a_torus() {
    let family = written(&[TORUS, "pieces = { queen = 'any' }", NO_ATTACK, MOST]);
    Term::Optimum.runs(family, 1, &[1, 1, 1, 2, 5, 4, 7]);
}
