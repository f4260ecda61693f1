//! Letters and digits as strokes, so that coordinates and symbols need no font.

use crate::render::escape::markup;

/// Each is 4 wide, with capitals from 0 down to the baseline at 8.
const STROKES: [(char, &str); 62] = [
    ('0', "M0 2a2 2 0 0 1 4 0v4a2 2 0 0 1-4 0z"),
    ('1', "M.8 1.4 2.6 0v8"),
    ('2', "M0 1.8C0-.6 4-.6 4 2 4 4 0 6 0 8h4"),
    ('3', "M.1 1C1-.6 3.8-.2 3.8 1.9q0 1.9-2.2 1.9Q4 3.8 4 5.9C4 8.3 1 8.6 0 7"),
    ('4', "M3.2 8V0L-.2 5.6h4.6"),
    ('5', "M3.8 0H.6L.2 3.6C1.5 2.4 4 3 4 5.5S1 8.6 0 7.2"),
    ('6', "M3.4.2Q0-.4 0 5v1a2 2 0 0 0 4 0v-.6a2 2 0 0 0-4 0"),
    ('7', "M0 0h4L1.3 8"),
    ('8', "M2 3.7a1.8 1.8 0 1 1 .01 0a2.1 2.1 0 1 1-.02 0"),
    ('9', "M.6 7.8Q4 8.4 4 3V2a2 2 0 0 0-4 0v.6a2 2 0 0 0 4 0"),
    ('a', "M4 3v5M4 5.5a2 2.5 0 1 0 0 .01"),
    ('b', "M0 0v8M0 5.5a2 2.5 0 1 1 0 .01"),
    ('c', "M3.8 3.7a2.2 2.5 0 1 0 0 3.6"),
    ('d', "M4 0v8M4 5.5a2 2.5 0 1 0 0 .01"),
    ('e', "M0 5.4h4C4 2.2 0 2.2 0 5.5c0 2.6 2.6 3 3.8 1.8"),
    ('f', "M3.6 0Q1.6-.3 1.6 2v6M.2 3h3.2"),
    ('g', "M4 3v5.5c0 2.2-3 2.3-3.7 1.2M4 5.4a2 2.4 0 1 0 0 .01"),
    ('h', "M0 0v8M0 5a2 2 0 0 1 4 0v3"),
    ('i', "M2 3v5M2 .6v.2"),
    ('j', "M2.5 3v6q0 1.5-1.7 1.4M2.5.6v.2"),
    ('k', "M.3 0v8M3.6 3 .3 6m1.2-1 2.4 3"),
    ('l', "M1.6 0v6.8Q1.6 8 2.9 8"),
    ('m', "M-.4 3v5M-.4 4.2a1.2 1.2 0 0 1 2.4 0V8M2 4.2a1.2 1.2 0 0 1 2.4 0V8"),
    ('n', "M0 3v5M0 5a2 2 0 0 1 4 0v3"),
    ('o', "M4 5.5a2 2.5 0 1 0 0 .01"),
    ('p', "M0 3v7.5M0 5.5a2 2.5 0 1 1 0 .01"),
    ('q', "M4 3v7.5M4 5.5a2 2.5 0 1 0 0 .01"),
    ('r', "M.8 3v5M.8 5.4Q1 3 3.6 3"),
    ('s', "M3.6 3.6C2 2.2-1.6 4 2 5.4S2 9 .2 7.3"),
    ('t', "M1.6 1v5.6Q1.6 8.2 3.5 8M.2 3h3.2"),
    ('u', "M4 3v5M4 6a2 2 0 0 1-4 0V3"),
    ('v', "M0 3l2 5 2-5"),
    ('w', "M-.5 3 .7 8 2 4l1.3 4 1.2-5"),
    ('x', "M0 3l4 5M4 3 0 8"),
    ('y', "M0 3l2 5M4 3 1 10.5"),
    ('z', "M0 3h4L0 8h4"),
    ('A', "M-.6 8 2 0l2.6 8M.4 5.5h3.2"),
    ('B', "M0 3.8h2A1.9 1.9 0 0 0 2 0H0v8h2.2a2.1 2.1 0 0 0 0-4.2"),
    ('C', "M4.4 1a3 4 0 1 0 0 6"),
    ('D', "M0 0v8h1a3.5 4 0 0 0 0-8z"),
    ('E', "M4 0H0v8h4M0 4h3.4"),
    ('F', "M4 0H0v8M0 4h3.4"),
    ('G', "M4.4 1a3 4 0 1 0 0 6V4.4H2.4"),
    ('H', "M0 0v8M4 0v8M0 4h4"),
    ('I', "M2 0v8M.6 0h2.8M.6 8h2.8"),
    ('J', "M3.6 0v6A1.8 2 0 0 1 0 6"),
    ('K', "M0 0v8M4 0 0 5m1.3-1.5L4.2 8"),
    ('L', "M.3 0v8H4"),
    ('M', "M-.7 8V0L2 5.5 4.7 0v8"),
    ('N', "M-.2 8V0l4.4 8V0"),
    ('O', "M4.8 4a2.8 4 0 1 0 0 .01"),
    ('P', "M0 8V0h2a2.2 2.2 0 0 1 0 4.4H0"),
    ('Q', "M4.8 4a2.8 4 0 1 0 0 .01M2.6 6l2.2 2.4"),
    ('R', "M0 8V0h2a2.2 2.2 0 0 1 0 4.4H0m2 0L4.2 8"),
    ('S', "M3.9 1C2-1.4-2.6 1.8 2 3.9S2 9.6 0 7"),
    ('T', "M-.4 0h4.8M2 0v8"),
    ('U', "M-.2 0v5.8a2.2 2.2 0 0 0 4.4 0V0"),
    ('V', "M-.5 0 2 8 4.5 0"),
    ('W', "M-1.2 0 .4 8 2 2l1.6 6L5.2 0"),
    ('X', "M-.2 0l4.4 8M4.2 0-.2 8"),
    ('Y', "M-.3 0 2 4.4 4.3 0M2 4.4V8"),
    ('Z', "M0 0h4L0 8h4"),
];
/// For labels only: a piece with such a symbol leaves it to a font.
const SIGNS: [(char, &str); 4] = [(' ', ""), ('.', "M2 7.8v.2"), ('-', "M.6 4.4h2.8"), ('+', "M.2 4.4h3.6M2 2.6v3.6")];
const ADVANCE: f64 = 6.0;

