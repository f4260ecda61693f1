//! `line`: a whole grid on one line, with a sign between the rows or as one run of labels.

use itertools::Itertools;

use super::header::Header;
use super::page::Page;
use super::reader::{Drawing, KnownSize, Reader, usual_width};
use crate::base::error::{Error, Result, quoted};
use crate::model::MAX_SIDE;
use crate::text::paste::form::Attempt;
use crate::text::paste::row::{Row, characters, is_number, unquoted};

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

pub(super) fn read(reader: &Reader<'_>, page: &Page<'_>) -> Attempt<Drawing> {
    let [only] = &page.rows[..] else { return Ok(None) };
    if let Some((_, other)) = page.passed.iter().find(|line| !reader.is_in_model && is_puzzle(reader, line.1)) {
        return Err(reader.source.blame(other, Error::input("this line is a second puzzle").help("keep only one")));
    }
    // A line of tabs alone is trimmed to nothing.
    let drawing =
        if only.text.is_empty() { reader.finish(&page.rows) } else { of_line(reader, only.text, page.header.as_ref()) };
    page.complete(reader, drawing?)
}

/// Whether the line is a square grid with as many regions as rows. Nine labels in a run may be that by chance.
pub(super) fn is_puzzle(reader: &Reader<'_>, line: &str) -> bool {
    let Ok(Drawing { grid, .. }) = of_line(&Reader { shape: KnownSize::Square, ..*reader }, line, None) else {
        return false;
    };
    let (side, regions) = (grid.rows.len(), grid.labels.iter().filter(|label| !"@#.".contains(*label)).count());
    reader.alphabet.is_regions()
        && regions == side
        && (side > 3 || (side == 3 && Row::cut(line, reader.alphabet).width() != 9))
}

fn of_line(reader: &Reader<'_>, line: &str, above: Option<&Header<'_>>) -> Result<Drawing> {
    let (header, rest) = size_prefix(line);
    let stars = star_prefix(reader, rest);
    let stated = header.as_ref().or(above).map(|header| header.meaning(true));
    let shape = stated.map_or(reader.shape, |(rows, cols, _)| KnownSize::Exactly(rows, cols));
    let rows = unfold(reader, stars.map_or(rest, |stars| stars.1), shape)?;
    check_labels(reader, &rows)?;
    let mut drawing = reader.finish(&rows)?;
    header.map_or(Ok(()), |header| header.apply(reader, &mut drawing))?;
    stars.map_or(Ok(()), |(stars, _)| reader.set_stars(stars, line, &mut drawing))?;
    Ok(drawing)
}

/// Splits off the `10x2.` or `10x10:` that a line may start with.
pub(super) fn size_prefix(line: &str) -> (Option<Header<'_>>, &str) {
    let line = if line.starts_with('"') && line.matches('"').count() == 2 { unquoted(line) } else { line };
    let (prefix, rest) = line.split_once(['.', ':', ' ', ',']).unwrap_or_default();
    let has_sizes = prefix.split_once(['x', 'X', '×']).is_some_and(|(side, _)| is_number(side));
    match Header::of(prefix, None) {
        Some(header) if has_sizes => (Some(header), rest.trim()),
        _ => (None, line),
    }
}

/// Splits off the `2*` that a file of regions may start with, unless `*` is a label there.
pub(super) fn star_prefix<'a>(reader: &Reader<'_>, text: &'a str) -> Option<(i64, &'a str)> {
    let (stars, rest) = text.split('*').collect_tuple()?;
    let is_prefix = reader.alphabet.is_regions() && !reader.is_in_model && stars.len() == 1 && !rest.is_empty();
    is_prefix.then_some((stars.parse().ok()?, rest.trim_start()))
}

