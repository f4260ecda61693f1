//! Sketches with conditions on counts, shapes as groups, `different`, `acyclic`, and moves that are restrained.

use fastrand::Rng;
use itertools::Itertools;

use super::{Draw, boards};
use crate::properties::board::{Point, Wrap, flat};
use crate::properties::moves::{EASTERN, Gait, exists_on, steps_of};
use crate::properties::sets::{members, size};
use crate::properties::sketch::{Claim, Clues, Condition, Cut, Law, Man, Number, Range, Score, Sketch, StepCondition};

const LEAPS: [StepCondition; 4] = [
    ("abs(dx) + abs(dy) == 2", |[dx, dy, ..]| dx.abs() + dy.abs() == 2),
    ("dx*dx + dy*dy <= 5 and dx != 0", |[dx, dy, ..]| dx * dx + dy * dy <= 5 && dx != 0),
    ("dy == 2*dx", |[dx, dy, ..]| dy == 2 * dx),
    ("dy > 0 and dx % 2 == 1", |[dx, dy, ..]| dy > 0 && dx % 2 != 0),
];

/// The seed fixes the theme.
pub fn open_ended(seed: u64, rng: &mut Rng) -> Sketch {
    let theme = seed % 12;
    let board = loop {
        let board = if rng.u8(..5) < 2 { boards::small_unusual(rng) } else { boards::small_classic(rng) };
        if (4..=16).contains(&size(board.squares())) && (theme != 10 || board.wrap == Wrap::None) {
            break board;
        }
    };
    let mut draw = Draw::new(board, rng, true);
    match theme {
        0 => draw.any_classic_theme(),
        1 if draw.rng.bool() => draw.minimal_cover(),
        1 => draw.maximal_packing(),
        2 => draw.anything(),
        _ => draw.add_men_for_conditions(),
    }
    for man in 0..draw.sketch.men.len() {
        if theme < 3 || draw.one_in(4) {
            draw.restrain(man);
        }
    }
    match theme {
        0..=2 => {}
        3 => draw.add_respelled_rule(),
        4 => draw.add_shapes(),
        5 => {
            let maximizes = draw.rng.bool();
            draw.sketch.scored = Some(draw.condition());
            draw.aim(Score::Groups, maximizes);
        }
        6 => draw.add_numbers(),
        10 => {
            let (kinds, of, from_each) = (draw.kinds(), draw.pick(&["step", "distance"]), draw.one_in(3));
            draw.sketch.laws.push(Law::Different { kinds, of, from_each });
        }
        11 => {
            let kinds = draw.kinds();
            draw.sketch.laws.push(Law::Acyclic(kinds));
        }
        _ => {
            let (condition, times) = (draw.condition(), (theme == 9).then(|| draw.range(3)));
            draw.sketch.laws.push(Law::Require { condition, times });
        }
    }
    match draw.rng.u8(..8) {
        _ if theme < 3 => {}
        0 => draw.sketch.minimal = draw.kinds(),
        1 => draw.sketch.maximal = draw.kinds(),
        2 if theme != 5 => draw.aim(Score::Pieces(1), true),
        _ => {}
    }
    draw.lower_counts();
    draw.finish()
}

fn joined(left: Number, sign: char, right: Number) -> Number {
    Number::Joined(left.into(), sign, right.into())
}

fn is(number: Number, sign: &'static str, value: usize) -> Claim {
    Claim::Compare(number, sign, Number::Constant(value as i32))
}

