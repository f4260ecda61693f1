//! What a sketch means, worked out the slow and obvious way from the language reference.

use itertools::{Itertools, iproduct};

use super::board::{Board, MOST_DIMENSIONS, stepped};
use super::maps::Map;
use super::moves::{Steps, steps_like, steps_of};
use super::sets::{Position, Set, has, held_by, members, occupied, set_of, size};
use super::sketch::{Clues, Kind, Law, Range, Score, Sketch};

/// For each square, the squares that each move visits on an empty board.
type Paths = Vec<Vec<Vec<usize>>>;

pub struct Oracle<'a> {
    sketch: &'a Sketch,
    kinds: Vec<Kind<'a>>,
    walls: Set,
    to_cover: Set,
    free: Set,
    /// Of each kind.
    paths: Vec<Paths>,
    /// Of the piece that the clues see with.
    sight: Paths,
    /// For each law, the sets of squares that it speaks of, and how many pieces each must hold.
    groups: Vec<Vec<(Set, Range)>>,
}

impl<'a> Oracle<'a> {
    pub fn new(sketch: &'a Sketch) -> Self {
        let (board, kinds) = (&sketch.board, sketch.each_kind());
        Oracle {
            sketch,
            walls: sketch.all_walls(),
            to_cover: sketch.to_cover(),
            free: sketch.free(),
            paths: kinds.iter().map(|kind| paths(board, &steps_of(board, kind.man))).collect(),
            sight: sketch.clues().map(|clues| paths(board, &steps_like(board, &clues.sees))).unwrap_or_default(),
            groups: sketch.laws.iter().map(|law| groups(sketch, law)).collect(),
            kinds,
        }
    }

    pub fn accepts(&self, position: &Position) -> bool {
        let fits = |(kind, &squares): (&Kind, &Set)| {
            kind.count.admits(size(squares)) && kind.at & !squares == 0 && squares & !(kind.man.on & self.free) == 0
        };
        self.kinds.iter().zip(position).all(fits)
            && self.obeys_each(position, |_| true)
            && self.is_minimal(position)
            && self.is_maximal(position)
    }

    /// Whether the position obeys the laws that `matters` picks.
    pub fn obeys_each(&self, position: &Position, matters: impl Fn(&Law) -> bool) -> bool {
        let attacks = self.attacks(position);
        let mut laws = self.sketch.laws.iter().zip(&self.groups);
        laws.all(|(law, groups)| !matters(law) || self.obeys(law, groups, position, &attacks))
    }

    pub fn score(&self, position: &Position) -> Option<usize> {
        let covered = || occupied(&self.attacks(position)) | occupied(position);
        let weight = |kind: usize| {
            let weights = members(position[kind]).map(|at| self.kinds[kind].man.weight.at(&self.sketch.board, at));
            weights.sum::<usize>()
        };
        Some(match self.sketch.score? {
            Score::Pieces(kinds) => members(kinds).map(weight).sum(),
            Score::Covered => size(self.to_cover & covered()),
            Score::Uncovered => size(self.to_cover & !covered()),
        })
    }

    /// The number that a clue on this square would need.
    pub fn seen_from(&self, square: usize, clues: &Clues, position: &Position) -> usize {
        let seen = reached(&self.sight[square], self.obstacles(position)) | Set::from(clues.own) << square;
        size(seen & held_by(position, clues.kinds))
    }

    fn is_minimal(&self, position: &Position) -> bool {
        members(self.sketch.minimal)
            .all(|kind| members(position[kind]).all(|square| self.change_breaks_a_rule(position, kind, square)))
    }

    fn is_maximal(&self, position: &Position) -> bool {
        members(self.sketch.maximal).all(|kind| {
            let vacant = self.free & self.kinds[kind].man.on & !occupied(position);
            members(vacant).all(|square| self.change_breaks_a_rule(position, kind, square))
        })
    }

    /// The change adds the piece if it is missing, and otherwise takes it away.
    fn change_breaks_a_rule(&self, position: &Position, kind: usize, square: usize) -> bool {
        let mut changed = position.clone();
        changed[kind] ^= 1 << square;
        !self.obeys_each(&changed, |law| !matches!(law, Law::Symmetric(_)))
    }

    fn obstacles(&self, position: &Position) -> Set {
        self.walls | if self.sketch.is_transparent { 0 } else { occupied(position) }
    }

    /// What the piece on each square attacks.
    fn attacks(&self, position: &Position) -> Vec<Set> {
        let obstacles = self.obstacles(position);
        let mut attacks = vec![0; self.sketch.board.grid_area()];
        for (kind, &squares) in position.iter().enumerate() {
            for from in members(squares) {
                attacks[from] = reached(&self.paths[kind][from], obstacles);
            }
        }
        attacks
    }

