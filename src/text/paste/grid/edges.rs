//! Coordinates round the edge of a grid. An edge that could be squares is kept if the grid makes sense with it.

use itertools::{Itertools, iproduct};

use super::row::Row;
use super::titles::Class;
use super::{Reader, usual_width};
use crate::base::error::{Error, Result};
use crate::model::file_name;

/// Fewer labels may run in order by chance.
const TELLING_LENGTH: usize = 3;

/// Whether the labels run `a b c`, `1 2 3` or `0 1 2`, either way round.
pub(super) fn counts<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let length = labels.clone().count();
    let spellings: [fn(usize) -> String; 3] = [|i| file_name(i + 1), |i| (i + 1).to_string(), |i| i.to_string()];
    let runs = |(spell, is_reversed): (fn(usize) -> String, bool)| {
        labels.clone().enumerate().all(|(i, label)| {
            let expected = spell(if is_reversed { length - 1 - i } else { i });
            label.trim_end_matches([':', '.', ')']).eq_ignore_ascii_case(&expected)
        })
    };
    length > 0 && iproduct!(spellings, [false, true]).any(runs)
}

/// How many lines of coordinates each side has: 0 or 1.
#[derive(Clone, Copy, Default)]
struct Edges {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

impl Edges {
    fn count(self) -> usize {
        self.top + self.bottom + self.left + self.right
    }

    fn body<'r, 'a>(self, rows: &'r [Row<'a>]) -> &'r [Row<'a>] {
        &rows[self.top..rows.len() - self.bottom]
    }

    fn squares<'r>(self, rows: &'r [Row<'_>]) -> impl Iterator<Item = &'r str> {
        self.body(rows).iter().flat_map(move |row| row.texts().take(row.width() - self.right).skip(self.left))
    }

    /// The width inside these edges, if each of them counts along its side.
    fn width(self, rows: &[Row<'_>]) -> Option<usize> {
        let sides = self.left + self.right;
        if rows.len() <= self.top + self.bottom || self.body(rows).iter().any(|row| row.width() <= sides) {
            return None;
        }
        let body = self.body(rows);
        let width = usual_width(body) - sides;
        let names_files = |row: &Row<'_>| {
            let is_corner = |label: &&str| sides > 0 && !label.starts_with(char::is_alphanumeric);
            let files = row.texts().skip_while(is_corner).take_while(|label| !is_corner(label));
            files.clone().count() == width && row.width() <= width + sides && counts(files)
        };
        let holds = (self.top == 0 || names_files(&rows[0]))
            && (self.bottom == 0 || names_files(&rows[rows.len() - 1]))
            && (self.left == 0 || counts(body.iter().map(|row| row.labels[0].text.as_ref())))
            && (self.right == 0 || counts(body.iter().map(|row| row.labels[row.width() - 1].text.as_ref())));
        holds.then_some(width)
    }
}

impl Reader<'_> {
    pub(super) fn without_coordinates<'a>(&self, mut rows: Vec<Row<'a>>) -> Result<Vec<Row<'a>>> {
        let all =
            iproduct!(0..2, 0..2, 0..2, 0..2).map(|(top, bottom, left, right)| Edges { top, bottom, left, right });
        let readings =
            all.filter_map(|edges| Some((edges, edges.width(&rows)?))).sorted_by_key(|reading| reading.0.count());
        let readings = readings.collect_vec();
        if readings.iter().all(|reading| reading.0.count() == 0) {
            return Ok(rows);
        }
        let is_sound = |&&(edges, width): &&(Edges, usize)| {
            edges.body(&rows).iter().all(|row| row.width() == width + edges.left + edges.right)
                && self.shape.fits(edges.body(&rows).len(), width)
                && edges.squares(&rows).all(|label| self.alphabet.admits(label))
        };
        // With no sound reading, the barest one gives the most useful error.
        let barest = || readings.last().filter(|reading| reading.1 >= TELLING_LENGTH);
        let edges = readings.iter().find(is_sound).or_else(barest).map_or(Edges::default(), |reading| reading.0);
        if edges.count() == 0 && self.alphabet.symbols().is_none() {
            readings.iter().try_for_each(|&(other, width)| self.check_not_foreign(&rows, other, width))?;
        }
        rows.truncate(rows.len() - edges.bottom);
        rows.drain(..edges.top);
        for row in &mut rows {
            row.labels.truncate(row.width() - edges.right);
            row.labels.drain(..edges.left);
        }
        Ok(rows)
    }

    /// Refuses to keep an edge that counts and is unlike every other label.
    fn check_not_foreign(&self, rows: &[Row<'_>], edges: Edges, width: usize) -> Result<()> {
        if edges.count() == 0 || width.min(edges.body(rows).len()) < TELLING_LENGTH {
            return Ok(());
        }
        let row = if edges.bottom == 1 { &rows[rows.len() - 1] } else { &rows[0] };
        let at = if edges.top + edges.bottom > 0 { 1 } else { edges.right * (row.width() - 1) };
        let class = Class::of(&row.labels[at].text);
        if edges.squares(rows).any(|label| Class::of(label) == class) {
            return Ok(());
        }
        let edge = if edges.top + edges.bottom > 0 { "line" } else { "column" };
        let error = Error::input(format!("this {edge} could be coordinates or squares"))
            .help("remove the coordinates; or, if these are squares, write the grid as a list of rows");
        Err(self.source.blame_bytes(row.labels[at].span.clone(), error))
    }
}
