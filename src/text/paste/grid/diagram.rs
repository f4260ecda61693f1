//! Boards as the `text` format draws them: ranks at the left, files below, and perhaps several side by side.
//! A square is found by the column of its file's name, as free squares may be blank and others have marks round them.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::row::Spacing;
use super::{Drawing, Reader, Shape};
use crate::base::error::Result;
use crate::model::file_name;

/// What may stand between the squares.
const DECORATION: &str = " []()<>·▕";
const REGIONS_CAPTION: &str = "Regions:";
/// The legend of a diagram whose crosses are empty squares.
const CROSS_LEGEND: &str = "empty in every solution";

impl Reader<'_> {
    /// The boards whose files are on the last of `lines`, if it is such a line and they are in line with it.
    pub fn diagrams(&self, lines: &[&str]) -> Option<Result<Vec<Drawing>>> {
        let Shape::Exactly(rows, cols) = self.shape else { return None };
        let (footer, above) = lines.split_last()?;
        let (titles, ranks) = above.split_at(above.len().checked_sub(rows)?);
        let files = footer.split_whitespace().enumerate().map(|(i, file)| {
            let end = self.source.span(file).end - self.source.span(footer).start;
            (file == file_name(i % cols + 1)).then(|| end - 1)
        });
        let mut columns: Vec<usize> = files.collect::<Option<_>>()?;
        if columns.is_empty() || !columns.len().is_multiple_of(cols) {
            return None;
        }
        // The regions, if they are drawn, come last.
        let boards_end = titles.last().and_then(|title| title.trim_end().strip_suffix(REGIONS_CAPTION));
        let width = boards_end.map_or(usize::MAX, |before| before.chars().count());
        columns.retain(|&column| column < width);

        let squares = ranks.iter().zip((1..=rows).rev()).map(|(line, rank)| {
            squares_at(line, &columns, width).filter(|found| found.1 == rank.to_string().repeat(columns.len() / cols))
        });
        let squares: Vec<Vec<&str>> = squares.map(|found| Some(found?.0)).collect::<Option<_>>()?;
        if squares.iter().flatten().contains(&"") && squares.iter().flatten().contains(&".") {
            return None;
        }
        let is_cross = |square: &str| {
            square.chars().any(|c| "x-×".contains(c) && !self.alphabet.has(c))
                && self.source.text.contains(CROSS_LEGEND)
        };
        let crosses = squares.iter().flatten().copied().unique().filter(|square| is_cross(square)).collect_vec();
        let board = |i: usize| {
            let rows = ranks.iter().zip(&squares).map(|(line, squares)| {
                let own = squares[i * cols..][..cols].iter().map(|&s| if crosses.contains(&s) { &s[..0] } else { s });
                self.line(line).row(Spacing::Spaced, own)
            });
            self.finish(&rows.collect_vec())
        };
        Some((0..columns.len() / cols).map(board).collect())
    }
}

/// What stands in these columns, and the digits that stand in others, unless anything else does.
fn squares_at<'a>(line: &'a str, columns: &[usize], width: usize) -> Option<(Vec<&'a str>, String)> {
    let (mut squares, mut digits) = (Vec::new(), String::new());
    for (column, character) in line.graphemes(true).take(width).enumerate() {
        if columns.get(squares.len()) == Some(&column) {
            squares.push(character.trim());
        } else if character.starts_with(|c: char| c.is_ascii_digit()) {
            digits.push_str(character);
        } else if !DECORATION.contains(character) {
            return None;
        }
    }
    squares.resize(columns.len(), &line[line.len()..]);
    Some((squares, digits))
}
