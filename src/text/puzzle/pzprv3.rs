//! pzprv3, the files that puzz.link saves. They are read, and never written.

use std::iter::Peekable;

use itertools::Itertools;

use super::sheet::{Content, Sheet, side, unexpected, whole_number};
use super::{borders, genre_named};
use crate::base::error::{Error, Result, quoted};
use crate::base::words::counted;
use crate::model::{Grid, LinkGenre};
use crate::text::paste::source::Source;
use crate::text::reading::Reading;

/// What starts the part after the puzzle: its author, the player's moves, or in old files its link.
const APPENDICES: [&str; 4] = ["info:", "history:", "__HISTORY__", "http"];
const SIGN: Content = Content::Sign(LinkGenre::SIGN);

/// Whether the text starts with the line `pzprv3`, which may have a version, as in `pzprv3.1`.
pub(super) fn is_start(text: &str) -> bool {
    let first = text.trim_start().split(['/', '\n', '\r']).next().unwrap_or_default().trim_end();
    first.strip_prefix("pzprv3").is_some_and(|version| version.chars().all(|c| c == '.' || c.is_ascii_digit()))
}

pub(super) fn read(source: Source<'_>) -> Result<(LinkGenre, Reading<Sheet>)> {
    if let Some(second) = source.text.lines().filter(|line| is_start(line)).nth(1) {
        return Err(source.blame(second, Error::input("a second puzzle starts here").help("give one at a time")));
    }
    let lines = source.text.split(['\n', '\r', '/']).map(str::trim).filter(|line| !line.is_empty());
    let lines = lines.filter(|line| !line.starts_with("```")).skip_while(|line| !is_start(line)).skip(1);
    let lines = lines.take_while(|line| !APPENDICES.iter().any(|start| line.starts_with(start)));
    let mut file = File { source, lines: lines.peekable(), has_marks: false };
    let genre = file.line("the genre", genre_named)?;
    let rows = file.line("the size", |line| side(line, "rows"))?;
    let mut sheet = Sheet::new(rows, file.line("the size", |line| side(line, "columns"))?);
    if genre.has_number() {
        sheet.number = Some(file.number("the number of stars")?);
    }
    match genre {
        LinkGenre::StarBattle | LinkGenre::Norinori => file.regions(&mut sheet)?,
        LinkGenre::Akari => file.walls(&mut sheet)?,
        LinkGenre::Tents => file.trees(&mut sheet)?,
    }
    if let Some(line) = file.lines.next() {
        return Err(source.blame(line, Error::input("the file goes on after the puzzle").help("is its size right?")));
    }
    let note = format!("{}: the player's marks are passed over.", source.file.unwrap_or_default());
    Ok((genre, Reading { value: sheet, notes: Vec::from_iter(file.has_marks.then_some(note)) }))
}

struct File<'a, Lines: Iterator<Item = &'a str>> {
    source: Source<'a>,
    lines: Peekable<Lines>,
    /// Whether a player has marked anything.
    has_marks: bool,
}

