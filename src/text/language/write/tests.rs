use super::write_model;
use crate::text::read_stored_model;
use crate::{Amount, Board, Model, ModelFile, Per, Piece, Rule, Setup, Squares};

fn assert_round_trip(model: &Model) {
    let text = write_model(model);
    assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 100), "{text}");
    assert!(read_stored_model("stored", &text).unwrap_or_else(|error| panic!("{error}")) == *model, "{text}");
}

#[test]
fn every_built_in_model_comes_back() {
    for name in ModelFile::built_in_names() {
        assert_round_trip(&ModelFile::built_in(name).unwrap().model(&Setup::new()).unwrap());
    }
}

#[test]
fn defaults_are_left_out() {
    let model = "params.n = 8\nboard.size = 'n'\npieces.queen = 'n'\nrules = ['no-attack']".parse().unwrap();
    let expected = "[params]\nn = 8\n[board]\nsize = 8\n[pieces.queen]\ncount = 8\n[[rules]]\nrule = \"no-attack\"\n";
    assert_eq!(write_model(&model), expected);
}

#[test]
fn every_key_comes_back() {
    let text = r#"
        params = { "größe" = -9223372036854775808, pieces = 3 }
        maximise = "uncovered"
        up-to = ["color", "shift"]
        rules = [
            { rule = "no-attack", by = "rules", target = ["pawn", "queen"] },
            { rule = "no-attack", between = ["pawn", "queen"] },
            { rule = "cover", squares = "file < 3", own = false, times = "any" },
            { rule = "cover", squares = [] },
            { rule = "attacks", count = { min = 3, max = 1 } },
            { rule = "place", count = { max = 2 }, per = ["row", "diagonal"], squares = "rank == 2" },
            { rule = "equal", pieces = ["min", "pawn"] },
            "connected",
            { rule = "symmetric", under = "flip" },
        ]
        board = { rows = 5, cols = 7, wrap = "torus", blocking = false, walls = "a1", holes = "b1", reserved = "c1" }
        [pieces]
        queen = { like = "rook", at = ["d4", "a5"], on = [] }
        pawn = { min = 1 }
        rules = { like = "pawn", rides = [[1, 2]], symbol = "♞" }
        min = { leaps = [[0, 3], [5, -1]], rides = [[1, 1]], on = "file == rank" }
        "a \"b\"" = { like = "king", rides = [[0, 1]], directed = true }
        idle = { leaps = [] }
    "#;
    assert_round_trip(&text.parse().unwrap());
}

#[test]
fn long_and_strange_text_comes_back() {
    let labels: [&[&str]; 3] = [&["a", "\\", "\"", "é", "."], &["", " ", "two words", "🂡", "\n", "."], &["10", "11"]];
    for (labels, cols) in labels.into_iter().flat_map(|labels| [(labels, 1), (labels, 300)]) {
        let rows = (0..7).map(|row| (0..cols).map(move |col| labels[(row + col * col) % labels.len()]));
        let board = Board::sized_by_grid().regions(rows).holes(Squares::matching(|square| square.rank() % 2 == 0));
        let model = Model::builder(board)
            .about(&"a   \"quoted\"\r\n\\ ♛     ".repeat(40))
            .piece(Piece::new("queen").count(Amount::at_most(usize::MAX - 1)))
            .rule(Rule::place(1).per(Per::Region).squares(Squares::matching(|square| square.rank() == 1)));
        assert_round_trip(&model.build().unwrap());
    }
}

#[test]
fn random_moves_come_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut steps = || (0..random.usize(1..3)).map(|_| (random.i64(-2..3), random.i64(1..3))).collect::<Vec<_>>();
        let piece = Piece::new("fairy").leaps(steps()).rides(steps()).directed(random.bool());
        let like = random.choice(["stone", "pawn", "king", "amazon"]).unwrap();
        assert_round_trip(&Model::builder(Board::square(3)).piece(piece.like(like)).build().unwrap());
    }
}
