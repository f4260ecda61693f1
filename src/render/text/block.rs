//! Rectangles of text, and rows of them.

use std::fmt;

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

    /// The blocks with their last lines level.
    pub fn side_by_side(blocks: &[Block]) -> Block {
        let height = blocks.iter().map(|block| block.lines.len()).max().unwrap_or(0);
        let widths = blocks.iter().map(Block::width).collect_vec();
        let mut row = Block::default();
        for above_end in (1..=height).rev() {
            let (mut text, mut taken, mut start) = (String::new(), 0, 0);
            for (block, width) in blocks.iter().zip(&widths) {
                if let Some((line, used)) = block.lines.len().checked_sub(above_end).map(|index| &block.lines[index]) {
                    text.extend(std::iter::repeat_n(' ', start - taken));
                    text.push_str(line);
                    taken = start + used;
                }
                start += width + GAP;
            }
            row.push_styled(text, taken);
        }
        row
    }

    /// The blocks from the top, with a blank line between each two.
    pub fn stacked(blocks: impl Iterator<Item = Block>) -> Block {
        let blank = vec![(String::new(), 0)];
        Block { lines: Itertools::intersperse(blocks.map(|block| block.lines), blank).flatten().collect() }
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{}", line.0))
    }
}

pub fn row_width<'a>(blocks: impl Iterator<Item = &'a Block>) -> usize {
    blocks.map(|block| block.width() + GAP).sum::<usize>().saturating_sub(GAP)
}

/// How many blocks of one width fit in a row: at least one.
pub fn fitting(block_width: usize, row_width: usize) -> usize {
    (row_width.saturating_add(GAP) / (block_width + GAP)).max(1)
}
