//! Grids whose layers stand apart, with blank lines or titles between them.

use itertools::Itertools;

use super::input::Input;
use crate::base::error::{Error, Result};

/// Lines that follow each other, each with whether it may be a rule.
pub(super) type Block<'a> = Vec<(&'a str, bool)>;

/// A block for each board, if every block is one layer.
pub(super) fn join<'a>(input: &Input<'a>, blocks: Vec<Block<'a>>) -> Result<Vec<Block<'a>>> {
    let layout = input.model.layout();
    let is_layer =
        |block: &Block<'_>| (block.iter().filter(|line| !line.1).count()..=block.len()).contains(&layout.rows);
    if layout.layers() == 1 || !blocks.iter().all(is_layer) || blocks.iter().any(|block| block[0].0.contains('/')) {
        return Ok(blocks);
    }
    for board in blocks.chunks(layout.layers()) {
        check_order(input, board)?;
    }
    Ok(blocks.chunks(layout.layers()).map(<[_]>::concat).collect())
}

/// Titles such as `layer 2` or `z = 1` must count up, as the layers are read.
fn check_order(input: &Input<'_>, layers: &[Block<'_>]) -> Result<()> {
    let titles = layers.iter().filter_map(|layer| numbered_title(input, layer[0].0)).collect_vec();
    // The title above the first layer may be the board's.
    let titles = &titles[usize::from(titles.len() > 1 && words(titles[0].0) != words(titles[1].0))..];
    match titles.iter().tuple_windows().find(|(one, next)| one.1 >= next.1) {
        Some((_, (title, _))) => {
            let help = "give the layers from the first; the third coordinate changes fastest, as in 1.1, 2.1, 1.2, 2.2";
            Err(input.source.blame(title, Error::input("this layer is out of order").help(help)))
        }
        None => Ok(()),
    }
}

fn words(title: &str) -> String {
    title.matches(char::is_alphabetic).collect::<String>().to_lowercase()
}

/// The title above a layer's first row, and its numbers from the last.
fn numbered_title<'a>(input: &Input<'a>, row: &str) -> Option<(&'a str, Vec<usize>)> {
    let above = input.source.text[..input.source.span(row).start].trim_end();
    let title = above.rsplit('\n').next().map(str::trim).filter(|line| input.is_filler(line))?;
    let numbers = title.rsplit(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect_vec();
    (!numbers.is_empty()).then_some((title, numbers))
}
