//! Sets of squares before the board is known.

use std::fmt;
use std::sync::Arc;

use crate::base::error::{At, Result};
use crate::model::{Cell, CellSet, Layout, Square};

/// Some squares: a name, a list, or a condition. A square named twice counts once.
///
/// ```
/// use queens::{Square, Squares};
/// let one = Squares::from("b1");
/// let two = Squares::from(["a1", "c3"]);
/// let built = Squares::from_iter((1..=8).map(|rank| Square::new(1, rank)));
/// let diagonal = Squares::matching(|square| square.file() == square.rank());
/// ```
#[derive(Clone)]
pub struct Squares(Choice);

#[derive(Clone)]
enum Choice {
    Named(Vec<Result<Square>>),
    Condition(Arc<dyn Fn(Square) -> Result<bool> + Send + Sync>),
}

impl Squares {
    /// The squares of the board for which `condition` holds.
    pub fn matching(condition: impl Fn(Square) -> bool + Send + Sync + 'static) -> Self {
        Self::try_matching(move |square| Ok(condition(square)))
    }

    pub(crate) fn try_matching(condition: impl Fn(Square) -> Result<bool> + Send + Sync + 'static) -> Self {
        Squares(Choice::Condition(Arc::new(condition)))
    }

    pub(super) fn is_condition(&self) -> bool {
        matches!(self.0, Choice::Condition(_))
    }

    pub(super) fn cells(&self, layout: &Layout) -> Result<CellSet> {
        let mut cells = CellSet::none(layout.area());
        self.visit(layout, |cell| {
            cells.insert(cell);
            Ok(())
        })?;
        Ok(cells)
    }

    /// An error from `visit` is placed at the list entry that named the cell.
    pub(super) fn visit(&self, layout: &Layout, mut visit: impl FnMut(Cell) -> Result<()>) -> Result<()> {
        match &self.0 {
            Choice::Named(squares) => squares.iter().enumerate().try_for_each(|(i, square)| {
                square.clone().and_then(|square| layout.locate(square)).and_then(&mut visit).at(i)
            }),
            Choice::Condition(holds) => {
                layout.cells().try_for_each(|cell| if holds(layout.square(cell))? { visit(cell) } else { Ok(()) })
            }
        }
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Choice::Named(squares) => squares.fmt(f),
            Choice::Condition(_) => f.write_str("a condition"),
        }
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Squares(Choice::Named(squares.into_iter().map(Ok).collect()))
    }
}

/// A name that is no square is reported when the model is built.
impl<'a> FromIterator<&'a str> for Squares {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        Squares(Choice::Named(names.into_iter().map(str::parse).collect()))
    }
}

impl From<Square> for Squares {
    fn from(square: Square) -> Self {
        Self::from_iter([square])
    }
}

impl From<&str> for Squares {
    fn from(name: &str) -> Self {
        Self::from_iter([name])
    }
}

impl<T, const N: usize> From<[T; N]> for Squares
where
    Squares: FromIterator<T>,
{
    fn from(squares: [T; N]) -> Self {
        Self::from_iter(squares)
    }
}

impl<T> From<Vec<T>> for Squares
where
    Squares: FromIterator<T>,
{
    fn from(squares: Vec<T>) -> Self {
        Self::from_iter(squares)
    }
}
