//! The instances of the blocked queens competitions, in Essence or ASP. Squares are a row and a column, both from 1.

use std::collections::BTreeSet;

use super::{Alphabet, Drawing, Reader};
use crate::base::error::{Error, Result, quoted};
use crate::model::builder::check_side;
use crate::model::{Grid, Terrain};
use crate::text::paste::source::Source;

const ESSENCE_STARTS: [&str; 2] = ["letting ", "language ESSENCE"];
const ASP_STARTS: [&str; 6] = ["num(", "row(", "col(", "block(", "blocked(", "#const "];

#[derive(Default)]
struct Instance<'a> {
    /// The numbers that the rows have, and those of the columns.
    sides: [BTreeSet<usize>; 2],
    /// Each with its first token.
    blocks: Vec<([usize; 2], &'a str)>,
}

impl Reader<'_> {
    /// `None` if the source is in neither language.
    pub(super) fn blocked_squares(&self) -> Result<Option<Drawing>> {
        let opening = |starts: &[&str]| {
            let opens = |line: &str| {
                starts.iter().any(|start| line.get(..start.len()).is_some_and(|word| word.eq_ignore_ascii_case(start)))
            };
            self.source.text.lines().map(str::trim).find(|line| opens(line))
        };
        let (first, is_essence) = match (opening(&ESSENCE_STARTS), opening(&ASP_STARTS)) {
            (Some(first), _) => (first, true),
            (_, Some(first)) => (first, false),
            _ => return Ok(None),
        };
        if !matches!(self.alphabet, Alphabet::Map(_)) {
            let error = Error::input("this is a list of blocked squares, which makes a map").help("give it as the map");
            return Err(self.source.blame(first, error));
        }
        let mut tokens =
            Tokens { source: self.source, rest: self.source.text, comment: if is_essence { '$' } else { '%' } };
        let Instance { sides, blocks } = if is_essence { tokens.essence()? } else { tokens.asp()? };
        let [rows, cols] = [0, 1].map(|axis| sides[axis].len());
        if sides.iter().any(|side| side.first() != Some(&1) || side.last() != Some(&side.len())) {
            let help =
                if is_essence { "add `letting n = 8`" } else { "number the rows from 1 with no gap: `num(1..8).`" };
            return Err(self.source.blame(first, Error::input("this does not give the board's size").help(help)));
        }
        let mut squares = vec![vec![Terrain::Free.symbol(); cols]; rows];
        for ([row, col], token) in blocks {
            if !(1..=rows).contains(&row) || !(1..=cols).contains(&col) {
                let error = Error::input(format!("row {row}, column {col} is off the board"));
                return Err(self.source.blame(token, error.help(format!("they run from 1,1 to {rows},{cols}"))));
            }
            squares[row - 1][col - 1] = Terrain::Reserved.symbol();
        }
        let grid = Grid::packed(squares.into_iter().map(String::from_iter));
        Ok(Some(Drawing { grid, stars: None, spans: vec![self.source.span(first); rows] }))
    }
}

struct Tokens<'a> {
    source: Source<'a>,
    rest: &'a str,
    comment: char,
}

