//! Grids that are nothing but rows of entries: numbers, and the maps and regions of boards that are not one rectangle.
//! Their rows may differ in length, so nothing is guessed from that.

use std::ops::Range;

use crate::base::error::{At, Error, Result, quoted};
use crate::text::node::{Node, Value};
use crate::text::paste::source::Source;

/// In order of preference, so that a decimal comma is no separator where there are semicolons.
const SEPARATORS: [u8; 3] = [b';', b'\t', b','];

/// How a row without a separator is cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    Words,
    Characters,
    /// Into words if any row has a space, and otherwise into characters.
    Either,
}

/// The rows of a grid, each with its place in the source, if that is a text.
pub(super) struct Rows<T> {
    pub entries: Vec<Vec<T>>,
    pub spans: Vec<Range<usize>>,
}

/// Reads a string of lines, a list of strings, or a list of lists.
pub(super) fn of_value<T>(node: &Node, cut: Cut, read: &impl Fn(&str) -> Result<T>) -> Result<Rows<T>> {
    if let Some(text) = node.as_text() {
        return of_source(Source { text, file: None }, cut, read);
    }
    let rows = node.list("a grid: a string of lines, or a list of rows")?;
    let cutter = Cutter::new(rows.iter().filter_map(Node::as_text), cut);
    let entry = |node: &Node| match &node.value {
        Value::Integer(number) => read(&number.to_string()),
        _ => read(node.text("a whole number or a string")?),
    };
    let row = |row: &Node| match row.as_text() {
        Some(text) => cutter.read(Source { text, file: None }, text, read),
        None => row.list("a row: a string, or a list").and_then(|_| row.each(entry)),
    };
    let entries = rows.iter().enumerate().map(|(i, node)| row(node).at(i)).collect::<Result<_>>()?;
    Ok(Rows { entries, spans: rows.iter().map(|row| row.span.clone()).collect() })
}

pub(super) fn of_source<T>(source: Source<'_>, cut: Cut, read: &impl Fn(&str) -> Result<T>) -> Result<Rows<T>> {
    let is_blank = |line: &&str| line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';').is_empty();
    let mut lines: Vec<&str> = source.text.split(['\n', '\r']).filter(|line| !is_blank(line)).collect();
    // Excel may name its separator first.
    if lines.first().is_some_and(|line| line.starts_with("sep=")) {
        lines.remove(0);
    }
    if lines.is_empty() {
        return Err(source.blame_all(Error::input("the grid is empty").help("give a line for each rank, from the top")));
    }
    let cutter = Cutter::new(lines.iter().copied(), cut);
    // Some programs write a separator after every entry. Where no entry can be empty, that is not one more column.
    if let Some(separator) = cutter.separator.filter(|_| read("").is_err())
        && let Some(open) =
            lines.iter().map(|line| line.trim_end_matches(' ').strip_suffix(char::from(separator))).collect()
    {
        lines = open;
    }
    let entries = lines.iter().map(|line| cutter.read(source, line, read)).collect::<Result<_>>()?;
    Ok(Rows { entries, spans: lines.iter().map(|line| source.span(line)).collect() })
}

/// How the rows of one grid are cut.
struct Cutter {
    separator: Option<u8>,
    by_words: bool,
}

impl Cutter {
    fn new<'a>(lines: impl Iterator<Item = &'a str> + Clone, cut: Cut) -> Self {
        let any_has = |has: &dyn Fn(char) -> bool| lines.clone().any(|line| line.trim().contains(has));
        Cutter {
            separator: SEPARATORS.into_iter().find(|&separator| any_has(&|c| c == char::from(separator))),
            by_words: cut == Cut::Words || cut == Cut::Either && any_has(&char::is_whitespace),
        }
    }

    fn read<T>(&self, source: Source<'_>, line: &str, read: &impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let entries: Vec<&str> = match self.separator {
            Some(separator) => line.split(char::from(separator)).map(|entry| entry.trim().trim_matches('"')).collect(),
            None if self.by_words => line.split_whitespace().collect(),
            None => line.matches(|c: char| !c.is_whitespace()).collect(),
        };
        entries.into_iter().map(|entry| read(entry).map_err(|error| source.blame(entry, error))).collect()
    }
}

/// A whole number that is not negative. Programs that keep all numbers as fractions write 3 as `3.0` or `3.00e+00`.
pub(super) fn number(entry: &str, what: &str) -> Result<usize> {
    // `1.000` is a thousand in much of the world.
    let may_be_thousands = entry.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    let error = match entry.parse::<f64>() {
        Ok(number) if number < 0.0 => {
            Error::input(format!("{what} cannot be negative, and this is {entry}")).help("use 0 or more")
        }
        Ok(number) if number.fract() == 0.0 && !may_be_thousands => return Ok(number as usize),
        _ if entry.is_empty() => Error::input(format!("{what} is missing here")).help("give every square its number"),
        _ => Error::input(format!("expected a whole number, but found {}", quoted(entry)))
            .help("part the numbers by spaces, commas, semicolons or tabs, and leave out any headings"),
    };
    Err(error)
}
