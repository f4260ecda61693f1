//! `asp`: the blocked queens instances of the ASP competitions. Squares are a row and a column, both from 1.

use std::collections::BTreeSet;

use super::instance::{self, side, unexpected};
use super::page::Page;
use super::reader::{Drawing, Reader};
use crate::base::error::Error;
use crate::model::Terrain;
use crate::text::paste::form::Attempt;

pub(super) fn read(reader: &Reader<'_>, _: &Page<'_>) -> Attempt<Drawing> {
    let starts = ["num(", "row(", "col(", "block(", "blocked(", "#const "];
    let Some(tokens) = instance::tokens(reader, &starts, '%').filter(|tokens| !tokens.is_empty()) else {
        return Ok(None);
    };
    let (mut numbers, mut entries, mut constant) = ([BTreeSet::new(), BTreeSet::new()], Vec::new(), ("", ""));
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        rest = match *rest {
            ["#const", name, "=", value, ".", ref after @ ..] => {
                constant = (name, value);
                after
            }
            ["block" | "blocked", "(", row, ",", col, ")", ".", ref after @ ..] => {
                entries.push(([row, col], 1, Terrain::Reserved.symbol()));
                after
            }
            [name @ ("num" | "row" | "col"), "(", first @ last, ")", ".", ref after @ ..]
            | [name @ ("num" | "row" | "col"), "(", first, ".", ".", last, ")", ".", ref after @ ..] => {
                let range = side(reader, first)?..=side(reader, if last == constant.0 { constant.1 } else { last })?;
                for (axis, _) in numbers.iter_mut().zip(["col", "row"]).filter(|axis| axis.1 != name) {
                    axis.extend(range.clone());
                }
                after
            }
            _ => return Err(unexpected(reader, "a fact such as `num(1..8).` or `block(1,2).`", rest)),
        };
    }
    if constant.0 == "n" && numbers.iter().all(BTreeSet::is_empty) {
        numbers.fill((1..=side(reader, constant.1)?).collect());
    }
    if numbers.iter().any(|axis| axis.last() != Some(&axis.len())) {
        let error = Error::input("this does not give the board's size");
        return Err(reader.source.blame(tokens[0], error.help("number the rows from 1 with no gap: `num(1..8).`")));
    }
    instance::map(reader, tokens[0], numbers.map(|axis| axis.len()), &entries).map(Some)
}