impl<'a> Tokens<'a> {
    fn essence(&mut self) -> Result<Instance<'a>> {
        let (mut instance, mut has_list) = (Instance::default(), false);
        if self.take(&["language"]) {
            self.skip_past("\n");
        }
        while !self.peek().is_empty() {
            self.expect(&["letting"])?;
            let name = self.next();
            self.expect(&["=", "be"])?;
            if !has_list && self.take(&["[", "{"]) {
                has_list = true;
                self.pairs(&mut instance)?;
            } else if name.eq_ignore_ascii_case("n") {
                let side: BTreeSet<usize> = (1..=self.side()?).collect();
                instance.sides = [side.clone(), side];
            } else {
                self.number()?;
            }
        }
        if has_list { Ok(instance) } else { Err(self.unexpected("`letting blocks = [[1,2], [3,3]]` or the like")) }
    }

    fn pairs(&mut self, instance: &mut Instance<'a>) -> Result<()> {
        while !["]", "}", ";"].contains(&self.peek()) {
            self.expect(&["[", "("])?;
            instance.blocks.push(self.pair()?);
            self.close_list()?;
            self.take(&[","]);
        }
        self.close_list()
    }

    /// A matrix may end with the range of its index: `[1, 2; int(1..2)]`.
    fn close_list(&mut self) -> Result<()> {
        if self.take(&[";"]) {
            self.skip_past(")");
        }
        self.expect(&["]", "}", ")"])
    }

    fn asp(&mut self) -> Result<Instance<'a>> {
        let (mut instance, mut constant) = (Instance::default(), None);
        while !self.peek().is_empty() {
            let name = self.peek();
            self.expect(&["num", "row", "col", "block", "blocked", "#const"])?;
            if name == "#const" {
                let name = self.next();
                self.expect(&["="])?;
                constant = Some((name, self.side()?));
            } else {
                self.expect(&["("])?;
                if name.starts_with("block") {
                    instance.blocks.push(self.pair()?);
                } else {
                    let numbers = self.range(constant)?;
                    let axes = instance.sides.iter_mut().zip(["col", "row"]).filter(|axis| axis.1 != name);
                    axes.for_each(|axis| axis.0.extend(numbers.clone()));
                }
                self.expect(&[")"])?;
            }
            self.expect(&["."])?;
        }
        if let (Some(("n", side)), true) = (constant, instance.sides.iter().all(BTreeSet::is_empty)) {
            instance.sides.fill((1..=side).collect());
        }
        Ok(instance)
    }

    fn range(&mut self, constant: Option<(&str, usize)>) -> Result<std::ops::RangeInclusive<usize>> {
        let first = self.side()?;
        if !self.take(&["."]) {
            return Ok(first..=first);
        }
        self.expect(&["."])?;
        match constant {
            Some((name, last)) if self.take(&[name]) => Ok(first..=last),
            _ => Ok(first..=self.side()?),
        }
    }

    fn pair(&mut self) -> Result<([usize; 2], &'a str)> {
        let (token, row) = (self.peek(), self.number()?);
        self.expect(&[","])?;
        Ok(([row, self.number()?], token))
    }

    fn side(&mut self) -> Result<usize> {
        let (token, side) = (self.peek(), self.number()?);
        check_side(side).map(|()| side).map_err(|error| self.source.blame(token, error))
    }

    fn number(&mut self) -> Result<usize> {
        let number = self.peek().parse().map_err(|_| self.unexpected("a number"))?;
        self.next();
        Ok(number)
    }

    /// A word, a number or a sign. It is empty at the end.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with(self.comment) {
            self.skip_past(if self.rest.starts_with("%*") { "*%" } else { "\n" });
            self.rest = self.rest.trim_start();
        }
        let is_word = |c: char| c.is_alphanumeric() || "_#".contains(c);
        let word = self.rest.len() - self.rest.trim_start_matches(is_word).len();
        &self.rest[..word.max(self.rest.chars().next().map_or(0, char::len_utf8))]
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    fn skip_past(&mut self, end: &str) {
        self.rest = &self.rest[self.rest.find(end).map_or(self.rest.len(), |at| at + end.len())..];
    }

    fn take(&mut self, choices: &[&str]) -> bool {
        choices.contains(&self.peek()) && !self.next().is_empty()
    }

    fn expect(&mut self, choices: &[&str]) -> Result<()> {
        if self.take(choices) { Ok(()) } else { Err(self.unexpected(&format!("`{}`", choices.join("` or `")))) }
    }

    fn unexpected(&mut self, wanted: &str) -> Error {
        let (token, end) = (self.peek(), self.source.text.trim_end().len());
        if token.is_empty() {
            return self.source.blame_bytes(end..end, Error::input(format!("expected {wanted}, but the input ends")));
        }
        self.source.blame(token, Error::input(format!("expected {wanted}, but found {}", quoted(token))))
    }
}