    fn obeys(&self, law: &Law, groups: &[(Set, Range)], position: &Position, attacks: &[Set]) -> bool {
        let held = |kinds| held_by(position, kinds);
        let victims = |by, target| members(held(by)).map(move |from| size(attacks[from] & held(target)));
        let fills_groups = |kinds| groups.iter().all(|(group, count)| count.admits(size(group & held(kinds))));
        match *law {
            Law::NoAttack { by, target } => victims(by, target).all(|count| count == 0),
            Law::Between(kinds) => members(kinds).all(|kind| victims(1 << kind, kinds ^ 1 << kind).all(|n| n == 0)),
            Law::Within(kinds) => members(kinds).all(|kind| victims(1 << kind, 1 << kind).all(|count| count == 0)),
            Law::Attacks { by, target, count } => victims(by, target).all(|victims| count.admits(victims)),
            Law::Cover { by, squares, own, times } => members(squares & self.to_cover).all(|to| {
                times.admits(members(held(by)).filter(|&from| has(attacks[from], to) || own && from == to).count())
            }),
            Law::Place { kinds, .. } => fills_groups(kinds),
            Law::Margins(ref margins) => fills_groups(margins.kinds),
            Law::Clues(ref clues) => {
                clues.numbers.iter().all(|&(square, number)| self.seen_from(square, clues, position) == number)
            }
            Law::Equal(kinds) => members(kinds).map(|kind| size(position[kind])).all_equal(),
            Law::Connected(kinds) => {
                let pieces = members(held(kinds));
                let grow = |linked: Set, _| {
                    let touches = |&a: &usize| members(linked).any(|b| has(attacks[a], b) || has(attacks[b], a));
                    linked | set_of(pieces.clone().filter(touches))
                };
                pieces.clone().fold(set_of(pieces.clone().take(1)), grow) == held(kinds)
            }
            Law::Irredundant(by) => {
                let covered_by = |pieces: Set| members(pieces).fold(pieces, |covered, from| covered | attacks[from]);
                let private = |piece: usize| covered_by(1 << piece) & !covered_by(held(by) ^ 1 << piece);
                members(held(by)).all(|piece| private(piece) & self.to_cover != 0)
            }
            Law::Pair { by, target } => {
                size(held(by)) == size(held(target)) && can_pair(held(by), held(target), attacks)
            }
            Law::Symmetric(_) => {
                iproduct!(position, groups).all(|(squares, &(orbit, _))| [0, orbit].contains(&(squares & orbit)))
            }
        }
    }
}

fn can_pair(attackers: Set, targets: Set, attacks: &[Set]) -> bool {
    let Some(first) = members(attackers).next() else { return true };
    members(attacks[first] & targets).any(|partner| can_pair(attackers ^ 1 << first, targets ^ 1 << partner, attacks))
}

fn paths(board: &Board, steps: &Steps) -> Paths {
    let mut paths = vec![Vec::new(); board.grid_area()];
    for (from, &(step, is_ride)) in iproduct!(members(board.squares()), steps) {
        let path = board.walk(from, step).take(if is_ride { usize::MAX } else { 1 }).collect_vec();
        if !path.is_empty() {
            paths[from].push(path);
        }
    }
    paths
}

fn reached(paths: &[Vec<usize>], obstacles: Set) -> Set {
    let mut reached = 0;
    for path in paths {
        for &to in path {
            reached |= 1 << to;
            if has(obstacles, to) {
                break;
            }
        }
    }
    reached
}

fn groups(sketch: &Sketch, law: &Law) -> Vec<(Set, Range)> {
    match *law {
        Law::Place { squares, count, ref per, .. } if per.is_empty() => vec![(squares, count)],
        Law::Place { squares, count, ref per, .. } => {
            let groups = per.iter().flat_map(|per| family(sketch, per)).map(|group| group & squares);
            groups.filter(|&group| group != 0).unique().map(|group| (group, count)).collect()
        }
        Law::Margins(ref margins) => margins.lines(&sketch.board),
        Law::Symmetric(under) => {
            let map = Map::named(&sketch.board, under);
            let orbits = members(sketch.squares()).map(|square| map.closure(1 << square)).unique();
            orbits.map(|orbit| (orbit, Range::ANY)).collect()
        }
        _ => Vec::new(),
    }
}

fn family(sketch: &Sketch, per: &str) -> Vec<Set> {
    let (board, squares) = (&sketch.board, members(sketch.squares()));
    let differing_only_in = |axes: &[usize]| {
        let others = (0..MOST_DIMENSIONS).filter(|axis| !axes.contains(axis));
        let agree = |a, b| others.clone().all(|axis| board.point(a)[axis] == board.point(b)[axis]);
        squares.clone().map(|a| set_of(squares.clone().filter(|&b| agree(a, b)))).collect()
    };
    let through = |(a, b): (usize, usize)| {
        let from_a = |square| stepped(board.point(square), board.point(a), -1);
        let (slope, axes) = (from_a(b), 0..board.dimensions());
        set_of(squares.clone().filter(|&square| {
            let offset = from_a(square);
            iproduct!(axes.clone(), axes.clone()).all(|(i, j)| slope[i] * offset[j] == slope[j] * offset[i])
        }))
    };
    match per {
        "row" => differing_only_in(&[0]),
        "column" => differing_only_in(&[1]),
        "layer" => differing_only_in(&[0, 1]),
        "diagonal" => {
            iproduct!(squares.clone(), board.steps_within(per)).map(|(from, step)| board.line(from, step)).collect()
        }
        "line" => iproduct!(squares.clone(), squares.clone()).filter(|(a, b)| a < b).map(through).collect(),
        "region" => sketch.regions.clone(),
        _ => unreachable!("no groups are called {per}"),
    }
}
