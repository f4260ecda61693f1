//! A board that is too wide to draw: the names of its occupied squares, and for a person a small overview.

use std::collections::BTreeSet;

use crate::model::Placement;
use crate::render::escape::printable;
use crate::render::figure::{Figure, Mark};
use crate::render::style::Style;
use crate::render::words::{counted, kind_prefix, wrapped};

/// The most dots along a side of the overview.
const DOTS: usize = 96;
/// The bit of each dot in a braille character, by row and column.
const BRAILLE_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BRAILLE_BLANK: u32 = 0x2800;

pub fn lines(figure: &Figure, style: &Style) -> Vec<String> {
    let (board, model) = (&figure.board, figure.board.model());
    let mut lines = Vec::from_iter(printable(&figure.caption).lines().map(str::to_owned));
    let (ranks, files) = (counted(model.rows(), "rank"), counted(model.cols(), "file"));
    let extent = match model.layout() {
        layout if layout.is_hexagonal() => format!("{ranks} and {files} of hexagons"),
        layout if layout.dimensions() > 2 => format!("{ranks}, {files} and {}", counted(layout.layers(), "layer")),
        _ => format!("{ranks} and {files}"),
    };
    lines.push(format!("{} on a board of {extent}:", counted(board.pieces().len(), "piece")));
    let names = board.pieces().map(|piece| format!("{}{}", kind_prefix(model, piece), piece.square()));
    lines.extend(wrapped(names, style.width));
    if board.pieces().len() == 0 {
        lines.push("-".to_owned());
    }
    for mark in Mark::among(&figure.marks) {
        let marked = figure.marks.iter().filter(|entry| entry.1 == mark);
        let squares: BTreeSet<_> = marked.map(|entry| model.layout().square(entry.0)).collect();
        lines.extend([String::new(), format!("Marked, {}:", mark.meaning())]);
        lines.extend(wrapped(squares.iter().map(ToString::to_string), style.width));
    }
    if style.is_watched() {
        lines.extend(overview(board, style.width));
    }
    lines.push(String::new());
    lines
}

/// A dot for each patch of the board that holds a piece, in any layer.
fn overview(board: &Placement, width: usize) -> Vec<String> {
    let (layout, rows) = (board.model().layout(), board.model().rows());
    // Files of hexagons slant down to the right.
    let slanted = |row: usize, col: usize| col + if layout.is_hexagonal() { row / 2 } else { 0 };
    let left = (0..rows).map(|row| slanted(row, layout.span(row).start)).min().unwrap_or(0);
    let cols = (0..rows).map(|row| slanted(row, layout.span(row).end)).max().unwrap_or(0) - left;
    let patch = rows.max(cols).div_ceil(DOTS.min(2 * width.saturating_sub(2)).max(1));
    let across = cols.div_ceil(2 * patch);
    let mut characters = vec![vec![0_u8; across]; rows.div_ceil(4 * patch)];
    for piece in board.pieces() {
        let (row, col) = (piece.row() % rows / patch, (slanted(piece.row(), piece.col()) - left) / patch);
        characters[row / 4][col / 2] |= BRAILLE_BITS[row % 4][col % 2];
    }
    let framed = characters.iter().map(|row| {
        let dots: String = row.iter().filter_map(|&bits| char::from_u32(BRAILLE_BLANK + u32::from(bits))).collect();
        format!("│{dots}│")
    });
    let edge = "─".repeat(across);
    [format!("┌{edge}┐")].into_iter().chain(framed).chain([format!("└{edge}┘")]).collect()
}
