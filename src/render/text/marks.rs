//! Marks in text, with or without colour.

use crate::render::figure::{Figure, Mark};
use crate::render::ground::row_col;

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
pub fn marks_by_square(figure: &Figure) -> Vec<Option<Mark>> {
    let model = figure.board.model();
    let mut marks = vec![None; model.rows() * model.cols()];
    for &(square, mark) in &figure.marks {
        let (row, col) = row_col(model, square);
        marks[row * model.cols() + col] = Some(mark);
    }
    marks
}

pub fn legend_line(sample: &str, meaning: &str) -> String {
    format!("{sample} {meaning}")
}
