//! The groups of squares that a `place` rule counts in.

use std::ops::Rem;

use itertools::Either;
use num_traits::Zero;

use super::lattice::grouped;
use super::{Cell, CellSet, Lattice, Layout, Step};

/// A way to cut the board into groups, for [`Rule::per`](crate::Rule::per).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Per {
    /// Each rank, of each layer.
    Row,
    /// Each file, of each layer.
    Column,
    /// Each diagonal, in both directions. They wrap with the board, and a corner is one. On hexagonal cells, each line
    /// along [1, 1]. In two dimensions only.
    Diagonal,
    /// Each straight line through two or more square centres. Not on wrapped boards.
    Line,
    /// Each region.
    Region,
    /// Each whole plane of files and ranks.
    Layer,
}

impl Per {
    pub(crate) const NAMES: [(&str, Per); 6] = [
        ("row", Per::Row),
        ("column", Per::Column),
        ("diagonal", Per::Diagonal),
        ("line", Per::Line),
        ("region", Per::Region),
        ("layer", Per::Layer),
    ];

    /// The steps that stay within a group, each for itself and its reverse. Lines and regions have none of their own.
    pub(crate) fn steps(self, lattice: &Lattice) -> &'static [Step] {
        static STEPS: [Step; 4] = [Step::new(1, 0), Step::new(0, 1), Step::new(1, 1), Step::new(1, -1)];
        match self {
            Per::Row => &STEPS[..1],
            Per::Column => &STEPS[1..2],
            Per::Layer => &STEPS[..2],
            Per::Diagonal if lattice.is_hexagonal() => &STEPS[2..3],
            Per::Diagonal => &STEPS[2..],
            Per::Line | Per::Region => &[],
        }
    }
}

/// Groups that share no square.
pub(crate) type Family = Vec<Vec<Cell>>;

impl Layout {
    /// The groups of a `place` rule, cut down to its squares, in families of disjoint groups.
    /// Without `per` the squares are one group, even when there are none.
    pub fn families<'a>(&'a self, per: Option<Per>, squares: &'a CellSet) -> impl Iterator<Item = Family> + 'a {
        let families = match per {
            None => vec![vec![squares.iter().collect()]],
            Some(Per::Row) => vec![self.ranks(squares)],
            Some(Per::Column) => vec![self.files(squares)],
            Some(Per::Layer) => vec![self.planes(squares)],
            Some(Per::Region) => vec![grouped(squares, |cell| self.region(cell).map(|region| region.0 as usize))],
            Some(Per::Diagonal) => self.diagonals(squares),
            Some(Per::Line) => return Either::Right(self.straight_lines(squares)),
        };
        Either::Left(families.into_iter())
    }

    /// The number of rows or of columns, in all layers together. Other groups are not counted here.
    pub fn line_count(&self, per: Per) -> Option<usize> {
        match per {
            Per::Row => Some(self.grid_rows()),
            Per::Column => Some(self.cols * self.layers()),
            Per::Diagonal | Per::Line | Per::Region | Per::Layer => None,
        }
    }
}

pub(crate) fn gcd<T: Copy + Zero + Rem<Output = T>>(a: T, b: T) -> T {
    if b.is_zero() { a } else { gcd(b, a % b) }
}
