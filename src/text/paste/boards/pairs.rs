//! Boards as a program prints its pairs of a row and a column: `(0, 3) (1, 1)`, or `[[0, 3], [1, 1]]`.

use itertools::Itertools;

use super::{Found, Input, Wanted, lists};
use crate::base::error::{Error, Result};
use crate::text::node::{Node, Value};
use crate::text::paste::json::Parser;

/// Reads the lists from `start` on, which are not grids of this board. `None` if they are not lists of places either.
pub(super) fn read(input: &Input<'_>, start: usize, wanted: Wanted) -> Option<Result<Vec<Found>>> {
    let (model, text) = (input.model, input.source.text);
    let nodes = values(input, start)?;
    let first = nodes.first()?;
    if numbers(first).is_some_and(|numbers| is_one_a_line(input, &numbers, nodes.len())) {
        let error =
            Error::input("a flat list of numbers is ambiguous: it could give columns or rows, from 0 or from 1")
                .help("write `row,col` pairs, from 0 at the top left: `0,1 1,3`");
        return Some(Err(input.source.blame_bytes(first.span.clone(), error)));
    }
    let boards = if pair(first).is_some() {
        let lines = nodes.chunk_by(|a, b| !text[a.span.end..b.span.start].contains('\n')).collect_vec();
        if wanted == Wanted::One && lines.len() == nodes.len() { vec![nodes.as_slice()] } else { lines }
    } else {
        let is_board = items(first)?.first().and_then(pair).is_some();
        let boards = if is_board || nodes.len() > 1 { nodes.as_slice() } else { items(first)? };
        boards.iter().map(items).collect::<Option<_>>()?
    };
    // On a board of two files, pairs may be the rows of a faulty grid.
    let may_be_rows = |pairs: &[Node]| model.cols() == 2 && (pairs.len() == model.rows() || pair(first).is_some());
    if boards.iter().any(|pairs| may_be_rows(pairs)) {
        return None;
    }
    let board = |pairs: &[Node]| {
        let pieces = pairs
            .iter()
            .map(|node| pair(node).map(|(row, col)| (&text[node.span.clone()], lists::slot_at(model, None, row, col))));
        let span = pairs.first().unwrap_or(first).span.clone();
        Some(lists::board_of(input, pieces.collect::<Option<Vec<_>>>()?.into_iter(), span))
    };
    boards.into_iter().map(board).collect::<Option<Vec<_>>>().map(|boards| boards.into_iter().collect())
}

/// Whether the first of `lists` lists has a number for each row or column, and is not itself a row of squares.
fn is_one_a_line(input: &Input<'_>, numbers: &[usize], lists: usize) -> bool {
    let has_length = [input.model.rows(), input.model.cols()].contains(&numbers.len());
    has_length && (lists == 1 || (numbers.len() > 2 && numbers.iter().any(|&number| number > 1)))
}

/// All the values in the text, with or without commas between them.
fn values(input: &Input<'_>, start: usize) -> Option<Vec<Node>> {
    let (mut nodes, text) = (Vec::new(), input.source.text);
    let mut rest = &text[start..];
    while !rest.is_empty() {
        let node = Parser::at(input.source, text.len() - rest.len()).node().ok()?;
        rest = text[node.span.end..].trim_start_matches(|c: char| c.is_whitespace() || ",;".contains(c));
        nodes.push(node);
    }
    Some(nodes)
}

fn items(node: &Node) -> Option<&[Node]> {
    node.list("a list").ok()
}

fn numbers(node: &Node) -> Option<Vec<usize>> {
    let number = |item: &Node| if let Value::Integer(number) = item.value { number.try_into().ok() } else { None };
    items(node)?.iter().map(number).collect()
}

fn pair(node: &Node) -> Option<(usize, usize)> {
    numbers(node)?.into_iter().collect_tuple()
}
