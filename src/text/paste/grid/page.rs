//! A grid drawn line by line, with whatever stands around it.

use itertools::Itertools;

use super::header::Header;
use super::row::{Line, Row};
use super::stars::stars_in;
use super::titles::{Candidate, Form, MAX_TITLES, is_solution_row, split_comment};
use super::{Drawing, Reader, Shape};
use crate::base::error::{Error, Result};
use crate::model::MAX_SIDE;

/// More lines or labels than these cannot be one grid with its frame, its titles and its solution.
const MAX_LINES: usize = 5 * MAX_SIDE;
const MAX_LABELS: usize = 3 * MAX_SIDE * MAX_SIDE;

impl Reader<'_> {
    /// `lines` are slices of the source.
    pub fn page(&self, lines: &[&str]) -> Result<Drawing> {
        let mut candidates = self.candidates(lines)?;
        self.drop_solution(&mut candidates);
        let Some(usual) = self.usual_form(&candidates) else { return self.finish(&[]) };
        self.drop_empty_lines(&mut candidates, usual);
        let header = self.take_header(&mut candidates, usual);
        let extent = self.extent(&candidates, usual)?;
        self.check_single(&candidates[extent.clone()], usual.1)?;
        let written = candidates[extent.clone()].iter().map(|line| line.text.as_ptr()).collect_vec();
        let mut drawing = match &candidates[extent.clone()] {
            [only] if self.may_be_folded(only) => self.one_line(&self.line(only.text), header.as_ref())?,
            _ => self.rows(candidates.drain(extent).map(|line| line.row).collect())?,
        };
        header.iter().try_for_each(|header| self.apply_header(header, &mut drawing))?;
        for &line in lines {
            let title = if written.contains(&line.as_ptr()) { split_comment(line).1 } else { line };
            stars_in(title).map_or(Ok(()), |stars| self.set_stars(stars, self.source.span(title), &mut drawing))?;
        }
        Ok(drawing)
    }

    pub(super) fn line<'a>(&self, text: &'a str) -> Line<'a> {
        Line { text, span: self.source.span(text) }
    }

    fn may_be_folded(&self, line: &Candidate<'_>) -> bool {
        line.row.width() > 1 || line.text.contains(|c: char| c.is_ascii_digit())
    }

    fn candidates<'a>(&self, lines: &[&'a str]) -> Result<Vec<Candidate<'a>>> {
        let squares = lines.iter().filter(|line| !line.trim().is_empty() && !self.is_stroke(line, false));
        let dashes_are_squares = self.alphabet.symbols().is_some()
            && (squares.clone().next().is_none()
                || squares.filter(|line| line.contains(['-', '_'])).any(|line| !self.is_prose(line)));
        // Where other rows have such labels, a row that has only those is no frame.
        let is_packed =
            |line: &str| line.is_ascii() && !line.contains(|c: char| c.is_whitespace() || c.is_lowercase() || c == '|');
        let rows = lines.iter().map(|line| line.trim()).filter(|line| is_packed(line) && !self.is_stroke(line, false));
        let widths: Vec<usize> =
            rows.filter(|line| line.contains(['+', '=', '-', '_'])).map(str::len).unique().collect();
        let is_row = |line: &str| {
            self.alphabet.symbols().is_none() && is_packed(line.trim()) && widths.contains(&line.trim().len())
        };
        let (mut candidates, mut follows_gap, mut labels) = (Vec::new(), false, 0);
        for &text in lines {
            if text.trim().is_empty() && !text.contains('\t') || self.is_comment(text) {
                follows_gap = true;
            } else if is_row(text) || !(self.is_stroke(text, dashes_are_squares) || is_table_rule(text, &candidates)) {
                let text = split_comment(text).0;
                let row = self.split(&self.line(text))?;
                labels += row.width();
                candidates.push(Candidate { text, row, follows_gap: std::mem::take(&mut follows_gap) });
            }
            if candidates.len() > MAX_LINES || labels > MAX_LABELS {
                let error = Error::limit(format!("the grid is past the limit of {MAX_SIDE} by {MAX_SIDE} squares"));
                return Err(self.blame_all(error));
            }
        }
        Ok(candidates)
    }

    /// The spacing and width of the grid's rows: those that are the most repeated and hold the most squares.
    fn usual_form(&self, lines: &[Candidate<'_>]) -> Option<Form> {
        let is_map = self.alphabet.symbols().is_some();
        let rows = lines
            .iter()
            .filter(|line| if is_map { !self.is_prose(line.text) } else { line.row.filled().next().is_some() });
        let counts = rows.clone().map(Candidate::form).counts();
        let usual = rows.max_by_key(|line| (counts[&line.form()].pow(2) * line.row.width(), line.text.len()));
        usual.or(lines.first()).map(Candidate::form)
    }

    /// A line of empty cells is a row only in a map that draws its free squares that way.
    fn drop_empty_lines(&self, lines: &mut Vec<Candidate<'_>>, usual: Form) {
        let rows = lines.iter().filter(|line| line.form() == usual);
        let are_rows =
            self.alphabet.symbols().is_some() && rows.flat_map(|line| line.row.texts()).all(|text| text != ".");
        let is_gap = |line: &Candidate<'_>| line.row.filled().next().is_none() && !(are_rows && line.form() == usual);
        for i in 1..lines.len() {
            lines[i].follows_gap |= is_gap(&lines[i - 1]);
        }
        lines.retain(|line| !is_gap(line));
    }

    /// Collections often print the answer below a region puzzle.
    fn drop_solution(&self, lines: &mut Vec<Candidate<'_>>) {
        let Some(last) = lines.iter().rposition(|line| is_solution_row(&line.row)) else { return };
        let side = lines[last].row.width();
        if self.alphabet.symbols().is_some() || side < 4 || last + 1 < 2 * side {
            return;
        }
        let (start, is_row) = (last + 1 - side, |line: &Candidate<'_>| line.row.width() == side);
        let is_solution = lines[start..=last].iter().all(|line| is_row(line) && is_solution_row(&line.row));
        let is_apart = self.shape == Shape::Square || !is_row(&lines[start - 1]);
        if is_solution && is_apart && !lines[last + 1..].iter().any(is_row) {
            let repeats_header = lines[..start - 1].iter().any(|line| line.text == lines[start - 1].text)
                && Header::of(&self.line(lines[start - 1].text)).is_some()
                && !is_row(&lines[start - 1]);
            lines.truncate(start - usize::from(repeats_header));
        }
    }

    fn take_header(&self, lines: &mut Vec<Candidate<'_>>, usual: Form) -> Option<Header> {
        let is_map = self.alphabet.symbols().is_some();
        let is_above = |line: &&Candidate<'_>| line.form() != usual || (is_map && self.is_prose(line.text));
        let above = lines.iter().take(MAX_TITLES).take_while(is_above).count();
        let (at, header) = (0..lines.len().saturating_sub(1).min(above + 1)).find_map(|at| {
            let header = Header::of(&self.line(lines[at].text))?;
            let (rows, cols, _) = header.meaning(self.shape != Shape::Any);
            let is_spare = self.shape != Shape::Any && rows == lines.len() - at - 1 && cols == usual.1;
            let names_files = lines[at].row.filled().count() > 1 && super::edges::counts(lines[at].row.filled());
            let is_padded = lines[at].row.filled().count() < usual.1 && !is_map;
            let is_header = if at < above {
                !names_files || is_spare
            } else {
                is_padded || is_spare && self.shape.fits(rows, cols)
            };
            is_header.then_some((at, header))
        })?;
        lines.remove(at);
        lines[at].follows_gap |= at > 0;
        Some(header)
    }

    /// Blank lines may fall anywhere in a grid, but not after what is a whole grid already.
    fn check_single(&self, lines: &[Candidate<'_>], width: usize) -> Result<()> {
        let first_gap = lines.iter().skip(1).position(|line| line.follows_gap).map(|at| at + 1);
        if width > 2 && first_gap == Some(width) && lines.len() >= 2 * width {
            let error = Error::input("a second grid starts here").help("keep one grid, or remove the blank line");
            return Err(self.blame_row(&lines[width].row, error));
        }
        Ok(())
    }

    pub(super) fn rows(&self, mut rows: Vec<Row<'_>>) -> Result<Drawing> {
        self.drop_margins(&mut rows);
        let rows = self.without_coordinates(rows)?;
        self.check_no_brackets(&rows)?;
        let gap = rows.iter().flat_map(|row| &row.labels).find(|label| label.text.is_empty());
        if let (Some(gap), None) = (gap, self.alphabet.symbols()) {
            let error = Error::input("expected a region's label, but this cell is empty");
            return Err(self.source.blame_bytes(gap.span.clone(), error.help("write `.` for a square in no region")));
        }
        self.finish(&rows)
    }

    /// Removes the empty cells around a grid that has none inside, as a spreadsheet or a last comma leaves them.
    fn drop_margins(&self, rows: &mut [Row<'_>]) {
        let margin = |row: &Row<'_>| row.texts().take_while(|text| text.is_empty()).count();
        let is_solid = |row: &Row<'_>| {
            let filled = row.filled().count();
            filled > 1 && row.texts().skip(margin(row)).take(filled).all(|text| !text.is_empty())
        };
        let is_drawn_in_full = rows.iter().any(|row| row.texts().any(|text| text == "."));
        if rows.iter().all(is_solid) && (is_drawn_in_full || self.alphabet.symbols().is_none()) {
            let left = rows.iter().map(margin).min().unwrap_or(0);
            let right = rows.iter().map(|row| margin(row) + row.filled().count()).max().unwrap_or(0);
            for row in rows {
                let end = if self.alphabet.symbols().is_none() { margin(row) + row.filled().count() } else { right };
                row.labels.truncate(end);
                row.labels.drain(..left);
            }
        }
    }
}

/// Whether the line is the `|-|-|` below the head of a Markdown table that has an empty corner and names the files.
fn is_table_rule(line: &str, above: &[Candidate<'_>]) -> bool {
    let is_head = |row: &Row<'_>| row.texts().next() == Some("") && super::edges::counts(row.filled());
    line.contains('|')
        && line.contains('-')
        && line.chars().all(|c| "|-: ".contains(c))
        && above.last().is_some_and(|head| is_head(&head.row))
}
