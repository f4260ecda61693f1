//! Draws each model's board and pieces once, as definitions, and each picture as references to them.

use itertools::Itertools;

use super::units::{Extent, INK, SQUARE};
use super::{board, pieces};
use crate::model::{Model, PlacedPiece};
use crate::render::figure::{Figure, Mark};
use crate::render::gallery::Gallery;
use crate::render::ground::row_col;
use crate::render::looks::Looks;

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
}

impl<'a> Stock<'a> {
    pub fn of(gallery: &'a Gallery) -> Self {
        let models = gallery.pictures().map(|picture| picture.board.model()).dedup();
        Stock { models: models.map(|model| (model, Looks::of(model))).collect(), marks: gallery.marks() }
    }

    pub fn definitions(&self) -> String {
        let mut text = format!("<defs>\n{}<g id=\"given\">{}</g>\n", board::PATTERNS, pieces::given());
        for &mark in &self.marks {
            text += &format!("<g id=\"{}\">{}</g>\n", mark_id(mark), pieces::mark(mark));
        }
        for (number, (model, looks)) in self.models.iter().enumerate() {
            text += &format!("<g id=\"board{number}\">\n{}\n</g>\n", board::draw(model));
            for (kind, look) in looks.iter().enumerate() {
                text += &format!("<g id=\"piece{number}-{kind}\">{}</g>\n", pieces::piece(look));
            }
        }
        text + "</defs>\n"
    }

    /// The board with its marks and pieces. `dress` gets each piece and its drawing, and may wrap that.
    pub fn draw(&self, picture: &Figure, mut dress: impl FnMut(PlacedPiece, String) -> String) -> String {
        let (board, model) = (&picture.board, picture.board.model());
        let number = self.models.iter().position(|entry| entry.0 == model).unwrap_or_default();
        let looks = &self.models[number].1;
        let mut text = format!("<use xlink:href=\"#board{number}\"/>\n");

        let marks = picture.marks.iter().map(|&(square, mark)| (row_col(model, square), mark)).unique().collect_vec();
        let zoom = zoom(model, board.pieces().len().max(marks.len()));
        for &mark in &self.marks {
            let squares = marks.iter().filter(|entry| entry.1 == mark).map(|entry| entry.0).collect_vec();
            if squares.len() > MOST_ELEMENTS {
                text +=
                    &dots(squares, if mark == Mark::Excluded { ("#888", CROSS_DOT) } else { ("#c22f00", MARK_DOT) });
            } else {
                text.extend(squares.into_iter().map(|square| placed(mark_id(mark), square, zoom) + "\n"));
            }
        }
        if board.pieces().len() > MOST_ELEMENTS {
            for (kind, look) in looks.iter().enumerate() {
                let pieces = board.pieces().filter(|piece| piece.symbol() == look.symbol);
                let colour = DOT_COLOURS[kind % DOT_COLOURS.len()];
                text += &dots(pieces.map(|piece| (piece.row(), piece.col())).collect(), (colour, PIECE_DOT));
            }
            return text;
        }
        for piece in board.pieces() {
            let square = (piece.row(), piece.col());
            let corner = if piece.is_given() { placed("given", square, zoom) } else { String::new() };
            text += &dress(piece, corner + &placed(&format!("piece{number}-{}", piece.kind().index()), square, zoom));
            text.push('\n');
        }
        text
    }
}

/// On a huge, sparse board, pieces outgrow their squares so as to be seen.
fn zoom(model: &Model, pieces: usize) -> usize {
    let room = (model.rows() * model.cols() / (SPARSENESS * pieces.max(1))).isqrt();
    (Extent::of(model).zoom as usize / ZOOM_LAG).min(room).max(1)
}

fn mark_id(mark: Mark) -> &'static str {
    match mark {
        Mark::Fault => "fault",
        Mark::Differs => "differs",
        Mark::Forced => "forced",
        Mark::Excluded => "excluded",
    }
}

fn middle((row, col): (usize, usize)) -> (usize, usize) {
    (col * SQUARE + SQUARE / 2, row * SQUARE + SQUARE / 2)
}

fn placed(id: &str, square: (usize, usize), zoom: usize) -> String {
    match middle(square) {
        (x, y) if zoom == 1 => format!(r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##),
        (x, y) => format!(r##"<use xlink:href="#{id}" transform="translate({x} {y}) scale({zoom})"/>"##),
    }
}

/// A dot on each square. Neighbours in a row run together into a line.
fn dots(mut squares: Vec<(usize, usize)>, (colour, size): (&str, usize)) -> String {
    squares.sort_unstable();
    let run = |run: &[(usize, usize)]| {
        let (x, y) = middle(run[0]);
        format!("M{x} {y}h{}", (run.len() - 1) * SQUARE)
    };
    let path: String = squares.chunk_by(|one, next| (one.0, one.1 + 1) == *next).map(run).collect();
    format!("<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{size}\" stroke-linecap=\"round\"/>\n")
}
