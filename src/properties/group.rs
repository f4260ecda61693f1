//! The group of a sketch: every map of its board is tried, and those stay that leave its normal form as it is.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use super::board::{Board, Point, Wrap, reversed, stepped, unit};
use super::conditions::{Form, Normaliser};
use super::maps::{Arrow, Map};
use super::moves::{Steps, steps_like, steps_of};
use super::oracle::groups_of;
use super::sets::{Set, members};
use super::sketch::{Condition, Kind, Law, Range, Score, Sketch};
use super::turns::{self, Turn};

pub fn group(sketch: &Sketch) -> Vec<Map> {
    let (board, kinds) = (&sketch.board, sketch.each_kind());
    let steps = kinds.iter().map(|kind| steps_of(board, kind.man)).collect();
    let sight = sketch.clues().map(|clues| steps_like(board, &clues.sees)).unwrap_or_default();
    let groups = sketch.conditions().map(|condition| (condition, groups_of(sketch, condition))).collect();
    let subject = Subject { sketch, kinds, steps, sight, groups };

    let in_order = (0..sketch.kind_count()).collect_vec();
    let orders = in_order.iter().copied().permutations(in_order.len());
    let orders = orders.take(if sketch.up_to_colour { usize::MAX } else { 1 }).collect_vec();
    let slides = if sketch.up_to_shift { slides(board) } else { vec![Point::default()] };
    let identity = Map::new(board, Turn::IDENTITY, Point::default(), in_order);
    let (men, rest) = (subject.men_under(&identity), subject.rest_under(&identity));
    iproduct!(turns::of_board(board, sketch.up_to_shift), slides, orders)
        .map(|(turn, slide, order)| Map::new(board, turn, slide, order))
        .filter(|map| subject.men_under(map) == men && subject.rest_under(map) == rest)
        .collect()
}

fn slides(board: &Board) -> Vec<Point> {
    let mut slides = vec![Point::default()];
    for axis in (0..board.dimensions()).filter(|&axis| board.joins(axis)) {
        let side = board.sides[axis] as i32;
        let lengths = (0..side).filter(|length| board.wrap != Wrap::Klein || axis == 0 || 2 * length % side == 0);
        slides = iproduct!(slides, lengths).map(|(slide, length)| stepped(slide, unit(axis), length)).collect();
    }
    slides
}

struct Subject<'a> {
    sketch: &'a Sketch,
    kinds: Vec<Kind<'a>>,
    /// Of each kind.
    steps: Vec<Steps>,
    /// Of the piece that the clues see with.
    sight: Steps,
    groups: BTreeMap<&'a Condition, Vec<Vec<Set>>>,
}

