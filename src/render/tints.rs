//! The colours of regions and of copies.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};

use crate::model::MAX_KINDS;

/// All are light enough for black pieces. Borders or letters say the same without colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tint {
    rgb: u32,
    /// The like among a terminal's 256 colours.
    pub ansi: u8,
}

/// The first eight are from Paul Tol's "light" scheme, which is made for colour-blind readers.
pub const TINTS: [Tint; 12] = [
    Tint { rgb: 0x77aadd, ansi: 110 },
    Tint { rgb: 0xeedd88, ansi: 222 },
    Tint { rgb: 0xee8866, ansi: 209 },
    Tint { rgb: 0x99ddff, ansi: 153 },
    Tint { rgb: 0x44bb99, ansi: 72 },
    Tint { rgb: 0xffaabb, ansi: 218 },
    Tint { rgb: 0xbbcc33, ansi: 149 },
    Tint { rgb: 0xdddddd, ansi: 252 },
    Tint { rgb: 0xb9a0dc, ansi: 140 },
    Tint { rgb: 0xfff4cc, ansi: 230 },
    Tint { rgb: 0xc9a27e, ansi: 180 },
    Tint { rgb: 0xcceecc, ansi: 194 },
];

/// Labels of regions that name a colour, in words or as emoji. Even black is light enough for a black piece.
const NAMED: [(&str, Tint); 18] = [
    ("red 🟥 🔴 ❤", Tint { rgb: 0xf2706a, ansi: 203 }),
    ("orange 🟧 🟠 🧡", Tint { rgb: 0xffb05c, ansi: 215 }),
    ("yellow 🟨 🟡 💛", Tint { rgb: 0xf7e463, ansi: 227 }),
    ("green 🟩 🟢 💚", Tint { rgb: 0x7cc96f, ansi: 77 }),
    ("blue 🟦 🔵 💙", Tint { rgb: 0x70a9f0, ansi: 75 }),
    ("purple 🟪 🟣 💜", Tint { rgb: 0xb388e0, ansi: 141 }),
    ("brown 🟫 🟤 🤎", Tint { rgb: 0xb98b67, ansi: 137 }),
    ("black ⬛ ⚫ 🖤", Tint { rgb: 0x858585, ansi: 244 }),
    ("white ⬜ ⚪ 🤍", Tint { rgb: 0xffffff, ansi: 231 }),
    ("grey gray silver 🩶", Tint { rgb: 0xc8c8c8, ansi: 251 }),
    ("pink 🩷", Tint { rgb: 0xffb8d2, ansi: 218 }),
    ("cyan aqua 🩵", Tint { rgb: 0x8fe8f2, ansi: 123 }),
    ("teal turquoise", Tint { rgb: 0x4db8ae, ansi: 73 }),
    ("lime", Tint { rgb: 0xc6ef62, ansi: 155 }),
    ("magenta fuchsia", Tint { rgb: 0xee7ad9, ansi: 206 }),
    ("violet lavender lilac", Tint { rgb: 0xd5c2f5, ansi: 183 }),
    ("beige tan", Tint { rgb: 0xe6d5b4, ansi: 187 }),
    ("gold", Tint { rgb: 0xe0b83c, ansi: 178 }),
];

/// The others are too like the chequered squares among which copies stand.
const TINTS_FOR_COPIES: usize = 9;
/// The steps of red, green and blue in a terminal's cube of colours, which starts at colour 16.
const LEVELS: [u32; 6] = [0, 95, 135, 175, 215, 255];
/// The least brightness, of 255, on which a black letter reads well.
const LEAST_BRIGHTNESS: u32 = 135;

impl Tint {
    /// As in `#77aadd`.
    pub fn hex(self) -> String {
        format!("#{:06x}", self.rgb)
    }

    /// The colour that a region's label names.
    pub fn named(label: &str) -> Option<Tint> {
        let label = label.trim_end_matches(['\u{fe0e}', '\u{fe0f}']);
        NAMED.iter().find(|entry| entry.0.split(' ').any(|name| name.eq_ignore_ascii_case(label))).map(|entry| entry.1)
    }

    /// Every tint that a region can have.
    pub fn for_regions() -> impl Iterator<Item = Tint> {
        TINTS.into_iter().chain(NAMED.map(|entry| entry.1))
    }

    /// A different tint for each copy that a model can have.
    pub fn for_copies() -> impl Iterator<Item = Tint> {
        static FURTHER: LazyLock<Vec<Tint>> = LazyLock::new(further_tints);
        TINTS[..TINTS_FOR_COPIES].iter().copied().chain((0..MAX_KINDS - TINTS_FOR_COPIES).map(|index| FURTHER[index]))
    }

    fn distance(self, other: Tint) -> u32 {
        let channels = self.rgb.to_be_bytes().into_iter().zip_eq(other.rgb.to_be_bytes());
        channels.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
    }
}

/// Each is the farthest from all before it.
fn further_tints() -> Vec<Tint> {
    let mut tints = TINTS.to_vec();
    while tints.len() < TINTS.len() + MAX_KINDS - TINTS_FOR_COPIES {
        let unused = light_colours().filter(|tint| tints.iter().all(|other| other.ansi != tint.ansi));
        let farthest = unused.max_by_key(|&tint| tints.iter().map(|&other| tint.distance(other)).min());
        tints.push(farthest.expect("there are more light colours than kinds"));
    }
    tints.split_off(TINTS.len())
}

fn light_colours() -> impl Iterator<Item = Tint> {
    iproduct!(LEVELS, LEVELS, LEVELS).zip(16..=231).filter_map(|((red, green, blue), ansi)| {
        // One that lacks a primary altogether glares beside the others.
        let is_light = red.min(green).min(blue) > 0 && 30 * red + 59 * green + 11 * blue >= 100 * LEAST_BRIGHTNESS;
        is_light.then_some(Tint { rgb: red << 16 | green << 8 | blue, ansi })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_copies_all_differ() {
        let tints = Tint::for_copies().collect_vec();
        assert!(tints.iter().map(|tint| tint.rgb).all_unique() && tints.iter().map(|tint| tint.ansi).all_unique());
    }
}
