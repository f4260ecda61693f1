//! Random boards.

use fastrand::Rng;

use crate::properties::board::{Board, Shape, Wrap};

pub fn classic(rows: usize, cols: usize, rng: &mut Rng) -> Board {
    let wrap = match rng.u8(..9) {
        0 => Wrap::Cylinder,
        1 | 2 => Wrap::Torus,
        _ => Wrap::None,
    };
    Board::new(Shape::Squares, &[cols, rows], wrap)
}

/// At most 5 x 5 squares.
pub fn small_classic(rng: &mut Rng) -> Board {
    let [cols, rows] = small_sides(rng);
    classic(rows, cols, rng)
}

/// One of more dimensions, of hexagonal cells, or with a twist.
pub fn small_unusual(rng: &mut Rng) -> Board {
    const BOXES: [[usize; 3]; 10] =
        [[2; 3], [2; 3], [2; 3], [3; 3], [3, 2, 2], [2, 3, 2], [2, 2, 3], [3, 1, 3], [1, 2, 3], [2, 2, 1]];
    match rng.u8(..18) {
        0..=3 => Board::new(Shape::Squares, &rng.choice(BOXES).unwrap(), straight_wrap(rng)),
        4 | 5 => Board::new(Shape::Squares, &[2; 4], straight_wrap(rng)),
        6 | 7 => Board::new(Shape::Hexagon, &[rng.choice([1, 3, 3, 3, 3, 5, 5, 5]).unwrap(); 2], Wrap::None),
        8 | 9 => Board::new(Shape::Triangle, &[rng.choice([1, 2, 3, 3, 4, 4, 4, 5]).unwrap(); 2], Wrap::None),
        10..=12 => Board::new(Shape::Rhombus, &small_sides(rng), straight_wrap(rng)),
        _ => Board::new(Shape::Squares, &small_sides(rng), twisted_wrap(rng)),
    }
}

pub fn medium_unusual(rng: &mut Rng) -> Board {
    let sides = [rng.usize(4..=6), rng.usize(4..=6)];
    match rng.u8(..8) {
        0 | 1 => {
            let sides = rng.choice([[3; 3], [3; 3], [4, 3, 2], [3, 3, 4], [4; 3]]).unwrap();
            Board::new(Shape::Squares, &sides, straight_wrap(rng))
        }
        2 => Board::new(Shape::Hexagon, &[rng.choice([5, 7]).unwrap(); 2], Wrap::None),
        3 => Board::new(Shape::Triangle, &[rng.usize(6..=8); 2], Wrap::None),
        4 | 5 => Board::new(Shape::Rhombus, &sides, straight_wrap(rng)),
        _ => Board::new(Shape::Squares, &sides, twisted_wrap(rng)),
    }
}

fn small_sides(rng: &mut Rng) -> [usize; 2] {
    match rng.u8(..10) {
        0 => [rng.usize(1..=9), 1],
        1 => [rng.usize(1..=2), rng.usize(1..=7)],
        2 | 3 => [rng.usize(2..=5), rng.usize(2..=4)],
        _ => [rng.choice([1, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5]).unwrap(); 2],
    }
}

fn straight_wrap(rng: &mut Rng) -> Wrap {
    rng.choice([Wrap::None, Wrap::None, Wrap::Cylinder, Wrap::Torus, Wrap::Torus]).unwrap()
}

fn twisted_wrap(rng: &mut Rng) -> Wrap {
    if rng.bool() { Wrap::Mobius } else { Wrap::Klein }
}
