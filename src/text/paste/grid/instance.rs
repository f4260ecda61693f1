//! What the instance files of constraint solvers share: their tokens, and the map that their squares make.

use super::reader::{Drawing, Reader};
use crate::base::error::{Error, Result, quoted};
use crate::model::builder::check_side;
use crate::model::{Grid, Terrain};
use crate::text::paste::alphabet::Purpose;
use crate::text::paste::notes::Notes;

/// A square's row and column as they are written, the number that both count from, and what it holds.
pub(super) type Entry<'a> = ([&'a str; 2], usize, char);

/// The words, numbers and signs outside comments, if some line starts in one of these ways.
pub(super) fn tokens<'a>(reader: &Reader<'a>, starts: &[&str], comment: char) -> Option<Vec<&'a str>> {
    let opens = |line: &str| {
        starts.iter().any(|start| line.get(..start.len()).is_some_and(|word| word.eq_ignore_ascii_case(start)))
    };
    let (mut tokens, mut rest) = (Vec::new(), reader.source.text);
    rest.lines().find(|line| opens(line.trim()))?;
    while let Some(first) = rest.chars().next() {
        let word = rest.len() - rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_#".contains(c)).len();
        let end = if rest.starts_with("%*") { "*%" } else { "\n" };
        let length = if first == comment {
            rest.find(end).map_or(rest.len(), |at| at + end.len())
        } else {
            word.max(first.len_utf8())
        };
        tokens.extend((first != comment && !first.is_whitespace()).then_some(&rest[..length]));
        rest = &rest[length..];
    }
    Some(tokens)
}

/// The error for the `rest` of the tokens, which do not start with what is `wanted`.
pub(super) fn unexpected(reader: &Reader<'_>, wanted: &str, rest: &[&str]) -> Error {
    let (text, end) = (reader.source.text, reader.source.text.trim_end().len());
    let (found, place) = rest
        .first()
        .map_or(("the input ends".to_owned(), &text[end..end]), |token| (format!("found {}", quoted(token)), token));
    reader.source.blame(place, Error::input(format!("expected {wanted}, but {found}")))
}

pub(super) fn number(reader: &Reader<'_>, token: &str) -> Result<usize> {
    token.parse().map_err(|_| unexpected(reader, "a number", &[token]))
}

pub(super) fn side(reader: &Reader<'_>, token: &str) -> Result<usize> {
    let side = number(reader, token)?;
    check_side(side).map(|()| side).map_err(|error| reader.source.blame(token, error))
}

/// `first` is the instance's first token.
pub(super) fn map(
    reader: &Reader<'_>,
    first: &str,
    [rows, cols]: [usize; 2],
    entries: &[Entry<'_>],
) -> Result<Drawing> {
    if reader.alphabet.purpose != Purpose::Map {
        let error = Error::input("this is a list of squares, which makes a map").help("give it as the map");
        return Err(reader.source.blame(first, error));
    }
    let mut squares = vec![vec![Terrain::Free.symbol(); cols]; rows];
    for &([row_token, col_token], origin, symbol) in entries {
        let (row, col) = (number(reader, row_token)?, number(reader, col_token)?);
        let square = squares.get_mut(row.wrapping_sub(origin)).and_then(|row| row.get_mut(col.wrapping_sub(origin)));
        let fault = match square {
            Some(square) if [Terrain::Free.symbol(), symbol].contains(square) => {
                *square = symbol;
                continue;
            }
            Some(_) => "is blocked and holds a piece".to_owned(),
            None => format!(
                "is off the board, which runs from {origin},{origin} to {},{}",
                rows + origin - 1,
                cols + origin - 1
            ),
        };
        return Err(reader.source.blame(row_token, Error::input(format!("row {row}, column {col} {fault}"))));
    }
    let grid = Grid::packed(squares.into_iter().map(String::from_iter));
    Ok(Drawing { grid, stars: None, spans: vec![reader.source.span(first); rows], notes: Notes::default() })
}
