//! The squares of a board, and where its edges lead.

use super::sets::{Set, set_of};

pub const MOST_DIMENSIONS: usize = 4;

/// File, rank, layer and fourth coordinate, from 0; or a step along those. Axes that the board lacks have a 0.
pub type Point = [i32; MOST_DIMENSIONS];

pub const fn flat(x: i32, y: i32) -> Point {
    [x, y, 0, 0]
}

pub fn unit(axis: usize) -> Point {
    std::array::from_fn(|other| i32::from(other == axis))
}

pub fn stepped(from: Point, step: Point, times: i32) -> Point {
    std::array::from_fn(|axis| from[axis] + times * step[axis])
}

pub fn reversed(step: Point) -> Point {
    step.map(|part| -part)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Squares,
    Hexagon,
    Triangle,
    Rhombus,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    #[default]
    None,
    Cylinder,
    Torus,
    Mobius,
    Klein,
}

/// Squares are numbered through the whole grid from a1, along the ranks. A hexagon or a triangle skips some numbers.
#[derive(Clone, Debug, Default)]
pub struct Board {
    pub shape: Shape,
    /// The grid's side along each axis.
    pub sides: Vec<usize>,
    pub wrap: Wrap,
}

impl Board {
    pub fn new(shape: Shape, sides: &[usize], wrap: Wrap) -> Board {
        Board { shape, sides: sides.to_vec(), wrap }
    }

    pub fn dimensions(&self) -> usize {
        self.sides.len()
    }

    pub fn cols(&self) -> usize {
        self.sides[0]
    }

    pub fn rows(&self) -> usize {
        self.sides[1]
    }

    pub fn grid_area(&self) -> usize {
        self.sides.iter().product()
    }

    pub fn is_hexagonal(&self) -> bool {
        self.shape != Shape::Squares
    }

    pub fn is_twisted(&self) -> bool {
        matches!(self.wrap, Wrap::Mobius | Wrap::Klein)
    }

    pub fn joins(&self, axis: usize) -> bool {
        match self.wrap {
            Wrap::None => false,
            Wrap::Cylinder | Wrap::Mobius => axis == 0,
            Wrap::Torus | Wrap::Klein => true,
        }
    }

    pub fn squares(&self) -> Set {
        match self.shape {
            Shape::Squares | Shape::Rhombus => (1 << self.grid_area()) - 1,
            Shape::Hexagon | Shape::Triangle => {
                set_of((0..self.grid_area()).filter(|&square| self.is_in_shape(self.point(square))))
            }
        }
    }

    /// The rows of the whole grid as a file has them: each layer from its top rank.
    pub fn grid_rows(&self) -> Vec<std::ops::Range<usize>> {
        let mut rows = Vec::new();
        for layer in (0..self.grid_area()).step_by(self.rows() * self.cols()) {
            for rank in (0..self.rows()).rev() {
                let first = layer + rank * self.cols();
                rows.push(first..first + self.cols());
            }
        }
        rows
    }

    pub fn point(&self, mut square: usize) -> Point {
        let mut point = Point::default();
        for (axis, side) in self.sides.iter().enumerate() {
            point[axis] = (square % side) as i32;
            square /= side;
        }
        point
    }

    /// The square at a point, which may lie past a joined edge.
    pub fn square(&self, mut point: Point) -> Option<usize> {
        if self.is_turned_over(point) {
            point[1] = self.rows() as i32 - 1 - point[1];
        }
        for (axis, &side) in self.sides.iter().enumerate() {
            if self.joins(axis) {
                point[axis] = point[axis].rem_euclid(side as i32);
            }
        }
        self.square_within(point)
    }

    /// The square at a point, as if no edge were joined.
    pub fn square_within(&self, point: Point) -> Option<usize> {
        let mut square = 0;
        for (axis, &at) in point.iter().enumerate().rev() {
            let side = self.sides.get(axis).copied().unwrap_or(1);
            if !(0..side as i32).contains(&at) {
                return None;
            }
            square = square * side + at as usize;
        }
        self.is_in_shape(point).then_some(square)
    }

    /// Whether the way to this point crosses a twisted edge an odd number of times.
    pub fn is_turned_over(&self, point: Point) -> bool {
        self.is_twisted() && point[0].div_euclid(self.cols() as i32) % 2 != 0
    }

    /// The squares that repeats of a step land on, until they leave the board or come home.
    pub fn walk(&self, from: usize, step: Point) -> impl Iterator<Item = usize> {
        let start = self.point(from);
        (1..).map_while(move |times| self.square(stepped(start, step, times)).filter(|&to| to != from))
    }

    /// Unlike a ride, a line goes on where it crosses itself on a twisted board.
    pub fn line(&self, through: usize, step: Point) -> Set {
        let (start, longest) = (self.point(through), 2 * self.grid_area() as i32);
        let half = |step| (0..longest).map_while(move |times| self.square(stepped(start, step, times)));
        set_of(half(step).chain(half(reversed(step))))
    }

    pub fn steps_to_neighbours(&self) -> Vec<Point> {
        let mut steps: Vec<Point> = (0..self.dimensions()).map(unit).collect();
        if self.is_hexagonal() {
            steps.push(flat(1, 1));
        }
        steps.into_iter().flat_map(|step| [step, reversed(step)]).collect()
    }

    /// The steps that stay in a group of `per`. Lines and regions have none.
    pub fn steps_within(&self, per: &str) -> Vec<Point> {
        match per {
            "row" => vec![unit(0)],
            "column" => vec![unit(1)],
            "layer" => vec![unit(0), unit(1)],
            "diagonal" if self.is_hexagonal() => vec![flat(1, 1)],
            "diagonal" => vec![flat(1, 1), flat(1, -1)],
            _ => Vec::new(),
        }
    }

    pub fn square_name(&self, square: usize) -> String {
        let point = self.point(square).map(|at| at as usize);
        let mut name: String = (point[0] / 26).checked_sub(1).into_iter().chain([point[0] % 26]).map(letter).collect();
        name += &(point[1] + 1).to_string();
        for at in &point[2..self.dimensions()] {
            name += &format!(".{}", at + 1);
        }
        name
    }

    fn is_in_shape(&self, [x, y, ..]: Point) -> bool {
        match self.shape {
            Shape::Squares | Shape::Rhombus => true,
            Shape::Hexagon => (x.abs_diff(y) as usize) < self.cols().div_ceil(2),
            Shape::Triangle => y <= x,
        }
    }
}

/// The name of a kind or a file.
pub fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}
