//! Draws each model's board and pieces once, as definitions, and each picture as references to them.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::chart::{Chart, Spot};
use super::tile::Tile;
use super::units::INK;
use super::{board, numbers, pieces};
use crate::model::{Cell, Model, PlacedPiece};
use crate::render::figure::{Figure, Mark};
use crate::render::gallery::Gallery;
use crate::render::looks::Looks;
use crate::render::tints::Tint;

/// More pieces or marks than this on one board are drawn as dots, in one element for each sort.
pub const MOST_ELEMENTS: usize = 20_000;

/// The colours of the first kinds as dots, which colour-blind readers can tell apart.
const DOT_COLOURS: [&str; 5] = [INK, "#0072b2", "#d55e00", "#009e73", "#cc79a7"];
/// The widths of dots.
const PIECE_DOT: usize = 70;
const MARK_DOT: usize = 95;
const CROSS_DOT: usize = 25;
/// Enlarged pieces cover at most one part in so many of the board, so that few overlap.
const SPARSENESS: usize = 16;
/// Pieces grow so many times more slowly than the coordinates.
const ZOOM_LAG: usize = 6;

pub struct Stock<'a> {
    models: Vec<(&'a Model, Looks)>,
    marks: Vec<Mark>,
    tile: Tile,
}

impl<'a> Stock<'a> {
    pub fn of(gallery: &'a Gallery) -> Self {
        let models = gallery.pictures().map(|picture| picture.board.model()).dedup();
        let tile = gallery.model().map_or(Tile::Square, |model| Tile::of(model.layout()));
        Stock { models: models.map(|model| (model, Looks::of(model))).collect(), marks: gallery.marks(), tile }
    }

    /// A mark about the origin.
    pub fn mark(&self, mark: Mark) -> &'static str {
        pieces::mark(mark, self.tile)
    }

    pub fn definitions(&self) -> String {
        let mut text = format!("<defs>\n{}", board::PATTERNS);
        let mut define = |id: &str, drawing: &str| text += &format!("<g id=\"{id}\">{drawing}</g>\n");
        define("given", &pieces::given(self.tile));
        for &mark in &self.marks {
            define(mark_id(mark), self.mark(mark));
        }
        for (number, (model, looks)) in self.models.iter().enumerate() {
            let (layout, id) = (model.layout(), format!("board{number}"));
            define(&id, &format!("\n{}\n", board::draw(model, &id)));
            for (kind, look) in looks.iter().enumerate() {
                let piece = if looks.are_one_family() { pieces::letter(look) } else { pieces::piece(look) };
                define(&format!("piece{number}-{kind}"), &piece);
                if let Some(tint) = look.tint {
                    define(
                        &format!("swatch{number}-{kind}"),
                        &pieces::swatch(tint, self.tile, layout.regions.is_some()),
                    );
                }
            }
            // All numbered squares have one terrain.
            for (&cell, &clue) in layout.clues.iter().unique_by(|entry| entry.1) {
                define(&format!("clue{number}-{clue}"), &numbers::clue(clue, layout.terrain(cell)));
                define(&format!("aside{number}-{clue}"), &numbers::clue_aside(clue));
            }
        }
        text + "</defs>\n"
    }

    /// The board with its marks and pieces. `dress` gets each piece and its drawing, and may wrap that.
    pub fn draw(&self, picture: &Figure, mut dress: impl FnMut(PlacedPiece, String) -> String) -> String {
        let (board, model) = (&picture.board, picture.board.model());
        let number = self.models.iter().position(|entry| entry.0 == model).unwrap_or_default();
        let (looks, chart) = (&self.models[number].1, Chart::of(model));
        let cell = |piece: PlacedPiece| chart.layout.cell(piece.row(), piece.col());
        let marks = picture.marks.iter().copied().unique().collect_vec();
        let zoom = zoom(&chart, board.pieces().len().max(marks.len()));
        let is_crowded = board.pieces().len() > MOST_ELEMENTS;

        let mut text = format!("<use xlink:href=\"#board{number}\"/>\n");
        for piece in board.pieces().filter(|&piece| !is_crowded && looks.of_piece(piece).tint.is_some()) {
            text += &placed(&format!("swatch{number}-{}", piece.kind().index()), chart.spot(cell(piece)), zoom);
            text.push('\n');
        }
        for &mark in &self.marks {
            let spots = marks.iter().filter(|entry| entry.1 == mark).map(|entry| chart.spot(entry.0)).collect_vec();
            if spots.len() > MOST_ELEMENTS {
                let pen = if mark == Mark::Excluded { ("#888", CROSS_DOT) } else { ("#c22f00", MARK_DOT) };
                text += &dots(spots, self.tile, pen);
            } else {
                text.extend(spots.into_iter().map(|spot| placed(mark_id(mark), spot, zoom) + "\n"));
            }
        }
        if is_crowded {
            for (kind, look) in looks.iter().enumerate() {
                let pieces = board.pieces().filter(|piece| piece.symbol() == look.symbol);
                let colour = look.tint.map_or_else(|| DOT_COLOURS[kind % DOT_COLOURS.len()].to_owned(), Tint::hex);
                text += &dots(pieces.map(|piece| chart.spot(cell(piece))).collect(), self.tile, (&colour, PIECE_DOT));
            }
        } else {
            let weighed = numbers::weighed_kinds(model);
            for piece in board.pieces() {
                let (cell, kind, spot) = (cell(piece), piece.kind(), chart.spot(cell(piece)));
                let mut drawing = if piece.is_given() { placed("given", spot, zoom) } else { String::new() };
                drawing += &placed(&format!("piece{number}-{}", kind.index()), spot, zoom);
                if weighed.contains(kind) {
                    drawing += &numbers::weight_of_piece(&chart, cell, model.piece(kind).weight.on(cell));
                }
                text += &dress(piece, drawing);
                text.push('\n');
            }
        }
        let crosses = marks.iter().filter(|entry| entry.1 == Mark::Excluded).map(|entry| entry.0);
        text + &clues(&chart, number, board.pieces().map(cell).chain(crosses))
    }
}

