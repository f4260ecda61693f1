//! `permutation`: the column of each row's piece, as `1 3 0 2`, `1302` or `[1, 3, 0, 2]`. A column may repeat, since
//! that is a fault for the checker to name.

use super::entries::{Entry, walk};
use super::input::{Boards, Input};
use super::pieces::{self, List, Numbers};
use crate::base::error::Error;
use crate::text::paste::form::Attempt;
use crate::text::paste::row::{is_number, whole_float};

pub(super) fn read(input: &Input<'_>) -> Attempt<Boards> {
    let (model, is_asked) = (input.model, input.is_asked("permutation"));
    let (length, lines) =
        if input.reader.read_as.is_column_first { (model.cols(), "columns") } else { (model.rows(), "rows") };
    let (mut lists, mut telling) = (Vec::new(), 0);
    let notes = walk(input, |entry| {
        let Some(boards) = numbers_in(input, &entry, length) else { return Ok(false) };
        for (text, numbers) in boards {
            // Zeros and ones alone are more likely a row of a grid.
            let is_telling = is_asked || numbers.iter().any(|&number| number > 1);
            if (lists.is_empty() && !is_telling) || (numbers.len() != length && numbers.len() <= 2) {
                return Ok(false);
            }
            if !input.is_one_rectangle() {
                return Err(input.unfit("a permutation", text));
            }
            let kind = model
                .kind_or_only(None, text)
                .map_err(|_| Error::input("a permutation does not say which kind each piece is"));
            let fault = Error::input(format!("this has {} numbers, but the board has {length} {lines}", numbers.len()));
            let kind = if numbers.len() == length { kind } else { Err(fault.help("give a number for each")) };
            let kind = kind.map_err(|error| input.source.blame(text, error))?;
            telling += usize::from(is_telling);
            lists.push(List::of(
                &entry,
                numbers.into_iter().enumerate().map(|(i, number)| (text, kind, [i, number])).collect(),
            ));
        }
        Ok(true)
    })?;
    let fits = is_asked || (2 * telling >= lists.len() && input.total.contains(length));
    match notes {
        Some(notes) if fits => pieces::boards(input, lists, Numbers::Permutation, notes).map(Some),
        _ => Ok(None),
    }
}

/// Each list of numbers in the entry, and where it is written.
fn numbers_in<'a>(input: &Input<'a>, entry: &Entry<'a>, length: usize) -> Option<Vec<(&'a str, Vec<usize>)>> {
    let lists = match &entry.values[..] {
        [] if is_number(entry.body) && entry.body.len() == length => {
            return Some(vec![(entry.body, entry.body.bytes().map(|digit| usize::from(digit - b'0')).collect())]);
        }
        [] => {
            let words = entry.body.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
            return Some(vec![(
                entry.body,
                words.map(|word| whole_float(word).unwrap_or(word).parse().ok()).collect::<Option<_>>()?,
            )]);
        }
        [all] if all.numbers().is_none() && !all.is_table() => all.items(),
        lists => lists,
    };
    lists.iter().map(|list| Some((&input.source.text[list.span.clone()], list.numbers()?))).collect()
}
