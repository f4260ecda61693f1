//! A sketch as a model file.

use std::fmt;

use itertools::Itertools;

use super::board::{Point, Shape, letter};
use super::sets::{Set, has, members};
use super::sketch::{Clues, Condition, Cut, Law, Man, Margins, Range, Score, Sketch, Weight};

const COORDINATES: [&str; 4] = ["file", "rank", "layer", "axis4"];

impl Sketch {
    /// A man's name stands for all its copies.
    pub fn kind_names(&self, kinds: Set) -> Vec<String> {
        let (mut names, each_kind) = (Vec::new(), self.each_kind());
        for man in 0..self.men.len() {
            let copies = self.kinds_of(man);
            if kinds & copies == copies {
                names.push(letter(man).to_string());
            } else {
                names.extend(members(kinds & copies).map(|kind| each_kind[kind].name.clone()));
            }
        }
        names
    }

    /// The symbol of each kind. Copies take the letters that the others leave.
    fn symbols(&self) -> Vec<char> {
        let initial = |index| letter(index).to_ascii_uppercase();
        let mut spare = (0..).filter(|&index| self.men.get(index).is_none_or(|man| man.copies() > 1)).map(initial);
        let mut symbols = Vec::new();
        for (index, man) in self.men.iter().enumerate() {
            match man.copies() {
                1 => symbols.push(initial(index)),
                copies => symbols.extend(spare.by_ref().take(copies)),
            }
        }
        symbols
    }

    /// Only a map can give copies.
    fn has_map(&self) -> bool {
        self.avoids_lists || self.men.iter().any(|man| man.copies() > 1 && man.at.iter().any(|&at| at != 0))
    }

    fn spell_squares(&self, squares: Set) -> String {
        if !self.avoids_lists {
            return format!("{:?}", members(squares).map(|square| self.board.square_name(square)).collect_vec());
        }
        let term = |square| {
            let coordinates = COORDINATES.iter().zip(self.board.point(square)).take(self.board.dimensions());
            coordinates.map(|(name, at)| format!("{name} == {}", at + 1)).join(" and ")
        };
        format!("\"{}\"", members(squares).map(term).chain(["file < 1".to_owned()]).join(" or "))
    }

    /// Nothing for the whole board, which is the default.
    fn squares_key(&self, key: &str, squares: Set) -> String {
        if squares == self.squares() { String::new() } else { format!(", {key} = {}", self.spell_squares(squares)) }
    }

    fn kinds_key(&self, key: &str, kinds: Set) -> String {
        if kinds == self.kinds() { String::new() } else { format!(", {key} = {:?}", self.kind_names(kinds)) }
    }

    fn grid<T: Clone>(&self, padding: Option<T>, entry: impl Fn(usize) -> T) -> Vec<Vec<T>> {
        let squares = self.squares();
        let padded = |square| if has(squares, square) { Some(entry(square)) } else { padding.clone() };
        self.board.grid_rows().into_iter().map(|row| row.filter_map(padded).collect()).collect()
    }

    /// Each square has the mark of the first set that holds it.
    fn spell_marks(&self, padding: Option<char>, sets: impl Iterator<Item = (char, Set)> + Clone) -> String {
        let mark = |square| sets.clone().find(|set| has(set.1, square)).map_or('.', |set| set.0);
        format!("{:?}", self.grid(padding, mark).into_iter().map(String::from_iter).collect_vec())
    }

    fn spell_clues(&self, clues: &Clues) -> String {
        if !self.avoids_lists {
            let entry = |&(square, number): &(usize, usize)| format!("{:?} = {number}", self.board.square_name(square));
            return format!("{{ {} }}", clues.numbers.iter().map(entry).join(", "));
        }
        let number = |square| clues.numbers.iter().find(|clue| clue.0 == square).map(|clue| clue.1.to_string());
        let grid = self.grid(self.padding.map(|_| ".".to_owned()), |square| number(square).unwrap_or(".".to_owned()));
        format!("{:?}", grid.iter().map(|row| row.join(" ")).collect_vec())
    }

    fn spell_weight(&self, weight: &Weight) -> String {
        match weight {
            Weight::Flat(weight) => weight.to_string(),
            Weight::Expression(text, _) => format!("{text:?}"),
            Weight::Grid(weights) => {
                let grid = self.grid(None, |square| weights[square]);
                if self.avoids_lists {
                    format!("{:?}", grid.iter().map(|row| row.iter().join(" ")).collect_vec())
                } else {
                    format!("{grid:?}")
                }
            }
        }
    }