impl Draw<'_> {
    fn add_men_for_conditions(&mut self) {
        let like = self.piece(&["wazir", "wazir", "king", "knight", "rook", "bishop", "queen", "pawn"]);
        let copies = self.pick(&[1, 1, 1, 1, 2]);
        self.add_copies(like, Range::ANY, copies);
        if self.one_in(4) {
            let other = self.piece(&[like, "stone", "rook"]);
            self.add_man(other, Range::ANY);
        }
    }

    fn restrain(&mut self, index: usize) {
        let board = self.sketch.board.clone();
        match self.rng.u8(..6) {
            0 | 1 if exists_on(&board, "horse") => self.sketch.men[index].like = vec![self.pick(&EASTERN)],
            2 if exists_on(&board, "horse") => {
                let more = [self.pick(&EASTERN), self.pick(&EASTERN)];
                self.sketch.men[index].like.extend(more);
            }
            3 => {
                (self.sketch.men[index].leaps, self.sketch.men[index].leaps_if) = (Vec::new(), Some(self.pick(&LEAPS)))
            }
            _ => {}
        }
        let gaits = steps_of(&board, &self.sketch.men[index]).into_iter().map(|entry| entry.1).collect_vec();
        if gaits.iter().any(|gait| matches!(gait, Gait::Ride { .. })) {
            self.sketch.men[index].range = self.pick(&[None, None, None, Some(1), Some(2), Some(2), Some(3)]);
            self.sketch.men[index].hops = self.pick(&[None, None, None, None, Some("far"), Some("next")]);
        }
        if gaits.iter().any(|gait| matches!(gait, Gait::Leap { .. })) && !board.is_hexagonal() {
            self.sketch.men[index].lame = self.pick(&[None, None, Some(true), Some(true), Some(false)]);
        }
    }

    fn require(&mut self, that: Claim, per: Vec<Cut>) {
        let condition = Condition { that, per, squares: self.mostly_all_squares(), as_place: None };
        self.sketch.laws.push(Law::Require { condition, times: None });
    }

    fn mostly_all_squares(&mut self) -> u128 {
        if self.one_in(5) { self.squares() } else { self.sketch.squares() }
    }

    /// One that a search may put a built-in rule in the place of, or that just misses that.
    fn add_respelled_rule(&mut self) {
        let (own, count, each) = (self.kinds(), self.rng.usize(1..=2), vec![Cut::Named("square")]);
        let by = if self.one_in(3) { self.kinds() } else { own };
        let (held, attacked) = (Claim::NotZero(Number::Pieces(own)), Claim::NotZero(Number::Attackers(by)));
        let not = |claim: Claim| Claim::Not(claim.into());
        match (self.rng.u8(..8), self.pick(&["==", "<=", ">="])) {
            (0, _) => self.require(Claim::Any(vec![held, attacked]), each),
            (1, _) => self.require(not(Claim::All(vec![held, attacked])), each),
            (2, sign) => self.require(Claim::Any(vec![not(held), is(Number::Attackers(by), sign, count)]), each),
            (3, sign) => self.require(is(joined(Number::Pieces(own), '+', Number::Attackers(by)), sign, count), each),
            (4, sign) => self.require(is(Number::Attackers(by), sign, count), each),
            (5, _) if self.sketch.kind_count() > 1 => {
                self.require(Claim::Compare(Number::Pieces(1), "==", Number::Pieces(2)), Vec::new())
            }
            (6, sign) => {
                let that = if sign == ">=" { held } else { Claim::Any(vec![held, attacked]) };
                let that = if sign == "==" { not(that) } else { that };
                self.sketch.scored =
                    Some(Condition { that, per: each, squares: self.sketch.squares(), as_place: None });
                self.sketch.men[0].count = Range::just(count);
                self.aim(Score::Groups, true);
            }
            (_, sign) => {
                let per = (0..self.rng.u8(..3)).map(|_| Cut::Named(self.per())).collect();
                self.require(is(Number::Pieces(own), sign, count), per);
            }
        }
    }

    fn add_shapes(&mut self) {
        let (kinds, count) =
            (self.kinds(), self.pick(&[Range(0, 1), Range(0, 2), Range(0, 2), Range::SOME, Range(1, 2)]));
        let limits = [(">=", count.0), ("<=", count.1)].into_iter().filter(|limit| limit.1 != usize::MAX);
        let that = Claim::All(limits.map(|(sign, limit)| is(Number::Pieces(kinds), sign, limit)).collect());
        let mut per = (0..self.pick(&[1, 1, 2])).map(|_| self.shape()).collect();
        // Rectangles let whole ranks and files change places.
        let board = &self.sketch.board;
        if board.wrap == Wrap::None && !board.is_hexagonal() && self.one_in(2) {
            let squares = vec![flat(0, 0), flat(1, 0), flat(0, 1), flat(1, 1)];
            per = vec![Cut::Shape { squares, scale: "each-axis", directed: false }];
            self.sketch
                .men
                .iter_mut()
                .for_each(|man| *man = Man { like: vec!["stone"], range: None, lame: None, hops: None, ..man.clone() });
        }
        let condition = Condition { that, per, squares: self.mostly_all_squares(), as_place: Some(count) };
        self.sketch.laws.push(Law::Require { condition, times: None });
    }

    fn add_numbers(&mut self) {
        let squares = self.rare_squares(1) & self.vacant();
        let (number, on, kinds) =
            (self.rng.usize(..3), self.pick(&["hole", "hole", "wall", "free"]), self.sketch.kinds());
        let numbers = members(squares).map(|square| (square, number + usize::from(self.one_in(5)))).collect_vec();
        if !numbers.is_empty() {
            self.sketch.laws.push(Law::Clues(Clues { numbers, sees: Vec::new(), kinds, own: false, on }));
            let seen = joined(Number::Attackers(self.kinds()), '+', Number::Pieces(self.kinds()));
            let that = Claim::Compare(seen, self.pick(&["==", "==", "<=", "!="]), Number::Clue);
            self.require(that, vec![Cut::Named("square")]);
        }
    }

    fn shape(&mut self) -> Cut {
        let board = self.sketch.board.clone();
        let (count, reach) = (self.rng.u8(2..=4), self.pick(&[1, 1, 2]));
        let mut point = |_| -> Point {
            std::array::from_fn(|axis| self.rng.i32(0..=reach) * i32::from(axis < board.dimensions().min(3)))
        };
        let squares = (0..count).map(&mut point).collect();
        let scale = match self.pick(&["none", "none", "whole", "each-axis", "tilted"]) {
            _ if board.wrap != Wrap::None => "none",
            "each-axis" | "tilted" if board.is_hexagonal() => "whole",
            "tilted" if board.dimensions() > 2 => "each-axis",
            scale => scale,
        };
        Cut::Shape { squares, scale, directed: self.one_in(3) }
    }

    fn condition(&mut self) -> Condition {
        let (per, axes) = match self.rng.u8(..10) {
            0 | 1 => (Vec::new(), 0..0),
            2..=5 => (vec![Cut::Named("square")], 0..self.sketch.board.dimensions()),
            6 => (vec![Cut::Named("row")], 1..self.sketch.board.dimensions()),
            7 => (vec![self.shape()], 0..0),
            _ => (vec![Cut::Named(self.per()), Cut::Named(self.per())], 0..0),
        };
        let mut known = axes.filter(|_| self.one_in(3)).map(Number::Coordinate).collect_vec();
        known.extend([0, 1, 1, 2, 2, 3].map(Number::Constant));
        let that = self.claim(2, per == [Cut::Named("square")], &known);
        Condition { that, per, squares: self.mostly_all_squares(), as_place: None }
    }

    /// `known` has the numbers that do not depend on the pieces.
    fn claim(&mut self, depth: u8, is_square: bool, known: &[Number]) -> Claim {
        match self.rng.u8(..if depth == 0 { 5 } else { 9 }) {
            0 => Claim::NotZero(self.count(is_square)),
            1..=4 => {
                let sum = self.sum(2, is_square, known);
                let other =
                    if self.one_in(5) { self.count(is_square) } else { self.rng.choice(known).unwrap().clone() };
                Claim::Compare(sum, self.pick(&["==", "!=", "<", "<=", "<=", ">", ">="]), other)
            }
            5 => Claim::Not(self.claim(depth - 1, is_square, known).into()),
            choice => {
                let parts = (0..self.pick(&[2, 2, 3])).map(|_| self.claim(depth - 1, is_square, known)).collect();
                if choice == 6 { Claim::All(parts) } else { Claim::Any(parts) }
            }
        }
    }

    fn sum(&mut self, depth: u8, is_square: bool, known: &[Number]) -> Number {
        if depth == 0 || self.one_in(3) {
            return self.count(is_square);
        }
        let left = self.sum(depth - 1, is_square, known);
        match self.rng.u8(..7) {
            0 | 1 => joined(left, '%', Number::Constant(self.pick(&[2, 2, 2, 3, 3, 5, -2, -3]))),
            2 => joined(left, '*', Number::Constant(self.pick(&[2, 3, 5, 12, -1, -3]))),
            3 => joined(left, self.pick(&['*', '+', '-']), self.rng.choice(known).unwrap().clone()),
            _ => joined(left, self.pick(&['+', '-']), self.sum(depth - 1, is_square, known)),
        }
    }

    fn count(&mut self, is_square: bool) -> Number {
        let (kinds, squares) = (self.kinds(), members(self.sketch.squares()).collect_vec());
        match self.rng.u8(..10) {
            0 => Number::On(self.pick(&squares), kinds),
            1 => Number::Empty,
            2..=6 if is_square => Number::Attackers(kinds),
            _ => Number::Pieces(kinds),
        }
    }
}
