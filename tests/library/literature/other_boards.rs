//! Cubes, hexagonal cells and twisted boards.

use queens::{Engine, Options};

use super::sequence::{MOST, NO_ATTACK, Term, catalogue, written};

#[test]
fn a068940_most_queens_in_a_cube() {
    Term::Optimum.runs(catalogue("cube-queens"), 1, &[1, 1, 4, 7]);
}

#[test]
fn a068941_most_queens_in_four_dimensions() {
    let family = written(&["board = { size = 'n', dimensions = 4 }", "pieces = { queen = 'any' }", NO_ATTACK, MOST]);
    Term::Optimum.runs(family, 1, &[1, 1, 6]);
}

#[test]
fn a110214_and_a110215_fewest_knights_in_a_cube() {
    Term::Optimum.runs(catalogue("cube-knights"), 1, &[1, 8, 6, 8]);
    Term::Distinct.runs(catalogue("cube-knights"), 1, &[1, 1, 1, 8]);
}

#[test]
fn a166540_two_kings_in_a_cube() {
    let family = written(&["board = { size = 'n', dimensions = 3 }", "pieces = { king = 2 }", NO_ATTACK]);
    Term::Count.runs(&family, 2, &[0, 193]);
    assert_eq!(Term::Count.of(&family(8), Engine::Auto), 125748);
}

#[test]
fn a027624_independent_sets_of_a_hypercube() {
    let family = written(&["board = { size = 2, dimensions = 'n' }", "pieces = { wazir = 'any' }", NO_ATTACK]);
    Term::Count.runs(family, 2, &[7, 35, 743, 254475]);
}

#[test]
fn a002047_and_a309260_queens_on_a_hexagon() {
    Term::Count.runs(catalogue("hexagon-queens"), 1, &[1, 2, 6, 28, 244, 2544]);
    Term::Distinct.runs(catalogue("hexagon-queens"), 1, &[1, 1, 1, 5, 29, 224]);
}

#[test]
fn a229803_fewest_rooks_on_a_triangle() {
    for (n, fewest) in [(3, 2), (5, 3), (10, 5)] {
        assert_eq!(Term::Optimum.of(&catalogue("triangle-domination")(n), Engine::Auto), fewest);
    }
}

#[test]
fn a027740_independent_sets_of_a_triangle() {
    let family = written(&["board = { shape = 'triangle', size = 'n' }", "pieces = { wazir = 'any' }", NO_ATTACK]);
    for (n, count) in [(1, "2"), (4, "60"), (10, "542420394"), (16, "783848125594781710150")] {
        assert_eq!(Term::Count.in_decimal(&family(n), Engine::Auto), count);
    }
}

#[test]
fn a137279_queens_on_a_moebius_strip() {
    Term::Count.runs(catalogue("mobius-queens"), 1, &[1, 4, 0, 16, 40, 192, 560, 3328]);
}

#[test]
fn each_board_has_its_own_group() {
    for (board, up_to, order) in [
        ("size = 3, dimensions = 3", "", 48),
        ("size = 2, dimensions = 4", "", 384),
        ("rows = 2, cols = 2, layers = 3", "", 16),
        ("size = 3, dimensions = 3, wrap = 'torus'", "'shift'", 48 * 27),
        ("size = 3, shape = 'hexagon'", "", 12),
        ("size = 4, shape = 'triangle'", "", 6),
        ("size = 4, shape = 'rhombus'", "", 4),
        ("size = 4, shape = 'rhombus', wrap = 'torus'", "'shift'", 12 * 16),
        ("size = 4, wrap = 'mobius'", "'shift'", 4 * 4),
        ("size = 4, wrap = 'klein'", "'shift'", 4 * 4 * 2),
    ] {
        let model = written(&[&format!("board = {{ {board} }}\npieces = {{ king = 1 }}\nup-to = [{up_to}]")])(1);
        assert_eq!(model.count(&Options::new()).unwrap().symmetries().unwrap().order(), order, "{board}");
    }
}
