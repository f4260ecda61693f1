//! The plain form: a line with the size, and then the grids that the model names, in words.

use itertools::Itertools;

use super::sheet::{Content, Sheet, is_digits, side, unexpected, whole_number};
use crate::base::error::{Error, Result};
use crate::base::words::counted;
use crate::model::{Grid, PuzzleForm, PuzzleGrid, name_of};
use crate::text::paste::source::Source;
use crate::text::reading::Reading;

/// The first is written. Editors turn it into the other dashes.
const BLANKS: [&str; 6] = ["-", "\u{2013}", "\u{2014}", "\u{2212}", ".", ""];
/// The first is written.
const IN_NO_REGION: [&str; 2] = ["@", "#"];
/// What a spreadsheet puts between cells.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// In a narrower grid, a row without spaces could be a single number.
const NARROWEST_PACKED: usize = 4;

fn words(line: &str) -> impl Iterator<Item = &str> {
    let parts_words = |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || c == '"';
    line.split(parts_words).filter(|word| !word.is_empty())
}

fn is_header(line: &str) -> bool {
    matches!(words(line).count(), 2 | 3) && words(line).all(is_digits)
}

pub(super) fn has_header(text: &str) -> bool {
    text.lines().any(is_header)
}

/// Whether the line is for people, as a title, a credit or a fence of backticks is.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic() && *c != 'x').unique().count() > 1;
    line.trim_start().starts_with("```") || words(line).any(is_word)
}

pub(super) fn read(source: Source<'_>, form: &PuzzleForm) -> Result<Reading<Sheet>> {
    let mut lines = source.text.lines().filter(|line| words(line).next().is_some()).peekable();
    let mut passed_over = lines.peeking_take_while(|line| is_prose(line)).collect_vec();
    let mut file = File { source, lines, form };
    let mut sheet = file.header()?;
    for &grid in &form.grids {
        file.grid(grid, &mut sheet)?;
    }
    for line in file.lines {
        // A row of regions may be made of words.
        let could_be_row = form.has(PuzzleGrid::Regions) && row(line, sheet.cols).is_ok();
        if !is_prose(line) || could_be_row {
            let error = Error::input(format!("the file goes on after a puzzle of {}", counted(sheet.rows, "row")));
            return Err(
                source.blame(line, error.help("check the size in the first line, and give one puzzle at a time"))
            );
        }
        passed_over.push(line);
    }
    let note = passed_over.first().map(|first| {
        let (name, first) = (source.file.unwrap_or_default(), source.line_of(source.span(first).start));
        match passed_over.len() {
            1 => format!("{name}: the text on line {first} is passed over."),
            lines => format!("{name}: {lines} lines of text are passed over, the first on line {first}."),
        }
    });
    Ok(Reading { value: sheet, notes: Vec::from_iter(note) })
}

/// The `length` words of a line.
fn row(line: &str, length: usize) -> Result<Vec<&str>> {
    let cells = || line.split(SEPARATORS).map(|cell| cell.trim().trim_matches('"'));
    match words(line).collect_vec() {
        words if words.len() == length => Ok(words),
        // In a spreadsheet, an empty cell is a blank.
        _ if length > 1 && cells().count() == length && cells().all(|cell| words(cell).count() <= 1) => {
            Ok(cells().collect())
        }
        words if words.len() == 1 && length >= NARROWEST_PACKED && words[0].chars().count() == length => {
            Ok(words[0].matches(|_| true).collect())
        }
        words => Err(Error::input(format!("this line has {}, not {length}", counted(words.len(), "word")))),
    }
}

struct File<'a, Lines> {
    source: Source<'a>,
    lines: Lines,
    form: &'a PuzzleForm,
}

