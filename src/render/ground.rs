//! The board under the pieces, by row and column from the top left, with a colour for each region.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::model::{Model, Square, Terrain, file_name};

/// A region's colour. All are light enough for black pieces, and borders say the same without colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tint {
    pub hex: &'static str,
    /// The like among a terminal's 256 colours.
    pub ansi: u8,
}

/// The first eight are from Paul Tol's "light" scheme, which is made for colour-blind readers.
pub const TINTS: [Tint; 12] = [
    Tint { hex: "#77aadd", ansi: 110 },
    Tint { hex: "#eedd88", ansi: 222 },
    Tint { hex: "#ee8866", ansi: 209 },
    Tint { hex: "#99ddff", ansi: 153 },
    Tint { hex: "#44bb99", ansi: 72 },
    Tint { hex: "#ffaabb", ansi: 218 },
    Tint { hex: "#bbcc33", ansi: 149 },
    Tint { hex: "#dddddd", ansi: 252 },
    Tint { hex: "#b9a0dc", ansi: 140 },
    Tint { hex: "#fff4cc", ansi: 230 },
    Tint { hex: "#c9a27e", ansi: 180 },
    Tint { hex: "#cceecc", ansi: 194 },
];

pub struct Ground<'a> {
    model: &'a Model,
    /// Each square's region, in reading order.
    regions: Vec<Option<u32>>,
    /// Each region's place in `TINTS`.
    tints: Vec<usize>,
}

pub fn square_at(model: &Model, row: usize, col: usize) -> Square {
    Square::new(col + 1, model.rows() - row)
}

pub fn row_col(model: &Model, square: Square) -> (usize, usize) {
    (model.rows() - square.rank(), square.file() - 1)
}

/// The letters of a column.
pub fn column_name(col: usize) -> String {
    file_name(col + 1)
}

impl<'a> Ground<'a> {
    pub fn of(model: &'a Model) -> Self {
        let mut numbers = FxHashMap::default();
        let number = |(row, col)| {
            let next = numbers.len() as u32;
            Some(*numbers.entry(model.region(square_at(model, row, col))?).or_insert(next))
        };
        let regions: Vec<_> = (0..model.rows()).cartesian_product(0..model.cols()).map(number).collect();
        Ground { model, tints: tints(&regions, numbers.len(), model.cols()), regions }
    }

    pub fn has_regions(&self) -> bool {
        !self.tints.is_empty()
    }

    pub fn terrain(&self, row: usize, col: usize) -> Terrain {
        self.model.terrain(square_at(self.model, row, col)).unwrap_or(Terrain::Free)
    }

    /// As in chess, a1 is dark.
    pub fn is_dark(&self, row: usize, col: usize) -> bool {
        (self.model.rows() - row + col) % 2 == 1
    }

    pub fn tint(&self, row: usize, col: usize) -> Option<Tint> {
        self.region(row, col).map(|region| TINTS[self.tints[region as usize]])
    }

    pub fn has_border_below(&self, row: usize, col: usize) -> bool {
        row + 1 < self.model.rows() && self.region(row, col) != self.region(row + 1, col)
    }

    pub fn has_border_right(&self, row: usize, col: usize) -> bool {
        col + 1 < self.model.cols() && self.region(row, col) != self.region(row, col + 1)
    }

    fn region(&self, row: usize, col: usize) -> Option<u32> {
        self.regions[row * self.model.cols() + col]
    }
}

/// Gives each region the least used tint that its earlier neighbours lack.
fn tints(regions: &[Option<u32>], count: usize, cols: usize) -> Vec<usize> {
    let across = regions.chunks(cols).flat_map(|row| row.iter().zip(&row[1..]));
    let mut earlier_neighbours = vec![Vec::new(); count];
    for (one, other) in across.chain(regions.iter().zip(&regions[cols..])) {
        if let (Some(one), Some(other)) = (*one, *other)
            && one != other
        {
            earlier_neighbours[one.max(other) as usize].push(one.min(other) as usize);
        }
    }
    let (mut tints, mut uses) = (Vec::with_capacity(count), [0_usize; TINTS.len()]);
    for neighbours in earlier_neighbours {
        let clashes = |tint: usize| neighbours.iter().any(|&neighbour| tints[neighbour] == tint);
        let tint = (0..TINTS.len()).min_by_key(|&tint| (clashes(tint), uses[tint])).unwrap_or_default();
        uses[tint] += 1;
        tints.push(tint);
    }
    tints
}
