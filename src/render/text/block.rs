//! Rectangles of text, and rows of them.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::render::escape::printable;

/// The columns between two boards.
const GAP: usize = 4;

#[derive(Default)]
pub struct Block {
    /// Each line, and the columns that it takes on a screen.
    lines: Vec<(String, usize)>,
}

impl Block {
    pub fn push(&mut self, line: String) {
        let width = line.width();
        self.push_styled(line, width);
    }

    /// For a line with escape sequences, which take no room.
    pub fn push_styled(&mut self, line: String, width: usize) {
        self.lines.push((line, width));
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(|line| line.1).max().unwrap_or(0)
    }

    pub fn under(self, caption: &str) -> Block {
        let mut block = Block::default();
        for line in printable(caption).lines() {
            block.push(line.to_owned());
        }
        block.lines.extend(self.lines);
        block
    }
}

pub fn row_width<'a>(blocks: impl Iterator<Item = &'a Block>) -> usize {
    blocks.map(|block| block.width() + GAP).sum::<usize>().saturating_sub(GAP)
}

/// The blocks with their last lines level.
pub fn side_by_side(blocks: &[Block]) -> String {
    let height = blocks.iter().map(|block| block.lines.len()).max().unwrap_or(0);
    let widths = blocks.iter().map(Block::width).collect_vec();
    let mut text = String::new();
    for above_end in (1..=height).rev() {
        let mut owed = 0;
        for (block, width) in blocks.iter().zip(&widths) {
            if let Some((line, used)) = block.lines.len().checked_sub(above_end).map(|index| &block.lines[index]) {
                text.extend(std::iter::repeat_n(' ', owed));
                text.push_str(line);
                owed = width - used + GAP;
            } else {
                owed += width + GAP;
            }
        }
        text.push('\n');
    }
    text
}
