//! The builder. Model files go through it too, so both give the same errors.
//! An error's path is the one that the value has in a file.

mod board;
mod piece;
mod rule;
mod squares;

use std::collections::BTreeMap;

pub use board::Board;
pub(crate) use board::check_side;
use itertools::Itertools;
pub use piece::Piece;
pub use rule::Rule;
pub(crate) use rule::RuleName;
pub use squares::Squares;

use super::{
    Cell, Kind, Layout, MAX_KINDS, Measure, Model, Objective, Parts, PieceKind, Sense, Slot, Terrain, UpTo, Wrap,
};
use crate::base::error::{At, Error, Result, quoted};

/// Collects the parts of a [`Model`], and validates them in [`build`](Self::build).
#[derive(Clone, Debug)]
#[must_use]
pub struct ModelBuilder {
    about: Option<String>,
    pub(crate) params: Vec<(String, i64)>,
    board: Board,
    pieces: Vec<Piece>,
    rules: Vec<Rule>,
    objectives: Vec<(Sense, Vec<String>)>,
    up_to: Vec<UpTo>,
}

impl Model {
    /// Starts a model on this board.
    pub fn builder(board: Board) -> ModelBuilder {
        ModelBuilder {
            about: None,
            params: Vec::new(),
            board,
            pieces: Vec::new(),
            rules: Vec::new(),
            objectives: Vec::new(),
            up_to: Vec::new(),
        }
    }

    /// The same problem with more givens, each a square such as `b4`, or `N:b4` to name the kind.
    ///
    /// # Errors
    /// If a square is off the board or cannot hold the piece, or a model with several kinds is not told which.
    pub fn with_givens(&self, givens: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Model> {
        let mut all = Givens::default();
        let named = givens.into_iter().map(|given| self.slot_named(given.as_ref()));
        for slot in self.givens().map(Ok).chain(named) {
            all.add(self.layout(), &self.parts.pieces, slot?)?;
        }
        Ok(self.edited(|parts| all.assign(&mut parts.pieces)))
    }

    /// Reads `b4`, or `N:b4` with the kind's symbol or name.
    pub(crate) fn slot_named(&self, text: &str) -> Result<Slot> {
        let (kind, square) = text.rsplit_once(':').map_or((None, text), |(kind, square)| (Some(kind.trim()), square));
        let cell = self.layout().locate(square.parse()?)?;
        Ok(Slot::new(cell, self.kind_or_only(kind, square)?))
    }

    /// The named kind, or the only one. `place` is how the square was written.
    pub(crate) fn kind_or_only(&self, name: Option<&str>, place: &str) -> Result<Kind> {
        match name {
            Some(name) => self.kind_named(name),
            None if self.kinds().len() == 1 => Ok(Kind::new(0)),
            None => {
                let choices =
                    self.parts.pieces.iter().map(|piece| format!("{}:{}", piece.symbol, place.trim())).join(" or ");
                Err(Error::input(format!("{} does not say which kind of piece", quoted(place)))
                    .help(format!("write {choices}")))
            }
        }
    }
}

impl ModelBuilder {
    /// Describes the model in a line.
    pub fn about(self, about: &str) -> Self {
        ModelBuilder { about: Some(about.to_owned()), ..self }
    }

    /// Adds a kind of piece.
    pub fn piece(mut self, piece: Piece) -> Self {
        self.pieces.push(piece);
        self
    }

    /// Adds a rule.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    /// Asks for the least total of these kinds, or of `["pieces"]`, `["covered"]` or `["uncovered"]`.
    pub fn minimize(self, what: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.objective(Sense::Minimize, what)
    }

    /// Asks for the greatest total of these kinds, or of `["pieces"]`, `["covered"]` or `["uncovered"]`.
    pub fn maximize(self, what: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.objective(Sense::Maximize, what)
    }

    pub(crate) fn objective(mut self, sense: Sense, what: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.objectives.push((sense, what.into_iter().map(|name| name.as_ref().to_owned()).collect()));
        self
    }

    /// Widens the group under which solutions are `distinct`.
    pub fn up_to(mut self, up_to: UpTo) -> Self {
        self.up_to.push(up_to);
        self
    }

