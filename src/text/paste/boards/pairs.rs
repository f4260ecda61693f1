//! `pairs`: rows and columns, as `0,1 N:1,3`, `(0, 1) (1, 3)` or `[[0, 1], [1, 3]]`. `spaced-pairs`: `0 1` on each line.

use itertools::Itertools;

use super::entries::{Entry, walk};
use super::input::{Boards, Input};
use super::names::NO_PIECES;
use super::pieces::{self, List, Numbers, Piece};
use crate::base::error::{Error, Result, quoted};
use crate::text::node::Node;
use crate::text::paste::form::Attempt;

pub(super) fn read(input: &Input<'_>) -> Attempt<Boards> {
    let mut lists = Vec::new();
    let notes = walk(input, |entry| {
        let boards = if entry.values.is_empty() { in_words(input, entry.body)? } else { in_brackets(input, &entry)? };
        lists.extend(boards.iter().flatten().map(|pieces| List::of(&entry, pieces.clone())));
        Ok(boards.is_some())
    })?;
    // `[]` alone is a list of no boards.
    let has_boards = lists.iter().any(|list| !list.pieces.is_empty() || list.line == NO_PIECES);
    match notes {
        Some(notes) if has_boards => pieces::boards(input, lists, Numbers::OurPairs, notes).map(Some),
        _ => Ok(None),
    }
}

pub(super) fn read_spaced(input: &Input<'_>) -> Attempt<Boards> {
    let mut lists = Vec::new();
    let notes = walk(input, |entry| {
        let numbers = entry.body.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map(str::parse);
        let Some((Ok(row), Ok(col))) = numbers.collect_tuple() else { return Ok(false) };
        lists.push(List::of(&entry, vec![piece(input, entry.body, None, [row, col])?]));
        Ok(true)
    })?;
    // On a board of two files, they are more likely the rows of a faulty grid.
    let fits = (input.model.cols() != 2 && !is_pair(lists.first().map_or("", |list| list.line)))
        || input.is_asked("spaced-pairs");
    match notes {
        Some(notes) if fits => pieces::boards(input, lists, Numbers::OtherPairs, notes).map(Some),
        _ => Ok(None),
    }
}

/// Whether the word is `1,3` or `N:1,3`.
pub(super) fn is_pair(word: &str) -> bool {
    parts(word).is_some()
}

fn parts(word: &str) -> Option<(Option<&str>, [usize; 2])> {
    let (kind, place) = word.rsplit_once(':').map_or((None, word), |(kind, place)| (Some(kind), place));
    let (row, col) = place.split_once(',')?;
    Some((kind, [row.parse().ok()?, col.parse().ok()?]))
}

fn piece<'a>(input: &Input<'_>, text: &'a str, kind: Option<&str>, place: [usize; 2]) -> Result<Piece<'a>> {
    let kind = input.model.kind_or_only(kind, if kind.is_some() { "" } else { text });
    Ok((text, kind.map_err(|error| input.source.blame(text, error))?, place))
}

fn in_words<'a>(input: &Input<'_>, line: &'a str) -> Attempt<Vec<Vec<Piece<'a>>>> {
    // "1,024 solutions" is a sentence.
    if !line.split_whitespace().next().is_some_and(is_pair)
        || (!line.split_whitespace().all(is_pair) && input.is_filler(line))
    {
        return Ok((line == NO_PIECES).then(|| vec![Vec::new()]));
    }
    let pieces = line.split_whitespace().map(|word| {
        let help = "write each piece as `row,col`, with spaces only between pieces: `0,1 1,3`";
        let fault =
            || input.source.blame(word, Error::input(format!("{} is not a row and a column", quoted(word))).help(help));
        parts(word).ok_or_else(fault).and_then(|(kind, place)| piece(input, word, kind, place))
    });
    Ok(Some(vec![pieces.try_collect()?]))
}

/// The entry is the pairs of a board, or boards, or a list of boards.
fn in_brackets<'a>(input: &Input<'a>, entry: &Entry<'a>) -> Attempt<Vec<Vec<Piece<'a>>>> {
    let pair = |node: &Node| node.numbers()?.try_into().ok();
    let holds_pairs =
        |node: &Node| node.list("a list").is_ok_and(|items| items.iter().all(|item| pair(item).is_some()));
    let (values, is_loose) = (&entry.values[..], entry.values.iter().all(|node| pair(node).is_some()));
    let boards = match values {
        _ if is_loose => vec![values],
        _ if values.iter().all(holds_pairs) => values.iter().map(Node::items).collect(),
        [all] if !all.is_table() && all.items().iter().all(holds_pairs) => {
            all.items().iter().map(Node::items).collect()
        }
        _ => return Ok(None),
    };
    // On a board of two files, they are the rows of a grid if they can be.
    if input.model.cols() == 2
        && !input.is_asked("pairs")
        && (is_loose || boards.iter().any(|pairs| pairs.len() == input.model.layout().grid_rows()))
    {
        return Ok(None);
    }
    let placed = |node: &Node| Some(piece(input, &input.source.text[node.span.clone()], None, pair(node)?));
    boards.into_iter().map(|pairs| pairs.iter().filter_map(placed).collect()).collect::<Result<_>>().map(Some)
}
