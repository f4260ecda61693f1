//! A plain description of a model, in types that owe nothing to the library's.

use super::board::{Board, Point, letter};
use super::sets::{Set, set_of, size};

/// The least and the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range(pub usize, pub usize);

impl Range {
    pub const ANY: Range = Range(0, usize::MAX);
    pub const SOME: Range = Range(1, usize::MAX);

    pub fn just(count: usize) -> Range {
        Range(count, count)
    }

    pub fn admits(self, count: usize) -> bool {
        (self.0..=self.1).contains(&count)
    }
}

pub type StepCondition = (&'static str, fn(Point) -> bool);

/// One entry of `pieces`, which makes a kind for each copy.
#[derive(Clone, Debug)]
pub struct Man {
    pub like: Vec<&'static str>,
    pub leaps: Vec<Point>,
    pub rides: Vec<Point>,
    /// In place of `leaps`: a condition's text, and whether a step meets it.
    pub leaps_if: Option<StepCondition>,
    pub directed: bool,
    pub range: Option<usize>,
    pub lame: Option<bool>,
    pub hops: Option<&'static str>,
    pub count: Range,
    /// `count = "given"`, in place of `count`.
    pub is_only_given: bool,
    /// The givens of each copy.
    pub at: Vec<Set>,
    pub on: Set,
    pub weight: Weight,
}

impl Man {
    pub fn copies(&self) -> usize {
        self.at.len()
    }
}

/// One kind of piece: a man, or a copy of one.
pub struct Kind<'a> {
    pub man: &'a Man,
    pub name: String,
    pub count: Range,
    pub at: Set,
}