/// The numbers on the squares of the model with this `number`. On a `taken` square, one steps aside.
fn clues(chart: &Chart, number: usize, taken: impl Iterator<Item = Cell>) -> String {
    let taken: FxHashSet<Cell> = taken.filter(|cell| chart.layout.clues.contains_key(cell)).collect();
    let place = |(cell, clue): (&Cell, &usize)| {
        let sort = if taken.contains(cell) { "aside" } else { "clue" };
        placed(&format!("{sort}{number}-{clue}"), chart.spot(*cell), 1) + "\n"
    };
    chart.layout.clues.iter().map(place).collect()
}

/// On a huge, sparse board, pieces outgrow their squares so as to be seen.
fn zoom(chart: &Chart, pieces: usize) -> usize {
    let room = (chart.layout.area() / (SPARSENESS * pieces.max(1))).isqrt();
    (chart.zoom as usize / ZOOM_LAG).min(room).max(1)
}

fn mark_id(mark: Mark) -> &'static str {
    match mark {
        Mark::Fault => "fault",
        Mark::Differs => "differs",
        Mark::Forced => "forced",
        Mark::Excluded => "excluded",
    }
}

fn placed(id: &str, Spot { x, y }: Spot, zoom: usize) -> String {
    match zoom {
        1 => format!(r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##),
        _ => format!(r##"<use xlink:href="#{id}" transform="translate({x} {y}) scale({zoom})"/>"##),
    }
}

/// A dot on each spot. Neighbours in a row run together into a line.
fn dots(mut spots: Vec<Spot>, tile: Tile, (colour, size): (&str, usize)) -> String {
    spots.sort_unstable();
    let run = |run: &[Spot]| format!("M{} {}h{}", run[0].x, run[0].y, (run.len() - 1) * tile.width());
    let path: String = spots.chunk_by(|one, next| (one.x + tile.width(), one.y) == (next.x, next.y)).map(run).collect();
    format!("<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{size}\" stroke-linecap=\"round\"/>\n")
}
