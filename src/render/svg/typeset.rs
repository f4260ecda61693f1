//! Sentences in the reader's font.

use super::units::INK;
use crate::render::escape::markup;
use crate::render::words::wrapped;

pub const FONT_SIZE: f64 = 30.0;
pub const LINE_HEIGHT: f64 = 44.0;
/// How much larger a title is.
pub const TITLE_ZOOM: f64 = 1.7;
/// A generous guess, since the font is the reader's.
pub const LETTER_WIDTH: f64 = 17.0;

/// A word that is longer than a line, such as a link, is cut.
pub fn lines(sentence: &str, width: f64) -> Vec<String> {
    let letters = ((width / LETTER_WIDTH) as usize).max(1);
    let cut = |word: &str| word.chars().collect::<Vec<_>>().chunks(letters).map(String::from_iter).collect::<Vec<_>>();
    wrapped(sentence.split_whitespace().flat_map(cut), letters)
}

pub fn text(line: &str, x: f64, y: f64, zoom: f64) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{}\" fill=\"{INK}\">{}</text>\n", FONT_SIZE * zoom, markup(line))
}

/// The lines from `top` down, and the height that they take.
pub fn paragraph(sentence: &str, (left, top): (f64, f64), width: f64, zoom: f64) -> (String, f64) {
    let lines = lines(sentence, width / zoom);
    let set =
        |(index, line): (usize, &String)| text(line, left, top + (FONT_SIZE + LINE_HEIGHT * index as f64) * zoom, zoom);
    (lines.iter().enumerate().map(set).collect(), LINE_HEIGHT * zoom * lines.len() as f64)
}
