//! Single problems with well-known answers, and small ones that can be counted on paper.

use queens::{Amount, Board, Engine, Model, Options, Piece, Rule, Wrap};

use super::sequence::{COVER, ENGINES, FEWEST, Term, catalogue, catalogue_with_k, written};

#[track_caller]
fn assert_count(model: &Model, count: u64) {
    for engine in ENGINES {
        assert_eq!(Term::Count.of(model, engine), count, "{engine:?}");
    }
}

#[track_caller]
fn assert_classes(model: &Model, engines: &[Engine], count: u64, distinct: u64) {
    for &engine in engines {
        let outcome = model.count(&Options::new().engine(engine)).unwrap();
        assert_eq!((outcome.count(), outcome.distinct()), (Some(&count.into()), Some(&distinct.into())), "{engine:?}");
    }
}

fn model(board: Board, pieces: &[(&str, usize)], rule: Rule) -> Model {
    let pieces = pieces.iter().map(|&(name, count)| Piece::new(name).count(count));
    pieces.fold(Model::builder(board), |builder, piece| builder.piece(piece)).rule(rule).build().unwrap()
}

#[test]
fn three_queens_cover_six_by_six_but_not_the_chessboard() {
    let three_queens = catalogue_with_k("domination", 3);
    assert_count(&three_queens(6), 4);
    assert_count(&three_queens(8), 0);
}

#[test]
fn five_queens_cover_the_chessboard() {
    assert_classes(&catalogue_with_k("domination", 5)(8), &[Engine::Auto], 4860, 638);
}

#[test]
fn covers_with_a_queen_to_spare_are_counted_once() {
    assert_classes(&catalogue_with_k("domination", 4)(6), &ENGINES, 2744, 376);
}

#[test]
fn a_wider_board_can_need_fewer_queens() {
    let eleven_files = written(&["board = { rows = 'n', cols = 11 }", "pieces = { queen = 'any' }", COVER, FEWEST]);
    assert_eq!([8, 9].map(|ranks| Term::Optimum.of(&eleven_files(ranks), Engine::Auto)), [6, 5]);
}

#[test]
fn four_queens_and_a_bishop_cover_less_when_they_block_each_other() {
    let cover = |board| model(board, &[("queen", 4), ("bishop", 1)], Rule::cover());
    assert_classes(&cover(Board::square(8)), &[Engine::Auto], 388, 49);
    assert_eq!(Term::Count.of(&cover(Board::square(8).blocking(false)), Engine::Auto), 976);
}

#[test]
fn nine_queens_fit_around_one_pawn() {
    assert_eq!(Term::Count.of(&catalogue_with_k("queens-and-pawn", 1)(8), Engine::Auto), 128);
    // A pawn faces one way, so it takes a stone to have all eight symmetries.
    let blocked = model(Board::square(8), &[("queen", 9), ("stone", 1)], Rule::no_attack().target(["queen"]));
    assert_classes(&blocked, &[Engine::Auto], 128, 16);
}

#[test]
fn naucks_problem_of_1850_has_two_completions() {
    assert_count(&catalogue("nqueens")(8).with_givens(["b4", "d5"]).unwrap(), 2);
}

#[test]
fn a_queen_in_the_corner_leaves_one_reflection() {
    assert_classes(&catalogue("nqueens")(8).with_givens(["h1"]).unwrap(), &ENGINES, 4, 2);
}

#[test]
fn queens_see_across_the_reserved_squares_of_cses_1624() {
    let board = Board::square(8).reserved(["c6", "f3", "g3", "d2"]);
    assert_count(&model(board, &[("queen", 8)], Rule::no_attack()), 65);
}

#[test]
fn walls_part_the_rooks_of_fire_net() {
    let board = Board::sized_by_grid().map([".#..", "....", "##..", "...."]);
    let model = Model::builder(board).piece(Piece::new("rook")).rule(Rule::no_attack()).maximize(["rook"]);
    let model = model.build().unwrap();
    assert_eq!(ENGINES.map(|engine| Term::Optimum.of(&model, engine)), [5; 3]);
}

#[test]
fn mixed_pieces_keep_apart() {
    assert_count(&model(Board::square(3), &[("king", 2), ("rook", 1)], Rule::no_attack()), 4);
    assert_count(&model(Board::square(4), &[("rook", 2), ("knight", 4)], Rule::no_attack()), 8);
}

#[test]
fn pawns_keep_only_the_mirror() {
    assert_classes(&model(Board::square(3), &[("pawn", 2)], Rule::no_attack()), &ENGINES, 28, 17);
}

#[test]
fn two_ways_to_a_square_are_one_attack() {
    assert_classes(&model(Board::square(4).wrap(Wrap::Torus), &[("queen", 2)], Rule::attacks(1)), &ENGINES, 88, 17);
    let royal = Piece::new("royal").like("queen").like("king").count(2);
    let model = Model::builder(Board::square(4)).piece(royal).rule(Rule::attacks(1)).build().unwrap();
    assert_classes(&model, &ENGINES, 76, 15);
}

#[test]
fn a_blocked_queen_does_not_count_towards_a_double_cover() {
    let twice = Rule::cover().times(Amount::at_least(2));
    assert_classes(&model(Board::square(4), &[("queen", 4)], twice), &ENGINES, 83, 18);
}
