//! Minimal, maximal and irredundant sets, and colourings.

use queens::{Engine, Options, Status};

use super::sequence::{COVER, SQUARE, Term, catalogue, catalogue_with_k, written};

#[test]
fn a286883_minimal_queen_covers() {
    Term::Count.runs(catalogue("minimal-domination"), 1, &[1, 4, 21, 194, 2579, 48028]);
}

#[test]
fn a290382_minimal_grid_covers() {
    let family = written(&[SQUARE, "pieces = { wazir = 'any' }", COVER, "minimal = 'wazir'"]);
    Term::Count.runs(&family, 1, &[1, 6, 16, 306]);
    assert_eq!(Term::Count.of(&family(6), Engine::Transfer), 349178);
}

#[test]
fn a290711_irredundant_queens() {
    Term::Count.runs(catalogue("irredundant-queens"), 1, &[2, 5, 38, 447, 7103, 155787]);
}

#[test]
fn a291103_maximal_irredundant_queens() {
    let board = "board = { size = 'n', blocking = false }";
    let family = written(&[board, "pieces = { queen = 'any' }", "rules = ['irredundant']", "maximal = 'queen'"]);
    Term::Count.runs(family, 1, &[1, 4, 29, 250, 3325]);
}

#[test]
fn a219760_gardners_saturated_boards() {
    Term::Optimum.runs(catalogue("gardner"), 1, &[1, 4, 4, 4, 6, 6]);
}

#[test]
fn a328283_three_armies() {
    Term::Optimum.runs(catalogue_with_k("several-armies", 3), 3, &[0, 1, 1, 2].map(|each| 3 * each));
}

#[test]
fn a088202_colours_of_the_queen_graph() {
    for (n, fewest) in [(2, 4), (3, 5), (4, 5), (5, 5), (6, 7), (7, 7)] {
        let status = |k| catalogue_with_k("queen-colouring", k)(n).solve(&Options::new()).unwrap().status();
        assert_eq!([status(fewest - 1), status(fewest)], [Status::Unsolvable, Status::Solved], "n = {n}");
    }
}

#[test]
fn a002860_latin_squares() {
    let rules = "rules = [{ rule = 'no-attack', within = 'rook' }, { rule = 'place', count = 'n*n' }]";
    let family = written(&[
        "board = { size = 'n', blocking = false }",
        "pieces = { rook = { copies = 'n' } }",
        rules,
        "up-to = ['colour']",
    ]);
    Term::Count.runs(&family, 1, &[1, 2, 12, 576, 161280]);
    for engine in [Engine::Varisat, Engine::Backtrack, Engine::Transfer] {
        assert_eq!(Term::Count.of(&family(4), engine), 576);
        assert_eq!(Term::Distinct.of(&family(4), engine), Term::Distinct.of(&family(4), Engine::Auto));
    }
}
