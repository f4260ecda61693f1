//! What a sketch means, worked out the slow and obvious way from the language reference.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::maps::{Map, TURNS};
use super::sketch::{Law, Man, Offset, Position, Score, Set, Sketch, has, members, set_of, size};

/// Name, leaps and rides. The pawn is the one that is directed.
pub const BUILT_IN: [(&str, &[Offset], &[Offset]); 18] = [
    ("queen", &[], &[(1, 0), (1, 1)]),
    ("rook", &[], &[(1, 0)]),
    ("bishop", &[], &[(1, 1)]),
    ("knight", &[(2, 1)], &[]),
    ("king", &[(1, 0), (1, 1)], &[]),
    ("pawn", &[(1, 1), (-1, 1)], &[]),
    ("stone", &[], &[]),
    ("amazon", &[(2, 1)], &[(1, 0), (1, 1)]),
    ("empress", &[(2, 1)], &[(1, 0)]),
    ("princess", &[(2, 1)], &[(1, 1)]),
    ("nightrider", &[], &[(2, 1)]),
    ("wazir", &[(1, 0)], &[]),
    ("ferz", &[(1, 1)], &[]),
    ("dabbaba", &[(2, 0)], &[]),
    ("alfil", &[(2, 2)], &[]),
    ("camel", &[(3, 1)], &[]),
    ("zebra", &[(3, 2)], &[]),
    ("giraffe", &[(4, 1)], &[]),
];

/// Each step, and whether it is ridden.
pub type Steps = BTreeSet<(Offset, bool)>;

pub fn steps_of(man: &Man) -> Steps {
    let borrowed = BUILT_IN.iter().filter(|piece| man.like.contains(&piece.0));
    let sources = borrowed.map(|&(name, leaps, rides)| (leaps, rides, name == "pawn"));
    let mut steps = Steps::new();
    for (leaps, rides, directed) in sources.chain([(&man.leaps[..], &man.rides[..], man.directed)]) {
        for turn in &TURNS[..if directed { 1 } else { 8 }] {
            steps.extend(leaps.iter().map(|&step| (turn.apply(step), false)));
            steps.extend(rides.iter().map(|&step| (turn.apply(step), true)));
        }
    }
    steps.iter().copied().filter(|&(step, is_ride)| is_ride || !steps.contains(&(step, true))).collect()
}

pub struct Oracle<'a> {
    sketch: &'a Sketch,
    /// For each kind and square, the squares that each move visits on an empty board.
    paths: Vec<Vec<Vec<Vec<usize>>>>,
    /// For each law, the sets of squares that it speaks of.
    groups: Vec<Vec<Set>>,
}

impl<'a> Oracle<'a> {
    pub fn new(sketch: &'a Sketch) -> Self {
        let paths = sketch.men.iter().map(steps_of).map(|steps| {
            let path = |from, &(step, is_ride): &(Offset, bool)| {
                walk(sketch, from, step).take(if is_ride { usize::MAX } else { 1 }).collect()
            };
            (0..sketch.area()).map(|from| steps.iter().map(|step| path(from, step)).collect()).collect()
        });
        Oracle { sketch, paths: paths.collect(), groups: sketch.laws.iter().map(|law| groups(sketch, law)).collect() }
    }

    /// Every position on the free squares or, if those are too many, every one with no surplus of any kind.
    /// `None` if these too are more than `limit`.
    pub fn positions(&self, limit: usize) -> Option<Vec<Position>> {
        let sketch = self.sketch;
        let all_fit = (sketch.men.len() as f64 + 1.0).powi(size(sketch.free()) as i32) <= limit as f64;
        let mut positions = vec![vec![0; sketch.men.len()]];
        for square in members(sketch.free()) {
            for (index, kind) in iproduct!(0..positions.len(), 0..sketch.men.len()) {
                if all_fit || size(positions[index][kind]) < sketch.men[kind].count.1 {
                    let mut position = positions[index].clone();
                    position[kind] |= 1 << square;
                    positions.push(position);
                }
            }
            if positions.len() > limit {
                return None;
            }
        }
        Some(positions)
    }

    pub fn accepts(&self, position: &Position) -> bool {
        let fits = |(man, &squares): (&Man, &Set)| {
            man.count.admits(size(squares)) && man.at & !squares == 0 && squares & !(man.on & self.sketch.free()) == 0
        };
        if !self.sketch.men.iter().zip(position).all(fits) {
            return false;
        }
        let attacks = self.attacks(position);
        self.sketch.laws.iter().zip(&self.groups).all(|(law, groups)| self.obeys(law, groups, position, &attacks))
    }

