//! The steps of the pieces, on each sort of board.

use std::collections::BTreeSet;

use super::board::{Board, Point, flat};
use super::sketch::Man;
use super::turns::{self, Turn};

/// The best known come first.
pub const BUILT_IN: [&str; 19] = [
    "queen",
    "rook",
    "bishop",
    "knight",
    "king",
    "pawn",
    "stone",
    "unicorn",
    "amazon",
    "empress",
    "princess",
    "nightrider",
    "wazir",
    "ferz",
    "dabbaba",
    "alfil",
    "camel",
    "zebra",
    "giraffe",
];

/// Each step, and whether it is ridden.
pub type Steps = BTreeSet<(Point, bool)>;

pub fn exists_on(board: &Board, name: &str) -> bool {
    match name {
        "unicorn" => board.dimensions() > 2,
        "pawn" => board.dimensions() == 2 && !board.is_hexagonal(),
        "dabbaba" | "alfil" | "camel" | "zebra" | "giraffe" => !board.is_hexagonal(),
        _ => true,
    }
}

pub fn steps_of(board: &Board, man: &Man) -> Steps {
    let mut steps = steps_like(board, &man.like);
    let turns = if man.directed { vec![Turn::IDENTITY] } else { turns::of_cells(board) };
    add_images(&mut steps, &turns, &man.leaps, &man.rides);
    steps
}

pub fn steps_like(board: &Board, names: &[&str]) -> Steps {
    let mut steps = Steps::new();
    for &name in names {
        let (leaps, rides) = leaps_and_rides(board, name);
        let turns = if name == "pawn" { vec![Turn::IDENTITY] } else { turns::of_cells(board) };
        add_images(&mut steps, &turns, &leaps, &rides);
    }
    steps
}

/// A leap that is the first step of a ride is left out.
fn add_images(steps: &mut Steps, turns: &[Turn], leaps: &[Point], rides: &[Point]) {
    for turn in turns {
        for &ride in rides {
            steps.remove(&(turn.apply(ride), false));
            steps.insert((turn.apply(ride), true));
        }
        for &leap in leaps {
            if !steps.contains(&(turn.apply(leap), true)) {
                steps.insert((turn.apply(leap), false));
            }
        }
    }
}

fn leaps_and_rides(board: &Board, name: &str) -> (Vec<Point>, Vec<Point>) {
    let straight = flat(1, 0);
    let (slant, knight) = if board.is_hexagonal() { (flat(2, 1), flat(3, 1)) } else { (flat(1, 1), flat(2, 1)) };
    let royal = [straight, slant, [1, 1, 1, 0], [1, 1, 1, 1]][..board.dimensions()].to_vec();
    match name {
        "queen" => (vec![], royal),
        "rook" => (vec![], vec![straight]),
        "bishop" => (vec![], vec![slant]),
        "unicorn" => (vec![], vec![[1, 1, 1, 0]]),
        "nightrider" => (vec![], vec![knight]),
        "amazon" => (vec![knight], royal),
        "empress" => (vec![knight], vec![straight]),
        "princess" => (vec![knight], vec![slant]),
        "king" => (royal, vec![]),
        "knight" => (vec![knight], vec![]),
        "wazir" => (vec![straight], vec![]),
        "ferz" => (vec![slant], vec![]),
        "pawn" => (vec![flat(1, 1), flat(-1, 1)], vec![]),
        "dabbaba" => (vec![flat(2, 0)], vec![]),
        "alfil" => (vec![flat(2, 2)], vec![]),
        "camel" => (vec![flat(3, 1)], vec![]),
        "zebra" => (vec![flat(3, 2)], vec![]),
        "giraffe" => (vec![flat(4, 1)], vec![]),
        "stone" => (vec![], vec![]),
        _ => unreachable!("no piece is called {name}"),
    }
}
