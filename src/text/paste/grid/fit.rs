//! Fits the rows of a drawn board to a model's board that has cut corners or clue numbers.

use itertools::Itertools;

use super::reader::Reader;
use crate::base::error::{Error, Result, quoted};
use crate::base::words::counted;
use crate::model::{Cell, Layout, Terrain};
use crate::text::paste::alphabet::{BLANKS, is_in};
use crate::text::paste::row::{Row, is_number};

/// What stands for a place of the grid that is off the board.
const OUTSIDE: &str = "#";

/// The rows as the whole grid, with no numbers on it. Rows of the wrong number or width may be left for the caller.
pub(super) fn to_grid<'a>(reader: &Reader<'_>, layout: &Layout, rows: &[Row<'a>]) -> Result<Vec<Row<'a>>> {
    let mut rows = rows.to_vec();
    if is_ragged(layout) {
        pad(reader, layout, &mut rows)?;
    }
    if !layout.clues.is_empty() && rows.len() == layout.grid_rows() && rows.iter().all(|row| row.width() == layout.cols)
    {
        drop_clues(reader, layout, &mut rows)?;
    }
    Ok(rows)
}

/// Whether the board lacks some corners of its grid.
pub(in crate::text::paste) fn is_ragged(layout: &Layout) -> bool {
    layout.area() < layout.grid_rows() * layout.cols
}

/// A row has just the board's cells, or also blanks where the board has none.
fn pad(reader: &Reader<'_>, layout: &Layout, rows: &mut [Row<'_>]) -> Result<()> {
    let board = layout.in_words();
    if rows.len() != layout.rows {
        let error = Error::input(format!("this board has {}, not {}", counted(rows.len(), "row"), layout.rows));
        let help = format!("the model's board is a {board}");
        return Err(reader.source.blame(rows.get(layout.rows).unwrap_or(&rows[0]).text, error.help(help)));
    }
    let is_blank = |label: &&str| {
        ["", ".", OUTSIDE].contains(label) || (is_in(BLANKS, label) && !label.starts_with(|c| reader.alphabet.has(c)))
    };
    for (index, row) in rows.iter_mut().enumerate() {
        let (span, number) = (layout.span(index), index + 1);
        let cells = if row.width() == span.len() {
            &row.labels[..]
        } else if row.width() != layout.cols {
            let found = format!("row {number} has {}, not {}", counted(row.width(), "square"), span.len());
            let help =
                format!("give each row of the {board} its own squares, or fill it up to {} with `#`", layout.cols);
            return Err(reader.source.blame(row.text, Error::input(found).help(help)));
        } else if let Some(stray) =
            row.labels[..span.start].iter().chain(&row.labels[span.end..]).find(|label| !is_blank(label))
        {
            let error = Error::input(format!("row {number} has {} outside the {board}", quoted(stray)));
            let help = format!("the board has columns {} to {} there; leave the rest out", span.start + 1, span.end);
            return Err(reader.source.blame(row.text, error.help(help)));
        } else {
            &row.labels[span.clone()]
        };
        row.labels = [&vec![OUTSIDE; span.start], cells, &vec![OUTSIDE; layout.cols - span.end]].concat();
    }
    Ok(())
}

/// Empties the squares that show their clues. A grid of no other digits than `0` and `1` may also use those for free
/// squares and pieces.
fn drop_clues(reader: &Reader<'_>, layout: &Layout, rows: &mut [Row<'_>]) -> Result<()> {
    let (alphabet, source) = (reader.alphabet, reader.source);
    let drawn =
        layout.cells().map(|cell| (cell, layout.row_col(cell))).map(|(cell, (row, col))| (cell, rows[row].labels[col]));
    let has_symbols = drawn.clone().any(|(_, label)| alphabet.kinds.iter().any(|kind| label.starts_with(kind.symbol)));
    let is_symbol = |label: &str| label.chars().exactly_one().is_ok_and(|sign| alphabet.has(sign));
    let is_clue = |(cell, label): &(Cell, &str)| layout.clues.get(cell).is_some_and(|clue| clue.to_string() == *label);
    let (clues, others): (Vec<_>, Vec<_>) =
        drawn.filter(|(_, label)| is_number(label) && !is_symbol(label)).partition(is_clue);
    let blame = |cell: Cell, message: String| {
        let help = "write a piece as its symbol, and any other square as `.` or as the model's number";
        source.blame(rows[layout.row_col(cell).0].text, Error::input(message).help(help))
    };

    let is_binary = !has_symbols && clues.iter().chain(&others).all(|(_, label)| is_in("01", label));
    if let Some((cell, label)) =
        others.iter().find(|(cell, label)| !is_binary && (*label != "0" || layout.clues.contains_key(cell)))
    {
        let actual = layout.clues.get(cell).map_or("no number".to_owned(), ToString::to_string);
        return Err(blame(*cell, format!("{} has {label} here, but {actual} in the model", layout.square(*cell))));
    }
    let could_be_piece =
        |(cell, label): &&(Cell, &str)| is_binary && *label == "1" && layout.terrain(*cell) == Terrain::Free;
    match clues.iter().find(could_be_piece) {
        // Where a numbered square shows something else, the grid leaves the clues out.
        Some(_) if others.iter().any(|(cell, _)| layout.clues.contains_key(cell)) => return Ok(()),
        Some((cell, _)) => {
            return Err(blame(*cell, format!("the 1 on {} could be its clue or a piece", layout.square(*cell))));
        }
        None => {}
    }
    let has_zeros = others.iter().any(|(_, label)| *label == "0");
    for (cell, _) in clues {
        let (row, col) = layout.row_col(cell);
        rows[row].labels[col] = if has_zeros { "0" } else { "" };
    }
    Ok(())
}
