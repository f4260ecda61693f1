//! Tells the lines of a grid from the titles, comments and frames around them.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::alphabet::{BLANKS, MARKS};
use super::row::{BARS, Row, Spacing, characters, is_number};
use super::stars::is_terse_title;
use super::{Reader, Shape, edges};
use crate::base::error::{Error, Result};

/// The most lines that are taken for titles above a grid and notes below it.
pub(super) const MAX_TITLES: usize = 200;

/// The sort of a label. A puzzle's labels are of one or two sorts, and a title's are mostly of others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Number,
    Capital,
    Small,
    Punctuation,
    Picture,
    Word,
}

impl Class {
    pub fn of(label: &str) -> Class {
        match label.chars().next() {
            _ if is_number(label) => Class::Number,
            _ if characters(label).nth(1).is_some() => Class::Word,
            Some(c) if c.is_uppercase() => Class::Capital,
            Some(c) if c.is_lowercase() => Class::Small,
            Some(c) if !c.is_ascii() => Class::Picture,
            _ => Class::Punctuation,
        }
    }
}

/// The spacing and the width of a line.
pub(super) type Form = (Spacing, usize);

/// A line that may be a row.
pub(super) struct Candidate<'a> {
    pub text: &'a str,
    pub row: Row<'a>,
    pub follows_gap: bool,
}

impl Candidate<'_> {
    pub fn form(&self) -> Form {
        (self.row.spacing, self.row.width())
    }

    /// Its labels, if it were one of the rows that have this spacing and these `labels`.
    fn labels_among(&self, spacing: Spacing, labels: &FxHashSet<&str>) -> Vec<&str> {
        match (spacing, self.row.spacing) {
            (Spacing::Packed, _) => characters(self.text).collect(),
            // Among spaced rows, a packed one is made of the same labels or is a word.
            (_, Spacing::Packed) if self.row.filled().any(|label| !labels.contains(label)) => vec![self.text.trim()],
            _ => self.row.filled().collect(),
        }
    }
}

/// Whether the text has a word of several different letters, or is a date or a numbered title.
fn has_words(text: &str) -> bool {
    let is_word = |word: &str| word.chars().unique().count() >= 3;
    let has_number = text.contains(|c: char| c.is_ascii_digit()) && text.contains(['-', '#', '.', '/', ':']);
    text.split(|c: char| !c.is_alphabetic()).any(is_word) || (has_number && is_word(text))
}

/// Parts a row from a comment after it. Among labels that are words, a `#` is one more label.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let is_word = |word: &str| word.chars().unique().count() >= 3;
    let parts = line.rsplit_once(" # ").or_else(|| line.rsplit_once(" // ")).filter(|(row, comment)| {
        let mut labels = row.split([' ', '\t', ',', ';']).filter(|label| !label.is_empty());
        let count = labels.clone().count();
        let is_row = count == 1 || (count > 1 && labels.all(|label| label.len() <= 2));
        is_row && comment.split(|c: char| !c.is_lowercase()).any(is_word)
    });
    parts.unwrap_or((line, &line[..0]))
}

/// Whether the text is one word in the usual case, as `Monday` is and `aaBBcc` is not.
fn is_capitalised(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.chars().skip(1).take(3).all(char::is_lowercase)
}

