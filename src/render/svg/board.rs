//! An empty board: the squares, terrain and regions of each layer, within its rim.

use itertools::{Itertools, iproduct};

use super::chart::Chart;
use super::tile::{Tile, polyline};
use super::units::{COORDINATE_HEIGHT, GAP, INK, SQUARE};
use super::{lettering, numbers, rim};
use crate::model::{Cell, Model, Terrain};
use crate::render::ground::{Ground, Side};
use crate::render::region_names::RegionNames;
use crate::render::tints::Tint;
use crate::text::frame::layer_title;

/// The weights of lines.
const GRID_LINE: f64 = 1.0;
const LONE_GRID_LINE: f64 = 2.0;
const EDGE: f64 = 4.0;
const REGION_BORDER: f64 = 6.0;
/// Without colours, the borders alone must show the regions.
const PRINTED_BORDER: f64 = 9.0;
/// With more layers, their titles would be too small to read.
const MOST_TITLES: usize = 1024;
/// The colours of hexagons, in the order of [`Ground::shade`].
const SHADES: [&str; 3] = ["#c4a47c", "#f5ecd9", "#dfcaa8"];

/// How much white lies over the colours of regions where steps are marked.
const VEIL: &str = r##"fill="#fff" fill-opacity=".45""##;
const REGION_NAME_HEIGHT: f64 = 17.0;

/// Fills that every board shares. Print does without the first.
pub const CHEQUER: &str = concat!(
    r#"<pattern id="chequer" width="200" height="200" patternUnits="userSpaceOnUse">"#,
    r##"<path d="M0 0h200v200H0z" fill="#f5ecd9"/><path d="M0 0h100v200h100V100H0z" fill="#cdb08a"/></pattern>"##,
    "\n",
);
pub const PATTERNS: &str = concat!(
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

/// `id` is the board's own, and starts those of its parts.
pub fn draw(model: &Model, chart: Chart, id: &str, has_steps: bool) -> String {
    let ground = Ground::of(model);
    let layer = |index| Layer { chart: &chart, ground: &ground, top_row: index * model.rows(), has_steps }.draw(id);
    let edges = rim::edges(&chart, if ground.has_regions() { border(&chart) } else { EDGE });
    let rim = joined([edges, rim::coordinates(&chart), rim::margins(&chart)]);
    let weights = numbers::weights_of_squares(model, &chart);
    if chart.layout.dimensions() == 2 {
        return joined([layer(0), rim, weights]);
    }
    let placed = |index| {
        let ((x, y), squares, title) = (chart.corner(index), layer(index), title(&chart, index));
        format!(
            "<g class=\"layer\" transform=\"translate({x} {y})\">{squares}<use xlink:href=\"#{id}-rim\"/>{title}</g>"
        )
    };
    let layers = (0..chart.layout.layers()).map(placed).join("\n");
    joined([format!("<defs><g id=\"{id}-rim\">{rim}</g></defs>"), layers, weights])
}

/// The names of the regions, where steps use them or colours and borders do not do.
pub fn region_names(model: &Model, chart: &Chart, has_steps: bool) -> Option<String> {
    let ground = Ground::of(model);
    let names = RegionNames::of(chart.layout, &ground);
    let is_unclear = if chart.is_print { names.has_split } else { ground.repeats_tints() };
    if names.tags.is_empty() || !(is_unclear || has_steps && names.are_labels) {
        return None;
    }
    let tag = |(cell, name): &(Cell, String)| {
        let (spot, width) = (chart.spot(*cell), lettering::width(name.len(), REGION_NAME_HEIGHT));
        let (right, up) = if chart.tile == Tile::Square { (width / 2.0 - 39.0, 31.0) } else { (0.0, 44.0) };
        let word = lettering::word(name, spot.x as f64 + right, spot.y as f64 - up, REGION_NAME_HEIGHT);
        format!("\n{word}")
    };
    // The white edge keeps a name readable on a piece.
    let words: String = names.tags.iter().map(tag).collect();
    Some(lettering::inked(&words, "#fff", 3.2) + &lettering::inked(&words, INK, 1.2))
}

fn border(chart: &Chart) -> f64 {
    if chart.is_print { PRINTED_BORDER } else { REGION_BORDER }
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).join("\n")
}

