//! Other pieces that do not attack each other, and stones out of line.

use super::sequence::{MOST, NO_ATTACK, SQUARE, TORUS, Term, catalogue, written};

#[test]
fn a051223_amazons() {
    Term::Count.runs(catalogue("amazons"), 1, &[1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44]);
}

#[test]
fn a051224_amazon_classes() {
    Term::Distinct.runs(catalogue("amazons"), 1, &[1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 6]);
}

#[test]
fn a002464_kings_in_each_row_and_column() {
    let family = written(&[SQUARE, "pieces = { dragon = { like = ['rook', 'king'], count = 'n' } }", NO_ATTACK]);
    Term::Count.runs(family, 1, &[1, 0, 0, 2, 14, 90, 646, 5242]);
}

#[test]
fn a099152_semi_queens() {
    Term::Count.runs(catalogue("semi-queens"), 1, &[1, 1, 3, 7, 23, 83, 405, 2113]);
}

#[test]
fn a006717_toroidal_semi_queens() {
    let family = written(&[
        "board = { size = '2*n + 1', wrap = 'torus' }",
        "pieces = { semi = { like = 'rook', rides = [[1, 1], [-1, -1]], directed = true, count = '2*n + 1' } }",
        NO_ATTACK,
    ]);
    Term::Count.runs(family, 0, &[1, 3, 15, 133, 2025]);
}

#[test]
fn a172141_two_nightriders() {
    let family = written(&[SQUARE, "pieces = { nightrider = 2 }", NO_ATTACK]);
    Term::Count.runs(family, 1, &[0, 6, 28, 96, 240, 518, 980, 1712]);
}

#[test]
fn a190394_most_nightriders() {
    Term::Optimum.runs(catalogue("nightriders"), 1, &[1, 4, 5, 8, 10, 16]);
}

#[test]
fn a030978_most_knights() {
    Term::Optimum.runs(catalogue("most-knights"), 1, &[1, 4, 5, 8, 13, 18, 25]);
}

#[test]
fn a201540_n_knights() {
    let family = written(&[SQUARE, "pieces = { knight = 'n' }", NO_ATTACK]);
    Term::Count.runs(family, 1, &[1, 6, 36, 412, 9386]);
}

#[test]
fn a018807_fullest_boards_of_kings() {
    Term::Count.runs(|n| catalogue("most-kings")(2 * n), 1, &[4, 79, 3600]);
}

#[test]
fn a063443_any_number_of_kings() {
    let family = written(&["board = { size = 'n - 1' }", "pieces = { king = 'any' }", NO_ATTACK]);
    Term::Count.runs(family, 2, &[2, 5, 35, 314, 6427]);
}

#[test]
fn a189889_most_kings_on_a_torus() {
    let family = written(&[TORUS, "pieces = { king = 'any' }", NO_ATTACK, MOST]);
    Term::Optimum.runs(family, 1, &[1, 1, 1, 4, 5, 9]);
}

#[test]
fn a002465_bishops() {
    Term::Count.runs(catalogue("bishops"), 1, &[1, 4, 26, 260, 3368]);
}

#[test]
fn a000903_rook_classes() {
    Term::Distinct.runs(catalogue("rooks"), 1, &[1, 1, 2, 7, 23, 115, 694]);
}

#[test]
fn a000755_no_three_in_line() {
    Term::Count.runs(catalogue("no-three-in-line"), 1, &[0, 1, 2, 11, 32, 50, 132]);
}

#[test]
fn a000769_no_three_in_line_classes() {
    Term::Distinct.runs(catalogue("no-three-in-line"), 1, &[0, 1, 1, 4, 5, 11, 22]);
}