#[derive(Clone, Debug)]
pub enum Weight {
    Flat(usize),
    /// By the number of the square.
    Grid(Vec<usize>),
    /// Its text, and its value at coordinates that start from 1.
    Expression(&'static str, fn(Point) -> i32),
}

impl Weight {
    pub fn at(&self, board: &Board, square: usize) -> usize {
        match self {
            Weight::Flat(weight) => *weight,
            Weight::Grid(weights) => weights[square],
            Weight::Expression(_, value) => value(board.point(square).map(|at| at + 1)) as usize,
        }
    }
}

/// A sketch has at most one law with clues and one with margins, since the numbers belong to the board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Law {
    NoAttack { by: Set, target: Set },
    Between(Set),
    Within(Set),
    Cover { by: Set, squares: Set, own: bool, times: Range },
    Attacks { by: Set, target: Set, count: Range },
    Place { kinds: Set, squares: Set, count: Range, per: Vec<&'static str> },
    Margins(Margins),
    Clues(Clues),
    Equal(Set),
    Connected(Set),
    Irredundant(Set),
    Pair { by: Set, target: Set },
    Symmetric(&'static str),
    Require { condition: Condition, times: Option<Range> },
    Different { kinds: Set, of: &'static str, from_each: bool },
    Acyclic(Set),
}

/// `place` with `count = "clue"`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Margins {
    pub kinds: Set,
    pub squares: Set,
    /// The amounts of the files and of the ranks, both from a1. A list is empty if the rule is not `per` such lines.
    pub amounts: [Vec<Range>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clues {
    /// Squares and their numbers.
    pub numbers: Vec<(usize, usize)>,
    /// Without any, there is no rule `clue`, and only conditions read the numbers.
    pub sees: Vec<&'static str>,
    pub kinds: Set,
    pub own: bool,
    pub on: &'static str,
}

impl Law {
    /// Its sets of kinds.
    pub fn kinds_mut(&mut self) -> Vec<&mut Set> {
        match self {
            Law::NoAttack { by, target } | Law::Attacks { by, target, .. } | Law::Pair { by, target } => {
                vec![by, target]
            }
            Law::Between(kinds)
            | Law::Within(kinds)
            | Law::Equal(kinds)
            | Law::Connected(kinds)
            | Law::Irredundant(kinds)
            | Law::Acyclic(kinds)
            | Law::Different { kinds, .. }
            | Law::Cover { by: kinds, .. }
            | Law::Place { kinds, .. }
            | Law::Margins(Margins { kinds, .. })
            | Law::Clues(Clues { kinds, .. }) => vec![kinds],
            Law::Require { condition, .. } => condition.kinds_mut(),
            Law::Symmetric(_) => Vec::new(),
        }
    }

    /// The name of a rule that no few squares can decide. `minimal` and `maximal` decline those.
    pub fn global_name(&self) -> Option<&'static str> {
        match self {
            Law::Connected(_) => Some("connected"),
            Law::Pair { .. } => Some("pair"),
            Law::Acyclic(_) => Some("acyclic"),
            _ => None,
        }
    }
}

impl Margins {
    /// The squares and the amount of each line that is not blank.
    pub fn lines(&self, board: &Board) -> Vec<(Set, Range)> {
        let mut lines = Vec::new();
        for (axis, amounts) in self.amounts.iter().enumerate() {
            for (at, &amount) in amounts.iter().enumerate() {
                lines.push((self.line(board, axis, at), amount));
            }
        }
        lines.retain(|&(squares, amount)| squares != 0 && amount != Range::ANY);
        lines
    }

    pub fn line(&self, board: &Board, axis: usize, at: usize) -> Set {
        self.squares & set_of((0..board.grid_area()).filter(|&square| board.point(square)[axis] == at as i32))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Pieces(Set),
    Covered,
    Uncovered,
    /// Those in which the sketch's `scored` holds.
    Groups,
}

/// It displays as a model file.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub board: Board,
    pub is_transparent: bool,
    /// Without those that clues make, as are the holes.
    pub walls: Set,
    pub holes: Set,
    pub reserved: Set,
    pub regions: Vec<Set>,
    pub men: Vec<Man>,
    pub laws: Vec<Law>,
    pub minimal: Set,
    pub maximal: Set,
    pub score: Option<Score>,
    pub scored: Option<Condition>,
    pub maximizes: bool,
    pub up_to_shift: bool,
    pub up_to_colour: bool,
    /// Spell terrain, givens and clues as grids, and squares as conditions, instead of all as lists.
    pub avoids_lists: bool,
    /// In the grids of a hexagon or a triangle, spell this for the squares outside it, instead of leaving them out.
    pub padding: Option<char>,
}

impl Sketch {
    pub fn area(&self) -> usize {
        size(self.squares())
    }

    pub fn squares(&self) -> Set {
        self.board.squares()
    }

    pub fn all_walls(&self) -> Set {
        self.walls | self.numbered("wall")
    }

    pub fn all_holes(&self) -> Set {
        self.holes | self.numbered("hole")
    }

    pub fn to_cover(&self) -> Set {
        self.squares() & !self.all_walls() & !self.all_holes()
    }

    pub fn free(&self) -> Set {
        self.to_cover() & !self.reserved
    }

    pub fn kind_count(&self) -> usize {
        self.men.iter().map(Man::copies).sum()
    }

    pub fn kinds(&self) -> Set {
        (1 << self.kind_count()) - 1
    }

    /// The kinds that are copies of one man.
    pub fn kinds_of(&self, man: usize) -> Set {
        let first: usize = self.men[..man].iter().map(Man::copies).sum();
        set_of(first..first + self.men[man].copies())
    }

    pub fn each_kind(&self) -> Vec<Kind<'_>> {
        let mut kinds = Vec::new();
        for (index, man) in self.men.iter().enumerate() {
            for (copy, &at) in man.at.iter().enumerate() {
                let number = if man.copies() > 1 { (copy + 1).to_string() } else { String::new() };
                let count = if man.is_only_given { Range::just(size(at)) } else { man.count };
                kinds.push(Kind { man, name: format!("{}{number}", letter(index)), count, at });
            }
        }
        kinds
    }

    /// The kinds that chains of `equal` rules tie to this one.
    pub fn tied_to(&self, kind: usize) -> Set {
        let mut tied = 1 << kind;
        for _ in &self.laws {
            for law in &self.laws {
                if let Law::Equal(kinds) = *law
                    && kinds & tied != 0
                {
                    tied |= kinds;
                }
            }
        }
        tied
    }

    pub fn global_rules(&self) -> Vec<&'static str> {
        self.laws.iter().filter_map(Law::global_name).collect()
    }

    /// Those of its laws and of its objective.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let of_laws = self
            .laws
            .iter()
            .filter_map(|law| if let Law::Require { condition, .. } = law { Some(condition) } else { None });
        of_laws.chain(self.scored.iter().filter(|_| self.score == Some(Score::Groups)))
    }

    pub fn clues(&self) -> Option<&Clues> {
        self.laws.iter().find_map(|law| if let Law::Clues(clues) = law { Some(clues) } else { None })
    }

    pub fn margins(&self) -> Option<&Margins> {
        self.laws.iter().find_map(|law| if let Law::Margins(margins) = law { Some(margins) } else { None })
    }

    fn numbered(&self, terrain: &str) -> Set {
        let clues = self.clues().filter(|clues| clues.on == terrain);
        clues.map_or(0, |clues| set_of(clues.numbers.iter().map(|clue| clue.0)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Number {
    Constant(i32),
    Coordinate(usize),
    Clue,
    Empty,
    Pieces(Set),
    Attackers(Set),
    On(usize, Set),
    /// With `+`, `-`, `*` or `%` between them. The second factor, and a divisor, have no count.
    Joined(Box<Number>, char, Box<Number>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Compare(Number, &'static str, Number),
    /// A count by itself.
    NotZero(Number),
    Not(Box<Claim>),
    All(Vec<Claim>),
    Any(Vec<Claim>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    Named(&'static str),
    Shape { squares: Vec<Point>, scale: &'static str, directed: bool },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    pub that: Claim,
    pub per: Vec<Cut>,
    pub squares: Set,
    /// Spell it as `place` with this amount. `that` then says the same, and starts with the pieces.
    pub as_place: Option<Range>,
}