fn unfold<'a>(reader: &Reader<'_>, line: &'a str, shape: KnownSize) -> Result<Vec<Row<'a>>> {
    let signs = ["\\n", "/", "|", ";", ",", "\t", " "].into_iter();
    for sign in signs.filter(|sign| line.contains(sign) && !sign.contains(|c| reader.alphabet.has(c))) {
        let rows = line.split(sign).map(str::trim).filter(|row| !row.is_empty()).take(MAX_SIDE + 1);
        let rows: Vec<Row<'a>> = rows.map(|row| reader.cut(row)).try_collect()?;
        // The later signs also stand between squares, so they part rows only if that makes a grid.
        let fits = if shape == KnownSize::Any { sign == "|" } else { shape.fits(rows.len(), usual_width(&rows)) };
        if ["\\n", "/"].contains(&sign) || (fits && rows.len() > 1 && rows.iter().all(|row| row.width() > 1)) {
            return Ok(rows);
        }
    }
    let run = reader.cut(line)?;
    // Four or nine rows of the wrong length must not pass for the labels of a tiny grid.
    let is_row = |label: &&str| characters(label).count() >= run.width().max(4) - 1;
    if shape == KnownSize::Square && run.labels.iter().all(is_row) && run.labels.iter().all_unique() {
        let error = Error::input(format!("these {} rows do not make a square grid", run.width()));
        return Err(reader.source.blame(line, error.help("look for a missing or extra row")));
    }
    fold(reader, run, shape)
}

/// Cuts a run of labels into rows, if the shape says where.
pub(super) fn fold<'a>(reader: &Reader<'_>, run: Row<'a>, shape: KnownSize) -> Result<Vec<Row<'a>>> {
    let (length, side) = (run.width(), run.width().isqrt());
    let needs = |what: String| {
        Error::input(format!("this line has {length} squares, but the grid needs {what}"))
            .help("give every row, on one line or each on its own")
    };
    let cols = match shape {
        KnownSize::Exactly(rows, cols) if rows * cols == length => Ok(cols),
        KnownSize::Exactly(rows, cols) if shape != reader.shape => Err(needs(format!("{rows} rows of {cols}"))),
        KnownSize::Square if side * side == length && side > 0 => Ok(side),
        KnownSize::Square => Err(needs("a square number of them".to_owned())),
        KnownSize::Any if side > 1 && side * side == length && !reader.is_in_model => {
            Err(Error::input(format!("this line could be one row of {length} squares, or {side} rows of {side}"))
                .help("add `size`, or `rows` and `cols` as numbers, to the model's board; or put `/` between the rows"))
        }
        _ => return Ok(vec![run]),
    };
    let cols = cols.map_err(|error| reader.source.blame(run.text, error))?;
    Ok(run.labels.chunks(cols).map(|labels| Row { labels: labels.to_vec(), ..run }).collect())
}

/// Refuses brackets and quotes that are left over from code. A bracket alone may be a label, and so may `red (dark)`.
/// A map or a board needs no such check, as it refuses every label that it does not know.
pub(super) fn check_labels(reader: &Reader<'_>, rows: &[Row<'_>]) -> Result<()> {
    let is_stray = |label: &&&str| {
        let is_unpaired = label.matches(OPENING).count() != label.matches(CLOSING).count();
        (is_unpaired || label.starts_with(OPENING) || label.trim_matches(QUOTES) != **label)
            && characters(label).count() > 1
    };
    let is_enclosed = |row: &Row<'_>| {
        let [first, .., last] = row.labels[..] else { return false };
        (first.starts_with(OPENING) && last.ends_with(CLOSING)) || (first.starts_with(QUOTES) && last.ends_with(QUOTES))
    };
    let mut labels = rows.iter().flat_map(|row| &row.labels);
    match if rows.iter().all(is_enclosed) { labels.next() } else { labels.find(is_stray) } {
        Some(label) if reader.alphabet.is_regions() => {
            let error = Error::input(format!("the label {} has a stray bracket or quote", quoted(label)))
                .help("remove it, or write the grid as a whole list of rows, as in [[1, 1], [2, 2]]");
            Err(reader.source.blame(label, error))
        }
        _ => Ok(()),
    }
}
