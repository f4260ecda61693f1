//! A plain description of a model, in types that owe nothing to the library's. It displays as a model file.

use std::fmt;

use itertools::Itertools;

/// Squares or kinds, one bit each. Square 0 is a1, and the numbers run along the ranks.
pub type Set = u128;
/// The squares of each kind.
pub type Position = Vec<Set>;
/// Files right and ranks up.
pub type Offset = (i32, i32);

pub fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

pub fn set_of(members: impl IntoIterator<Item = usize>) -> Set {
    members.into_iter().fold(0, |set, member| set | 1 << member)
}

pub fn has(set: Set, member: usize) -> bool {
    set >> member & 1 == 1
}

pub fn size(set: Set) -> usize {
    set.count_ones() as usize
}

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

#[derive(Clone, Debug)]
pub struct Man {
    pub like: Vec<&'static str>,
    pub leaps: Vec<Offset>,
    pub rides: Vec<Offset>,
    pub directed: bool,
    pub count: Range,
    pub at: Set,
    pub on: Set,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Law {
    NoAttack { by: Set, target: Set },
    Between(Set),
    Cover { by: Set, squares: Set, own: bool, times: Range },
    Attacks { by: Set, target: Set, count: Range },
    Place { kinds: Set, squares: Set, count: Range, per: Vec<&'static str> },
    Equal(Set),
    Connected(Set),
    Symmetric(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Pieces(Set),
    Covered,
    Uncovered,
}

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub rows: usize,
    pub cols: usize,
    pub joins_files: bool,
    /// Only together with `joins_files`.
    pub joins_ranks: bool,
    pub is_transparent: bool,
    pub walls: Set,
    pub holes: Set,
    pub reserved: Set,
    pub regions: Vec<Set>,
    pub men: Vec<Man>,
    pub laws: Vec<Law>,
    pub score: Option<Score>,
    pub maximizes: bool,
    pub up_to_shift: bool,
    pub up_to_colour: bool,
    /// Spell terrain and givens as a map, and squares as conditions, instead of both as lists.
    pub avoids_lists: bool,
}

impl Sketch {
    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    pub fn squares(&self) -> Set {
        (1 << self.area()) - 1
    }

    pub fn to_cover(&self) -> Set {
        self.squares() & !self.walls & !self.holes
    }

    pub fn free(&self) -> Set {
        self.to_cover() & !self.reserved
    }

    pub fn kinds(&self) -> Set {
        (1 << self.men.len()) - 1
    }

    /// File and rank, from 0.
    pub fn point(&self, square: usize) -> Offset {
        ((square % self.cols) as i32, (square / self.cols) as i32)
    }

    /// The square at a point, which may lie past a joined edge.
    pub fn square(&self, (x, y): Offset) -> Option<usize> {
        let fold = |at: i32, side: usize, joined: bool| {
            (joined || (0..side as i32).contains(&at)).then(|| at.rem_euclid(side as i32) as usize)
        };
        Some(fold(y, self.rows, self.joins_ranks)? * self.cols + fold(x, self.cols, self.joins_files)?)
    }

    fn spell_squares(&self, squares: Set) -> String {
        let points = members(squares).map(|square| (square % self.cols, square / self.cols + 1));
        if self.avoids_lists {
            let terms = points.map(|(file, rank)| format!("file == {} and rank == {rank}", file + 1));
            return format!("\"{}\"", terms.chain(["file < 1".to_owned()]).join(" or "));
        }
        let file_name = |file: usize| (file / 26).checked_sub(1).into_iter().chain([file % 26]).map(letter).join("");
        format!("{:?}", points.map(|(file, rank)| format!("{}{rank}", file_name(file))).collect_vec())
    }

    /// Nothing for the whole board, which is the default.
    fn squares_key(&self, key: &str, squares: Set) -> String {
        if squares == self.squares() { String::new() } else { format!(", {key} = {}", self.spell_squares(squares)) }
    }

    fn kinds_key(&self, key: &str, kinds: Set) -> String {
        if kinds == self.kinds() { String::new() } else { format!(", {key} = {}", spell_kinds(kinds)) }
    }

    /// Each square has the mark of the first layer that holds it.
    fn spell_grid(&self, layers: impl Iterator<Item = (char, Set)> + Clone) -> String {
        let mark = |square| layers.clone().find(|layer| has(layer.1, square)).map_or('.', |layer| layer.0);
        let row = |rank: usize| (0..self.cols).map(|file| mark(rank * self.cols + file)).join("");
        format!("{:?}", (0..self.rows).rev().map(row).collect_vec())
    }

    fn spell_law(&self, law: &Law) -> String {
        let attack = |by, target| self.kinds_key("by", by) + &self.kinds_key("target", target);
        let (name, keys) = match *law {
            Law::NoAttack { by, target } => ("no-attack", attack(by, target)),
            Law::Between(kinds) => ("no-attack", format!(", between = {}", spell_kinds(kinds))),
            Law::Cover { by, squares, own, times } => {
                let may_name_all = self.avoids_lists || squares == self.squares();
                let squares =
                    self.squares_key("squares", if may_name_all { squares } else { squares & self.to_cover() });
                ("cover", format!("{}{squares}, own = {own}, times = {times}", self.kinds_key("by", by)))
            }
            Law::Attacks { by, target, count } => ("attacks", format!("{}, count = {count}", attack(by, target))),
            Law::Place { kinds, squares, count, ref per } => {
                let per = if per.is_empty() { String::new() } else { format!(", per = {per:?}") };
                let (kinds, squares) = (self.kinds_key("pieces", kinds), self.squares_key("squares", squares));
                ("place", format!("{kinds}{squares}{per}, count = {count}"))
            }
            Law::Equal(kinds) => ("equal", self.kinds_key("pieces", kinds)),
            Law::Connected(kinds) => ("connected", self.kinds_key("pieces", kinds)),
            Law::Symmetric(under) => ("symmetric", format!(", under = {under:?}")),
        };
        if keys.is_empty() { format!("{name:?}") } else { format!("{{ rule = {name:?}{keys} }}") }
    }

    fn write_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrap = ["none", "cylinder", "torus"][usize::from(self.joins_files) + usize::from(self.joins_ranks)];
        writeln!(f, "[board]\nrows = {}\ncols = {}", self.rows, self.cols)?;
        writeln!(f, "wrap = {wrap:?}\nblocking = {}", !self.is_transparent)?;
        let terrain = [("walls", '#', self.walls), ("holes", '~', self.holes), ("reserved", '*', self.reserved)];
        if self.avoids_lists {
            let givens = ('A'..).zip(self.men.iter().map(|man| man.at));
            writeln!(f, "map = {}", self.spell_grid(givens.chain(terrain.map(|(_, mark, set)| (mark, set)))))?;
        } else {
            for (key, _, squares) in terrain.into_iter().filter(|layer| layer.2 != 0) {
                writeln!(f, "{key} = {}", self.spell_squares(squares))?;
            }
        }
        if !self.regions.is_empty() {
            writeln!(f, "regions = {}", self.spell_grid(('p'..).zip(self.regions.iter().copied())))?;
        }
        Ok(())
    }

    fn write_man(&self, f: &mut fmt::Formatter<'_>, kind: usize, man: &Man) -> fmt::Result {
        write!(f, "{} = {{ like = {:?}, count = {}", letter(kind), man.like, man.count)?;
        for (key, steps) in [("leaps", &man.leaps), ("rides", &man.rides)] {
            if !steps.is_empty() {
                write!(f, ", {key} = {:?}", steps.iter().map(|&(x, y)| [x, y]).collect_vec())?;
            }
        }
        if man.directed {
            write!(f, ", directed = true")?;
        }
        if man.at != 0 && !self.avoids_lists {
            write!(f, ", at = {}", self.spell_squares(man.at))?;
        }
        writeln!(f, "{} }}", self.squares_key("on", man.on))
    }
}

/// The name of a kind or a file.
pub fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

fn spell_kinds(kinds: Set) -> String {
    format!("{:?}", members(kinds).map(|kind| letter(kind).to_string()).collect_vec())
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Range::ANY => write!(f, "\"any\""),
            Range(min, max) if min == max => write!(f, "{min}"),
            Range(min, usize::MAX) => write!(f, "{{ min = {min} }}"),
            Range(0, max) => write!(f, "{{ max = {max} }}"),
            Range(min, max) => write!(f, "{{ min = {min}, max = {max} }}"),
        }
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "rules = [{}]", self.laws.iter().map(|law| self.spell_law(law)).join(", "))?;
        let sense = if self.maximizes { "maximize" } else { "minimize" };
        match self.score {
            Some(Score::Pieces(kinds)) if kinds == self.kinds() => writeln!(f, "{sense} = \"pieces\"")?,
            Some(Score::Pieces(kinds)) => writeln!(f, "{sense} = {}", spell_kinds(kinds))?,
            Some(Score::Covered) => writeln!(f, "{sense} = \"covered\"")?,
            Some(Score::Uncovered) => writeln!(f, "{sense} = \"uncovered\"")?,
            None => {}
        }
        let up_to = self.up_to_shift.then_some("shift").into_iter().chain(self.up_to_colour.then_some("colour"));
        if self.up_to_shift || self.up_to_colour {
            writeln!(f, "up-to = {:?}", up_to.collect_vec())?;
        }
        self.write_board(f)?;
        writeln!(f, "[pieces]")?;
        self.men.iter().enumerate().try_for_each(|(kind, man)| self.write_man(f, kind, man))
    }
}
