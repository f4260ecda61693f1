//! Boards drawn row by row or in FEN, with any captions and sentences between them.

use itertools::Itertools;

use super::lists::{self, Notation};
use super::{Found, Input, Wanted};
use crate::base::error::{Error, Result};
use crate::model::{Slot, Terrain};
use crate::text::paste::grid::Drawing;

const FORMATS: &str = "give a grid, FEN, square names (`b4, d3`), `row,col` pairs (`0,1 1,3`) or JSON";

/// A board with more files than this may be printed as a list of its squares, over several lines.
const WIDEST_DRAWN: usize = 16;

pub(super) fn read(input: &Input<'_>, wanted: Wanted) -> Result<Vec<Found>> {
    let reader = input.reader();
    let mut lines = input.source.text.lines().collect_vec();
    let mut boards = take_diagrams(input, &mut lines)?;
    blank_extras(&mut lines);
    let is_list = |line: &str| lists::is_list(input.model, line.trim());
    let is_gap = |line: &str| {
        line.trim().is_empty() && line.matches('\t').count() + 1 < input.model.cols().max(2)
            || (!is_list(line) && reader.is_prose(line))
    };
    let gaps = lines.into_iter().chunk_by(|line| is_gap(line));
    let mut blocks = gaps.into_iter().filter(|block| !block.0).map(|block| block.1.collect_vec()).collect_vec();
    let is_double_spaced = blocks.len() == input.model.rows() && blocks.iter().all(|block| block.len() == 1);
    if is_double_spaced && !blocks.iter().any(|block| is_whole_board(input, block[0]) || is_list(block[0])) {
        blocks = vec![blocks.concat()];
    }
    for block in &blocks {
        if let Some(notation) = Notation::of(block[0].trim()).filter(|_| is_list(block[0])) {
            let lines = block.iter().map(|line| line.trim()).collect_vec();
            if notation == Notation::Names && (wanted == Wanted::One || input.model.cols() > WIDEST_DRAWN) {
                boards.push(lists::board(input, notation, &lines)?);
            } else {
                boards.extend(lists::read(input, &lines, notation, wanted)?);
            }
            continue;
        }
        for lines in apart(input, block) {
            let advise = |error: Error| if block.len() == 1 { error.more_help(FORMATS.to_owned()) } else { error };
            boards.push(board(input, &reader.page(&lines).map_err(advise)?)?);
        }
    }
    boards.sort_by_key(|board| board.span.start);
    match input.source.text.lines().find(|line| !line.trim().is_empty()) {
        Some(first) if boards.is_empty() && !says_none(input.source.text) => {
            Err(input.source.blame(first.trim(), Error::input("expected a board, but found only words").help(FORMATS)))
        }
        _ => Ok(boards),
    }
}

/// Reads the boards that are drawn as the `text` format draws them, and blanks their lines.
fn take_diagrams(input: &Input<'_>, lines: &mut [&str]) -> Result<Vec<Found>> {
    let mut boards = Vec::new();
    for last in 0..lines.len() {
        let Some(drawings) = input.reader().diagrams(&lines[..=last]) else { continue };
        for drawing in drawings? {
            boards.push(board(input, &drawing)?);
        }
        lines[last - input.model.rows()..=last].fill("");
    }
    Ok(boards)
}

/// Blanks what is printed after the squares of a wide board: the marked squares, and an overview in braille.
fn blank_extras(lines: &mut [&str]) {
    let is_braille = |c| ('\u{2800}'..='\u{28ff}').contains(&c);
    for paragraph in lines.split_mut(|line| line.is_empty()) {
        let overview = paragraph.iter().position(|line| line.starts_with('│') && line.contains(is_braille));
        let marks = paragraph.iter().position(|line| line.starts_with("Marked, "));
        if let Some(start) = marks.or(overview.map(|first_row| first_row.saturating_sub(1))) {
            paragraph[start..].fill("");
        }
    }
}

/// Whether the text is a summary such as "No solution." or "0 solutions."
fn says_none(text: &str) -> bool {
    let text = text.to_lowercase();
    text.contains("no solution") || text.starts_with("0 solutions")
}

fn is_whole_board(input: &Input<'_>, line: &str) -> bool {
    let (rows, cols) = (input.model.rows(), input.model.cols());
    line.contains('/')
        || (rows > 2 && line.trim().len() == rows * cols && !line.trim().contains([' ', ',', ';', '\t', '|']))
}

/// The lines of each board in a block, which may hold one a line.
fn apart<'a>(input: &Input<'_>, block: &[&'a str]) -> Vec<Vec<&'a str>> {
    if input.model.rows() == 1 || block.iter().all(|line| is_whole_board(input, line)) {
        block.iter().map(|&line| vec![line]).collect()
    } else {
        vec![block.to_vec()]
    }
}

pub(super) fn board(input: &Input<'_>, Drawing { grid, spans, .. }: &Drawing) -> Result<Found> {
    let (model, layout) = (input.model, input.model.layout());
    let kind_drawn = |label: &String| model.kinds().find(|&kind| label.starts_with(model.piece(kind).symbol));
    let terrain_drawn = |label: &String| Terrain::ALL.into_iter().find(|terrain| label.starts_with(terrain.symbol()));
    let meanings = grid.labels.iter().map(|label| (kind_drawn(label), terrain_drawn(label))).collect_vec();
    let mut slots = Vec::new();
    for (cell, &label) in layout.cells().zip(grid.rows.iter().flatten()) {
        match meanings[label as usize] {
            (Some(kind), _) => slots.push(Slot::new(cell, kind)),
            // A board may leave the model's walls out, but one that draws others belongs to another model.
            (_, Some(drawn)) if drawn != Terrain::Free && drawn != layout.terrain(cell) => {
                let (square, drawn, actual) =
                    (layout.square(cell), drawn.described(), layout.terrain(cell).described());
                let error = Error::input(format!("{square} is {drawn} here, but {actual} in the model"))
                    .help("write `.` for a square with no piece");
                return Err(input.source.blame_bytes(spans[layout.row_col(cell).0].clone(), error));
            }
            _ => {}
        }
    }
    Ok(Found { placement: model.placement_of(slots)?, span: spans[0].clone() })
}
