//! The rotations and reflections of a board.

use itertools::{Either, Itertools, iproduct};

use super::{Lattice, MAX_DIMENSIONS, Point, Shape, Step, Wrap};
use crate::model::Cell;

/// A rotation or reflection of the board, for [`Rule::symmetric`](crate::Rule::symmetric).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Under {
    /// A turn by 180 degrees.
    HalfTurn,
    /// A turn by 90 degrees.
    QuarterTurn,
    /// Left and right change places.
    Mirror,
    /// Top and bottom change places.
    Flip,
    /// The reflection in the diagonal through a1.
    Diagonal,
    /// The reflection in the other long diagonal.
    AntiDiagonal,
}

impl Under {
    pub(crate) const NAMES: [(&str, Under); 6] = [
        ("half-turn", Under::HalfTurn),
        ("quarter-turn", Under::QuarterTurn),
        ("mirror", Under::Mirror),
        ("flip", Under::Flip),
        ("diagonal", Under::Diagonal),
        ("anti-diagonal", Under::AntiDiagonal),
    ];

    /// What it does in a plane of squares.
    fn flat_turn(self) -> FlatTurn {
        let (transpose, flip, mirror) = match self {
            Under::HalfTurn => (false, true, true),
            Under::QuarterTurn => (true, false, true),
            Under::Mirror => (false, false, true),
            Under::Flip => (false, true, false),
            Under::Diagonal => (true, true, true),
            Under::AntiDiagonal => (true, false, false),
        };
        FlatTurn { transpose, flip, mirror }
    }

    /// The turn of that name, unless it would change the board's shape.
    pub(crate) fn turn_of(self, lattice: &Lattice) -> Option<Turn> {
        if !lattice.is_hexagonal() {
            let turn = self.flat_turn();
            return (!turn.transpose || lattice.rows == lattice.cols).then(|| turn.in_each_layer(lattice));
        }
        let (sixths, reflects) = match self {
            Under::QuarterTurn => return None,
            Under::HalfTurn => (3, false),
            Under::Diagonal => (0, true),
            Under::Mirror => (1, true),
            Under::AntiDiagonal => (3, true),
            Under::Flip => (4, true),
        };
        keeps_outline(lattice, sixths, reflects).then_some(Turn::Hex { sixths, reflects })
    }

    /// For the map of a built model, which the builder has found to fit.
    pub(crate) fn turn(self, lattice: &Lattice) -> Turn {
        self.turn_of(lattice).expect("the map keeps the board's shape")
    }
}

/// Of a rectangle: first exchange rows and columns, then reverse the rows, then the columns, each if asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FlatTurn {
    pub transpose: bool,
    pub flip: bool,
    pub mirror: bool,
}

impl FlatTurn {
    #[inline]
    pub fn position(self, lattice: &Lattice, (row, col): (usize, usize)) -> (usize, usize) {
        let (row, col) = if self.transpose { (col, row) } else { (row, col) };
        (if self.flip { lattice.rows - 1 - row } else { row }, if self.mirror { lattice.cols - 1 - col } else { col })
    }

    fn in_each_layer(self, lattice: &Lattice) -> Turn {
        if lattice.dimensions() == 2 {
            return Turn::Flat(self);
        }
        let mut sources = UNMOVED_AXES;
        sources.swap(0, usize::from(self.transpose));
        Turn::Axes {
            sources,
            negated: u8::from(self.mirror != self.transpose) | u8::from(self.flip != self.transpose) << 1,
        }
    }
}

const UNMOVED_AXES: [u8; MAX_DIMENSIONS] = [0, 1, 2, 3, 4, 5, 6, 7];

/// A rotation or reflection about the centre. All the turns of one board are of one variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    Flat(FlatTurn),
    /// Coordinate i becomes what coordinate `sources[i]` was, reversed if bit i of `negated` is set.
    Axes {
        sources: [u8; MAX_DIMENSIONS],
        negated: u8,
    },
    /// Exchange file and rank if it `reflects`, and then take [x, y] to [x - y, x] so many times.
    Hex {
        sixths: u8,
        reflects: bool,
    },
}

impl Turn {
    pub fn identity(lattice: &Lattice) -> Turn {
        if lattice.is_hexagonal() {
            Turn::Hex { sixths: 0, reflects: false }
        } else {
            FlatTurn::default().in_each_layer(lattice)
        }
    }

