//! Boards in JSON, or as Python prints its lists.

use super::{Found, Input, rows};
use crate::base::error::Result;
use crate::text::node::{Node, Value};
use crate::text::paste::json::Parser;

/// Reads the values from `start` on.
pub(super) fn read(input: &Input<'_>, start: usize) -> Result<Vec<Found>> {
    let mut parser = Parser::at(input.source, start);
    let mut boards = Vec::new();
    // Rows that were printed one by one, each as a list of squares.
    let mut loose = Vec::new();
    while !parser.is_done() {
        let node = parser.node()?;
        if matches!(node.value, Value::List(_)) && is_row(input, &node) {
            loose.push(node);
        } else {
            collect(input, &node, &mut boards)?;
        }
        if loose.len() == input.model.rows() || (!loose.is_empty() && parser.is_done()) {
            boards.push(rows::board(input, &input.reader().list(&std::mem::take(&mut loose))?)?);
        }
    }
    Ok(boards)
}

/// Adds the boards of a whole value: a list of them, an answer that has `solutions`, or just one.
fn collect(input: &Input<'_>, node: &Node, boards: &mut Vec<Found>) -> Result<()> {
    match &node.get("solutions").unwrap_or(node).value {
        Value::List(items) if items.first().is_none_or(|first| !is_row(input, first)) => {
            items.iter().try_for_each(|item| board(input, item).map(|board| boards.push(board)))
        }
        Value::Table(_) if node.get("status").and_then(Node::as_text) == Some("unsolvable") => Ok(()),
        _ => board(input, node).map(|board| boards.push(board)),
    }
}

/// Whether the value is one row, as a string or as a list of squares, and not a whole board.
fn is_row(input: &Input<'_>, node: &Node) -> bool {
    let is_square = |node: &Node| match &node.value {
        Value::Text(text) => input.model.cols() > 1 && text.chars().count() <= 1,
        value => matches!(value, Value::Integer(_)),
    };
    match &node.value {
        Value::List(items) => items.iter().any(is_square),
        value => matches!(value, Value::Text(_)),
    }
}

fn board(input: &Input<'_>, node: &Node) -> Result<Found> {
    let list = node.get("rows").unwrap_or(node);
    let items = list.list("a list of rows").ok().filter(|items| !items.is_empty()).ok_or_else(|| {
        let help = "a board is a list of rows, as in [\"Q.\", \"..\"], or an object with such a list in `rows`";
        input.source.blame_bytes(list.span.clone(), list.expected("a board").help(help))
    })?;
    Ok(Found { span: node.span.clone(), ..rows::board(input, &input.reader().list(items)?)? })
}
