//! Coordinates round the edge of a grid. An edge that could be squares is kept if the grid makes sense with it.

use itertools::{Itertools, iproduct};

use super::reader::{Reader, usual_width};
use super::titles::Sort;
use crate::base::error::{Error, Result};
use crate::text::paste::row::{Row, are_coordinates};

/// Fewer labels may run in order by chance.
const TELLING_LENGTH: usize = 3;

/// How many lines of coordinates there are at the top, the bottom, the left and the right: 0 or 1.
pub(super) type Edges = [usize; 4];

/// The rows without their coordinates, and the edges that had them.
pub(super) fn strip<'a>(reader: &Reader<'_>, rows: &[Row<'a>]) -> Result<(Edges, Vec<Row<'a>>)> {
    let choices = iproduct!(0..2, 0..2, 0..2, 0..2).map(Edges::from).sorted_by_key(|edges| edges.iter().sum::<usize>());
    let readings = choices.filter_map(|edges| Some((edges, inside(edges, rows)?))).collect_vec();
    let is_sound = |(_, body): &(Edges, Vec<Row<'_>>)| {
        let is_row = |row: &Row<'_>| {
            row.width() == body[0].width() && row.labels.iter().all(|label| reader.alphabet.admits(label))
        };
        body.iter().all(is_row) && reader.shape.fits(body.len(), body[0].width())
    };
    // With no sound reading, the barest one gives the most useful error.
    let barest = readings.len().checked_sub(1).filter(|&last| usual_width(&readings[last].1) >= TELLING_LENGTH);
    let chosen = readings.iter().position(is_sound).or(barest).unwrap_or(0);
    if chosen == 0 && reader.alphabet.is_regions() {
        for ([top, bottom, _, right], body) in readings.iter().skip(1) {
            let row = &rows[bottom * (rows.len() - 1)];
            let (edge, at) = if top + bottom > 0 { ("line", 1) } else { ("column", right * (row.width() - 1)) };
            let is_foreign =
                || body.iter().flat_map(|row| &row.labels).all(|label| Sort::of(label) != Sort::of(row.labels[at]));
            if body.len().min(usual_width(body)) >= TELLING_LENGTH && is_foreign() {
                let error = Error::input(format!("this {edge} could be coordinates or squares"))
                    .help("remove the coordinates; or, if these are squares, write the grid as a list of rows");
                return Err(reader.source.blame(row.labels[at], error));
            }
        }
    }
    Ok(readings.into_iter().nth(chosen).unwrap_or_else(|| ([0; 4], rows.to_vec())))
}

/// Whether the coordinates on these edges run against ours: from the top, or from the right.
pub(super) fn are_reversed([top, bottom, left, right]: Edges, rows: &[Row<'_>]) -> bool {
    let descends = |labels: &[&str]| match labels {
        [first, second, ..] => (first.len(), first) > (second.len(), second),
        _ => false,
    };
    let is_name = |label: &&str| label.starts_with(char::is_alphanumeric);
    let files = rows[if top > 0 { 0 } else { rows.len() - 1 }].labels.iter().copied().filter(is_name);
    let body = &rows[top..rows.len() - bottom];
    let ranks = body.iter().rev().map(|row| row.labels[if left > 0 { 0 } else { row.width() - 1 }]);
    (top + bottom > 0 && descends(&files.collect_vec())) || (left + right > 0 && descends(&ranks.collect_vec()))
}

/// What lies inside these edges, if each of them counts along its side.
fn inside<'a>([top, bottom, left, right]: Edges, rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    let sides = left + right;
    let body = rows.get(top..rows.len().checked_sub(bottom)?)?;
    if body.is_empty() || body.iter().any(|row| row.width() <= sides) {
        return None;
    }
    let width = usual_width(body) - sides;
    let names_files = |row: &Row<'_>| {
        let is_corner = |label: &&str| sides > 0 && !label.starts_with(char::is_alphanumeric);
        let files =
            row.labels.iter().copied().skip_while(is_corner).take_while(|label| !is_corner(label)).collect_vec();
        files.len() == width && row.width() <= width + sides && are_coordinates(&files)
    };
    let holds = (top == 0 || names_files(&rows[0]))
        && (bottom == 0 || names_files(&rows[rows.len() - 1]))
        && (left == 0 || are_coordinates(&body.iter().map(|row| row.labels[0]).collect_vec()))
        && (right == 0 || are_coordinates(&body.iter().map(|row| row.labels[row.width() - 1]).collect_vec()));
    holds.then(|| {
        body.iter().map(|row| Row { labels: row.labels[left..row.width() - right].to_vec(), ..*row }).collect()
    })
}
