//! The families of lines that a board has, whatever stands on it.

use itertools::Itertools;

use super::{Lattice, Point, Step, Wrap};
use crate::model::{Cell, CellSet, Family, gcd};

/// The squares in groups, in order of their keys. A square without a key is in none.
pub(in crate::model) fn grouped(squares: &CellSet, key: impl Fn(Cell) -> Option<usize>) -> Family {
    let mut groups = Family::new();
    for (cell, key) in squares.iter().filter_map(|cell| Some((cell, key(cell)?))) {
        groups.resize(groups.len().max(key + 1), Vec::new());
        groups[key].push(cell);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

impl Lattice {
    pub fn ranks(&self, squares: &CellSet) -> Family {
        grouped(squares, |cell| Some(self.row_col(cell).0))
    }

    pub fn files(&self, squares: &CellSet) -> Family {
        grouped(squares, |cell| {
            let (row, col) = self.row_col(cell);
            Some(row / self.rows * self.cols + col)
        })
    }

    pub fn planes(&self, squares: &CellSet) -> Family {
        grouped(squares, |cell| Some(self.row_col(cell).0 / self.rows))
    }

    /// In two dimensions.
    pub fn diagonals(&self, squares: &CellSet) -> Vec<Family> {
        let period = match self.wrap {
            Wrap::None => self.rows + self.cols,
            Wrap::Cylinder => self.cols,
            Wrap::Torus => gcd(self.rows, self.cols),
            Wrap::Mobius | Wrap::Klein => return self.twisted_diagonals(squares),
        };
        let by =
            |key: &dyn Fn((usize, usize)) -> usize| grouped(squares, |cell| Some(key(self.row_col(cell)) % period));
        let mut families = vec![by(&|(row, col)| row + col)];
        if !self.is_hexagonal() {
            families.push(by(&|(row, col)| self.rows - 1 - row + col));
        }
        families
    }

    /// They cross each other, so each is a family by itself.
    fn twisted_diagonals(&self, squares: &CellSet) -> Vec<Family> {
        let (rows, cols) = (self.rows, self.cols);
        // A row, a column, and whether the diagonal falls there on its way to the right.
        let next = |&(row, col, falls): &(usize, usize, bool)| {
            let is_at_edge = row == if falls { rows - 1 } else { 0 };
            let row = if falls { (row + 1) % rows } else { (row + rows - 1) % rows };
            let next = if col + 1 < cols { (row, col + 1, falls) } else { (rows - 1 - row, 0, !falls) };
            (self.wrap.joins_rows() || !is_at_edge).then_some(next)
        };
        let (mut is_seen, mut diagonals) = (vec![[false; 2]; self.area()], Vec::new());
        // Every diagonal of a Klein bottle comes by these places too.
        for start in (0..cols).flat_map(|col| [(0, col, true), (rows - 1, col, false)]) {
            let mut cells = Vec::new();
            for (row, col, falls) in std::iter::successors(Some(start), next) {
                let cell = self.cell(row, col);
                if std::mem::replace(&mut is_seen[cell.index()][usize::from(falls)], true) {
                    break;
                }
                cells.extend(squares.contains(cell).then_some(cell));
            }
            if !cells.is_empty() {
                diagonals.push(cells.into_iter().sorted_unstable().dedup().collect_vec());
            }
        }
        diagonals.into_iter().unique().map(|diagonal| vec![diagonal]).collect()
    }

    /// The lines that engines try to sweep or to pack along. Each family takes in the whole board.
    pub fn main_lines(&self) -> Vec<Family> {
        let everywhere = &CellSet::all(self.area());
        let mut families = vec![self.ranks(everywhere), self.files(everywhere)];
        if self.dimensions() > 2 {
            families.extend((0..self.dimensions()).map(|axis| self.lines_along(axis, everywhere)));
        } else if !self.wrap.is_twisted() {
            families.extend(self.diagonals(everywhere));
        }
        families
    }

    /// Blocks of side 2, from the first square on.
    pub fn blocks(&self) -> Family {
        grouped(&CellSet::all(self.area()), |cell| {
            let point = self.point(cell);
            Some((0..self.dimensions()).rev().fold(0, |key, axis| key * self.side(axis) + point[axis] as usize / 2))
        })
    }

    /// The coordinate before `axis` changes most slowly, so that the families between them cross the board every way.
    fn lines_along(&self, axis: usize, squares: &CellSet) -> Family {
        let others = (1..self.dimensions()).rev().map(|offset| (axis + offset) % self.dimensions());
        grouped(squares, |cell| {
            let point = self.point(cell);
            Some(others.clone().fold(0, |key, other| key * self.side(other) + point[other] as usize))
        })
    }

    /// Every straight line through two or more centres of an unwrapped board, in one family for each slope.
    pub fn straight_lines<'a>(&'a self, squares: &'a CellSet) -> impl Iterator<Item = Family> + 'a {
        let points: Vec<Point> = self.cells().map(|cell| self.point(cell)).collect();
        self.slopes().map(move |slope| {
            let parts = slope.parts();
            let after = |point: &Point, times: i64| {
                self.cell_of(&std::array::from_fn(|axis| point[axis] + times * parts[axis]))
            };
            let mut lines = Family::new();
            for start in points.iter().filter(|start| after(start, 1).is_some() && after(start, -1).is_none()) {
                let line = (0..).map_while(|times| after(start, times)).filter(|&cell| squares.contains(cell));
                lines.push(line.collect());
            }
            lines.retain(|line| !line.is_empty());
            lines
        })
    }

    /// The shortest step of each slope, taken in reading order.
    fn slopes(&self) -> impl Iterator<Item = Step> + use<> {
        let reach = |axis| self.side(axis) as i64 - 1;
        let slowest_first =
            (0..self.dimensions()).rev().map(|axis| -reach(axis)..=reach(axis)).multi_cartesian_product();
        let forwards =
            slowest_first.filter(|parts| parts.iter().find(|&&part| part != 0).is_some_and(|&part| part > 0));
        // Reading order goes down the ranks.
        let steps = forwards.map(|parts| Step::of(&parts.into_iter().rev().collect_vec()).flipped());
        steps.filter(|&step| step == step.direction())
    }
}
