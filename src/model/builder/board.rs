//! A board as its author states it.

use super::Squares;
use crate::base::error::{At, Error, PathPart, Result, quoted};
use crate::base::words::counted;
use crate::model::{Cell, Grid, Kind, Layout, MAX_SIDE, Region, Regions, Slot, Terrain, Wrap};

/// The board of a model: the `board` table of a model file.
#[derive(Clone, Debug)]
#[must_use]
pub struct Board {
    /// Rows and columns, each with the key that stated it. `None` leaves the size to a grid.
    size: Option<[(usize, &'static str); 2]>,
    wrap: Wrap,
    blocking: bool,
    terrain: Vec<(Terrain, &'static str, Squares)>,
    legend: Vec<(char, String)>,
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
        Board { size: Some([(size, "size"); 2]), ..Self::sized_by_grid() }
    }

    /// A board of `rows` ranks and `cols` files.
    pub fn rectangle(rows: usize, cols: usize) -> Self {
        Board { size: Some([(rows, "rows"), (cols, "cols")]), ..Self::sized_by_grid() }
    }

    /// A board that takes its size from its [`map`](Self::map) or its [`regions`](Self::regions).
    pub fn sized_by_grid() -> Self {
        let (terrain, legend) = (Vec::new(), Vec::new());
        Board { size: None, wrap: Wrap::None, blocking: true, terrain, legend, map: None, regions: None }
    }

    /// Joins edges.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Board { wrap, ..self }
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

    /// The layout, and the givens that the map draws. `pieces` holds each kind's name and symbol.
    pub(super) fn build(&self, pieces: &[(&str, char)]) -> Result<(Layout, Vec<Slot>)> {
        let (rows, cols) = self.dimensions()?;
        let mut layout = Layout {
            rows,
            cols,
            wrap: self.wrap,
            blocking: self.blocking,
            terrain: vec![Terrain::Free; rows * cols],
            regions: self.regions.as_ref().map(regions_of),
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
        Ok((layout, givens))
    }

    fn dimensions(&self) -> Result<(usize, usize)> {
        let mut sides = self.size;
        sides.iter().flatten().try_for_each(|&(side, key)| check_side(side).at(key))?;
        for (key, grid) in [("map", &self.map), ("regions", &self.regions)] {
            let Some(grid) = grid else { continue };
            let (rows, cols) = grid.size();
            check_side(rows).and(check_side(cols)).at(key)?;
            if let Some(row) = grid.rows.iter().position(|row| row.len() != cols) {
                let squares = counted(grid.rows[row].len(), "square");
                let message = format!("row {} has {squares}, but row 1 has {cols}", row + 1);
                return Err(Error::input(message).help("give every row the same length").at(key));
            }
            let [(known_rows, source), (known_cols, _)] = *sides.get_or_insert([(rows, key), (cols, key)]);
            if (known_rows, known_cols) != (rows, cols) {
                let message = format!(
                    "`{key}` has {rows} rows and {cols} columns, but by `{source}` there are {known_rows} and {known_cols}"
                );
                return Err(Error::input(message).help("make them agree, or leave the size to the grid").at(source));
            }
        }
        let missing = || Error::input("the board has no size").help("give `size`, or `rows` and `cols`, or a grid");
        sides.map(|[rows, cols]| (rows.0, cols.0)).ok_or_else(missing)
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
        for (cell, &label) in layout.cells().zip(map.rows.iter().flatten()) {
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

pub(crate) fn check_side(side: usize) -> Result<()> {
    match side {
        0 => Err(Error::input("a side of the board must be at least 1")),
        1..=MAX_SIDE => Ok(()),
        _ => Err(Error::limit(format!("a side of {side} is past the limit of {MAX_SIDE}"))),
    }
}

fn regions_of(grid: &Grid) -> Regions {
    let mut labels = Vec::new();
    let mut number = |label: &String| {
        labels.push(label.clone());
        Region(labels.len() as u32 - 1)
    };
    let by_label: Vec<_> = grid.labels.iter().map(|label| (label != ".").then(|| number(label))).collect();
    Regions { labels, of_cell: grid.rows.iter().flatten().map(|&label| by_label[label as usize]).collect() }
}
