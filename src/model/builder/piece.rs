//! A kind of piece as its author states it.

use super::Squares;
use crate::base::error::{At, Error, PathPart, Result, quoted};
use crate::model::{Amount, CellSet, Layout, Moves, PieceKind, Step, Terrain};

/// Words that objectives and legends use, so that no kind may.
const RESERVED_NAMES: [&str; 8] = ["pieces", "covered", "uncovered", "empty", "wall", "hole", "reserved", "free"];

/// The longest step. Sums of a few of them cannot overflow.
const MAX_STEP: u64 = 1 << 40;

/// One kind of piece: an entry in the `pieces` table of a model file.
///
/// With none of [`like`](Self::like), [`leaps`](Self::leaps) and [`rides`](Self::rides), the name must be
/// that of a built-in piece, such as `queen`, `knight`, `amazon` or `stone`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Piece {
    pub(super) name: String,
    count: Amount,
    pub(crate) has_own_moves: bool,
    like: Vec<String>,
    leaps: Vec<Step>,
    rides: Vec<Step>,
    directed: bool,
    pub(super) at: Vec<Squares>,
    on: Option<Squares>,
    symbol: Option<char>,
}

impl Piece {
    /// A kind with this name, of which there may be any number.
    pub fn new(name: &str) -> Self {
        Piece {
            name: name.to_owned(),
            count: Amount::any(),
            has_own_moves: false,
            like: Vec::new(),
            leaps: Vec::new(),
            rides: Vec::new(),
            directed: false,
            at: Vec::new(),
            on: None,
            symbol: None,
        }
    }

    /// How many there are, given pieces included.
    pub fn count(self, count: impl Into<Amount>) -> Self {
        Piece { count: count.into(), ..self }
    }

    /// Adds the moves of a built-in piece.
    pub fn like(mut self, piece: &str) -> Self {
        self.like.push(piece.to_owned());
        Piece { has_own_moves: true, ..self }
    }

    /// Adds leaps, as (files right, ranks up). A leap ignores what lies between.
    pub fn leaps(mut self, steps: impl IntoIterator<Item = (i64, i64)>) -> Self {
        self.leaps.extend(steps.into_iter().map(|(right, up)| Step::new(right, up)));
        Piece { has_own_moves: true, ..self }
    }

    /// Adds rides, as (files right, ranks up). A ride visits the multiples of its step.
    pub fn rides(mut self, steps: impl IntoIterator<Item = (i64, i64)>) -> Self {
        self.rides.extend(steps.into_iter().map(|(right, up)| Step::new(right, up)));
        Piece { has_own_moves: true, ..self }
    }

    /// Takes this piece's own leaps and rides just as written, not in all eight orientations.
    pub fn directed(self, directed: bool) -> Self {
        Piece { directed, ..self }
    }

    /// Adds squares where one already stands.
    pub fn at(mut self, squares: impl Into<Squares>) -> Self {
        self.at.push(squares.into());
        self
    }

    /// The only squares where it may stand.
    pub fn on(self, squares: impl Into<Squares>) -> Self {
        Piece { on: Some(squares.into()), ..self }
    }

    /// Its character in boards. By default `N` for `knight`, else the name's first letter in upper case.
    pub fn symbol(self, symbol: char) -> Self {
        Piece { symbol: Some(symbol), ..self }
    }

    pub(crate) fn name_and_symbol(&self) -> (&str, char) {
        let initial = self.name.chars().flat_map(char::to_uppercase).next().unwrap_or('?');
        (&self.name, self.symbol.unwrap_or(if self.name == "knight" { 'N' } else { initial }))
    }

    /// Checks the name and symbol, alone and against the kinds before this one.
    pub(super) fn check_identity(&self, earlier: &[Piece]) -> Result<()> {
        let (name, symbol) = self.name_and_symbol();
        let name_fault = if name.trim().is_empty() || name.contains(char::is_control) {
            Some("a piece needs a name of printable characters".to_owned())
        } else if RESERVED_NAMES.contains(&name) {
            Some(format!("`{name}` has a meaning of its own, so no piece may be named that"))
        } else {
            earlier
                .iter()
                .any(|other| other.name == name)
                .then(|| format!("there are two kinds named {}", quoted(name)))
        };
        if let Some(message) = name_fault {
            return Err(Error::input(message).help("choose another name").at(PathPart::Name));
        }
        let holder = earlier.iter().find(|other| other.name_and_symbol().1 == symbol).map(|other| quoted(&other.name));
        let terrain = Terrain::ALL.into_iter().find(|terrain| terrain.symbol() == symbol);
        let message = match holder.or(terrain.map(|terrain| format!("a {} square", terrain.name()))) {
            Some(holder) => format!("{} has the symbol `{symbol}`, and so has {holder}", quoted(name)),
            None if symbol.is_whitespace() || symbol.is_control() => "a symbol must be a visible character".to_owned(),
            None => return Ok(()),
        };
        let place = if self.symbol.is_some() { "symbol".into() } else { PathPart::Name };
        Err(Error::input(message).help("give it a character of its own, as in `symbol = \"X\"`").at(place))
    }

    /// The kind, still without its givens.
    pub(super) fn build(&self, layout: &Layout) -> Result<PieceKind> {
        Ok(PieceKind {
            name: self.name.clone(),
            symbol: self.name_and_symbol().1,
            moves: self.moves()?,
            count: self.count,
            givens: Vec::new(),
            on: self.on.as_ref().map_or(Ok(CellSet::all(layout.area())), |on| on.cells(layout)).at("on")?,
        })
    }

    fn moves(&self) -> Result<Moves> {
        let built_in =
            |name: &str| Moves::built_in(name).ok_or_else(|| Error::unknown("piece", name, Moves::built_in_names()));
        if self.directed && self.leaps.is_empty() && self.rides.is_empty() {
            return Err(Error::input("`directed` applies to the piece's own `leaps` and `rides`, and it has none")
                .help("add the steps, as in `rides = [[0, 1]]`")
                .at("directed"));
        }
        if !self.has_own_moves {
            let own = format!("a piece of your own needs moves, as in `{} = {{ like = \"queen\" }}`", self.name);
            return built_in(&self.name).map_err(|error| error.more_help(own).at(PathPart::Name));
        }
        for (key, steps) in [("leaps", &self.leaps), ("rides", &self.rides)] {
            steps.iter().enumerate().try_for_each(|(i, &step)| check_step(step).at(i).at(key))?;
        }
        let own = if self.directed {
            Moves::new(self.leaps.iter().copied(), self.rides.iter().copied())
        } else {
            Moves::undirected(&self.leaps, &self.rides)
        };
        self.like
            .iter()
            .enumerate()
            .try_fold(own, |moves, (i, name)| Ok(moves.union(&built_in(name).at(i).at("like")?)))
    }
}

fn check_step(step: Step) -> Result<()> {
    match step.right.unsigned_abs().max(step.up.unsigned_abs()) {
        0 => {
            Err(Error::input("the step [0, 0] goes nowhere").help("a step is [files right, ranks up], such as [1, 2]"))
        }
        1..=MAX_STEP => Ok(()),
        length => Err(Error::limit(format!("a step of {length} is past the limit of {MAX_STEP}"))),
    }
}
