//! A board as its author states it.

use super::Squares;
use super::clues::Clues;
use super::outline::{Outline, by_cell};
use crate::base::error::{At, Error, PathPart, Result, quoted};
use crate::model::{Amount, Cell, Grid, Kind, Lattice, Layout, Region, Regions, Shape, Slot, Square, Terrain, Wrap};

/// The board of a model: the `board` table of a model file.
#[derive(Clone, Debug)]
#[must_use]
pub struct Board {
    outline: Outline,
    pub(crate) clues: Clues,
    blocking: bool,
    terrain: Vec<(Terrain, &'static str, Squares)>,
    pub(super) legend: Vec<(char, String)>,
    pub(crate) map: Option<Grid>,
    pub(crate) regions: Option<Grid>,
}

/// What a character of a map stands for.
#[derive(Clone, Copy)]
enum Meaning {
    Terrain(Terrain),
    Given(Kind),
}

impl Board {
    /// A board of `size` by `size` squares.
    pub fn square(size: usize) -> Self {
        Self::of(Outline { size: Some([(size, "size"); 2]), ..Outline::default() })
    }

    /// A board of `rows` ranks and `cols` files.
    pub fn rectangle(rows: usize, cols: usize) -> Self {
        Self::of(Outline { size: Some([(rows, "rows"), (cols, "cols")]), ..Outline::default() })
    }

    /// A board that takes its size from its [`map`](Self::map) or its [`regions`](Self::regions).
    pub fn sized_by_grid() -> Self {
        Self::of(Outline::default())
    }

    fn of(outline: Outline) -> Self {
        let (clues, terrain, legend) = Default::default();
        Board { outline, clues, blocking: true, terrain, legend, map: None, regions: None }
    }

    /// Gives a [`square`](Self::square) board its side in each of 2 to 8 dimensions.
    pub fn dimensions(mut self, dimensions: usize) -> Self {
        self.outline.dimensions = Some(dimensions);
        self
    }

    /// Gives the board a third side.
    pub fn layers(mut self, layers: usize) -> Self {
        self.outline.layers = Some(layers);
        self
    }

    /// Makes the cells hexagons. A hexagon or a triangle has the side of a [`square`](Self::square) board.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.outline.shape = shape;
        self
    }

