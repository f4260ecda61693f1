//! The board under the pieces: its chequering, and the colours and borders of its regions.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::emblem::has_plain_grid;
use super::tints::{TINTS, Tint};
use crate::model::{Cell, Layout, Model, Terrain};

/// A side of a cell that it shares with a later one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Right,
    /// Towards the next cell of its file. A hexagon has this side at its lower right.
    Below,
    /// Only hexagons have it.
    BelowLeft,
}

pub struct Ground<'a> {
    layout: &'a Layout,
    /// Each cell's region, numbered in reading order.
    regions: Vec<Option<u32>>,
    /// Of each region.
    labels: Vec<&'a str>,
    tints: Vec<Tint>,
    /// Whether it is a pencil puzzle's grid, without chequering.
    pub is_plain: bool,
}

impl<'a> Ground<'a> {
    pub fn of(model: &'a Model) -> Self {
        let (layout, mut numbers) = (model.layout(), FxHashMap::default());
        let number = |cell| {
            let next = numbers.len() as u32;
            Some(*numbers.entry(layout.region(cell)?).or_insert(next))
        };
        let regions = layout.cells().map(number).collect();
        let in_order = numbers.into_iter().sorted_by_key(|entry| entry.1);
        let labels =
            in_order.filter_map(|(region, _)| Some(&*layout.regions.as_ref()?.labels[region.0 as usize])).collect();
        let mut ground = Ground { layout, regions, labels, tints: Vec::new(), is_plain: has_plain_grid(model) };
        if !ground.labels.is_empty() {
            ground.tints = ground.choose_tints();
        }
        ground
    }

    pub fn has_regions(&self) -> bool {
        !self.tints.is_empty()
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.layout.terrain(cell)
    }

    /// The cell's colour in a chequering: 0 is dark, as a1 is, 1 is light, and only hexagons have 2, in between.
    /// A bishop keeps to one, so the layers alternate.
    pub fn shade(&self, cell: Cell) -> usize {
        self.layout.point(cell).iter().sum::<i64>() as usize % if self.layout.is_hexagonal() { 3 } else { 2 }
    }

    pub fn tint(&self, cell: Cell) -> Option<Tint> {
        self.regions[cell.index()].map(|region| self.tints[region as usize])
    }

    /// Whether two regions have one colour.
    pub fn repeats_tints(&self) -> bool {
        !self.tints.iter().all_unique()
    }

    /// A place in [`Self::labels`].
    pub fn region(&self, cell: Cell) -> Option<usize> {
        self.regions[cell.index()].map(|region| region as usize)
    }

    pub fn labels(&self) -> &[&'a str] {
        &self.labels
    }

    /// The cell across this side, in the same layer.
    pub fn neighbour(&self, cell: Cell, side: Side) -> Option<Cell> {
        let (layout, (row, col)) = (self.layout, self.layout.row_col(cell));
        match side {
            Side::Right => layout.cell_at(row, col + 1),
            _ if (row + 1).is_multiple_of(layout.rows) => None,
            Side::Below => layout.cell_at(row + 1, col),
            Side::BelowLeft => layout.cell_at(row + 1, col.checked_sub(1).filter(|_| layout.is_hexagonal())?),
        }
    }

    pub fn has_border(&self, cell: Cell, side: Side) -> bool {
        self.neighbour(cell, side).is_some_and(|other| self.regions[cell.index()] != self.regions[other.index()])
    }

    /// Gives each region the colour that its label names, or else the least used tint that its earlier neighbours lack.
    fn choose_tints(&self) -> Vec<Tint> {
        let regions = self.labels.len();
        let mut earlier_neighbours = vec![Vec::new(); regions];
        for cell in self.layout.cells() {
            for side in [Side::Right, Side::Below, Side::BelowLeft] {
                let other = self.neighbour(cell, side).and_then(|other| self.regions[other.index()]);
                if let (Some(one), Some(other)) = (self.regions[cell.index()], other)
                    && one != other
                {
                    earlier_neighbours[one.max(other) as usize].push(one.min(other) as usize);
                }
            }
        }
        let (mut tints, mut uses) = (Vec::with_capacity(regions), [0_usize; TINTS.len()]);
        for (neighbours, label) in earlier_neighbours.into_iter().zip(&self.labels) {
            if let Some(tint) = Tint::named(label) {
                tints.push(tint);
                continue;
            }
            let clashes = |tint: usize| neighbours.iter().any(|&neighbour| tints[neighbour] == TINTS[tint]);
            let tint = (0..TINTS.len()).min_by_key(|&tint| (clashes(tint), uses[tint])).unwrap_or_default();
            uses[tint] += 1;
            tints.push(TINTS[tint]);
        }
        tints
    }
}
