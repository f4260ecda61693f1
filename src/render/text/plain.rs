//! A board in the characters of a map.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::block::Block;
use super::marks::{brackets, legend_line, marks_by_square};
use crate::model::Model;
use crate::render::escape::printable;
use crate::render::figure::{Figure, Mark};
use crate::render::ground::{column_name, square_at};
use crate::render::looks::Looks;

/// The board and its legend.
pub fn draw(figure: &Figure) -> (Block, Vec<String>) {
    let (model, rows) = (figure.board.model(), figure.board.rows());
    let width = column_name(model.cols() - 1).len();
    if figure.marks.is_empty() {
        let squares = rows.iter().map(|row| row.chars().map(|symbol| format!(" {symbol:>width$}")).collect());
        return (with_coordinates(model, squares, |file| format!(" {file:>width$}")), Vec::new());
    }

    let looks = Looks::of(model);
    let cross = ['x', '-', '×'].into_iter().find(|&cross| looks.iter().all(|look| look.symbol != cross));
    let marked = |symbol: char, mark: Option<Mark>| {
        let [left, right] = brackets(mark);
        let is_crossed = mark == Some(Mark::Excluded) && symbol == '.';
        let symbol = if is_crossed { cross.unwrap_or(symbol) } else { symbol };
        format!("{left}{symbol}{right}")
    };
    let marks = marks_by_square(figure);
    let squares = rows
        .iter()
        .zip(marks.chunks(model.cols()))
        .map(|(row, marks)| row.chars().zip(marks).map(|(symbol, &mark)| marked(symbol, mark)).collect());
    let sample = |mark| marked(if mark == Mark::Excluded { '.' } else { ' ' }, Some(mark));
    let legend = Mark::among(&figure.marks).into_iter().map(|mark| legend_line(&sample(mark), mark.meaning()));
    (with_coordinates(model, squares, |file| format!("{file:>2} ")), legend.collect())
}

/// The regions' labels, if there are any.
pub fn regions(model: &Model) -> Option<Block> {
    let label = |(row, col)| model.region(square_at(model, row, col));
    let labels = (0..model.rows()).cartesian_product(0..model.cols()).map(label).collect_vec();
    let width = labels.iter().flatten().map(|label| label.width()).max()?.max(column_name(model.cols() - 1).len());
    let padded = |label: &str| " ".repeat(1 + width.saturating_sub(label.width())) + &printable(label);
    let squares = labels.chunks(model.cols()).map(|row| row.iter().map(|label| padded(label.unwrap_or("."))).collect());
    Some(with_coordinates(model, squares, padded))
}

fn with_coordinates(model: &Model, rows: impl Iterator<Item = String>, pad: impl Fn(&str) -> String) -> Block {
    let margin = model.rows().to_string().len();
    let mut block = Block::default();
    for (squares, rank) in rows.zip((1..=model.rows()).rev()) {
        block.push(format!("{rank:>margin$} {}", squares.trim_end()));
    }
    let files: String = (0..model.cols()).map(|col| pad(&column_name(col))).collect();
    block.push(format!("{:margin$} {}", "", files.trim_end()));
    block
}