impl Reader<'_> {
    /// Whether the line is a comment, or a fence around a block of text.
    pub(super) fn is_comment(&self, line: &str) -> bool {
        if ["\"\"\"", "'''"].iter().any(|quotes| line.trim() == *quotes || line.contains(&format!("= {quotes}"))) {
            return true;
        }
        let line = line.trim().trim_start_matches('"');
        let after_sign = line.trim_start_matches(['#', '%', '$', ';']);
        let is_signed = after_sign.len() < line.len() && after_sign.starts_with(' ');
        let is_squares = match self.alphabet.symbols() {
            Some(_) => characters(line).all(|label| self.alphabet.admits(label) || !has_letters(label)),
            None => line.split_whitespace().count() > 2 && line.split_whitespace().all(|word| word.len() <= 2),
        };
        (is_signed && !is_squares) || line.starts_with("// ") || line.starts_with("```")
    }

    /// Whether the line is a level stroke of a frame, or underlines a title.
    pub(super) fn is_stroke(&self, line: &str, dashes_are_squares: bool) -> bool {
        let is_level = |c: char| "+=".contains(c) || (('─'..='╿').contains(&c) && !BARS.contains(&c));
        let is_frame = |c: char| (is_level(c) || BARS.contains(&c) || "-_:".contains(c)) && !self.alphabet.has(c);
        let has_dashes = !dashes_are_squares && (line.contains("--") || line.contains("__"));
        line.chars().all(|c| c.is_whitespace() || is_frame(c)) && (has_dashes || line.contains(is_level))
    }

    /// Whether a line of a map or a board is words and not squares.
    pub fn is_prose(&self, line: &str) -> bool {
        let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let names_files = edges::counts(words.unique()) || edges::counts(characters(line.trim()));
        let signs = characters(line).filter(|sign| !sign.starts_with([',', ';', '"', '/']) && !sign.starts_with(BARS));
        let (squares, others) = signs.filter(|sign| !is_number(sign)).fold((0, 0), |(squares, others), sign| {
            if self.alphabet.admits(sign) { (squares + 1, others) } else { (squares, others + 1) }
        });
        self.is_comment(line) || (others > squares && has_letters(line) && !names_files && has_words(line))
    }

    /// The lines from the first row of the grid to the last. `usual` is the form of most rows.
    pub(super) fn extent(&self, lines: &[Candidate<'_>], usual: Form) -> Result<Range<usize>> {
        let mut kept = 0..lines.len();
        // The lines of another form go first, so that the rest can be counted.
        for same_form in [false, true] {
            for at_top in [true, false] {
                while kept.len() > 1 && lines.len() - kept.len() < MAX_TITLES {
                    let (at, rest) = match at_top {
                        true => (kept.start, kept.start + 1..kept.end),
                        false => (kept.end - 1, kept.start..kept.end - 1),
                    };
                    let gap_at = if at_top { at + 1 } else { at };
                    let is_apart = lines[gap_at].follows_gap && lines[rest.clone()][1..].iter().any(|l| !l.follows_gap);
                    let is_due = same_form || lines[at].form() != usual;
                    if !is_due || !self.is_title(&lines[at], &lines[rest.clone()], usual, is_apart)? {
                        break;
                    }
                    kept = rest;
                }
            }
        }
        Ok(kept)
    }

    fn is_title(&self, line: &Candidate<'_>, rest: &[Candidate<'_>], usual: Form, is_apart: bool) -> Result<bool> {
        let is_terse = is_terse_title(line.text);
        if !is_terse && (!has_words(line.text) || edges::counts(line.row.filled())) {
            return Ok(false);
        }
        let body = rest.iter().filter(|other| other.form() == usual);
        let (spacing, width) = usual;
        let is_spare = self.shape != Shape::Any && self.shape.fits(body.clone().count(), width);
        if is_terse && (line.form() != usual || is_spare || line.text.contains('=')) {
            return Ok(true);
        }
        if self.alphabet.symbols().is_some() {
            let is_foreign = self.is_prose(line.text) || is_date(line.text);
            return Ok(is_foreign && (line.form() != usual || is_apart || is_spare));
        }

        let labels: FxHashSet<&str> = body.flat_map(|other| other.row.filled()).collect();
        let own = line.labels_among(spacing, &labels);
        let shared = own.iter().filter(|label| labels.contains(*label)).count();
        if labels.is_empty() || (3 * shared >= 2 * own.len() && !is_date(line.text)) {
            return Ok(false);
        }
        let classes: FxHashSet<Class> = labels.iter().map(|label| Class::of(label)).collect();
        let is_alike = line.row.spacing == spacing && own.iter().all(|label| classes.contains(&Class::of(label)));
        let text = line.text.trim();
        let is_phrase = match spacing {
            Spacing::Packed => text.contains(char::is_whitespace) || is_capitalised(text),
            _ => shared == 0 && classes.contains(&Class::Word),
        };
        if line.form() != usual || is_spare {
            return Ok(is_apart || !is_alike || (is_phrase && self.shape != Shape::Any));
        }
        if !is_alike && (is_apart || is_phrase) {
            let error = Error::input("this line could be a title or a row of the grid")
                .help("start a title with `# `; or, if this is a row, write the grid as a list of rows");
            return Err(self.blame_row(&line.row, error));
        }
        Ok(false)
    }
}

fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn is_date(text: &str) -> bool {
    let parts = text.trim().trim_end_matches([',', ';']).split(['-', '/', '.']).collect_vec();
    parts.len() == 3 && parts.iter().all(|part| is_number(part)) && parts.iter().any(|part| part.len() == 4)
}

/// Whether the row could belong to a puzzle's solution: one sign for its pieces, and one for the other squares.
pub(super) fn is_solution_row(row: &Row<'_>) -> bool {
    let is_one_of = |label: &str, signs: &[char]| label.chars().exactly_one().is_ok_and(|c| signs.contains(&c));
    let is_blank = |label| label == "." || is_one_of(label, &BLANKS);
    let is_piece = |label| is_one_of(label, &MARKS) || is_one_of(label, &['♛', '♕', '#']);
    row.texts().unique().collect_tuple().is_some_and(|(a, b)| is_blank(a) && is_piece(b) || is_blank(b) && is_piece(a))
}
