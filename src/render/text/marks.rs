//! Marks in text, with or without colour.

use crate::render::figure::{Figure, Mark};

/// What stands on either side of a marked square, so that a mark needs no colour.
pub fn brackets(mark: Option<Mark>) -> [char; 2] {
    match mark {
        Some(Mark::Fault) => ['[', ']'],
        Some(Mark::Differs) => ['(', ')'],
        Some(Mark::Forced) => ['<', '>'],
        Some(Mark::Excluded) | None => [' ', ' '],
    }
}

/// The marks in reading order, with `None` for the other squares.
pub fn marks_by_cell(figure: &Figure) -> Vec<Option<Mark>> {
    let mut marks = vec![None; figure.board.model().layout().area()];
    for &(cell, mark) in &figure.marks {
        marks[cell.index()] = Some(mark);
    }
    marks
}

pub fn legend_line(sample: &str, meaning: &str) -> String {
    format!("{sample} {meaning}")
}