    pub fn step(self, step: Step) -> Step {
        match self {
            Turn::Flat(FlatTurn { transpose, flip, mirror }) => {
                let (right, up) = if transpose { (-step.up, -step.right) } else { (step.right, step.up) };
                Step::new(if mirror { -right } else { right }, if flip { -up } else { up })
            }
            Turn::Axes { sources, negated } => {
                let (parts, mut image) = (step.parts(), Point::default());
                for (axis, &source) in sources.iter().enumerate() {
                    let part = parts[usize::from(source)];
                    image[axis] = if negated >> axis & 1 == 1 { -part } else { part };
                }
                Step::of(&image)
            }
            Turn::Hex { sixths, reflects } => {
                let (mut x, mut y) = if reflects { (step.up, step.right) } else { (step.right, step.up) };
                for _ in 0..sixths {
                    (x, y) = (x - y, x);
                }
                Step::new(x, y)
            }
        }
    }

    /// The image, which may lie past a joined edge. A turn that only a wrapped rhombus has may also slide it by half a
    /// cell, which is rounded down.
    pub fn point(self, lattice: &Lattice, point: &Point) -> Point {
        // In sixths of a cell, which makes the centre of every shape whole.
        let mut centre: Point = std::array::from_fn(|axis| 3 * (lattice.side(axis) as i64 - 1));
        if lattice.shape == Shape::Triangle {
            (centre[0], centre[1]) = (4 * centre[0] / 3, 2 * centre[1] / 3);
        }
        let offset = self.step(Step::between(&centre, &point.map(|coordinate| 6 * coordinate))).parts();
        std::array::from_fn(|axis| (centre[axis] + offset[axis]).div_euclid(6))
    }

    /// For a turn that keeps the board's outline.
    pub fn cell(self, lattice: &Lattice, cell: Cell) -> Cell {
        if let Turn::Flat(turn) = self {
            let (row, col) = turn.position(lattice, lattice.row_col(cell));
            return lattice.cell(row, col);
        }
        lattice.cell_of(&self.point(lattice, &lattice.point(cell))).expect("the turn keeps the outline")
    }
}

impl Lattice {
    /// The turns that keep the board and its joins, the identity first. Only the first `axes` axes are moved.
    /// `with_shifts` adds those of a wrapped rhombus that need a slide.
    pub fn turns(&self, axes: usize, with_shifts: bool) -> impl Iterator<Item = Turn> + '_ {
        if self.is_hexagonal() {
            let fits = move |&(reflects, sixths): &(bool, u8)| {
                let is_free = with_shifts && self.wrap != Wrap::None;
                self.keeps_joins(Turn::Hex { sixths, reflects }) && (is_free || keeps_outline(self, sixths, reflects))
            };
            let turns = iproduct!([false, true], 0..6).filter(fits);
            return Either::Left(
                turns.map(|(reflects, sixths)| Turn::Hex { sixths, reflects }).collect_vec().into_iter(),
            );
        }
        let are_alike = |a: usize, b: usize| {
            a == b
                || self.side(a) == self.side(b) && self.wrap.joins(a) == self.wrap.joins(b) && !self.wrap.is_twisted()
        };
        if self.dimensions() == 2 {
            let turn =
                |bits| Turn::Flat(FlatTurn { transpose: bits & 4 != 0, flip: bits & 2 != 0, mirror: bits & 1 != 0 });
            return Either::Left((0..if are_alike(0, 1) { 8 } else { 4 }).map(turn).collect_vec().into_iter());
        }
        let axes = axes.min(self.dimensions());
        let orders =
            (0..axes).permutations(axes).filter(move |order| (0..axes).all(|axis| are_alike(axis, order[axis])));
        Either::Right(orders.flat_map(move |order| {
            let sources = std::array::from_fn(|axis| order.get(axis).map_or(axis, |&source| source) as u8);
            (0..1_u16 << axes).map(move |negated| Turn::Axes { sources, negated: negated as u8 })
        }))
    }

    /// Whether each way round a rhombus is turned into a way round it.
    fn keeps_joins(&self, turn: Turn) -> bool {
        let is_closed = |way: Point| {
            (0..2).all(|axis| way[axis] == 0 || self.wrap.joins(axis) && way[axis] % self.side(axis) as i64 == 0)
        };
        let ways = [Step::new(self.cols as i64, 0), Step::new(0, self.rows as i64)];
        (0..2).all(|axis| !self.wrap.joins(axis) || is_closed(turn.step(ways[axis]).parts()))
    }
}

fn keeps_outline(lattice: &Lattice, sixths: u8, reflects: bool) -> bool {
    match lattice.shape {
        Shape::Hexagon => true,
        Shape::Triangle => (sixths % 2 == 1) == reflects,
        Shape::Rhombus | Shape::Squares => sixths.is_multiple_of(3) && (!reflects || lattice.rows == lattice.cols),
    }
}