    /// Joins edges.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.outline.wrap = wrap;
        self
    }

    /// Numbers some squares, for [`Rule::clue`](crate::Rule::clue).
    pub fn clues(mut self, numbers: impl IntoIterator<Item = (Square, usize)>) -> Self {
        self.clues.named.extend(numbers.into_iter().map(|(square, number)| (square.to_string(), square, number)));
        self
    }

    /// Numbers the ranks from the top, for [`Rule::place_clues`](crate::Rule::place_clues). [`Amount::any`] is a blank.
    pub fn row_clues(mut self, amounts: impl IntoIterator<Item = impl Into<Amount>>) -> Self {
        self.clues.rows = Some(amounts.into_iter().map(Into::into).collect());
        self
    }

    /// As [`row_clues`](Self::row_clues), for the files from the left.
    pub fn column_clues(mut self, amounts: impl IntoIterator<Item = impl Into<Amount>>) -> Self {
        self.clues.columns = Some(amounts.into_iter().map(Into::into).collect());
        self
    }

    /// Whether a ride stops at the first piece, as it does by default.
    pub fn blocking(self, blocking: bool) -> Self {
        Board { blocking, ..self }
    }

    /// Adds squares that hold no piece, stop rides and need no cover.
    pub fn walls(mut self, squares: impl Into<Squares>) -> Self {
        self.terrain.push((Terrain::Wall, "walls", squares.into()));
        self
    }

    /// Adds squares that hold no piece and need no cover. Rides pass over them.
    pub fn holes(mut self, squares: impl Into<Squares>) -> Self {
        self.terrain.push((Terrain::Hole, "holes", squares.into()));
        self
    }

    /// Adds squares that hold no piece but are otherwise ordinary.
    pub fn reserved(mut self, squares: impl Into<Squares>) -> Self {
        self.terrain.push((Terrain::Reserved, "reserved", squares.into()));
        self
    }

    /// Draws the board, top rank first: `.` free, `#` wall, `~` hole, `*` reserved, or a given piece's symbol.
    pub fn map(self, rows: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Board { map: Some(Grid::packed(rows)), ..self }
    }

    /// Lets a map write `character` for `"free"`, `"wall"`, `"hole"`, `"reserved"` or a piece's name.
    pub fn legend(mut self, character: char, meaning: &str) -> Self {
        self.legend.push((character, meaning.to_owned()));
        self
    }

    /// Labels the squares, top rank first. Equal labels make a region, and `.` is in none.
    pub fn regions(self, rows: impl IntoIterator<Item = impl IntoIterator<Item = impl ToString>>) -> Self {
        let labels = rows.into_iter().map(|row| row.into_iter().map(|label| label.to_string()));
        Board { regions: Some(Grid::new(labels)), ..self }
    }

    /// The layout, and the givens that the map draws. `pieces` holds each kind's name and symbol, and `numbered` is
    /// the terrain that a `clue` rule gives the numbered squares.
    pub(super) fn build(&self, pieces: &[(&str, char)], numbered: Option<Terrain>) -> Result<(Layout, Vec<Slot>)> {
        let grids = [("map", &self.map), ("regions", &self.regions)];
        let grids: Vec<_> = grids.into_iter().filter_map(|(key, grid)| Some((key, grid.as_ref()?))).collect();
        let lattice = self.outline.lattice(&grids)?;
        let (clues, row_clues, column_clues) = Default::default();
        let mut layout = Layout {
            blocking: self.blocking,
            terrain: vec![Terrain::Free; lattice.area()],
            regions: self.regions.as_ref().map(|grid| regions_of(grid, &lattice)).transpose().at("regions")?,
            lattice,
            clues,
            row_clues,
            column_clues,
        };
        let givens = self.draw_map(&mut layout, pieces)?;
        let mut drawn = std::mem::take(&mut layout.terrain);
        for (terrain, key, squares) in &self.terrain {
            let mark = |cell: Cell| match std::mem::replace(&mut drawn[cell.index()], *terrain) {
                before if before == Terrain::Free || before == *terrain => Ok(()),
                before => {
                    let (square, before, now) = (layout.square(cell), before.described(), terrain.described());
                    Err(Error::input(format!("{square} is both {before} and {now}")).help("keep one of the two"))
                }
            };
            squares.visit(&layout, mark).at(*key)?;
        }
        layout.terrain = drawn;
        self.clues.write_on(&mut layout, numbered)?;
        Ok((layout, givens))
    }

    fn draw_map(&self, layout: &mut Layout, pieces: &[(&str, char)]) -> Result<Vec<Slot>> {
        let terrains = Terrain::ALL.map(|terrain| (terrain.name(), terrain.symbol(), Meaning::Terrain(terrain)));
        let kinds = pieces.iter().enumerate().map(|(i, piece)| (piece.0, piece.1, Meaning::Given(Kind::new(i))));
        let standard: Vec<_> = terrains.into_iter().chain(kinds).collect();
        let mut meanings = Vec::new();
        for (character, name) in &self.legend {
            let found = standard.iter().find(|entry| entry.0 == name || (name == "empty" && entry.0 == "free"));
            let unknown = || Error::unknown("meaning", name, standard.iter().map(|entry| entry.0));
            meanings
                .push((*character, found.ok_or_else(unknown).at(PathPart::Key(character.to_string())).at("legend")?.2));
        }
        meanings.extend(standard.iter().map(|entry| (entry.1, entry.2)));

        let Some(map) = &self.map else { return Ok(Vec::new()) };
        let meaning_of =
            |label: &String| meanings.iter().find(|entry| label.chars().eq([entry.0])).map(|entry| entry.1);
        let by_label: Vec<Option<Meaning>> = map.labels.iter().map(meaning_of).collect();
        let mut givens = Vec::new();
        for (cell, label) in layout.cells().zip(labels_by_cell(map, layout).at("map")?) {
            match by_label[label as usize] {
                Some(Meaning::Terrain(terrain)) => layout.terrain[cell.index()] = terrain,
                Some(Meaning::Given(kind)) => givens.push(Slot::new(cell, kind)),
                None => {
                    let (label, square) = (quoted(&map.labels[label as usize]), layout.square(cell));
                    let known: String = meanings.iter().flat_map(|entry| [' ', entry.0]).collect();
                    return Err(Error::input(format!("{label} on {square} means nothing in a map"))
                        .help(format!("use one of{known}, or add it to `legend`"))
                        .at("map"));
                }
            }
        }
        Ok(givens)
    }
}

fn labels_by_cell(grid: &Grid, lattice: &Lattice) -> Result<Vec<u32>> {
    by_cell(lattice, &grid.rows, |label| matches!(grid.labels[label as usize].as_str(), "#" | "."))
}

/// Regions are numbered in order of their first cells.
fn regions_of(grid: &Grid, lattice: &Lattice) -> Result<Regions> {
    let (mut labels, mut by_label, mut of_cell) = (Vec::new(), vec![None; grid.labels.len()], Vec::new());
    for label in labels_by_cell(grid, lattice)? {
        let (name, region) = (&grid.labels[label as usize], &mut by_label[label as usize]);
        if name != "." && region.is_none() {
            *region = Some(Region(labels.len() as u32));
            labels.push(name.clone());
        }
        of_cell.push(*region);
    }
    Ok(Regions { labels, of_cell })
}
