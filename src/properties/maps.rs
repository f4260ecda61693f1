//! The group of a sketch: the maps that leave its normal form as it is.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::oracle::{Steps, steps_of};
use super::sketch::{Law, Offset, Position, Range, Score, Set, Sketch, members, set_of};

/// A rotation or reflection, as the images of one step right and one step up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Matrix(Offset, Offset);

/// The identity, then the maps of `NAMES`, then the other quarter turn.
pub const TURNS: [Matrix; 8] = [
    Matrix((1, 0), (0, 1)),
    Matrix((-1, 0), (0, -1)),
    Matrix((-1, 0), (0, 1)),
    Matrix((1, 0), (0, -1)),
    Matrix((0, 1), (1, 0)),
    Matrix((0, -1), (-1, 0)),
    Matrix((0, 1), (-1, 0)),
    Matrix((0, -1), (1, 0)),
];

/// The first three keep the shape of every board.
pub const NAMES: [&str; 6] = ["half-turn", "mirror", "flip", "diagonal", "anti-diagonal", "quarter-turn"];

impl Matrix {
    pub fn apply(self, (x, y): Offset) -> Offset {
        (x * self.0.0 + y * self.1.0, x * self.0.1 + y * self.1.1)
    }

    fn swaps_axes(self) -> bool {
        self.0.0 == 0
    }
}

pub struct Map {
    turn: Matrix,
    squares: Vec<usize>,
    kinds: Vec<usize>,
}

impl Map {
    fn new(sketch: &Sketch, turn: Matrix, shift: Offset, kinds: Vec<usize>) -> Map {
        // Doubled coordinates put the centre of the board on a whole number.
        let (width, height) = (sketch.cols as i32 - 1, sketch.rows as i32 - 1);
        let image = |square| {
            let (x, y) = sketch.point(square);
            let (x, y) = turn.apply((2 * x - width, 2 * y - height));
            sketch.square(((x + width) / 2 + shift.0, (y + height) / 2 + shift.1)).expect("the map keeps the shape")
        };
        Map { turn, squares: (0..sketch.area()).map(image).collect(), kinds }
    }

    pub fn named(sketch: &Sketch, name: &str) -> Map {
        let index = NAMES.iter().position(|&known| known == name).expect("the name of a map");
        Map::new(sketch, TURNS[index + 1], (0, 0), Vec::new())
    }

    /// The least set that holds these squares and is its own image.
    pub fn closure(&self, squares: Set) -> Set {
        let grown = squares | self.of_squares(squares);
        if grown == squares { squares } else { self.closure(grown) }
    }

    pub fn of_position(&self, position: &Position) -> Position {
        self.moved(position.iter().map(|&squares| self.of_squares(squares)))
    }

    fn of_squares(&self, squares: Set) -> Set {
        set_of(members(squares).map(|square| self.squares[square]))
    }

    fn of_kinds(&self, kinds: Set) -> Set {
        set_of(members(kinds).map(|kind| self.kinds[kind]))
    }

    /// Hands what each kind has to that kind's image.
    fn moved<T>(&self, by_kind: impl Iterator<Item = T>) -> Vec<T> {
        self.kinds.iter().zip(by_kind).sorted_by_key(|pair| pair.0).map(|pair| pair.1).collect()
    }

    fn of_law(&self, sketch: &Sketch, law: &Law) -> Vec<Law> {
        let kinds = |kinds| self.of_kinds(kinds);
        vec![match *law {
            Law::NoAttack { by, target } => Law::NoAttack { by: kinds(by), target: kinds(target) },
            Law::Between(listed) => Law::Between(kinds(listed)),
            Law::Cover { by, squares, own, times } => {
                Law::Cover { by: kinds(by), squares: self.of_squares(squares & sketch.to_cover()), own, times }
            }
            Law::Attacks { by, target, count } => Law::Attacks { by: kinds(by), target: kinds(target), count },
            Law::Place { kinds: listed, squares, count, ref per } => {
                let place = |per| Law::Place { kinds: kinds(listed), squares: self.of_squares(squares), count, per };
                let turned = per.iter().map(|&per| match per {
                    "row" if self.turn.swaps_axes() => "column",
                    "column" if self.turn.swaps_axes() => "row",
                    per => per,
                });
                return turned.map(|per| place(vec![per])).chain(per.is_empty().then(|| place(Vec::new()))).collect();
            }
            Law::Equal(listed) => Law::Equal(kinds(listed)),
            Law::Connected(listed) => Law::Connected(kinds(listed)),
            // A shift can carry it into a rule that the language has no name for.
            Law::Symmetric(_) => return Vec::new(),
        }]
    }

