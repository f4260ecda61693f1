//! Fills in the frame of each layer, and sets the layers side by side.

use itertools::Itertools;

use super::block::{self, Block};
use crate::model::{Lattice, Layout};
use crate::text::frame::{Item, Part, Scale, frame, has_arrows};

/// Turns the items of a frame into text.
pub trait Pen {
    /// A square or a seam, as wide as its item.
    fn draw(&self, item: &Item) -> String;

    /// What ends a run of squares or seams. A pen that has one writes escape sequences.
    fn reset(&self) -> Option<&'static str> {
        None
    }
}

/// The whole board, within `width` columns if one layer fits in them.
pub fn draw(layout: &Layout, scale: Scale, pen: &impl Pen, width: usize) -> Block {
    let layers = (0..layout.layers()).map(|layer| fill(&frame(layout, layer, scale), pen)).collect_vec();
    let fitting = block::fitting(layers.iter().map(Block::width).max().unwrap_or(0), width);
    let group = group_size(layout, fitting);
    let across = group.div_ceil(group.div_ceil(fitting));
    Block::stacked(layers.chunks(group).flat_map(|group| group.chunks(across)).map(Block::side_by_side))
}

/// What the arrows round a board mean, if it has any.
pub fn arrows_in_words(lattice: &Lattice) -> Option<String> {
    has_arrows(lattice).then(|| format!("The arrows show how the edges of the {} are joined.", lattice.in_words()))
}

/// How many layers follow each other before a new row must start, so that a column of layers shares its coordinates.
fn group_size(lattice: &Lattice, fitting: usize) -> usize {
    let mut group = lattice.side(2);
    for axis in 3..lattice.dimensions() - 1 {
        if group * lattice.side(axis) > fitting {
            break;
        }
        group *= lattice.side(axis);
    }
    group
}

fn fill(lines: &[Vec<Item>], pen: &impl Pen) -> Block {
    let mut block = Block::default();
    for items in lines {
        let (mut text, mut column) = (String::new(), 0);
        for (index, item) in items.iter().enumerate() {
            text.extend(std::iter::repeat_n(' ', item.column.saturating_sub(column)));
            column = item.column + item.width;
            if let Part::Label(label) = &item.part {
                text += label;
                continue;
            }
            text += &pen.draw(item);
            if items.get(index + 1).is_none_or(|next| next.column > column || matches!(next.part, Part::Label(_))) {
                text.extend(pen.reset());
            }
        }
        match pen.reset() {
            Some(_) => block.push_styled(text, column),
            None => block.push(text.trim_end().to_owned()),
        }
    }
    block
}