impl<'a, Lines: Iterator<Item = &'a str>> File<'a, Lines> {
    /// Adds what the model expects of a file.
    fn blame(&self, part: &str, error: Error) -> Error {
        let number = self.form.number.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
        let grids = self.form.grids.iter().map(|&grid| name_of(&PuzzleGrid::NAMES, grid)).join(", then ");
        self.source.blame(part, error.help(format!("this model's files hold a line `ROWS COLS{number}`, then {grids}")))
    }

    fn line(&mut self, what: &str) -> Result<&'a str> {
        self.lines.next().ok_or_else(|| {
            let text = self.source.text.trim_end();
            self.blame(&text[text.len()..], Error::input(format!("the file is cut short: it ends before {what}")))
        })
    }

    fn header(&mut self) -> Result<Sheet> {
        let line = self.line("the size")?;
        let (rows, cols, number) = match words(line).collect_vec()[..] {
            [rows, cols] => (rows, cols, None),
            [rows, cols, number] if self.form.number.is_some() => (rows, cols, Some(number)),
            _ => return Err(self.blame(line, unexpected(line.trim(), "the size"))),
        };
        let side = |word, what| side(word, what).map_err(|error| self.blame(word, error));
        let mut sheet = Sheet::new(side(rows, "rows")?, side(cols, "columns")?);
        sheet.number = number.map(|word| self.number(word, "a whole number")).transpose()?;
        Ok(sheet)
    }

    fn number(&self, word: &str, expected: &str) -> Result<usize> {
        whole_number(word).ok_or_else(|| self.blame(word, unexpected(word, expected)))
    }

    /// The words of some lines, in reading order.
    fn words(&mut self, rows: usize, length: usize) -> Result<Vec<&'a str>> {
        let mut words = Vec::new();
        for _ in 0..rows {
            let line = self.line("the last row")?;
            words.extend(row(line, length).map_err(|error| self.blame(line, error))?);
        }
        Ok(words)
    }

    fn grid(&mut self, grid: PuzzleGrid, sheet: &mut Sheet) -> Result<()> {
        match grid {
            PuzzleGrid::RowClues => sheet.row_clues = self.margin(sheet.rows)?,
            PuzzleGrid::ColumnClues => sheet.column_clues = self.margin(sheet.cols)?,
            PuzzleGrid::Map | PuzzleGrid::Clues => {
                let words = self.words(sheet.rows, sheet.cols)?;
                sheet.squares = words.iter().map(|word| self.content(word, grid)).try_collect()?;
            }
            PuzzleGrid::Regions => {
                let label = |word| if BLANKS.contains(&word) || IN_NO_REGION.contains(&word) { "." } else { word };
                let labels = self.words(sheet.rows, sheet.cols)?.into_iter().map(label).collect_vec();
                sheet.regions = Some(Grid::new(labels.chunks(sheet.cols)));
            }
        }
        Ok(())
    }

    fn margin(&mut self, length: usize) -> Result<Vec<Option<usize>>> {
        let words = self.words(1, length)?;
        let clue = |word| (!BLANKS.contains(&word)).then(|| self.number(word, "a clue or `-`")).transpose();
        words.into_iter().map(clue).collect()
    }

    fn content(&self, word: &str, grid: PuzzleGrid) -> Result<Content> {
        let signs = self.form.legend.iter().map(|entry| entry.0);
        let spells = |sign: char| word.chars().eq([sign]);
        let in_capitals = || signs.clone().find(|sign| spells(sign.to_ascii_uppercase()));
        if let Some(sign) = signs.clone().find(|&sign| spells(sign)).or_else(in_capitals) {
            return Ok(Content::Sign(sign));
        }
        match whole_number(word) {
            Some(number) if grid == PuzzleGrid::Clues => Ok(Content::Number(number)),
            _ if BLANKS.contains(&word) => Ok(Content::Empty),
            _ => {
                let number = (grid == PuzzleGrid::Clues).then(|| "a number".to_owned());
                let mut known = ['-'].into_iter().chain(signs).map(|sign| format!("`{sign}`")).chain(number);
                Err(self.blame(word, unexpected(word, &known.join(" or "))))
            }
        }
    }
}

pub(super) fn write(form: &PuzzleForm, sheet: &Sheet) -> String {
    let mut lines = vec![[sheet.rows, sheet.cols].into_iter().chain(sheet.number).join(" ")];
    let margin = |clues: &[Option<usize>]| {
        clues.iter().map(|clue| clue.map_or(Content::Empty, Content::Number)).map(spelt).join(" ")
    };
    for grid in &form.grids {
        match grid {
            PuzzleGrid::RowClues => lines.push(margin(&sheet.row_clues)),
            PuzzleGrid::ColumnClues => lines.push(margin(&sheet.column_clues)),
            PuzzleGrid::Map | PuzzleGrid::Clues => {
                lines.extend(sheet.squares.chunks(sheet.cols).map(|row| row.iter().copied().map(spelt).join(" ")));
            }
            PuzzleGrid::Regions => lines.extend(sheet.regions.iter().flat_map(region_rows)),
        }
    }
    lines.join("\n") + "\n"
}

fn spelt(content: Content) -> String {
    match content {
        Content::Empty => BLANKS[0].to_owned(),
        Content::Number(number) => number.to_string(),
        Content::Sign(sign) => sign.to_string(),
    }
}

/// The regions keep their labels if all of those are plain words. Otherwise they are numbered.
fn region_rows(grid: &Grid) -> Vec<String> {
    let is_plain = |label: &String| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric());
    let keeps_labels = grid.labels.iter().all(|label| label == "." || is_plain(label));
    let word = |&index: &u32| match grid.labels[index as usize].as_str() {
        "." => IN_NO_REGION[0].to_owned(),
        label if keeps_labels => label.to_owned(),
        _ => (index + 1).to_string(),
    };
    grid.rows.iter().map(|row| row.iter().map(word).join(" ")).collect()
}