    fn of_symmetric(&self, sketch: &Sketch, law: &Law) -> Option<Ties> {
        let Law::Symmetric(name) = law else { return None };
        let under = Map::named(sketch, name);
        let arrows = iproduct!(0..sketch.area(), [(1, 0), (0, 1), (-1, 0), (0, -1)]);
        Some(arrows.map(|arrow| [self.of_arrow(arrow), self.of_arrow(under.of_arrow(arrow))].into()).collect())
    }

    fn of_arrow(&self, (square, step): Arrow) -> Arrow {
        (self.squares[square], self.turn.apply(step))
    }

    fn of_plan(&self, sketch: &Sketch) -> NormalForm {
        let men = sketch.men.iter().map(|man| {
            let steps = steps_of(man).into_iter().map(|(step, is_ride)| (self.turn.apply(step), is_ride)).collect();
            (steps, man.count, self.of_squares(man.at), self.of_squares(man.on))
        });
        let scored = if let Some(Score::Pieces(kinds)) = sketch.score { kinds } else { 0 };
        NormalForm {
            terrain: [sketch.walls, sketch.holes, sketch.reserved].map(|squares| self.of_squares(squares)),
            regions: sketch.regions.iter().map(|&region| self.of_squares(region)).collect(),
            men: self.moved(men),
            laws: sketch.laws.iter().flat_map(|law| self.of_law(sketch, law)).collect(),
            ties: sketch.laws.iter().filter_map(|law| self.of_symmetric(sketch, law)).collect(),
            scored: members(scored).map(|kind| self.of_kinds(equals(sketch, kind))).sorted().collect(),
        }
    }
}

/// A square and a direction, which tell maps apart even on boards where they move the squares alike.
type Arrow = (usize, Offset);

/// A `symmetric` rule, as the pairs of arrows that it takes to each other.
type Ties = BTreeSet<BTreeSet<Arrow>>;

#[derive(PartialEq)]
struct NormalForm {
    terrain: [Set; 3],
    regions: BTreeSet<Set>,
    men: Vec<(Steps, Range, Set, Set)>,
    laws: BTreeSet<Law>,
    ties: BTreeSet<Ties>,
    scored: Vec<Set>,
}

/// The kinds that chains of `equal` rules tie to this one.
fn equals(sketch: &Sketch, kind: usize) -> Set {
    iproduct!(&sketch.men, &sketch.laws).fold(1 << kind, |tied, (_, law)| match *law {
        Law::Equal(kinds) if kinds & tied != 0 => tied | kinds,
        _ => tied,
    })
}

pub fn group(sketch: &Sketch) -> Vec<Map> {
    let may_swap_axes = sketch.rows == sketch.cols && sketch.joins_files == sketch.joins_ranks;
    let turns = TURNS.into_iter().filter(|turn| may_swap_axes || !turn.swaps_axes());
    let shifts = |side: usize, joined: bool| 0..if joined && sketch.up_to_shift { side as i32 } else { 1 };
    let orders =
        (0..sketch.men.len()).permutations(sketch.men.len()).take(if sketch.up_to_colour { usize::MAX } else { 1 });
    let maps =
        iproduct!(turns, shifts(sketch.cols, sketch.joins_files), shifts(sketch.rows, sketch.joins_ranks), orders)
            .map(|(turn, right, up, kinds)| Map::new(sketch, turn, (right, up), kinds))
            .collect_vec();
    let unchanged = maps[0].of_plan(sketch);
    maps.into_iter().filter(|map| map.of_plan(sketch) == unchanged).collect()
}
