//! Maps of a board onto itself, together with an exchange of kinds.

use std::collections::BTreeMap;

use super::board::{Board, Point, stepped};
use super::sets::{Position, Set, has, members, set_of};
use super::turns::Turn;

/// A square and a direction, which tell maps apart even on boards where they move the squares alike.
pub type Arrow = (usize, Point);

pub struct Map {
    turn: Turn,
    squares: Vec<usize>,
    /// The squares that slide across a twisted edge.
    turned_over: Set,
    kinds: Vec<usize>,
}

impl Map {
    /// Turns the board, pushes it back into the corner of its grid, and slides it from there.
    pub fn new(board: &Board, turn: Turn, slide: Point, kinds: Vec<usize>) -> Map {
        let turned: Vec<_> = members(board.squares()).map(|square| (square, turn.apply(board.point(square)))).collect();
        let corner = std::array::from_fn(|axis| turned.iter().map(|entry| entry.1[axis]).min().unwrap());
        let mut map = Map { turn, squares: vec![usize::MAX; board.grid_area()], turned_over: 0, kinds };
        for (square, point) in turned {
            let image = stepped(stepped(point, corner, -1), slide, 1);
            map.squares[square] = board.square(image).expect("the map keeps the shape");
            map.turned_over |= Set::from(board.is_turned_over(image)) << square;
        }
        map
    }

    pub fn named(board: &Board, name: &str) -> Map {
        Map::new(board, Turn::named(board, name), Point::default(), Vec::new())
    }

    pub fn turns_part_over(&self) -> bool {
        self.turned_over != 0
    }

    /// The least set that holds these squares and is its own image.
    pub fn closure(&self, squares: Set) -> Set {
        let grown = squares | self.of_squares(squares);
        if grown == squares { squares } else { self.closure(grown) }
    }

    pub fn of_position(&self, position: &Position) -> Position {
        let mut image = vec![0; position.len()];
        for (kind, &squares) in position.iter().enumerate() {
            image[self.kinds[kind]] = self.of_squares(squares);
        }
        image
    }

    pub fn of_square(&self, square: usize) -> usize {
        self.squares[square]
    }

    pub fn of_squares(&self, squares: Set) -> Set {
        set_of(members(squares).map(|square| self.squares[square]))
    }

    pub fn of_kind(&self, kind: usize) -> usize {
        self.kinds[kind]
    }

    pub fn of_kinds(&self, kinds: Set) -> Set {
        set_of(members(kinds).map(|kind| self.kinds[kind]))
    }

    /// What the step becomes anywhere on the board: two steps, if a part is turned over.
    pub fn of_step(&self, step: Point) -> impl Iterator<Item = Point> + use<> {
        let turned = self.turn.apply(step);
        [turned].into_iter().chain(self.turns_part_over().then(|| Turn::FLIP.apply(turned)))
    }

    pub fn of_arrow(&self, (square, step): Arrow) -> Arrow {
        let turned = self.turn.apply(step);
        (self.squares[square], if has(self.turned_over, square) { Turn::FLIP.apply(turned) } else { turned })
    }
}

/// For each image of these positions under a group, the number of its class. The numbers run from 0.
pub fn classes<'a>(
    group: impl IntoIterator<Item = &'a Map> + Clone,
    positions: impl IntoIterator<Item = &'a Position>,
) -> BTreeMap<Position, usize> {
    let (mut classes, mut count) = (BTreeMap::new(), 0);
    for position in positions {
        if !classes.contains_key(position) {
            for map in group.clone() {
                classes.insert(map.of_position(position), count);
            }
            count += 1;
        }
    }
    classes
}

pub fn class_count(classes: &BTreeMap<Position, usize>) -> usize {
    classes.values().max().map_or(0, |last| last + 1)
}
