//! The board of a built model: its lattice, with terrain, regions and numbers.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::{Amount, Cell, CellSet, Lattice, Per, Place};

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

/// It dereferences to its [`Lattice`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub lattice: Lattice,
    pub blocking: bool,
    pub terrain: Vec<Terrain>,
    pub regions: Option<Regions>,
    pub clues: BTreeMap<Cell, usize>,
    /// From the top, or none at all.
    pub row_clues: Vec<Amount>,
    /// From the left, or none at all.
    pub column_clues: Vec<Amount>,
}

impl Deref for Layout {
    type Target = Lattice;

    fn deref(&self) -> &Lattice {
        &self.lattice
    }
}

impl Layout {
    /// The numbers in the margin of the rows or of the columns.
    pub fn margin(&self, per: Per) -> &[Amount] {
        if per == Per::Row { &self.row_clues } else { &self.column_clues }
    }

    /// Whether the rule says just what one number in this margin does.
    pub fn is_margin(&self, per: Per, place: &Place) -> bool {
        let number = || self.margin(per).get(self.line_of(per, &place.squares)?);
        place.per.is_none() && place.count != Amount::any() && number() == Some(&place.count)
    }

    /// The row or column of the grid in which all these squares lie, if there is one.
    pub fn line_of(&self, per: Per, squares: &CellSet) -> Option<usize> {
        let line = |cell| if per == Per::Row { self.row_col(cell).0 } else { self.row_col(cell).1 };
        let mut lines = squares.iter().map(line);
        lines.next().filter(|&first| lines.all(|other| other == first))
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
