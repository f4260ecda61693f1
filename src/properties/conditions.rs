//! Conditions on counts: how they are spelled, which groups they speak of, and their normal form.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use super::board::{Board, Point, flat, stepped};
use super::maps::Map;
use super::sets::{Set, members, set_of, size};
use super::sketch::{Claim, Condition, Cut, Number, Sketch};
use super::turns::{self, Turn};

impl Number {
    /// `leaf` has the value of all that is neither a constant nor joined.
    pub fn value(&self, leaf: &dyn Fn(&Number) -> i32) -> i32 {
        let Number::Joined(left, sign, right) = self else {
            return if let Number::Constant(value) = self { *value } else { leaf(self) };
        };
        let (left, right) = (left.value(leaf), right.value(leaf));
        match sign {
            '+' => left + right,
            '-' => left - right,
            '*' => left * right,
            _ => left - right * (f64::from(left) / f64::from(right)).floor() as i32,
        }
    }

    fn leaves_mut(&mut self) -> Vec<&mut Number> {
        match self {
            Number::Joined(left, _, right) => left.leaves_mut().into_iter().chain(right.leaves_mut()).collect(),
            leaf => vec![leaf],
        }
    }

    fn spelled(&self, sketch: &Sketch) -> String {
        let names = |kinds| sketch.kind_names(kinds);
        match *self {
            Number::Constant(value) => value.to_string(),
            Number::Coordinate(axis) => ["file", "rank", "layer", "axis4"][axis].to_owned(),
            Number::Clue => "clue".to_owned(),
            Number::Empty => "empty".to_owned(),
            Number::Pieces(kinds) if kinds == sketch.kinds() && sketch.avoids_lists => "pieces".to_owned(),
            Number::Pieces(kinds) => format!("({})", names(kinds).join(" + ")),
            Number::Attackers(kinds) if kinds == sketch.kinds() => "attackers()".to_owned(),
            Number::Attackers(kinds) => format!("attackers({})", names(kinds).join(", ")),
            Number::On(square, kinds) if kinds == sketch.kinds() => format!("on({})", sketch.board.square_name(square)),
            Number::On(square, kinds) => {
                format!("on({}, {})", sketch.board.square_name(square), names(kinds).join(", "))
            }
            Number::Joined(ref left, sign, ref right) => {
                format!("({} {sign} {})", left.spelled(sketch), right.spelled(sketch))
            }
        }
    }
}

impl Claim {
    pub fn holds(&self, leaf: &dyn Fn(&Number) -> i32) -> bool {
        match self {
            Claim::Compare(left, sign, right) => {
                let order = left.value(leaf).cmp(&right.value(leaf));
                let own = ['<', '=', '>'][(order as i32 + 1) as usize];
                if *sign == "!=" { own != '=' } else { sign.contains(own) }
            }
            Claim::NotZero(count) => count.value(leaf) != 0,
            Claim::Not(inner) => !inner.holds(leaf),
            Claim::All(parts) => parts.iter().all(|part| part.holds(leaf)),
            Claim::Any(parts) => parts.iter().any(|part| part.holds(leaf)),
        }
    }

    pub fn leaves_mut(&mut self) -> Vec<&mut Number> {
        match self {
            Claim::Compare(left, _, right) => left.leaves_mut().into_iter().chain(right.leaves_mut()).collect(),
            Claim::NotZero(count) => count.leaves_mut(),
            Claim::Not(inner) => inner.leaves_mut(),
            Claim::All(parts) | Claim::Any(parts) => parts.iter_mut().flat_map(Claim::leaves_mut).collect(),
        }
    }

    pub fn spelled(&self, sketch: &Sketch) -> String {
        let joined = |parts: &[Claim], word| format!("({})", parts.iter().map(|part| part.spelled(sketch)).join(word));
        match self {
            Claim::Compare(left, sign, right) => format!("{} {sign} {}", left.spelled(sketch), right.spelled(sketch)),
            // Several kinds are spelled as a sum, which cannot stand alone.
            Claim::NotZero(count) if count.spelled(sketch).contains('+') => format!("{} != 0", count.spelled(sketch)),
            Claim::NotZero(count) => count.spelled(sketch),
            Claim::Not(inner) => format!("not {}", inner.spelled(sketch)),
            Claim::All(parts) => joined(parts, " and "),
            Claim::Any(parts) => joined(parts, " or "),
        }
    }
}

impl Condition {
    pub fn reads_clues(&self) -> bool {
        self.that.clone().leaves_mut().iter().any(|leaf| **leaf == Number::Clue)
    }

