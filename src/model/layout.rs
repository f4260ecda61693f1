//! The board of a built model: its shape, terrain and regions.

use super::{Cell, CellSet, Square};
use crate::base::error::{Error, Result};

/// The longest side of a board.
pub(crate) const MAX_SIDE: usize = 2000;

/// Which edges of the board are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// A flat board.
    #[default]
    None,
    /// The left edge joins the right.
    Cylinder,
    /// The left edge joins the right, and the top joins the bottom.
    Torus,
}

impl Wrap {
    pub(crate) const NAMES: [(&str, Wrap); 3] =
        [("none", Wrap::None), ("cylinder", Wrap::Cylinder), ("torus", Wrap::Torus)];

    pub(crate) fn joins_cols(self) -> bool {
        self != Wrap::None
    }

    pub(crate) fn joins_rows(self) -> bool {
        self == Wrap::Torus
    }
}

/// What a square of the board is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// An ordinary square.
    Free,
    /// Holds no piece.
    Reserved,
    /// Holds no piece, and need not be covered.
    Hole,
    /// A hole that also stops rides.
    Wall,
}

impl Terrain {
    pub(crate) const ALL: [Terrain; 4] = [Terrain::Free, Terrain::Reserved, Terrain::Hole, Terrain::Wall];

    pub(crate) fn symbol(self) -> char {
        match self {
            Terrain::Free => '.',
            Terrain::Reserved => '*',
            Terrain::Hole => '~',
            Terrain::Wall => '#',
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Terrain::Free => "free",
            Terrain::Reserved => "reserved",
            Terrain::Hole => "hole",
            Terrain::Wall => "wall",
        }
    }

    /// The terrain as the end of "b4 is ...".
    pub(crate) fn described(self) -> &'static str {
        match self {
            Terrain::Hole => "a hole",
            Terrain::Wall => "a wall",
            other => other.name(),
        }
    }
}

/// A labelled grid: a map, or the regions. Labels are numbered in order of first appearance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid {
    pub labels: Vec<String>,
    /// Indices into `labels`, top rank first. Rows may differ in length until a builder has seen them.
    pub rows: Vec<Vec<u32>>,
}

impl Grid {
    pub fn new<S: AsRef<str>>(rows: impl IntoIterator<Item = impl IntoIterator<Item = S>>) -> Self {
        let mut numbers = rustc_hash::FxHashMap::<String, u32>::default();
        let mut labels = Vec::new();
        let mut number = |label: &str| {
            numbers.get(label).copied().unwrap_or_else(|| {
                numbers.insert(label.to_owned(), labels.len() as u32);
                labels.push(label.to_owned());
                labels.len() as u32 - 1
            })
        };
        let rows = rows.into_iter().map(|row| row.into_iter().map(|label| number(label.as_ref())).collect()).collect();
        Grid { labels, rows }
    }

    /// One character a square.
    pub fn packed<S: AsRef<str>>(rows: impl IntoIterator<Item = S>) -> Self {
        Self::new(rows.into_iter().map(|row| row.as_ref().chars().map(String::from).collect::<Vec<_>>()))
    }

    /// The number of rows, and of squares in the first.
    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.first().map_or(0, Vec::len))
    }
}

/// A region, by its position among the board's regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Region(pub u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Regions {
    pub labels: Vec<String>,
    pub of_cell: Vec<Option<Region>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub rows: usize,
    pub cols: usize,
    pub wrap: Wrap,
    pub blocking: bool,
    pub terrain: Vec<Terrain>,
    pub regions: Option<Regions>,
}

impl Layout {
    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + Clone + use<> {
        (0..self.area()).map(Cell::new)
    }

    /// The cell at a row and column counted from 0 at the top left.
    pub fn cell(&self, row: usize, col: usize) -> Cell {
        Cell::new(row * self.cols + col)
    }

    pub fn row_col(&self, cell: Cell) -> (usize, usize) {
        let (index, cols) = (cell.index() as u32, self.cols as u32);
        ((index / cols) as usize, (index % cols) as usize)
    }

    pub fn square(&self, cell: Cell) -> Square {
        let (row, col) = self.row_col(cell);
        Square::new(col + 1, self.rows - row)
    }

    pub fn locate(&self, square: Square) -> Result<Cell> {
        if (1..=self.cols).contains(&square.file()) && (1..=self.rows).contains(&square.rank()) {
            return Ok(self.cell(self.rows - square.rank(), square.file() - 1));
        }
        Err(Error::input(format!("{square} is off the board"))
            .help(format!("the squares run from a1 to {}", Square::new(self.cols, self.rows))))
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain[cell.index()]
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.terrain(cell) == Terrain::Wall
    }

    pub fn is_coverable(&self, cell: Cell) -> bool {
        matches!(self.terrain(cell), Terrain::Free | Terrain::Reserved)
    }

    /// Every square but the walls and holes.
    pub fn coverable(&self) -> CellSet {
        CellSet::of(self.area(), self.cells().filter(|&cell| self.is_coverable(cell)))
    }

    pub fn region(&self, cell: Cell) -> Option<Region> {
        self.regions.as_ref().and_then(|regions| regions.of_cell[cell.index()])
    }
}
