//! Stars, bulbs, tents and the like, each drawn in a square of 100 about the origin, in black and white.

use super::lettering;
use super::tile::Tile;
use super::units::INK;
use crate::render::emblem::Emblem;
use crate::render::escape::markup;
use crate::render::looks::Look;

const STAR: &str = "M0-35 9-10.4 35.2-9.4 14.5 6.7 21.7 31.9 0 17.2-21.7 31.9-14.5 6.7-35.2-9.4-9-10.4z";
const GLASS: &str = "M-9 17C-9 8-19 4-19-7a19 19 0 0 1 38 0C19 4 9 8 9 17z";
const SOCKET_AND_RAYS: &str = "M-8 24H8M-5 31H5M0-33v-6M-19-26l-4-4M19-26l4-4M-27-7h-6M27-7h6M-5 0l5 5 5-5M0 5v12";
const CROWN: &str = "M-14 14a14 14 0 0 1-7-26 15 15 0 0 1 10-14 13 13 0 0 1 22 0 15 15 0 0 1 10 14 14 14 0 0 1-7 26z";

pub fn draw(emblem: Emblem, look: &Look, tile: Tile) -> String {
    let (body, detail) = if look.is_white { ("#fff", INK) } else { (INK, "#fff") };
    let path = |outline: &str, fill: &str, weight: usize| {
        format!(
            r#"<path d="{outline}" fill="{fill}" stroke="{INK}" stroke-width="{weight}" stroke-linejoin="round" stroke-linecap="round"/>"#
        )
    };
    match emblem {
        Emblem::Star => path(STAR, body, 3),
        Emblem::Bulb => path(GLASS, detail, 4) + &path(SOCKET_AND_RAYS, "none", 4),
        Emblem::Tent => {
            path("M0-24 32 29h-64z", body, 3)
                + &path("M0-3 13 29h-26z", detail, 3)
                + &path("M-6-34 0-24 6-34M-37 29h74", "none", 4)
        }
        Emblem::Tree => {
            path(CROWN, if look.is_white { "#fff" } else { "#bbb" }, 4) + &path("M0-4v37M0 8l9-9M-11 33h22", "none", 6)
        }
        Emblem::Mine => {
            let spikes = path("M0-33v66M-33 0h66M-23-23l46 46M23-23l-46 46", "none", 6);
            spikes
                + &path("M22 0a22 22 0 1 0 0 .1z", body, 3)
                + &format!(r#"<circle cx="-8" cy="-8" r="5" fill="{detail}"/>"#)
        }
        Emblem::Shade => path(&tile.outline((0, 0), 74), if look.is_white { "#fff" } else { "#3c3c3c" }, 3),
        Emblem::Symbol if look.symbol.is_ascii_alphanumeric() => {
            lettering::inked(&lettering::word(&look.symbol.to_string(), 0.0, 0.0, 50.0), INK, 1.3)
        }
        Emblem::Symbol => {
            let symbol = markup(&look.symbol.to_string());
            format!(r#"<text y="23" font-size="66" text-anchor="middle" fill="{INK}">{symbol}</text>"#)
        }
    }
}
