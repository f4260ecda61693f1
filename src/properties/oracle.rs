//! What a sketch means, worked out the slow and obvious way from the language reference.

use itertools::{Itertools, iproduct};

use super::board::{Board, MOST_DIMENSIONS, reversed, stepped};
use super::conditions::known_value;
use super::maps::Map;
use super::moves::{Gait, Steps, first_square, steps_like, steps_of};
use super::sets::{Position, Set, has, held_by, members, occupied, set_of, size};
use super::sketch::{Clues, Condition, Kind, Law, Number, Range, Score, Sketch};

/// What one move visits on an empty board.
#[derive(Clone)]
struct Path {
    squares: Vec<usize>,
    /// The first square of a lame leap.
    leg: Set,
    hops: Option<&'static str>,
}

/// For each square.
type Paths = Vec<Vec<Path>>;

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
    scored_groups: Vec<Set>,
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
            scored_groups: sketch.scored.iter().flat_map(|condition| groups_of(sketch, condition).concat()).collect(),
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
            Score::Groups => {
                let (condition, attacks) = (self.sketch.scored.as_ref()?, self.attacks(position));
                self.scored_groups.iter().filter(|&&group| self.meets(condition, group, position, &attacks)).count()
            }
        })
    }

    /// The number that a clue on this square would need.
    pub fn seen_from(&self, square: usize, clues: &Clues, position: &Position) -> usize {
        let seen = self.reached(&self.sight[square], occupied(position)) | Set::from(clues.own) << square;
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

    fn reached(&self, paths: &[Path], pieces: Set) -> Set {
        let mut reached = 0;
        for path in paths.iter().filter(|path| path.leg & (pieces | self.walls) == 0) {
            let (mut passed, mut is_behind_one) = (0, false);
            for &to in path.squares.iter().take_while(|&&to| !has(self.walls, to)) {
                let attacks = match path.hops {
                    None => passed == 0 || self.sketch.is_transparent,
                    Some(hops) => passed == 1 && (hops == "far" || is_behind_one),
                };
                reached |= Set::from(attacks) << to;
                is_behind_one = has(pieces, to);
                passed += usize::from(is_behind_one);
            }
        }
        reached
    }

    fn meets(&self, condition: &Condition, group: Set, position: &Position, attacks: &[Set]) -> bool {
        let held = |kinds| held_by(position, kinds);
        condition.that.holds(&|leaf| match *leaf {
            Number::Empty => size(group & self.to_cover & !occupied(position)) as i32,
            Number::Pieces(kinds) => size(group & held(kinds)) as i32,
            Number::Attackers(kinds) => members(held(kinds)).filter(|&from| attacks[from] & group != 0).count() as i32,
            Number::On(square, kinds) => i32::from(has(held(kinds), square)),
            _ => known_value(self.sketch, leaf, group),
        })
    }

    fn have_different_gaps(&self, pieces: Set, of: &str, from_each: bool) -> bool {
        let board = &self.sketch.board;
        let gap = |[a, b]: [usize; 2]| match stepped(board.point(a), board.point(b), -1) {
            step if of == "step" => step.max(reversed(step)),
            // In halves of a cell's width, and with the rows a half of the root of 3 apart.
            [x, y, ..] if board.is_hexagonal() => [(2 * x - y).pow(2) + 3 * y * y, 0, 0, 0],
            step => [step.iter().map(|part| part * part).sum(), 0, 0, 0],
        };
        let mut pairs_of_pairs = members(pieces).array_combinations::<2>().array_combinations();
        pairs_of_pairs
            .all(|[one, other]| gap(one) != gap(other) || from_each && !one.iter().any(|it| other.contains(it)))
    }

    /// What the piece on each square attacks.
    fn attacks(&self, position: &Position) -> Vec<Set> {
        let mut attacks = vec![0; self.sketch.board.grid_area()];
        for (kind, &squares) in position.iter().enumerate() {
            for from in members(squares) {
                attacks[from] = self.reached(&self.paths[kind][from], occupied(position));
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
                clues.sees.is_empty()
                    || clues.numbers.iter().all(|&(square, number)| self.seen_from(square, clues, position) == number)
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
            Law::Require { ref condition, times } => {
                let holding = groups.iter().filter(|group| self.meets(condition, group.0, position, attacks)).count();
                times.unwrap_or(Range::just(groups.len())).admits(holding)
            }
            Law::Different { kinds, of, from_each } => self.have_different_gaps(held(kinds), of, from_each),
            Law::Acyclic(kinds) => {
                // A link between two pieces that earlier links have joined closes a cycle.
                let mut trees = (0..attacks.len()).map(|square| 1 << square).collect::<Vec<Set>>();
                let pairs = members(held(kinds)).array_combinations();
                pairs.filter(|&[a, b]| has(attacks[a], b) || has(attacks[b], a)).all(|[a, b]| {
                    let (are_apart, both) = (trees[a] != trees[b], trees[a] | trees[b]);
                    members(both).for_each(|square| trees[square] = both);
                    are_apart
                })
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
    for (from, &(step, gait)) in iproduct!(members(board.squares()), steps) {
        let first = || board.square(stepped(board.point(from), first_square(step), 1));
        let (range, leg, hops) = match gait {
            Gait::Leap { is_lame } => (1, set_of(first().filter(|_| is_lame)), None),
            Gait::Ride { range, hops } => (range, 0, hops),
        };
        let squares = board.walk(from, step).take(range).collect_vec();
        // A leap that starts by going right round the board is in its own way.
        if !squares.is_empty() && !has(leg, from) {
            paths[from].push(Path { squares, leg, hops });
        }
    }
    paths
}

/// For each of its `per`s.
pub fn groups_of(sketch: &Sketch, condition: &Condition) -> Vec<Vec<Set>> {
    condition.groups(sketch, |per| family(sketch, per))
}

fn groups(sketch: &Sketch, law: &Law) -> Vec<(Set, Range)> {
    match *law {
        Law::Place { squares, count, ref per, .. } if per.is_empty() => vec![(squares, count)],
        Law::Place { squares, count, ref per, .. } => {
            let groups = per.iter().flat_map(|per| family(sketch, per)).map(|group| group & squares);
            groups.filter(|&group| group != 0).unique().map(|group| (group, count)).collect()
        }
        Law::Require { ref condition, .. } => {
            groups_of(sketch, condition).concat().into_iter().map(|group| (group, Range::ANY)).collect()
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
