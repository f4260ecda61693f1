//! `essence`: the instances of CSPLib. `blocks` are blocked squares, counted from 1 (problem 80), and `init` are given
//! queens, counted from 0 (problem 79).

use super::instance::{self, unexpected};
use super::page::Page;
use super::reader::{Drawing, Reader};
use crate::base::error::{Error, Result, quoted};
use crate::model::Terrain;
use crate::text::paste::form::Attempt;

pub(super) fn read(reader: &Reader<'_>, _: &Page<'_>) -> Attempt<Drawing> {
    let Some(tokens) = instance::tokens(reader, &["letting ", "language ESSENCE"], '$') else { return Ok(None) };
    let (mut side, mut entries, mut remarks) = (None, Vec::new(), Vec::new());
    let mut rest = &tokens[..];
    if let ["language", after @ ..] = rest {
        rest = &after[after.iter().position(|&token| token == "letting").unwrap_or(after.len())..];
    }
    while !rest.is_empty() || remarks.is_empty() {
        rest = match *rest {
            ["letting", name, "=" | "be", "[" | "{", ref list @ ..] => {
                let (origin, symbol, what) = match &reader.alphabet.kinds[..] {
                    _ if name.to_lowercase().starts_with("block") || reader.is_in_model => {
                        (1, Terrain::Reserved.symbol(), "blocked squares")
                    }
                    [only] if name == "init" => (0, only.symbol, "given pieces"),
                    _ => {
                        let help = "the lists are `blocks`, and `init` for a model with one kind of piece";
                        return Err(reader
                            .source
                            .blame(name, Error::input(format!("the list {} is not read", quoted(name))).help(help)));
                    }
                };
                remarks.push(format!("`{name}` are {what}, counted from {origin}"));
                pairs(reader, list, |place| entries.push((place, origin, symbol)))?
            }
            ["letting", "n" | "N", "=" | "be", value, ref after @ ..] => {
                side = Some(instance::side(reader, value)?);
                after
            }
            ["letting", _, "=" | "be", value, ref after @ ..] => instance::number(reader, value).map(|_| after)?,
            _ => return Err(unexpected(reader, "`letting blocks = [[1,2], [3,3]]` or the like", rest)),
        };
    }
    let no_size = || Error::input("this does not give the board's size").help("add `letting n = 8`");
    let side = side.ok_or_else(|| reader.source.blame(tokens[0], no_size()))?;
    let mut drawing = instance::map(reader, tokens[0], [side; 2], &entries)?;
    drawing.notes.remarks = remarks;
    Ok(Some(drawing))
}

/// Reads the pairs of a list that is open, and gives the tokens after it.
fn pairs<'t, 'a>(
    reader: &Reader<'_>,
    mut rest: &'t [&'a str],
    mut add: impl FnMut([&'a str; 2]),
) -> Result<&'t [&'a str]> {
    let mut is_in_pair = false;
    loop {
        rest = match (rest, is_in_pair) {
            (["[" | "(", row, ",", col, after @ ..], false) => {
                add([row, col]);
                is_in_pair = true;
                after
            }
            // A matrix may end with the range of its index: `[1, 2; int(1..2)]`.
            ([";", after @ ..], _) => {
                &after[after.iter().position(|&token| token == ")").map_or(after.len(), |at| at + 1)..]
            }
            (["]" | ")", ",", after @ ..] | ["]" | ")", after @ ..], true) => {
                is_in_pair = false;
                after
            }
            (["]" | "}", after @ ..], false) => return Ok(after),
            _ => return Err(unexpected(reader, "a row and a column in brackets, or `]`", rest)),
        };
    }
}
