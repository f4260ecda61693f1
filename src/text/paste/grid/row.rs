//! One line of a grid, cut into its labels.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::{Reader, edges};
use crate::base::error::{Error, Result};
use crate::model::MAX_SIDE;
use crate::text::bytes::span_of;

/// The upright strokes of a frame.
pub(super) const BARS: [char; 6] = ['|', '│', '┃', '║', '┆', '┊'];

/// A longer line is too long for the largest board, even with every row on it.
const MAX_LINE_BYTES: usize = 2 * MAX_SIDE * MAX_SIDE;

/// Some text, and where it is written. The two differ in length if the text had escapes.
#[derive(Clone)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Label<'a> {
    pub text: Cow<'a, str>,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spacing {
    Packed,
    Spaced,
    Delimited,
}

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub labels: Vec<Label<'a>>,
    pub spacing: Spacing,
    pub span: Range<usize>,
}

impl<'a> Line<'a> {
    /// `text` must be a slice of this line.
    pub fn part(&self, text: &'a str) -> Line<'a> {
        let (inner, start) = (span_of(text, self.text), self.span.start);
        let has_escapes = self.span.len() != self.text.len();
        Line { text, span: if has_escapes { self.span.clone() } else { start + inner.start..start + inner.end } }
    }

    pub fn row(&self, spacing: Spacing, parts: impl IntoIterator<Item = &'a str>) -> Row<'a> {
        let label = |part| Label { text: Cow::Borrowed(without_selectors(part)), span: self.part(part).span };
        Row { labels: parts.into_iter().map(label).collect(), spacing, span: self.part(self.text.trim()).span }
    }
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.labels.len()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.labels.iter().map(|label| label.text.as_ref())
    }

    /// The labels that are not empty cells.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.texts().filter(|text| !text.is_empty())
    }
}

impl Reader<'_> {
    pub(super) fn split<'a>(&self, line: &Line<'a>) -> Result<Row<'a>> {
        if line.text.len() > MAX_LINE_BYTES {
            let error = Error::limit(format!("this line is past the limit of {MAX_SIDE} by {MAX_SIDE} squares"));
            return Err(self.source.blame_bytes(line.span.clone(), error));
        }
        let delimiter = [';', ','].into_iter().find(|&sign| line.text.contains(sign) && !self.alphabet.has(sign));
        let (spacing, parts) = match delimiter {
            Some(sign) => (Spacing::Delimited, cells(line.text, sign)),
            None if is_tabbed(line.text) => (Spacing::Spaced, cells(line.text, '\t')),
            None => (Spacing::Spaced, self.words(line.text)),
        };
        let filled = parts.iter().copied().filter(|part| !part.is_empty()).collect_vec();
        Ok(match filled[..] {
            [only] if only.contains(char::is_whitespace) => line.row(Spacing::Spaced, self.words(only)),
            [only] if parts.len() == 1 || characters(only).nth(1).is_some() => {
                line.row(Spacing::Packed, characters(only))
            }
            _ if spacing == Spacing::Delimited || edges::counts(filled.iter().copied()) => line.row(spacing, parts),
            _ => self.unpack(line, &parts),
        })
    }

    /// What stands between spaces and bars. Nothing between two bars is an empty cell.
    fn words<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let pieces = text.split(|c| BARS.contains(&c) && !self.alphabet.has(c)).collect_vec();
        let mut words = Vec::new();
        for (i, piece) in pieces.iter().enumerate() {
            if piece.trim().is_empty() && 0 < i && i + 1 < pieces.len() {
                words.push(&piece[..0]);
            }
            words.extend(piece.split_whitespace());
        }
        words
    }

    /// Cuts up the words that are runs of squares, as in `8 ..Q.....`.
    fn unpack<'a>(&self, line: &Line<'a>, words: &[&'a str]) -> Row<'a> {
        let is_rank = |word: &str| {
            let word = word.strip_suffix(':').unwrap_or(word);
            is_number(word) && word.len() <= 3 && (word == "0" || !word.starts_with('0'))
        };
        let is_long = |word: &str| characters(word).nth(3).is_some();
        let has_run = match *words {
            [left, run] | [run, left] if is_rank(left) && is_long(run) => true,
            [left, run, right] => left == right && is_rank(left) && is_long(run),
            _ => false,
        };
        if !has_run && self.alphabet.symbols().is_none() {
            return line.row(Spacing::Spaced, words.iter().copied());
        }
        let parts = words.iter().enumerate().flat_map(|(i, &word)| {
            let is_edge = i == 0 || i + 1 == words.len();
            let is_whole = word.is_empty() || (is_edge && (is_rank(word) || (is_number(word) && words.len() > 999)));
            is_whole.then_some(word).into_iter().chain(characters(word).filter(move |_| !is_whole))
        });
        line.row(if has_run { Spacing::Packed } else { Spacing::Spaced }, parts)
    }
}

fn cells(text: &str, delimiter: char) -> Vec<&str> {
    text.split(delimiter).map(|cell| unquoted(cell.trim()).trim()).collect()
}

fn unquoted(cell: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| cell.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(cell)
}

/// Whether tabs part the cells, some of which may be empty, and do not merely indent or align.
fn is_tabbed(text: &str) -> bool {
    let is_name =
        |cell: &str| cell.split_whitespace().all(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
    text.contains('\t') && text.split('\t').all(|cell| !cell.trim().contains(char::is_whitespace) || is_name(cell))
}

/// The characters as a reader sees them: an emoji is one, however it is composed.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.graphemes(true).filter(|character| !character.trim().is_empty())
}

/// Without the invisible sign that asks for an emoji in colour, or for one in plain text.
pub(super) fn without_selectors(label: &str) -> &str {
    label.trim_end_matches(['\u{fe0e}', '\u{fe0f}'])
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