    /// Each key has a comma before it.
    fn spell_condition(&self, condition: &Condition) -> String {
        let mut keys = match condition.as_place {
            Some(count) => format!(", count = {count}{}", self.kinds_key("pieces", *condition.clone().kinds_mut()[0])),
            None => format!(", that = {:?}", condition.that.spelled(self)),
        };
        let spelled = |cut: &Cut| match cut {
            Cut::Named(name) => format!("{name:?}"),
            Cut::Shape { squares, scale, directed } => {
                let squares = squares.iter().map(without_padding).collect_vec();
                format!("{{ shape = {squares:?}, scale = {scale:?}, directed = {directed} }}")
            }
        };
        keys.extend(
            (!condition.per.is_empty()).then(|| format!(", per = [{}]", condition.per.iter().map(spelled).join(", "))),
        );
        keys.extend(self.clues().filter(|_| condition.reads_clues()).map(|clues| format!(", on = {:?}", clues.on)));
        keys + &self.squares_key("squares", condition.squares)
    }

    fn spell_law(&self, law: &Law) -> String {
        let attack = |by, target| self.kinds_key("by", by) + &self.kinds_key("target", target);
        let placed = |kinds, squares| self.kinds_key("pieces", kinds) + &self.squares_key("squares", squares);
        let (name, keys) = match *law {
            Law::NoAttack { by, target } => ("no-attack", attack(by, target)),
            Law::Between(kinds) => ("no-attack", format!(", between = {:?}", self.kind_names(kinds))),
            Law::Within(kinds) => ("no-attack", format!(", within = {:?}", self.kind_names(kinds))),
            Law::Cover { by, squares, own, times } => {
                let may_name_all = self.avoids_lists || squares == self.squares();
                let squares =
                    self.squares_key("squares", if may_name_all { squares } else { squares & self.to_cover() });
                ("cover", format!("{}{squares}, own = {own}, times = {times}", self.kinds_key("by", by)))
            }
            Law::Attacks { by, target, count } => ("attacks", format!("{}, count = {count}", attack(by, target))),
            Law::Place { kinds, squares, count, ref per } => {
                let per = if per.is_empty() { String::new() } else { format!(", per = {per:?}") };
                ("place", format!("{}{per}, count = {count}", placed(kinds, squares)))
            }
            Law::Margins(Margins { kinds, squares, ref amounts }) => {
                let per = (0..2).filter(|&axis| !amounts[axis].is_empty()).map(|axis| ["column", "row"][axis]);
                ("place", format!("{}, per = {:?}, count = \"clue\"", placed(kinds, squares), per.collect_vec()))
            }
            Law::Clues(Clues { ref sees, kinds, own, on, .. }) => {
                let mut keys = self.kinds_key("pieces", kinds);
                keys.extend((*sees != ["wazir"]).then(|| format!(", sees = {sees:?}")));
                keys.extend(own.then_some(", own = true"));
                keys.extend((on != "hole").then(|| format!(", on = {on:?}")));
                ("clue", keys)
            }
            Law::Equal(kinds) => ("equal", self.kinds_key("pieces", kinds)),
            Law::Connected(kinds) => ("connected", self.kinds_key("pieces", kinds)),
            Law::Irredundant(by) => ("irredundant", self.kinds_key("by", by)),
            Law::Pair { by, target } => ("pair", attack(by, target)),
            Law::Require { ref condition, times } => {
                let times = times.map(|times| format!(", times = {times}")).unwrap_or_default();
                (
                    if condition.as_place.is_some() { "place" } else { "require" },
                    self.spell_condition(condition) + &times,
                )
            }
            Law::Different { kinds, of, from_each } => {
                let from = if from_each { ", from = \"each\"" } else { "" };
                ("different", format!("{}, of = {of:?}{from}", self.kinds_key("pieces", kinds)))
            }
            Law::Acyclic(kinds) => ("acyclic", self.kinds_key("pieces", kinds)),
            Law::Symmetric(under) => ("symmetric", format!(", under = {under:?}")),
        };
        if keys.is_empty() { format!("{name:?}") } else { format!("{{ rule = {name:?}{keys} }}") }
    }