    pub fn kinds_mut(&mut self) -> Vec<&mut Set> {
        let leaves = self.that.leaves_mut().into_iter();
        leaves
            .filter_map(|leaf| match leaf {
                Number::Pieces(kinds) | Number::Attackers(kinds) | Number::On(_, kinds) => Some(kinds),
                _ => None,
            })
            .collect()
    }

    /// For each of its different `per`s. `family` gives the lines, layers or regions of a name.
    pub fn groups(&self, sketch: &Sketch, family: impl Fn(&str) -> Vec<Set>) -> Vec<Vec<Set>> {
        let board = &sketch.board;
        let whole = |cut: &Cut| match cut {
            Cut::Named("square") if self.reads_clues() => {
                sketch.clues().iter().flat_map(|clues| &clues.numbers).map(|clue| 1 << clue.0).collect()
            }
            Cut::Named("square") => members(sketch.to_cover()).map(|square| 1 << square).collect(),
            // Each direction has its own, even where they are the same squares.
            Cut::Named("diagonal") if !board.is_twisted() => {
                let along = |step| members(board.squares()).map(move |from| board.line(from, step)).unique();
                board.steps_within("diagonal").into_iter().flat_map(along).collect()
            }
            Cut::Named(name) => family(name).into_iter().unique().collect(),
            Cut::Shape { squares, scale, directed } => copies(board, squares, scale, *directed),
        };
        let cut_down =
            |groups: Vec<Set>| groups.into_iter().map(|it| it & self.squares).filter(|&it| it != 0).collect();
        match self.per[..] {
            [] => vec![vec![self.squares]],
            _ => self.per.iter().sorted().dedup().map(whole).map(cut_down).collect(),
        }
    }
}

/// The value on a group of what does not depend on the pieces.
pub fn known_value(sketch: &Sketch, leaf: &Number, group: Set) -> i32 {
    let square = members(group).next().expect("a group with a coordinate or a number has a square");
    match *leaf {
        Number::Coordinate(axis) => sketch.board.point(square)[axis] + 1,
        Number::Clue => sketch.clues().unwrap().numbers.iter().find(|clue| clue.0 == square).unwrap().1 as i32,
        _ => unreachable!("{leaf:?} is a count"),
    }
}

fn copies(board: &Board, shape: &[Point], scale: &str, directed: bool) -> Vec<Set> {
    let (axes, side) = (0..board.dimensions(), *board.sides.iter().max().unwrap() as i32);
    let stretched = |by: &[i32]| {
        shape.iter().map(|point| std::array::from_fn(|axis| point[axis] * by.get(axis).unwrap_or(&0))).collect_vec()
    };
    let tilted = |(a, b)| shape.iter().map(|&[x, y, ..]| flat(a * x - b * y, b * x + a * y)).collect_vec();
    let sizes: Vec<Vec<Point>> = match scale {
        "none" => vec![shape.to_vec()],
        "whole" => (1..=side).map(|factor| stretched(&[factor; 4])).collect(),
        "each-axis" => axes.map(|_| 1..=side).multi_cartesian_product().map(|by| stretched(&by)).collect(),
        _ => iproduct!(-side..=side, -side..=side).filter(|&factors| factors != (0, 0)).map(tilted).collect(),
    };
    let turns = if directed { vec![Turn::IDENTITY] } else { turns::of_cells(board) };
    let forms = iproduct!(&sizes, turns).map(|(points, turn)| {
        let turned = points.iter().map(|&point| turn.apply(point)).collect_vec();
        let corner = std::array::from_fn(|axis| turned.iter().map(|point| point[axis]).min().unwrap());
        turned.into_iter().map(|point| stepped(point, corner, -1)).sorted().collect_vec()
    });
    let copy = |(form, corner): (Vec<Point>, usize)| {
        let squares = form.iter().map(|&point| board.square(stepped(board.point(corner), point, 1)));
        squares.collect::<Option<Vec<_>>>().map(set_of)
    };
    iproduct!(forms.unique(), 0..board.grid_area()).filter_map(copy).unique().collect()
}

/// A condition as the language reference compares it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    NotNegative(Sum),
    /// True for `and`.
    Joined(bool, BTreeSet<Form>),
}

type Sum = BTreeMap<Atom, i32>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    One,
    Pieces(usize),
    Attackers(usize),
    On(usize, usize),
    Remainder(Sum, i32),
}

