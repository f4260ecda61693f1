//! `text`: our own text output. A board has ranks at the left and files below, and several may stand side by side.
//! A square is found by the column of its file's name, as free squares may be blank and others have marks round them.
//! A board that is too wide to draw is the names of its squares.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::framed;
use super::input::{Boards, Input};
use super::names;
use super::pieces::{self, List, Numbers};
use crate::base::error::Error;
use crate::model::{Square, file_name};
use crate::text::paste::form::Attempt;
use crate::text::paste::notes::{Notes, Role};
use crate::text::paste::row::{Row, Spacing};

/// What may stand between the squares.
pub(super) const DECORATION: &str = " []()<>·▕";

// All that is read of the output's words.
pub(super) const ABOVE_REGIONS: &str = "Regions:";
const ABOVE_NAMES: &str = " on a board of ";
const ABOVE_MARKED_NAMES: &str = "Marked, ";
pub(super) const MEANING_OF_CROSS: &str = "empty in every solution";

pub(super) fn read(input: &Input<'_>) -> Attempt<Boards> {
    let (source, mut boards) = (input.source, Boards { has_ranks: true, ..Boards::default() });
    let (mut lines, mut drawn, mut lists) = (source.text.lines().collect_vec(), Vec::new(), Vec::new());
    let has_crosses = source.text.contains(MEANING_OF_CROSS);
    let is_framed = input.model.needs_second_language();
    let framed = if is_framed { framed::take(input, &mut lines)? } else { Vec::new() };
    for i in 0..lines.len() {
        let is_listed = lines[i].contains(ABOVE_NAMES) && lines[i].ends_with(':');
        if let Some(side_by_side) = diagrams(input, &lines[..=i], has_crosses) {
            drawn.extend(side_by_side);
            lines[i - input.model.rows()..=i].fill("");
        } else if is_listed || lines[i].starts_with(ABOVE_MARKED_NAMES) {
            let mut list = List { line: lines[i], is_set_off: true, pieces: Vec::new() };
            // After the names, a frame may hold an overview.
            for line in lines[i + 1..].iter_mut() {
                // Marked squares are named without a kind.
                if !is_listed && !line.is_empty() && line.split_whitespace().all(Square::is_name) {
                    *line = "";
                    continue;
                }
                match names::pieces_in(input, line.trim())? {
                    Some(pieces) => list.pieces.extend(pieces),
                    None if line.starts_with(['┌', '│', '└']) => {}
                    None => break,
                }
                *line = "";
            }
            lists.extend((is_listed && (!list.pieces.is_empty() || list.line.starts_with("0 "))).then_some(list));
        }
    }
    if framed.is_empty() && drawn.is_empty() && lists.is_empty() {
        return Ok(None);
    }
    for line in lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()) {
        let role = input.role(line).or((is_framed && is_sentence(line)).then_some(Role::Title));
        match role {
            Some(role) => boards.notes.passed.push((role, source.span(line).start)),
            // A drawing of a flat board is a grid too, so that form may know the rest.
            None if framed.is_empty() || input.model.layout().is_plain() => return Ok(None),
            None => {
                let error = Error::input("this is neither a part of a board nor a title");
                return Err(source.blame(line, error.help("remove it, or start its line with `# `")));
            }
        }
    }
    for list in lists {
        boards.found.extend(pieces::boards(input, vec![list], Numbers::OfNames, Notes::default())?.found);
    }
    for rows in drawn {
        boards.found.push(input.board(&input.reader.finish(&rows)?)?);
    }
    if !framed.is_empty() {
        boards.found.extend(framed);
        boards.found.sort_by_key(|board| board.1.start);
    }
    Ok(Some(boards))
}

/// Copies may have every letter for a symbol, so that words show only by their build: `Valid.`, `A  B  queen1 to queen2`.
fn is_sentence(line: &str) -> bool {
    let has_word = line.split(|c: char| !c.is_lowercase()).any(|word| word.chars().unique().count() >= 3);
    has_word && (line.contains(' ') || line.ends_with(['.', ':']) && !line[..line.len() - 1].contains('.'))
}

/// The rows of the boards whose files are on the last of `lines`, if it is such a line and they are in line with it.
fn diagrams<'a>(input: &Input<'_>, lines: &[&'a str], has_crosses: bool) -> Option<Vec<Vec<Row<'a>>>> {
    let (source, rows, cols) = (input.source, input.model.rows(), input.model.cols());
    if !input.model.layout().is_plain() {
        return None;
    }
    let (footer, above) = lines.split_last()?;
    let (titles, ranks) = above.split_at(above.len().checked_sub(rows)?);
    let column =
        |(i, file)| (file == file_name(i % cols + 1)).then(|| source.span(file).end - source.span(footer).start - 1);
    let mut columns: Vec<usize> = footer.split_whitespace().enumerate().map(column).collect::<Option<_>>()?;
    if columns.is_empty() || !columns.len().is_multiple_of(cols) {
        return None;
    }
    // The regions, if they are drawn, come last.
    let before_regions = titles.last().and_then(|title| title.trim_end().strip_suffix(ABOVE_REGIONS));
    let width = before_regions.map_or(usize::MAX, |before| before.chars().count());
    columns.retain(|&column| column < width);

    let mut boards = vec![Vec::new(); columns.len() / cols];
    let is_cross =
        |square: &str| has_crosses && square.contains(|c| "x-×".contains(c) && !input.reader.alphabet.has(c));
    let (mut has_blanks, mut has_dots) = (false, false);
    for (line, rank) in ranks.iter().zip((1..=rows).rev()) {
        let (squares, _) =
            squares_at(line, &columns, width).filter(|found| found.1 == rank.to_string().repeat(boards.len()))?;
        (has_blanks, has_dots) = (has_blanks || squares.contains(&""), has_dots || squares.contains(&"."));
        for (board, own) in boards.iter_mut().zip(squares.chunks(cols)) {
            board.push(Row::new(
                line,
                Spacing::Spaced,
                own.iter().map(|&square| if is_cross(square) { "" } else { square }),
            ));
        }
    }
    (!has_blanks || !has_dots).then_some(boards)
}

/// What stands in these columns, and the digits that stand in others, unless anything else does.
fn squares_at<'a>(line: &'a str, columns: &[usize], width: usize) -> Option<(Vec<&'a str>, String)> {
    let (mut squares, mut digits) = (Vec::new(), String::new());
    for (column, character) in line.graphemes(true).take(width).enumerate() {
        if columns.get(squares.len()) == Some(&column) {
            squares.push(character.trim());
        } else if character.starts_with(|c: char| c.is_ascii_digit()) {
            digits.push_str(character);
        } else if !DECORATION.contains(character) {
            return None;
        }
    }
    squares.resize(columns.len(), "");
    Some((squares, digits))
}
