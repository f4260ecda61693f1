//! A chequered board with glyphs. Each square sets both of its colours, so the terminal's theme does not matter.

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::block::Block;
use super::marks::{brackets, legend_line, marks_by_square};
use crate::model::Terrain;
use crate::render::figure::{Figure, Mark};
use crate::render::ground::{Ground, column_name};
use crate::render::looks::Looks;

// Among the 256 colours, whose upper 240 no theme changes.
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const LIGHT: u8 = 223;
const DARK: u8 = 180;
const GREY: u8 = 240;
const PALE_GREY: u8 = 250;
const RED: u8 = 203;
const WALL: u8 = 238;
const HOLE: u8 = 246;

const SQUARE_WIDTH: usize = 3;
const RESET: &str = "\x1b[0m";
/// Where a given piece has a dot beside it.
const GIVEN: char = '·';

#[derive(Clone, Copy)]
struct Tile {
    left: char,
    middle: char,
    right: char,
    ink: u8,
    paper: u8,
    is_underlined: bool,
}

impl Tile {
    fn new(terrain: Terrain, paper: u8) -> Self {
        let (middle, ink, paper) = match terrain {
            Terrain::Wall => ('#', PALE_GREY, WALL),
            Terrain::Hole => ('~', BLACK, HOLE),
            Terrain::Reserved => ('*', GREY, paper),
            Terrain::Free => (' ', BLACK, paper),
        };
        Tile { left: ' ', middle, right: ' ', ink, paper, is_underlined: false }
    }

    fn holding(self, glyph: char, is_given: bool) -> Self {
        let ink = if self.paper == WALL { WHITE } else { BLACK };
        Tile { left: if is_given { GIVEN } else { ' ' }, middle: glyph, ink, ..self }
    }

    fn marked(self, mark: Mark) -> Self {
        let [left, right] = brackets(Some(mark));
        match mark {
            Mark::Excluded if self.middle == ' ' => Tile { middle: '×', ..self },
            Mark::Excluded => self,
            Mark::Fault => Tile { left, right, ink: BLACK, paper: RED, ..self },
            Mark::Differs | Mark::Forced => Tile { left, right, ..self },
        }
    }

    fn painted(self) -> String {
        let Tile { left, middle, right, ink, paper, is_underlined } = self;
        let text = match middle.width() {
            // Without the selector, some terminals draw the black pawn as a wide emoji.
            _ if middle == '♟' => format!("{left}♟\u{fe0e}{right}"),
            Some(2) => format!("{left}{middle}"),
            Some(1) => format!("{left}{middle}{right}"),
            _ => format!("{left}?{right}"),
        };
        format!("\x1b[{};38;5;{ink};48;5;{paper}m{text}", if is_underlined { "0;4" } else { "0" })
    }
}

/// The board and its legend.
pub fn draw(figure: &Figure) -> (Block, Vec<String>) {
    let model = figure.board.model();
    let (ground, looks, cols) = (Ground::of(model), Looks::of(model), model.cols());
    let squares = || (0..model.rows()).cartesian_product(0..cols);
    let mut tiles = squares().map(|(row, col)| bare_tile(&ground, row, col)).collect_vec();
    for piece in figure.board.pieces() {
        let tile = &mut tiles[piece.row() * cols + piece.col()];
        *tile = tile.holding(looks.of_piece(piece).glyph(), piece.is_given());
    }
    for (tile, mark) in tiles.iter_mut().zip(marks_by_square(figure)) {
        if let Some(mark) = mark {
            *tile = tile.marked(mark);
        }
    }

    let margin = model.rows().to_string().len();
    let mut block = Block::default();
    for (row, rank) in tiles.chunks(cols).zip((1..=model.rows()).rev()) {
        let squares: String = row.iter().map(|tile| tile.painted()).collect();
        block.push_styled(format!("{rank:>margin$} {squares}{RESET}"), margin + 1 + SQUARE_WIDTH * cols);
    }
    let files: String = (0..cols).map(|col| format!("{:>2} ", column_name(col))).collect();
    block.push(format!("{:margin$} {}", "", files.trim_end()));

    let free = Tile::new(Terrain::Free, LIGHT);
    let mut samples = Vec::new();
    if looks.iter().len() > 1 {
        samples.extend(looks.iter().map(|look| (free.holding(look.glyph(), false), look.name.as_str())));
    }
    if tiles.iter().any(|tile| tile.left == GIVEN) {
        samples.push((free.holding(' ', true), "given"));
    }
    for (terrain, name) in [(Terrain::Wall, "wall"), (Terrain::Hole, "hole"), (Terrain::Reserved, "reserved")] {
        if squares().any(|(row, col)| ground.terrain(row, col) == terrain) {
            samples.push((Tile::new(terrain, LIGHT), name));
        }
    }
    samples.extend(Mark::among(&figure.marks).into_iter().map(|mark| (free.marked(mark), mark.meaning())));
    (block, samples.into_iter().map(|(tile, meaning)| legend_line(&(tile.painted() + RESET), meaning)).collect())
}

fn bare_tile(ground: &Ground, row: usize, col: usize) -> Tile {
    let paper = match ground.tint(row, col) {
        Some(tint) => tint.ansi,
        None if ground.has_regions() => WHITE,
        None if ground.is_dark(row, col) => DARK,
        None => LIGHT,
    };
    let mut tile = Tile::new(ground.terrain(row, col), paper);
    // Borders tell the regions apart where colours do not.
    tile.is_underlined = ground.has_border_below(row, col);
    tile.right = if ground.has_border_right(row, col) { '▕' } else { ' ' };
    tile
}
