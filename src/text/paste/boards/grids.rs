//! `grids`: drawn boards, with blank lines, titles or rules between them, or a board on each line, as in FEN.

use itertools::Itertools;

use super::input::{Boards, Found, HELP, Input};
use super::pairs::is_pair;
use crate::base::error::Result;
use crate::text::paste::form::Attempt;
use crate::text::paste::grid;
use crate::text::paste::notes::Role;
use crate::text::paste::row::{Row, characters};

pub(super) fn read(input: &Input<'_>) -> Attempt<Boards> {
    let (rows, cols) = (input.model.rows(), input.model.cols());
    let first = input.lines().find(|line| !input.is_filler(line)).and_then(|line| line.split_whitespace().next());
    let is_list = |word: &str| is_pair(word) || word.starts_with(|c| "[{".contains(c) && !input.reader.alphabet.has(c));
    if first.is_some_and(is_list) && !input.is_asked("grids") {
        return Ok(None);
    }
    let (mut boards, mut blocks) = (Boards::default(), vec![Vec::new()]);
    for line in input.source.text.lines() {
        let role = input.role(line.trim());
        let is_blank = line.trim().is_empty() && line.matches('\t').count() + 1 < cols.max(2);
        match (role, blocks.last_mut()) {
            (None | Some(Role::Rule), Some(block)) if !is_blank => block.push((line, role.is_some())),
            _ => blocks.push(Vec::new()),
        }
        boards
            .notes
            .passed
            .extend(role.filter(|&role| role != Role::Rule).map(|role| (role, input.source.span(line).start)));
    }
    blocks.retain(|block| !block.is_empty());
    if blocks.iter().all(|block| block.len() == 1 && !is_whole_board(input, block[0].0)) {
        blocks = vec![blocks.concat()];
    }
    for block in blocks {
        // As many dashes as the board has files are a row, if other rows are drawn with them.
        let is_rule = |&(line, is_stroke): &(&str, bool)| {
            let is_drawn = |sign: &str| {
                input.reader.alphabet.admits(sign)
                    && (!"-_".contains(sign) || !block.iter().any(|other| other.0.contains('.')))
            };
            is_stroke
                && !(Row::cut(line, input.reader.alphabet).width() == cols
                    && characters(line.trim_matches(['|', ' '])).next().is_some_and(is_drawn))
        };
        let rules = block.iter().filter(|line| is_rule(line));
        boards.notes.passed.extend(rules.map(|line| (Role::Rule, input.source.span(line.0).start)));
        let mut parts = block
            .split(is_rule)
            .filter(|part| !part.is_empty())
            .map(|part| part.iter().map(|line| line.0).collect_vec())
            .collect_vec();
        // Rules that part fewer rows are the frame of one board.
        if parts.iter().any(|part| part.len() < rows && !is_whole_board(input, part[0])) {
            parts = vec![parts.concat()];
        }
        for lines in parts {
            boards.found.extend(read_lines(input, &lines)?);
        }
    }
    Ok((!boards.found.is_empty()).then_some(boards))
}

/// Reads a board on each line, or one board, or boards that follow each other with nothing between them.
fn read_lines(input: &Input<'_>, lines: &[&str]) -> Result<Vec<Found>> {
    let (rows, board) = (input.model.rows(), |lines: &[&str]| input.board(&grid::of_lines(&input.reader, lines)?));
    if lines.len() == 1 || lines.iter().all(|line| is_whole_board(input, line)) {
        return lines.chunks(1).map(board).collect::<Result<_>>().map_err(|error| error.more_help(HELP.to_owned()));
    }
    match board(lines) {
        Err(_) if lines.len().is_multiple_of(rows) => lines.chunks(rows).map(board).collect(),
        one => Ok(vec![one?]),
    }
}

fn is_whole_board(input: &Input<'_>, line: &str) -> bool {
    let (rows, cols) = (input.model.rows(), input.model.cols());
    rows == 1
        || line.contains('/')
        || (rows > 2 && cols > 1 && Row::cut(line, input.reader.alphabet).width() == rows * cols)
}