/// Takes the condition on one group through a map.
pub struct Normaliser<'a> {
    pub sketch: &'a Sketch,
    pub map: &'a Map,
    pub group: Set,
}

impl Normaliser<'_> {
    /// The form of "the claim has this truth".
    pub fn form(&self, claim: &Claim, truth: bool) -> Form {
        match claim {
            Claim::Not(inner) => self.form(inner, !truth),
            Claim::All(parts) => joined(truth, parts.iter().map(|part| self.form(part, truth))),
            Claim::Any(parts) => joined(!truth, parts.iter().map(|part| self.form(part, truth))),
            Claim::NotZero(count) => self.form(&Claim::Compare(count.clone(), "!=", Number::Constant(0)), truth),
            Claim::Compare(left, "!=", right) => self.form(&Claim::Compare(left.clone(), "==", right.clone()), !truth),
            Claim::Compare(left, "==", right) => {
                let halves = ["<=", ">="].map(|sign| Claim::Compare(left.clone(), sign, right.clone()));
                self.form(&Claim::All(halves.into()), truth)
            }
            Claim::Compare(left, sign, right) => {
                let (way, is_strict) = (if sign.contains('>') == truth { 1 } else { -1 }, sign.contains('=') != truth);
                let one = Sum::from([(Atom::One, 1)]);
                let sum = added([(way, self.sum(left)), (-way, self.sum(right)), (-i32::from(is_strict), one)]);
                let holds_at_first = constant(&sum) >= 0;
                match sum.iter().all(|(atom, &weight)| *atom == Atom::One || (weight > 0) == holds_at_first) {
                    true => joined(holds_at_first, []),
                    false => Form::NotNegative(sum),
                }
            }
        }
    }

    fn sum(&self, number: &Number) -> Sum {
        let each =
            |kinds, atom: &dyn Fn(usize) -> Atom| members(self.map.of_kinds(kinds)).map(|it| (atom(it), 1)).collect();
        let just = |value| added([(value, Sum::from([(Atom::One, 1)]))]);
        match *number {
            Number::Constant(value) => just(value),
            Number::Coordinate(_) | Number::Clue => just(known_value(self.sketch, number, self.group)),
            Number::Pieces(kinds) => each(kinds, &Atom::Pieces),
            Number::Attackers(kinds) => each(kinds, &Atom::Attackers),
            Number::On(square, kinds) => each(kinds, &|kind| Atom::On(self.map.of_square(square), kind)),
            Number::Empty => {
                let open = size(self.group & self.sketch.to_cover()) as i32;
                added([(1, just(open)), (-1, each(self.sketch.kinds(), &Atom::Pieces))])
            }
            Number::Joined(ref left, sign, ref right) => {
                let (left, right) = (self.sum(left), self.sum(right));
                let (divisor, way) = (constant(&right).abs(), constant(&right).signum());
                match sign {
                    '+' => added([(1, left), (1, right)]),
                    '-' => added([(1, left), (-1, right)]),
                    '*' => added([(constant(&right), left)]),
                    _ => {
                        let reduced = left.into_iter().map(|(atom, weight)| (atom, (way * weight).rem_euclid(divisor)));
                        let reduced = added([(1, reduced.collect())]);
                        let is_known = reduced.keys().all(|atom| *atom == Atom::One);
                        added([(
                            way,
                            if is_known { reduced } else { Sum::from([(Atom::Remainder(reduced, divisor), 1)]) },
                        )])
                    }
                }
            }
        }
    }
}

fn constant(sum: &Sum) -> i32 {
    sum.get(&Atom::One).copied().unwrap_or(0)
}

fn added(sums: impl IntoIterator<Item = (i32, Sum)>) -> Sum {
    let mut total = Sum::new();
    for (factor, sum) in sums {
        sum.into_iter().for_each(|(atom, weight)| *total.entry(atom).or_default() += factor * weight);
    }
    total.retain(|_, weight| *weight != 0);
    total
}

fn joined(is_and: bool, forms: impl IntoIterator<Item = Form>) -> Form {
    let flattened = forms.into_iter().flat_map(|form| match form {
        Form::Joined(same, inner) if same == is_and => inner,
        other => BTreeSet::from([other]),
    });
    let (parts, decisive) = (BTreeSet::from_iter(flattened), Form::Joined(!is_and, BTreeSet::new()));
    match parts.first() {
        _ if parts.contains(&decisive) => decisive,
        Some(only) if parts.len() == 1 => only.clone(),
        _ => Form::Joined(is_and, parts),
    }
}