fn title(chart: &Chart, layer: usize) -> String {
    let Some(title) = layer_title(chart.layout, layer).filter(|_| chart.layout.layers() <= MOST_TITLES) else {
        return String::new();
    };
    let room = (chart.layout.cols * SQUARE) as f64 + 2.0 * GAP;
    let size = (COORDINATE_HEIGHT * chart.zoom).min(room / lettering::width(title.len(), 1.0));
    let (x, y) = (lettering::width(title.len(), size) / 2.0, -(GAP + 4.0) * chart.zoom);
    lettering::inked(&lettering::label(&title, x, y, size), INK, 1.2)
}

/// Its top left corner is the origin.
struct Layer<'a> {
    chart: &'a Chart<'a>,
    ground: &'a Ground<'a>,
    /// Its first row in the grid.
    top_row: usize,
    has_steps: bool,
}

impl Layer<'_> {
    fn draw(&self, id: &str) -> String {
        let (ground, mut parts) = (self.ground, vec![self.background(id)]);
        if ground.has_regions() && !self.chart.is_print {
            let tinted = |tint: Tint| self.filled(&tint.hex(), |cell| ground.tint(cell) == Some(tint));
            parts.extend(Tint::for_regions().map(tinted));
            parts.extend(self.has_steps.then(|| format!(r#"<path d="{}" {VEIL}/>"#, self.outline())));
        }
        let wall = if ground.is_plain { INK } else { "url(#wall)" };
        parts.push(self.filled(wall, |cell| self.shows(Terrain::Wall, cell)));
        parts.push(self.holes());
        parts.push(self.filled("url(#reserved)", |cell| self.shows(Terrain::Reserved, cell)));
        if self.is_white() {
            let weight = if ground.has_regions() { GRID_LINE } else { LONE_GRID_LINE };
            parts.push(self.lines(weight, |cell, side| ground.neighbour(cell, side).is_some()));
        }
        if ground.has_regions() {
            parts.push(self.lines(border(self.chart), |cell, side| ground.has_border(cell, side)));
        }
        joined(parts)
    }

    fn rows(&self) -> std::ops::Range<usize> {
        self.top_row..self.top_row + self.chart.layout.rows
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(|row| self.chart.layout.row(row))
    }

    fn is_white(&self) -> bool {
        self.ground.has_regions() || self.ground.is_plain || self.chart.is_print
    }

    /// On a plain grid, a number says by itself that its square takes no piece.
    fn shows(&self, terrain: Terrain, cell: Cell) -> bool {
        let is_bare_number =
            || self.ground.is_plain && terrain != Terrain::Wall && self.chart.layout.clues.contains_key(&cell);
        self.ground.terrain(cell) == terrain && !is_bare_number()
    }

    fn outline(&self) -> String {
        match self.chart.tile {
            Tile::Square => format!("M0 0h{}v{}H0z", self.chart.layout.cols * SQUARE, self.chart.layout.rows * SQUARE),
            Tile::Hexagon => polyline(rim::sides(self.chart).concat()) + "z",
        }
    }

    /// The chequering, or white under a grid.
    fn background(&self, id: &str) -> String {
        let layout = self.chart.layout;
        let (width, height) = (layout.cols * SQUARE, layout.rows * SQUARE);
        let a1 = layout.cell(self.rows().end - 1, 0);
        let outline = self.outline();
        // The pattern of squares starts with a dark one, at the bottom left.
        match self.chart.tile {
            _ if self.is_white() => format!(r##"<path d="{outline}" fill="#fff"/>"##),
            Tile::Hexagon => format!(r#"{}<path d="{outline}" fill="url(#{id}-cells)"/>"#, self.honeycomb(id, a1)),
            Tile::Square if self.ground.shade(a1) == 0 => {
                format!(r#"<path transform="matrix(1 0 0 -1 0 {height})" d="{outline}" fill="url(#chequer)"/>"#)
            }
            Tile::Square => format!(
                r#"<path transform="matrix(1 0 0 -1 -{SQUARE} {height})" d="M{SQUARE} 0h{width}v{height}H{SQUARE}z" fill="url(#chequer)"/>"#
            ),
        }
    }

    /// The three colours repeat after three cells and after two rows.
    fn honeycomb(&self, id: &str, a1: Cell) -> String {
        let (origin, pitch) = (self.chart.spot(a1), self.chart.tile.width() as i64);
        let path = |shade: i64| {
            let cells = iproduct!(0..=2, -1..=3).filter(|(row, col): &(i64, i64)| (col - row).rem_euclid(3) == shade);
            let middles = cells.map(|(row, col)| (col * pitch + row * pitch / 2, row * SQUARE as i64));
            let outlines: String = middles.map(|middle| Tile::Hexagon.outline(middle, 100)).collect();
            format!(r#"<path d="{outlines}" fill="{}"/>"#, SHADES[shade as usize])
        };
        let (width, height) = (3 * pitch, 2 * SQUARE);
        format!(
            r#"<pattern id="{id}-cells" x="{}" y="{}" width="{width}" height="{height}" patternUnits="userSpaceOnUse"><path d="M0 0h{width}v{height}H0z" fill="{}"/>{}{}</pattern>"#,
            origin.x,
            origin.y,
            SHADES[2],
            path(0),
            path(1)
        )
    }

    fn filled(&self, fill: &str, test: impl Fn(Cell) -> bool) -> String {
        let mut path = String::new();
        for row in self.rows() {
            for (first, length) in runs(self.chart.layout.row(row), &test) {
                path += &self.chart.tile.run(self.chart.spot_in_layer(first), length);
            }
        }
        if path.is_empty() { path } else { format!(r#"<path d="{path}" fill="{fill}"/>"#) }
    }

    fn holes(&self) -> String {
        let is_hole = |cell: Cell| self.shows(Terrain::Hole, cell);
        if self.chart.tile == Tile::Square {
            return self.filled("url(#hole)", is_hole);
        }
        let outline = |cell| Tile::Hexagon.outline(self.chart.spot(cell).moved((0, 0)), 76);
        let path: String = self.cells().filter(|&cell| is_hole(cell)).map(outline).collect();
        let dashes =
            format!(r##"<path d="{path}" fill="none" stroke="#777" stroke-width="3" stroke-dasharray="6 6"/>"##);
        if path.is_empty() { path } else { self.filled("#fff", is_hole) + &dashes }
    }

    /// Lines inside the layer, along the sides that pass the test.
    fn lines(&self, weight: f64, test: impl Fn(Cell, Side) -> bool) -> String {
        let (layout, spot) = (self.chart.layout, |cell| self.chart.spot_in_layer(cell));
        let (corners, mut path) = (self.chart.tile.corners(), String::new());
        if self.chart.tile == Tile::Hexagon {
            for cell in self.cells() {
                for (side, from) in [(Side::Right, 2), (Side::Below, 3), (Side::BelowLeft, 4)] {
                    let ends = corners[from..=from + 1].iter().map(|&corner| spot(cell).moved(corner));
                    path.extend(test(cell, side).then(|| polyline(ends)));
                }
            }
        } else {
            // Straight lines run on from square to square.
            for row in self.rows() {
                for (first, length) in runs(layout.row(row), |cell| test(cell, Side::Below)) {
                    path += &format!("{}h{}", polyline([spot(first).moved(corners[3])]), length * SQUARE);
                }
            }
            for col in 0..layout.cols {
                let cells = self.rows().map(|row| layout.cell(row, col));
                for (first, length) in runs(cells, |cell| test(cell, Side::Right)) {
                    path += &format!("{}v{}", polyline([spot(first).moved(corners[1])]), length * SQUARE);
                }
            }
        }
        let cap = if self.chart.tile == Tile::Square { "square" } else { "round" };
        format!(r#"<path d="{path}" fill="none" stroke="{INK}" stroke-width="{weight}" stroke-linecap="{cap}"/>"#)
    }
}

/// The first cell and the length of each run of cells that pass the test.
fn runs(cells: impl Iterator<Item = Cell>, test: impl Fn(Cell) -> bool) -> Vec<(Cell, usize)> {
    let runs = cells.map(|cell| (cell, test(cell))).dedup_by_with_count(|one, next| one.1 == next.1);
    runs.filter(|(_, (_, passes))| *passes).map(|(length, (first, _))| (first, length)).collect()
}