/// How wide a word of this many characters is, with capitals this high.
pub fn width(characters: usize, height: f64) -> f64 {
    (characters as f64 * ADVANCE - 2.0) * height / 8.0
}

/// A word with its middle at `x`, `y`, in the inherited `color`. A character without strokes is left to a font.
pub fn word(text: &str, x: f64, y: f64, height: f64) -> String {
    spelt(text, &[], x, y, height)
}

/// As [`word`], for a title or a range.
pub fn label(text: &str, x: f64, y: f64, height: f64) -> String {
    spelt(text, &SIGNS, x, y, height)
}

fn spelt(text: &str, signs: &[(char, &str)], x: f64, y: f64, height: f64) -> String {
    let letter = |(place, character): (usize, char)| {
        let left = place as f64 * ADVANCE;
        match STROKES.iter().chain(signs).find(|entry| entry.0 == character) {
            Some((_, strokes)) if place == 0 => format!(r#"<path d="{strokes}"/>"#),
            Some((_, strokes)) => format!(r#"<path transform="translate({left})" d="{strokes}"/>"#),
            None => format!(
                r#"<text x="{}" y="7.5" font-size="10" text-anchor="middle" fill="currentColor" stroke="none">{}</text>"#,
                left + 2.0,
                markup(&character.to_string())
            ),
        }
    };
    let letters: String = text.chars().enumerate().map(letter).collect();
    let (left, top) = (x - width(text.chars().count(), height) / 2.0, y - height / 2.0);
    format!(r#"<g transform="translate({left:.1} {top:.1}) scale({:.3})">{letters}</g>"#, height / 8.0)
}

/// Sets the pen for some words.
pub fn inked(words: &str, colour: &str, weight: f64) -> String {
    format!(
        r#"<g color="{colour}" fill="none" stroke="{colour}" stroke-width="{weight}" stroke-linecap="round" stroke-linejoin="round">{words}</g>"#
    )
}