#[derive(PartialEq)]
struct NormalForm {
    terrain: [Set; 3],
    regions: BTreeSet<Set>,
    rules: BTreeSet<NormalRule>,
    minimal_and_maximal: [Set; 2],
    /// For each set of kinds that `equal` ties together, what one piece of each of them adds to the objective.
    flat_weights: BTreeMap<Set, usize>,
    /// By kind and square.
    varying_weights: BTreeMap<(usize, usize), usize>,
    scored_groups: Vec<(Set, Form)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum NormalRule {
    AsWritten(Law),
    /// Each group with its condition, in order, and `times`.
    Groups(Vec<(Set, Form)>, Option<Range>),
    Place {
        kinds: Set,
        squares: Set,
        count: Range,
        per: Groups,
    },
    Clue {
        square: usize,
        number: usize,
        sight: Steps,
        kinds: Set,
        own: bool,
    },
    /// The pairs of arrows that the rule takes to each other. A slide can make a rule that has no name.
    Symmetric(BTreeSet<[Arrow; 2]>),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Groups {
    Whole,
    /// A turn can make groups that have no name.
    Along(BTreeSet<Point>),
    Named(&'static str),
}

impl Subject<'_> {
    fn men_under(&self, map: &Map) -> BTreeMap<usize, (Steps, Range, Set, Set)> {
        let mut men = BTreeMap::new();
        for (index, (kind, steps)) in self.kinds.iter().zip(&self.steps).enumerate() {
            let (at, on) = (map.of_squares(kind.at), map.of_squares(kind.man.on));
            men.insert(map.of_kind(index), (steps_under(map, steps), kind.count, at, on));
        }
        men
    }

    fn rest_under(&self, map: &Map) -> NormalForm {
        let sketch = self.sketch;
        let mut form = NormalForm {
            terrain: [sketch.all_walls(), sketch.all_holes(), sketch.reserved].map(|squares| map.of_squares(squares)),
            regions: sketch.regions.iter().map(|&region| map.of_squares(region)).collect(),
            rules: sketch.laws.iter().flat_map(|law| self.law_under(map, law)).collect(),
            minimal_and_maximal: [sketch.minimal, sketch.maximal].map(|kinds| map.of_kinds(kinds)),
            flat_weights: BTreeMap::new(),
            varying_weights: BTreeMap::new(),
            scored_groups: Vec::new(),
        };
        if let (Some(Score::Groups), Some(condition)) = (sketch.score, &sketch.scored) {
            form.scored_groups = self.conditions_under(map, condition, &self.groups[condition].concat());
        }
        let Some(Score::Pieces(scored)) = sketch.score else { return form };
        for kind in members(scored) {
            let weight = |square| self.kinds[kind].man.weight.at(&sketch.board, square);
            match members(sketch.squares()).map(weight).all_equal_value() {
                Ok(0) => {}
                Ok(flat) => *form.flat_weights.entry(map.of_kinds(sketch.tied_to(kind))).or_default() += flat,
                Err(_) => {
                    for square in members(sketch.squares()) {
                        form.varying_weights.insert((map.of_kind(kind), map.of_square(square)), weight(square));
                    }
                }
            }
        }
        form
    }

    fn conditions_under(&self, map: &Map, condition: &Condition, groups: &[Set]) -> Vec<(Set, Form)> {
        let form = |group| Normaliser { sketch: self.sketch, map, group }.form(&condition.that, true);
        groups.iter().map(|&group| (map.of_squares(group), form(group))).sorted().collect()
    }

    fn law_under(&self, map: &Map, law: &Law) -> Vec<NormalRule> {
        if let Law::Require { condition, times } = law {
            let each = &self.groups[condition];
            let rules = if times.is_some() { vec![each.concat()] } else { each.clone() };
            return rules
                .iter()
                .map(|groups| NormalRule::Groups(self.conditions_under(map, condition, groups), *times))
                .collect();
        }
        let board = &self.sketch.board;
        let place =
            |kinds, squares, count, per| NormalRule::Place { kinds, squares: map.of_squares(squares), count, per };
        let mut law = law.clone();
        for kinds in law.kinds_mut() {
            *kinds = map.of_kinds(*kinds);
        }
        match law {
            Law::Within(kinds) => members(kinds)
                .map(|kind| NormalRule::AsWritten(Law::NoAttack { by: 1 << kind, target: 1 << kind }))
                .collect(),
            Law::Cover { by, squares, own, times } => {
                let squares = map.of_squares(squares & self.sketch.to_cover());
                vec![NormalRule::AsWritten(Law::Cover { by, squares, own, times })]
            }
            Law::Place { kinds, squares, count, per } if per.is_empty() => {
                vec![place(kinds, squares, count, Groups::Whole)]
            }
            Law::Place { kinds, squares, count, per } => {
                per.into_iter().map(|per| place(kinds, squares, count, groups_under(map, board, per))).collect()
            }
            Law::Margins(margins) => {
                let lines = margins.lines(board).into_iter();
                lines.map(|(squares, count)| place(margins.kinds, squares, count, Groups::Whole)).collect()
            }
            Law::Clues(clues) => {
                let clue = |&(square, number): &(usize, usize)| NormalRule::Clue {
                    square: map.of_square(square),
                    number,
                    sight: steps_under(map, &self.sight),
                    kinds: clues.kinds,
                    own: clues.own,
                };
                clues.numbers.iter().map(clue).collect()
            }
            Law::Symmetric(name) => {
                let (under, mut ties) = (Map::named(board, name), BTreeSet::new());
                for arrow in iproduct!(members(board.squares()), board.steps_to_neighbours()) {
                    let (one, other) = (map.of_arrow(arrow), map.of_arrow(under.of_arrow(arrow)));
                    ties.insert([one.min(other), one.max(other)]);
                }
                vec![NormalRule::Symmetric(ties)]
            }
            Law::NoAttack { .. }
            | Law::Between(_)
            | Law::Attacks { .. }
            | Law::Equal(_)
            | Law::Connected(_)
            | Law::Irredundant(_)
            | Law::Require { .. }
            | Law::Different { .. }
            | Law::Acyclic(_)
            | Law::Pair { .. } => vec![NormalRule::AsWritten(law)],
        }
    }
}

fn steps_under(map: &Map, steps: &Steps) -> Steps {
    steps.iter().flat_map(|&(step, gait)| map.of_step(step).map(move |image| (image, gait))).collect()
}

fn groups_under(map: &Map, board: &Board, per: &'static str) -> Groups {
    match per {
        "row" if map.turns_part_over() => Groups::Named("broken row"),
        "line" | "region" => Groups::Named(per),
        _ => {
            let images = board.steps_within(per).into_iter().flat_map(|step| map.of_step(step));
            Groups::Along(images.flat_map(|step| [step, reversed(step)]).collect())
        }
    }
}