    pub fn score(&self, position: &Position) -> Option<usize> {
        let covered = || self.attacks(position).iter().chain(position).fold(0, |all, squares| all | squares);
        Some(size(match self.sketch.score? {
            Score::Pieces(kinds) => held_by(position, kinds),
            Score::Covered => self.sketch.to_cover() & covered(),
            Score::Uncovered => self.sketch.to_cover() & !covered(),
        }))
    }

    /// What the piece on each square attacks.
    fn attacks(&self, position: &Position) -> Vec<Set> {
        let pieces = if self.sketch.is_transparent { 0 } else { held_by(position, self.sketch.kinds()) };
        let mut attacks = vec![0; self.sketch.area()];
        for (kind, &squares) in position.iter().enumerate() {
            for from in members(squares) {
                for path in &self.paths[kind][from] {
                    let reached = path.iter().copied().take_while_inclusive(|&to| !has(pieces | self.sketch.walls, to));
                    attacks[from] |= set_of(reached);
                }
            }
        }
        attacks
    }

    fn obeys(&self, law: &Law, groups: &[Set], position: &Position, attacks: &[Set]) -> bool {
        let held = |kinds| held_by(position, kinds);
        let victims = |by, target| members(held(by)).map(move |from| size(attacks[from] & held(target)));
        match *law {
            Law::NoAttack { by, target } => victims(by, target).all(|count| count == 0),
            Law::Between(kinds) => members(kinds).all(|kind| victims(1 << kind, kinds ^ 1 << kind).all(|n| n == 0)),
            Law::Attacks { by, target, count } => victims(by, target).all(|victims| count.admits(victims)),
            Law::Cover { by, squares, own, times } => members(squares & self.sketch.to_cover()).all(|to| {
                times.admits(members(held(by)).filter(|&from| has(attacks[from], to) || own && from == to).count())
            }),
            Law::Place { kinds, count, .. } => groups.iter().all(|group| count.admits(size(group & held(kinds)))),
            Law::Equal(kinds) => members(kinds).map(|kind| size(position[kind])).all_equal(),
            Law::Connected(kinds) => {
                let pieces = members(held(kinds));
                let grow = |linked: Set, _| {
                    let touches = |&a: &usize| members(linked).any(|b| has(attacks[a], b) || has(attacks[b], a));
                    linked | set_of(pieces.clone().filter(touches))
                };
                pieces.clone().fold(set_of(pieces.clone().take(1)), grow) == held(kinds)
            }
            Law::Symmetric(_) => {
                iproduct!(position, groups).all(|(squares, &orbit)| [0, orbit].contains(&(squares & orbit)))
            }
        }
    }
}

fn held_by(position: &Position, kinds: Set) -> Set {
    members(kinds).fold(0, |squares, kind| squares | position[kind])
}

/// The squares that repeats of a step land on, until they leave the board or come home.
fn walk(sketch: &Sketch, from: usize, step: Offset) -> impl Iterator<Item = usize> {
    let (x, y) = sketch.point(from);
    (1..).map_while(move |times| sketch.square((x + times * step.0, y + times * step.1)).filter(|&to| to != from))
}

fn groups(sketch: &Sketch, law: &Law) -> Vec<Set> {
    match *law {
        Law::Place { squares, ref per, .. } if per.is_empty() => vec![squares],
        Law::Place { squares, ref per, .. } => {
            let whole = per.iter().flat_map(|per| family(sketch, per));
            whole.map(|group| group & squares).filter(|&group| group != 0).unique().collect()
        }
        Law::Symmetric(under) => {
            let map = Map::named(sketch, under);
            (0..sketch.area()).map(|square| map.closure(1 << square)).unique().collect()
        }
        _ => Vec::new(),
    }
}

fn family(sketch: &Sketch, per: &str) -> Vec<Set> {
    let squares = 0..sketch.area();
    let along = |steps: &[Offset]| {
        let line = |(from, &(x, y)): (usize, &Offset)| {
            set_of(walk(sketch, from, (x, y)).chain(walk(sketch, from, (-x, -y))).chain([from]))
        };
        iproduct!(squares.clone(), steps).map(line).collect()
    };
    let through = |(a, b): (usize, usize)| {
        let (a, b) = (sketch.point(a), sketch.point(b));
        let is_in_line = |c: Offset| (b.0 - a.0) * (c.1 - a.1) == (b.1 - a.1) * (c.0 - a.0);
        set_of(squares.clone().filter(|&square| is_in_line(sketch.point(square))))
    };
    match per {
        "row" => along(&[(1, 0)]),
        "column" => along(&[(0, 1)]),
        "diagonal" => along(&[(1, 1), (1, -1)]),
        "line" => iproduct!(squares.clone(), squares.clone()).filter(|(a, b)| a < b).map(through).collect(),
        "region" => sketch.regions.clone(),
        _ => unreachable!("no groups are called {per}"),
    }
}
