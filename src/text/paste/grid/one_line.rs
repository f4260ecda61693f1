//! A whole grid on one line: FEN, rows with a sign between them, or every label in one run.

use std::borrow::Cow;

use itertools::Itertools;

use super::alphabet::Symbols;
use super::header::Header;
use super::row::{Label, Line, Row, Spacing, characters, is_number};
use super::{Drawing, Reader, Shape, usual_width};
use crate::base::error::{Error, Result};
use crate::model::MAX_SIDE;
use crate::model::builder::check_side;

impl Reader<'_> {
    /// `above` is the header on an earlier line.
    pub(super) fn one_line(&self, line: &Line<'_>, above: Option<&Header>) -> Result<Drawing> {
        let (header, line) = without_prefix(line);
        let shape = match header.as_ref().or(above).map(|header| header.meaning(true)) {
            Some((rows, cols, _)) => Shape::Exactly(rows, cols),
            None => self.shape,
        };
        let rows = match self.fen(&line)? {
            Some(rows) => rows,
            None => self.unfold(&line, shape)?,
        };
        self.check_no_brackets(&rows)?;
        let mut drawing = self.finish(&rows)?;
        header.iter().try_for_each(|header| self.apply_header(header, &mut drawing))?;
        Ok(drawing)
    }

    fn fen<'a>(&self, line: &Line<'a>) -> Result<Option<Vec<Row<'a>>>> {
        let (Some(symbols), Some(field)) = (self.alphabet.symbols(), line.text.split_whitespace().next()) else {
            return Ok(None);
        };
        let is_one_row = matches!(self.shape, Shape::Exactly(1, _)) && field == line.text;
        let has_zeros = field.split(|c: char| !c.is_ascii_digit()).any(|number| number.starts_with('0'));
        let has_rows = field.trim_end_matches('/').contains('/') && !symbols.has('/');
        if has_zeros || field.contains([',', ';']) || !(has_rows || is_one_row) {
            return Ok(None);
        }
        let ranks = field.trim_end_matches('/').split('/');
        check_side(ranks.clone().count()).map_err(|error| self.source.blame_bytes(line.span.clone(), error))?;
        ranks.map(|rank| self.fen_rank(&line.part(rank), symbols)).collect::<Result<_>>().map(Some)
    }

    fn fen_rank<'a>(&self, rank: &Line<'a>, symbols: &Symbols) -> Result<Row<'a>> {
        let mut row = rank.row(Spacing::Packed, []);
        let mut rest = rank.text;
        while let Some(sign) = characters(rest).next() {
            let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit() && !symbols.has(c)).len();
            let (written, after) = rest.split_at(if digits > 0 { digits } else { sign.len() });
            let (text, times) = match written.chars().exactly_one() {
                _ if digits > 0 => (Cow::Borrowed("."), written.parse().unwrap_or(usize::MAX)),
                // Black's pieces are in lower case.
                Ok(c) if !symbols.has(c) && "kqrbnp".contains(c) && symbols.has(c.to_ascii_uppercase()) => {
                    (Cow::Owned(written.to_ascii_uppercase()), 1)
                }
                _ => (Cow::Borrowed(written), 1),
            };
            if times > MAX_SIDE - row.width() {
                let error = Error::limit(format!("this rank is past the limit of {MAX_SIDE} squares"));
                return Err(self.blame_row(&row, error));
            }
            row.labels.extend(std::iter::repeat_n(Label { text, span: rank.part(written).span }, times));
            rest = after;
        }
        Ok(row)
    }

    fn unfold<'a>(&self, line: &Line<'a>, shape: Shape) -> Result<Vec<Row<'a>>> {
        let split_at = |sign: &str| {
            let rows = line.text.split(sign).map(str::trim).filter(|row| !row.is_empty());
            rows.take(MAX_SIDE + 1).map(|row| self.split(&line.part(row))).collect::<Result<Vec<_>>>()
        };
        let is_used = |sign: &str| line.text.contains(sign) && !sign.chars().any(|c| self.alphabet.has(c));
        if let Some(sign) = ["\\n", "/"].into_iter().find(|sign| is_used(sign)) {
            return split_at(sign);
        }
        // These signs also stand between squares, so they part rows only if that makes a grid.
        for sign in ["|", ";", ",", "\t", " "].into_iter().filter(|sign| is_used(sign)) {
            let rows = split_at(sign)?;
            let are_rows = if shape == Shape::Any { sign == "|" } else { shape.fits(rows.len(), usual_width(&rows)) };
            if are_rows && rows.len() > 1 && rows.iter().all(|row| row.width() > 1) {
                return Ok(rows);
            }
        }
        let run = self.split(line)?;
        // Four or nine rows of the wrong length must not pass for the labels of a tiny grid.
        if shape == Shape::Square
            && run.texts().all(|label| characters(label).count() >= run.width().max(4) - 1)
            && run.texts().all_unique()
        {
            let error = Error::input(format!("these {} rows do not make a square grid", run.width()));
            return Err(self.blame_row(&run, error.help("look for a missing or extra row")));
        }
        self.fold(run, shape)
    }

    /// Cuts a run of labels into rows, if the shape says where.
    pub(super) fn fold<'a>(&self, run: Row<'a>, shape: Shape) -> Result<Vec<Row<'a>>> {
        let side = run.width().isqrt();
        let (cols, expected) = match shape {
            Shape::Exactly(rows, cols) if rows * cols == run.width() => (cols, None),
            Shape::Square if side * side == run.width() && side > 0 => (side, None),
            Shape::Exactly(rows, cols) if shape != self.shape => (cols, Some(format!("{rows} rows of {cols}"))),
            Shape::Square => (side, Some("a square number of them".to_owned())),
            // A model's own line is one row.
            Shape::Any if side > 1 && side * side == run.width() && self.source.file.is_some() => {
                let message =
                    format!("this line could be one row of {} squares, or {side} rows of {side}", run.width());
                let help =
                    "add `size`, or `rows` and `cols` as numbers, to the model's board; or put `/` between the rows";
                return Err(self.blame_row(&run, Error::input(message).help(help)));
            }
            _ => return Ok(vec![run]),
        };
        if let Some(expected) = expected {
            let error = Error::input(format!("this line has {} squares, but the grid needs {expected}", run.width()));
            return Err(self.blame_row(&run, error.help("give every row, on one line or each on its own")));
        }
        let row = |labels: &[Label<'a>]| {
            let span = labels[0].span.start..labels[labels.len() - 1].span.end;
            Row { labels: labels.to_vec(), spacing: run.spacing, span }
        };
        Ok(run.labels.chunks(cols).map(row).collect())
    }
}

/// Splits off the `10x2.` or `10x10:` that a line may start with.
fn without_prefix<'a>(line: &Line<'a>) -> (Option<Header>, Line<'a>) {
    let text = line.text.trim();
    let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
    let split = text.split_once(['.', ':', ' ', ',']).and_then(|(prefix, rest)| {
        let has_sizes = prefix.split_once(['x', 'X', '×']).is_some_and(|(side, _)| is_number(side));
        Some((Header::of(&line.part(prefix)).filter(|_| has_sizes)?, line.part(rest.trim())))
    });
    split.map_or((None, line.part(text)), |(header, rest)| (Some(header), rest))
}
