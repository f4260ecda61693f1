//! An empty board: squares, terrain, regions, edges and coordinates. Its top left corner is the origin.

use itertools::Itertools;

use super::lettering;
use super::units::{COORDINATE_HEIGHT, Extent, GAP, INK, SQUARE};
use crate::model::{Model, Terrain, Wrap};
use crate::render::ground::{Ground, TINTS, column_name};

/// The weights of lines.
const GRID_LINE: f64 = 1.0;
const EDGE: f64 = 4.0;
const REGION_BORDER: f64 = 6.0;
/// Past this zoom, coordinates are wider than a square, so only some are named.
const MOST_ZOOM_WITH_ALL_NAMES: f64 = 2.0;

/// Fills that every board shares.
pub const PATTERNS: &str = concat!(
    r#"<pattern id="chequer" width="200" height="200" patternUnits="userSpaceOnUse">"#,
    r##"<path d="M0 0h200v200H0z" fill="#f5ecd9"/><path d="M0 0h100v200h100V100H0z" fill="#cdb08a"/></pattern>"##,
    "\n",
    r#"<pattern id="wall" width="100" height="50" patternUnits="userSpaceOnUse"><path d="M0 0h100v50H0z" fill="dimgray"/>"#,
    r##"<path d="M0 12h100M0 37h100M25 12v25M75 12v25M50 0v12M50 37v13M1 0v12M1 37v13" stroke="#ccc" stroke-width="2"/></pattern>"##,
    "\n",
    r#"<pattern id="hole" width="100" height="100" patternUnits="userSpaceOnUse"><path d="M0 0h100v100H0z" fill="white"/>"#,
    r##"<path d="M14 14h72v72H14z" fill="none" stroke="#777" stroke-width="3" stroke-dasharray="6 6"/></pattern>"##,
    "\n",
    r#"<pattern id="reserved" width="20" height="20" patternUnits="userSpaceOnUse">"#,
    r##"<path d="M-5 5 5-5M0 20 20 0M15 25l10-10" stroke="#555" stroke-width="2"/></pattern>"##,
    "\n",
);

pub fn draw(model: &Model) -> String {
    let (ground, extent) = (Ground::of(model), Extent::of(model));
    let Extent { width, height, .. } = extent;
    let mut parts = Vec::new();
    if ground.has_regions() {
        parts.push(format!(r##"<path d="M0 0h{width}v{height}H0z" fill="#fff"/>"##));
        parts.extend(TINTS.map(|tint| filled(model, tint.hex, |row, col| ground.tint(row, col) == Some(tint))));
    } else {
        // The pattern starts at a1, which is dark.
        parts.push(format!(
            r#"<path transform="matrix(1 0 0 -1 0 {height})" d="M0 0h{width}v{height}H0z" fill="url(#chequer)"/>"#
        ));
    }
    for (terrain, fill) in
        [(Terrain::Wall, "url(#wall)"), (Terrain::Hole, "url(#hole)"), (Terrain::Reserved, "url(#reserved)")]
    {
        parts.push(filled(model, fill, |row, col| ground.terrain(row, col) == terrain));
    }
    if ground.has_regions() {
        parts.push(lines(model, GRID_LINE, |_, _| true, |_, _| true));
        parts.push(lines(
            model,
            REGION_BORDER,
            |row, col| ground.has_border_below(row, col),
            |row, col| ground.has_border_right(row, col),
        ));
    }
    parts.extend([
        edges(extent, model.wrapping(), if ground.has_regions() { REGION_BORDER } else { EDGE }),
        coordinates(model, extent),
    ]);
    parts.iter().filter(|part| !part.is_empty()).join("\n")
}

/// The start and the length, in drawing units, of each run of squares that pass the test.
fn runs(squares: usize, test: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for (length, passes) in (0..squares).map(test).dedup_with_count() {
        if passes {
            runs.push((start * SQUARE, length * SQUARE));
        }
        start += length;
    }
    runs
}

fn filled(model: &Model, fill: &str, test: impl Fn(usize, usize) -> bool) -> String {
    let mut path = String::new();
    for row in 0..model.rows() {
        for (x, length) in runs(model.cols(), |col| test(row, col)) {
            path += &format!("M{x} {}h{length}v{SQUARE}H{x}z", row * SQUARE);
        }
    }
    if path.is_empty() { path } else { format!(r#"<path d="{path}" fill="{fill}"/>"#) }
}

/// Lines inside the board, below and to the right of the squares that pass the two tests.
fn lines(
    model: &Model,
    weight: f64,
    below: impl Fn(usize, usize) -> bool,
    right: impl Fn(usize, usize) -> bool,
) -> String {
    let mut path = String::new();
    for row in 1..model.rows() {
        for (x, length) in runs(model.cols(), |col| below(row - 1, col)) {
            path += &format!("M{x} {}h{length}", row * SQUARE);
        }
    }
    for col in 1..model.cols() {
        for (y, length) in runs(model.rows(), |row| right(row, col - 1)) {
            path += &format!("M{} {y}v{length}", col * SQUARE);
        }
    }
    format!(r#"<path d="{path}" fill="none" stroke="{INK}" stroke-width="{weight}" stroke-linecap="square"/>"#)
}

/// Joined edges are dashed, and carry matching arrows as in topology.
fn edges(Extent { width, height, zoom, .. }: Extent, wrap: Wrap, weight: f64) -> String {
    let pair = |path: String, is_joined: bool| {
        let dashes = format!(r#"stroke-dasharray="{} {}""#, 15.0 * zoom, 10.0 * zoom);
        let style = if is_joined { &dashes } else { r#"stroke-linecap="square""# };
        format!(r#"<path d="{path}" stroke="{INK}" stroke-width="{}" {style}/>"#, weight * zoom)
    };
    let arrow = |x: f64, y: f64, heads: &str| {
        format!(r#"<path transform="translate({x} {y}) scale({zoom})" d="{heads}" fill="{INK}"/>"#)
    };
    let (joins_files, joins_ranks) = (wrap != Wrap::None, wrap == Wrap::Torus);
    let mut drawing = pair(format!("M0 0v{height}M{width} 0v{height}"), joins_files);
    drawing += &pair(format!("M0 0h{width}M0 {height}h{width}"), joins_ranks);
    if joins_files {
        drawing.extend([0.0, width].map(|x| arrow(x, height / 2.0, "M0-14l12 26h-24z")));
    }
    if joins_ranks {
        drawing.extend([0.0, height].map(|y| arrow(width / 2.0, y, "M2 0l-24-12v24zM24 0 0-12v24z")));
    }
    drawing
}

fn coordinates(model: &Model, extent: Extent) -> String {
    let size = COORDINATE_HEIGHT * extent.zoom;
    let every = if extent.zoom > MOST_ZOOM_WITH_ALL_NAMES { extent.zoom as usize } else { 1 };
    let middle = |index: usize| (index * SQUARE + SQUARE / 2) as f64;
    let files = (0..model.cols())
        .step_by(every)
        .map(|col| lettering::word(&column_name(col), middle(col), extent.height + extent.foot / 2.0, size));
    let ranks = (1..=model.rows()).step_by(every).map(|rank| {
        let name = rank.to_string();
        let x = -GAP * extent.zoom - lettering::width(name.len(), size) / 2.0;
        lettering::word(&name, x, middle(model.rows() - rank), size)
    });
    lettering::inked(&files.chain(ranks).join("\n"), "#444", 0.9)
}
