//! Rotations and reflections, and which of them a board has.

use itertools::Itertools;

use super::board::{Board, MOST_DIMENSIONS, Point, Shape, Wrap, flat, stepped, unit};

/// The image of one step along each axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Turn([Point; MOST_DIMENSIONS]);

impl Turn {
    pub const IDENTITY: Turn = Turn::of_plane((1, 0), (0, 1));
    /// Of squares.
    pub const FLIP: Turn = Turn::of_plane((1, 0), (0, -1));
    const HALF: Turn = Turn::of_plane((-1, 0), (0, -1));
    const DIAGONAL: Turn = Turn::of_plane((0, 1), (1, 0));
    const ANTI_DIAGONAL: Turn = Turn::of_plane((0, -1), (-1, 0));
    const SIXTH: Turn = Turn::of_plane((1, 1), (-1, 0));

    const fn of_plane(right: (i32, i32), up: (i32, i32)) -> Turn {
        Turn([flat(right.0, right.1), flat(up.0, up.1), [0, 0, 1, 0], [0, 0, 0, 1]])
    }

    pub fn named(board: &Board, name: &str) -> Turn {
        match name {
            "half-turn" => Turn::HALF,
            "quarter-turn" => Turn::of_plane((0, 1), (-1, 0)),
            "mirror" if board.is_hexagonal() => Turn::of_plane((-1, 0), (1, 1)),
            "mirror" => Turn::of_plane((-1, 0), (0, 1)),
            "flip" if board.is_hexagonal() => Turn::of_plane((1, 0), (-1, -1)),
            "flip" => Turn::FLIP,
            "diagonal" => Turn::DIAGONAL,
            "anti-diagonal" => Turn::ANTI_DIAGONAL,
            _ => unreachable!("no map is called {name}"),
        }
    }

    pub fn apply(self, point: Point) -> Point {
        (0..MOST_DIMENSIONS).fold(Point::default(), |sum, axis| stepped(sum, self.0[axis], point[axis]))
    }

    fn then(self, next: Turn) -> Turn {
        Turn(self.0.map(|image| next.apply(image)))
    }
}

/// The names of the maps that keep the board's shape.
pub fn names(board: &Board) -> &'static [&'static str] {
    match (board.shape, board.rows() == board.cols()) {
        (Shape::Squares, true) => &["half-turn", "mirror", "flip", "diagonal", "anti-diagonal", "quarter-turn"],
        (Shape::Squares, false) => &["half-turn", "mirror", "flip"],
        (Shape::Hexagon, _) => &["half-turn", "mirror", "flip", "diagonal", "anti-diagonal"],
        (Shape::Triangle, _) => &["mirror", "anti-diagonal"],
        (Shape::Rhombus, true) => &["half-turn", "diagonal", "anti-diagonal"],
        (Shape::Rhombus, false) => &["half-turn"],
    }
}

/// The turns of an endless grid of the board's cells, under which a step stands for its images.
pub fn of_cells(board: &Board) -> Vec<Turn> {
    let mut turns = Vec::new();
    if board.is_hexagonal() {
        let mut rotation = Turn::IDENTITY;
        for _ in 0..6 {
            turns.extend([rotation, rotation.then(Turn::DIAGONAL)]);
            rotation = rotation.then(Turn::SIXTH);
        }
        return turns;
    }
    for axes in (0..board.dimensions()).permutations(board.dimensions()) {
        for signs in 0..1 << axes.len() {
            let mut turn = Turn::IDENTITY;
            for (axis, &image) in axes.iter().enumerate() {
                turn.0[axis] = unit(image).map(|part| if signs >> axis & 1 == 1 { -part } else { part });
            }
            turns.push(turn);
        }
    }
    turns
}

pub fn of_board(board: &Board, up_to_shift: bool) -> Vec<Turn> {
    // Seen from a triangle's centre.
    let corners = [flat(-2, -1), flat(1, -1), flat(1, 2)];
    let mut turns = of_cells(board);
    turns.retain(|&turn| match board.shape {
        Shape::Squares if board.is_twisted() => turn.0[0][0] != 0,
        Shape::Squares => (0..board.dimensions()).all(|axis| {
            let image = turn.0[axis].iter().position(|&part| part != 0).expect("an axis has an image");
            board.sides[image] == board.sides[axis] && board.joins(image) == board.joins(axis)
        }),
        Shape::Hexagon => true,
        Shape::Triangle => corners.iter().all(|&corner| corners.contains(&turn.apply(corner))),
        Shape::Rhombus if up_to_shift => keeps_joins(board, turn),
        Shape::Rhombus => {
            let has_diagonals = board.rows() == board.cols() && board.wrap != Wrap::Cylinder;
            [Turn::IDENTITY, Turn::HALF].contains(&turn)
                || has_diagonals && [Turn::DIAGONAL, Turn::ANTI_DIAGONAL].contains(&turn)
        }
    });
    turns
}

/// Whether each way round the board is turned into a way round the board.
fn keeps_joins(board: &Board, turn: Turn) -> bool {
    let mut joined = (0..board.dimensions()).filter(|&axis| board.joins(axis));
    joined.all(|axis| board.square(turn.0[axis].map(|part| part * board.sides[axis] as i32)) == Some(0))
}
