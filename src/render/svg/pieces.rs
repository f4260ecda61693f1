//! The pieces, each drawn in a square of 100 about the origin.

use super::tile::Tile;
use super::units::INK;
use super::{emblems, lettering};
use crate::render::emblem::Emblem;
use crate::render::looks::{Figurine, Look};
use crate::render::tints::Tint;

const FOOT: &str = "M-27 37v-5q0-5 5-5h44q5 0 5 5v5z";

/// The outline, and the lines drawn on it in the opposite colour.
fn paths(figurine: Figurine) -> (&'static str, &'static str) {
    match figurine {
        Figurine::Queen => (
            "M-21 27-33-18-17 3-17-27-6-1 0-31 6-1 17-27 17 3 33-18 21 27z\
             M-29-21a4 4 0 1 0 0 .1zM-13-30a4 4 0 1 0 0 .1zM4-34a4 4 0 1 0 0 .1zM21-30a4 4 0 1 0 0 .1z\
             M37-21a4 4 0 1 0 0 .1z",
            "M-19 17q19-6 38 0M-18 27h36",
        ),
        Figurine::King => (
            "M-20 27C-22 14-33 8-32-4c1-13 18-14 26-6q-2-7 3-11v-6h-7v-6h7v-6h6v6h7v6H3v6q5 4 3 11c8-8 25-7 26 6\
             C33 8 22 14 20 27z",
            "M-18 17q18-6 36 0M0-7v19M-17 27h34",
        ),
        Figurine::Rook => {
            ("M-21 27l5-9v-28l-8-7v-17h11v8h7v-8H6v8h7v-8h11v17l-8 7v28l5 9z", "M-13-11h26M-13 17h26M-18 27h36")
        }
        Figurine::Bishop => (
            "M-16 27l5-12C-26 2-17-15 0-28 17-15 26 2 11 15l5 12zM5-33a5 5 0 1 0 0 .1z",
            "M0-12V4M-7-4H7M-9 16H9M-14 27h28",
        ),
        Figurine::Knight => (
            "M-18 27C-18 12-3 9-2-4-7 1-13 1-17 4l-5 6q-9 0-11-9l15-23 4-3-1-12 10 8C20-29 27-4 24 27z",
            "M-14-15l1-1M4-21Q18-12 18 16M-15 27h36",
        ),
        Figurine::Pawn => ("M-19 27Q-7 15-7 0h-8q0-6 8-9a12 12 0 1 1 14 0q8 3 8 9H7q0 15 12 27z", "M-16 27h32"),
        Figurine::Stone => ("M30 0A30 30 0 0 0-30 0 30 30 0 0 0 30 0z", ""),
        Figurine::Token | Figurine::Emblem(_) => ("M0-37 32-18v36L0 37-32 18v-36z", ""),
    }
}

pub fn piece(look: &Look, tile: Tile) -> String {
    if let Figurine::Emblem(emblem) = look.figurine {
        let badge = if look.shows_symbol && emblem != Emblem::Symbol { badge(look) } else { String::new() };
        return emblems::draw(emblem, look, tile) + &badge;
    }
    let (body, detail) = if look.is_white { ("#fff", INK) } else { (INK, "#fff") };
    let (outline, lines) = paths(look.figurine);
    let stands = !matches!(look.figurine, Figurine::Stone | Figurine::Token);
    let mut drawing = format!(
        r#"<path d="{outline}{}" fill="{body}" stroke="{INK}" stroke-width="3" stroke-linejoin="round"/>"#,
        if stands { FOOT } else { "" }
    );
    let symbol = look.symbol.to_string();
    if stands {
        drawing +=
            &format!(r#"<path d="{lines}" fill="none" stroke="{detail}" stroke-width="2.5" stroke-linecap="round"/>"#);
    }
    if look.shows_symbol && stands {
        drawing += &badge(look);
    } else if look.shows_symbol {
        drawing += &lettering::inked(&lettering::word(&symbol, 0.0, 0.0, 30.0), detail, 1.3);
    }
    drawing
}

/// The symbol in a small ring.
fn badge(look: &Look) -> String {
    let symbol = lettering::inked(&lettering::word(&look.symbol.to_string(), 28.0, 28.0, 17.0), INK, 1.4);
    format!(r##"<circle cx="28" cy="28" r="17" fill="#fff" stroke="{INK}" stroke-width="3"/>{symbol}"##)
}

/// A given piece has a corner of its square filled in.
pub fn given(tile: Tile) -> String {
    let corner = if tile == Tile::Square { "M-50-50h26l-26 26z" } else { "M-58-33l26-15-26 45z" };
    format!(r#"<path d="{corner}" fill="{INK}"/>"#)
}

/// A copy that is known by its colour and its symbol alone.
pub fn letter(look: &Look) -> String {
    lettering::inked(&lettering::word(&look.symbol.to_string(), 0.0, 0.0, 36.0), INK, 1.1)
}

/// The colour that a copy gives its square. It leaves room for the borders of any regions.
pub fn swatch(tint: Tint, tile: Tile, has_regions: bool) -> String {
    let outline = tile.outline((0, 0), if has_regions { 76 } else { 100 });
    format!(r#"<path d="{outline}" fill="{}" stroke="{INK}" stroke-width="2" stroke-linejoin="round"/>"#, tint.hex())
}