impl<'a, Lines: Iterator<Item = &'a str>> File<'a, Lines> {
    fn line<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        let Some(line) = self.lines.next() else {
            let (end, error) =
                (self.source.text.trim_end().len(), format!("the file is cut short: it ends before {what}"));
            return Err(self.source.blame_bytes(end..end, Error::input(error)));
        };
        read(line).map_err(|error| self.source.blame(line, error))
    }

    fn number(&mut self, what: &str) -> Result<usize> {
        self.line(what, |line| whole_number(line).ok_or_else(|| unexpected(line, what)))
    }

    /// Its words, in reading order.
    fn grid(&mut self, rows: usize, cols: usize) -> Result<Vec<&'a str>> {
        let row = |line: &'a str| match line.split_whitespace().collect_vec() {
            words if words.len() == cols => Ok(words),
            words => Err(Error::input(format!("this row has {}, not {cols}", counted(words.len(), "word")))),
        };
        // A row without words leaves no line.
        let rows = if cols == 0 { 0 } else { rows };
        (0..rows).map(|_| self.line("the last row", row)).flatten_ok().collect()
    }

    fn refuse(&self, word: &str, expected: &str) -> Error {
        self.source.blame(word, unexpected(word, expected))
    }

    /// A grid that holds only the player's `marks` and `blank`. The file may end before it.
    fn marks(&mut self, rows: usize, cols: usize, blank: &str, marks: &[&str]) -> Result<()> {
        if self.lines.peek().is_none() {
            return Ok(());
        }
        for word in self.grid(rows, cols)?.into_iter().filter(|word| *word != blank) {
            if !marks.contains(&word) {
                return Err(self.refuse(word, &format!("`{blank}` or a player's mark")));
            }
            self.has_marks = true;
        }
        Ok(())
    }

    fn regions(&mut self, sheet: &mut Sheet) -> Result<()> {
        let stated = self.number("the number of regions")?;
        let words = self.grid(sheet.rows, sheet.cols)?;
        if let Some(word) = words.iter().find(|word| whole_number(word).is_none()) {
            return Err(self.refuse(word, "the number of a region"));
        }
        let grid = Grid::new(words.chunks(sheet.cols));
        if grid.labels.len() != stated {
            let message = format!("the grid has {}, but the file says {stated}", counted(grid.labels.len(), "region"));
            return Err(self.source.blame(words[0], Error::input(message)));
        }
        // puzz.link would take it as several regions, which its writer can hardly have meant.
        if let Some(label) = borders::split_region(&grid) {
            let error = Error::input(format!("the region {} is split, which pzprv3 cannot say", quoted(label)));
            return Err(self.source.blame(words[0], error.help("number each part, or use the plain form")));
        }
        sheet.regions = Some(grid);
        self.marks(sheet.rows, sheet.cols, ".", &["#", "+"])
    }

    fn walls(&mut self, sheet: &mut Sheet) -> Result<()> {
        for word in self.grid(sheet.rows, sheet.cols)? {
            self.has_marks |= matches!(word, "#" | "+");
            sheet.squares.push(match (word, whole_number(word)) {
                ("." | "#" | "+", _) => Content::Empty,
                ("-", _) => SIGN,
                (_, Some(number @ 0..=4)) => Content::Number(number),
                _ => return Err(self.refuse(word, "`.`, `-`, `#`, `+` or a number up to 4")),
            });
        }
        self.marks(sheet.rows, sheet.cols, ".", &["-"])
    }

    fn trees(&mut self, sheet: &mut Sheet) -> Result<()> {
        let (rows, cols) = (sheet.rows, sheet.cols);
        for (index, word) in self.grid(rows + 1, cols + 1)?.into_iter().enumerate().skip(1) {
            if index <= cols {
                sheet.column_clues.push(self.clue(word)?);
            } else if index % (cols + 1) == 0 {
                sheet.row_clues.push(self.clue(word)?);
            } else {
                self.has_marks |= matches!(word, "A" | "-");
                sheet.squares.push(match word {
                    "." | "A" | "-" => Content::Empty,
                    "1" => SIGN,
                    _ => return Err(self.refuse(word, "`.`, `1`, `A` or `-`")),
                });
            }
        }
        let on_borders = ["-1", "1", "2"];
        self.marks(rows, cols - 1, "0", &on_borders)?;
        self.marks(rows - 1, cols, "0", &on_borders)
    }

    fn clue(&mut self, word: &str) -> Result<Option<usize>> {
        let ticked = word.strip_prefix('c');
        self.has_marks |= ticked.is_some();
        match ticked.unwrap_or(word) {
            // -2 is a question mark.
            "." | "-2" => Ok(None),
            clue => whole_number(clue).map(Some).ok_or_else(|| self.refuse(word, "a clue or `.`")),
        }
    }
}
