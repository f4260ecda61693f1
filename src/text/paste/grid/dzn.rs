//! `dzn`: MiniZinc data, with the grid as `[| 1, 1 | 2, 2 |]`. Every other item must be its size or its stars.

use itertools::Itertools;

use super::instance::{self, unexpected};
use super::page::Page;
use super::reader::{Drawing, Reader};
use crate::base::error::{Error, quoted};
use crate::text::paste::form::Attempt;
use crate::text::paste::row::{Row, Spacing};

pub(super) fn read(reader: &Reader<'_>, _: &Page<'_>) -> Attempt<Drawing> {
    let source = reader.source;
    let tokens =
        if source.text.contains("[|") { instance::tokens(reader, &[""], '%').unwrap_or_default() } else { Vec::new() };
    let items = tokens.split(|&token| token == ";").filter(|item| !item.is_empty());
    let (grids, others): (Vec<_>, Vec<_>) =
        items.partition(|item| matches!(item, [_, "=", "[", "|", ..] | ["[", "|", ..]));
    let cells = match grids[..] {
        [] => return Ok(None),
        [[_, "=", "[", cells @ .., "]"] | ["[", cells @ .., "]"]] => cells,
        [_] => return Err(unexpected(reader, "`|];` after the last row", &[])),
        [_, second, ..] => return Err(unexpected(reader, "only one grid", second)),
    };
    let mut rows = Vec::new();
    for row in cells.split(|&token| token == "|").filter(|row| !row.is_empty()) {
        let labels = row.split(|&token| token == ",").filter(|cell| !cell.is_empty()).map(|cell| match *cell {
            [label] | ["\"", label, "\""] => Ok(label),
            _ => Err(unexpected(reader, "`,` or `|`", &cell[1..])),
        });
        rows.push(Row::new(row[0], Spacing::Delimited, labels.try_collect::<_, Vec<_>, _>()?));
    }
    let mut drawing = reader.finish(&rows)?;
    let (height, width) = drawing.grid.size();
    for item in others {
        let [.., name, "=", value] = *item else { return Err(unexpected(reader, "a name, `=` and a number", item)) };
        let written = &source.text[source.span(name).start..source.span(value).end];
        if !reader.take_stars(written, &mut drawing)? && ![height, width].contains(&instance::number(reader, value)?) {
            let error = Error::input(format!("{} is not a side of this grid of {height} by {width}", quoted(written)));
            return Err(source.blame(written, error.help("name it `stars` if it is their number, or else remove it")));
        }
    }
    Ok(Some(drawing))
}