    fn write_shape(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, cols, sides) = (self.board.rows(), self.board.cols(), &self.board.sides);
        match (self.board.shape, sides.len()) {
            (Shape::Hexagon, _) => writeln!(f, "shape = \"hexagon\"\nsize = {}", cols.div_ceil(2)),
            (Shape::Triangle, _) => writeln!(f, "shape = \"triangle\"\nsize = {cols}"),
            (Shape::Rhombus, _) => writeln!(f, "shape = \"rhombus\"\nrows = {rows}\ncols = {cols}"),
            (Shape::Squares, 2) => writeln!(f, "rows = {rows}\ncols = {cols}"),
            (Shape::Squares, 3) if self.avoids_lists || !sides.iter().all_equal() => {
                writeln!(f, "rows = {rows}\ncols = {cols}\nlayers = {}", sides[2])
            }
            (Shape::Squares, dimensions) => writeln!(f, "size = {cols}\ndimensions = {dimensions}"),
        }
    }

    fn write_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_shape(f)?;
        let wrap = format!("{:?}", self.board.wrap).to_lowercase();
        writeln!(f, "wrap = {wrap:?}\nblocking = {}", !self.is_transparent)?;
        let terrain = [("walls", '#', self.walls), ("holes", '~', self.holes), ("reserved", '*', self.reserved)];
        if self.has_map() {
            let givens = self.symbols().into_iter().zip(self.men.iter().flat_map(|man| man.at.iter().copied()));
            let marks = givens.chain(terrain.map(|(_, mark, set)| (mark, set)));
            writeln!(f, "map = {}", self.spell_marks(self.padding, marks))?;
        } else {
            for (key, _, squares) in terrain.into_iter().filter(|layer| layer.2 != 0) {
                writeln!(f, "{key} = {}", self.spell_squares(squares))?;
            }
        }
        if !self.regions.is_empty() {
            let labels = ('p'..).zip(self.regions.iter().copied());
            writeln!(f, "regions = {}", self.spell_marks(self.padding.map(|_| '.'), labels))?;
        }
        if let Some(clues) = self.clues() {
            writeln!(f, "clues = {}", self.spell_clues(clues))?;
        }
        if let Some(Margins { amounts: [files, ranks], .. }) = self.margins() {
            if !ranks.is_empty() {
                writeln!(f, "row-clues = [{}]", ranks.iter().rev().join(", "))?;
            }
            if !files.is_empty() {
                writeln!(f, "column-clues = [{}]", files.iter().join(", "))?;
            }
        }
        Ok(())
    }

    fn write_man(&self, f: &mut fmt::Formatter<'_>, index: usize, man: &Man) -> fmt::Result {
        let count = if man.is_only_given { "\"given\"".to_owned() } else { man.count.to_string() };
        write!(f, "{} = {{ like = {:?}, count = {count}", letter(index), man.like)?;
        for (key, steps) in [("leaps", &man.leaps), ("rides", &man.rides)] {
            if !steps.is_empty() {
                write!(f, ", {key} = {:?}", steps.iter().map(without_padding).collect_vec())?;
            }
        }
        let keys = [
            ("leaps", man.leaps_if.map(|condition| format!("{:?}", condition.0))),
            ("range", man.range.map(|range| range.to_string())),
            ("lame", man.lame.map(|is_lame| is_lame.to_string())),
            ("hops", man.hops.map(|hops| format!("{hops:?}"))),
        ];
        keys.into_iter().try_for_each(|(key, value)| value.map_or(Ok(()), |value| write!(f, ", {key} = {value}")))?;
        if man.directed {
            write!(f, ", directed = true")?;
        }
        if man.copies() > 1 {
            write!(f, ", copies = {}", man.copies())?;
        }
        if man.at[0] != 0 && !self.has_map() {
            write!(f, ", at = {}", self.spell_squares(man.at[0]))?;
        }
        if !matches!(man.weight, Weight::Flat(1)) {
            write!(f, ", weight = {}", self.spell_weight(&man.weight))?;
        }
        writeln!(f, "{} }}", self.squares_key("on", man.on))
    }
}

fn without_padding(step: &Point) -> &[i32] {
    let last = step.iter().rposition(|&part| part != 0).unwrap_or(0);
    &step[..=last.max(1)]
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
        let rules = self.laws.iter().filter(|law| !matches!(law, Law::Clues(clues) if clues.sees.is_empty()));
        writeln!(f, "rules = [{}]", rules.map(|law| self.spell_law(law)).join(", "))?;
        for (key, kinds) in [("minimal", self.minimal), ("maximal", self.maximal)] {
            if kinds != 0 {
                writeln!(f, "{key} = {:?}", self.kind_names(kinds))?;
            }
        }
        let sense = if self.maximizes { "maximize" } else { "minimize" };
        match self.score {
            Some(Score::Pieces(kinds)) if kinds == self.kinds() => writeln!(f, "{sense} = \"pieces\"")?,
            Some(Score::Pieces(kinds)) => writeln!(f, "{sense} = {:?}", self.kind_names(kinds))?,
            Some(Score::Covered) => writeln!(f, "{sense} = \"covered\"")?,
            Some(Score::Uncovered) => writeln!(f, "{sense} = \"uncovered\"")?,
            Some(Score::Groups) => {
                writeln!(f, "{sense} = {{{} }}", &self.spell_condition(self.scored.as_ref().unwrap())[1..])?
            }
            None => {}
        }
        let up_to = self.up_to_shift.then_some("shift").into_iter().chain(self.up_to_colour.then_some("colour"));
        if self.up_to_shift || self.up_to_colour {
            writeln!(f, "up-to = {:?}", up_to.collect_vec())?;
        }
        writeln!(f, "[board]")?;
        self.write_board(f)?;
        writeln!(f, "[pieces]")?;
        self.men.iter().enumerate().try_for_each(|(index, man)| self.write_man(f, index, man))
    }
}