    /// Validates the parts.
    ///
    /// # Errors
    /// The first fault, with its place as a model file would have it, such as `pieces.queen.at[0]`.
    /// A model that is merely unsolvable is valid.
    pub fn build(self) -> Result<Model> {
        self.check_kinds().at("pieces")?;
        let symbols: Vec<_> = self.pieces.iter().map(Piece::name_and_symbol).collect();
        let (layout, drawn) = self.board.build(&symbols).at("board")?;
        let pieces = self.pieces.iter().map(|piece| piece.build(&layout).at(piece.name.as_str()));
        let mut pieces = pieces.collect::<Result<Vec<_>>>().at("pieces")?;

        let mut givens = Givens::default();
        drawn.into_iter().try_for_each(|slot| givens.add(&layout, &pieces, slot)).at("map").at("board")?;
        for (i, piece) in self.pieces.iter().enumerate() {
            for squares in &piece.at {
                let add = |cell| givens.add(&layout, &pieces, Slot::new(cell, Kind::new(i)));
                squares.visit(&layout, add).at("at").at(piece.name.as_str()).at("pieces")?;
            }
        }
        givens.assign(&mut pieces);

        let mut constraints = Vec::new();
        for (i, rule) in self.rules.iter().enumerate() {
            constraints.extend(rule.build(&layout, &pieces).at(i).at("rules")?);
        }
        if layout.wrap == Wrap::None
            && let Some(i) = self.up_to.iter().position(|&up_to| up_to == UpTo::Shift)
        {
            let error = Error::input("a flat board has no shifts").help("give the board a `wrap`, or remove `shift`");
            return Err(error.at(i).at("up-to"));
        }
        let parts = Parts {
            objective: self.resolve_objective(&pieces)?,
            about: self.about,
            params: self.params,
            layout,
            pieces,
            constraints: constraints.into_iter().unique().collect(),
            up_to: self.up_to.into_iter().sorted().dedup().collect(),
        };
        Ok(Model::new(parts))
    }

    fn check_kinds(&self) -> Result<()> {
        match self.pieces.len() {
            0 => Err(Error::input("the model has no pieces").help("add some, as in `pieces = { queen = 8 }`")),
            1..=MAX_KINDS => (self.pieces.iter().enumerate())
                .try_for_each(|(i, piece)| piece.check_identity(&self.pieces[..i]).at(piece.name.as_str())),
            kinds => Err(Error::limit(format!("{kinds} kinds of piece are past the limit of {MAX_KINDS}"))),
        }
    }

    fn resolve_objective(&self, pieces: &[PieceKind]) -> Result<Option<Objective>> {
        let (sense, names) = match self.objectives.as_slice() {
            [] => return Ok(None),
            [one] => one,
            [_, (second, _), ..] => {
                let error = Error::input("a model has one objective at most").help("keep one `minimize` or `maximize`");
                return Err(error.at(second.name()));
            }
        };
        let all = Measure::Pieces((0..pieces.len()).map(Kind::new).collect());
        let mut measures = vec![("pieces", all), ("covered", Measure::Covered), ("uncovered", Measure::Uncovered)];
        let measure = if let [name] = names.as_slice() {
            let kinds = pieces.iter().enumerate().map(|(i, piece)| (piece.name.as_str(), [Kind::new(i)]));
            measures.extend(kinds.map(|(name, kind)| (name, Measure::Pieces(kind.into_iter().collect()))));
            let found = measures.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
            found.ok_or_else(|| Error::unknown("objective", name, measures.iter().map(|entry| entry.0)))
        } else {
            rule::resolve_kinds(names, pieces).map(Measure::Pieces)
        };
        Ok(Some(Objective { sense: *sense, measure: measure.at(sense.name())? }))
    }
}

#[derive(Default)]
struct Givens(BTreeMap<Cell, Kind>);

impl Givens {
    fn add(&mut self, layout: &Layout, pieces: &[PieceKind], Slot { cell, kind }: Slot) -> Result<()> {
        let name = |kind: Kind| quoted(&pieces[kind.index()].name);
        let obstacle = match (layout.terrain(cell), self.0.insert(cell, kind)) {
            (Terrain::Free, Some(other)) if other != kind => format!("already holds a {}", name(other)),
            (Terrain::Free, _) => return Ok(()),
            (terrain, _) => format!("is {}", terrain.described()),
        };
        let message = format!("a {} is given on {}, which {obstacle}", name(kind), layout.square(cell));
        Err(Error::input(message).help("move or remove one of the two"))
    }

    fn assign(self, pieces: &mut [PieceKind]) {
        for piece in &mut *pieces {
            piece.givens.clear();
        }
        for (cell, kind) in self.0 {
            pieces[kind.index()].givens.push(cell);
        }
    }
}
