//! A rule as its author states it.

use itertools::Itertools;

use super::Squares;
use crate::base::error::{At, Error, PathPart, Result, Setting};
use crate::model::{
    Amount, Cell, CellSet, Constraint, Cover, Kind, Kinds, Layout, Per, PieceKind, Place, Under, Wrap, name_of,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleName {
    NoAttack,
    Cover,
    Attacks,
    Place,
    Equal,
    Connected,
    Symmetric,
}

impl RuleName {
    pub const NAMES: [(&str, RuleName); 7] = [
        ("no-attack", RuleName::NoAttack),
        ("cover", RuleName::Cover),
        ("attacks", RuleName::Attacks),
        ("place", RuleName::Place),
        ("equal", RuleName::Equal),
        ("connected", RuleName::Connected),
        ("symmetric", RuleName::Symmetric),
    ];

    pub fn keys(self) -> &'static [&'static str] {
        match self {
            RuleName::NoAttack => &["by", "target", "between"],
            RuleName::Cover => &["by", "squares", "own", "times"],
            RuleName::Attacks => &["by", "target", "count"],
            RuleName::Place => &["pieces", "count", "squares", "per"],
            RuleName::Equal | RuleName::Connected => &["pieces"],
            RuleName::Symmetric => &["under"],
        }
    }

    pub fn check_key(self, key: &str) -> Result<()> {
        if self.keys().contains(&key) {
            return Ok(());
        }
        let what = format!("`{}` key", name_of(&Self::NAMES, self));
        Err(Error::unknown(&what, key, self.keys()).at(PathPart::Name).at(key))
    }
}

/// One rule: an entry in the `rules` list of a model file. Kinds that are left out mean every kind.
///
/// A key that the rule does not have is an error when the model is built.
///
/// ```
/// use queens::{Amount, Per, Rule};
/// let armies = Rule::no_attack().between(["white", "black"]);
/// let total = Rule::cover().own(false);
/// let no_three = Rule::place(Amount::at_most(2)).per(Per::Line);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rule {
    name: RuleName,
    /// The lists of kinds, by key.
    kinds: Vec<(&'static str, Vec<String>)>,
    squares: Option<Squares>,
    own: Option<bool>,
    times: Option<Amount>,
    per: Vec<Per>,
    pub(crate) count: Option<Amount>,
    pub(crate) under: Option<Under>,
}

impl Rule {
    pub(crate) fn named(name: RuleName) -> Self {
        let (kinds, per) = (Vec::new(), Vec::new());
        Rule { name, kinds, squares: None, own: None, times: None, per, count: None, under: None }
    }

    /// No [`by`](Self::by) piece attacks a [`target`](Self::target) piece; or see [`between`](Self::between).
    pub fn no_attack() -> Self {
        Self::named(RuleName::NoAttack)
    }

    /// Each of the [`squares`](Self::squares) is attacked [`times`](Self::times) by [`by`](Self::by) pieces.
    pub fn cover() -> Self {
        Self::named(RuleName::Cover)
    }

    /// Each [`by`](Self::by) piece attacks `count` [`target`](Self::target) pieces.
    pub fn attacks(count: impl Into<Amount>) -> Self {
        Rule { count: Some(count.into()), ..Self::named(RuleName::Attacks) }
    }

    /// `count` of the [`pieces`](Self::pieces) stand on the [`squares`](Self::squares), in all or
    /// [`per`](Self::per) group.
    pub fn place(count: impl Into<Amount>) -> Self {
        Rule { count: Some(count.into()), ..Self::named(RuleName::Place) }
    }

    /// There are equally many of each of the [`pieces`](Self::pieces).
    pub fn equal() -> Self {
        Self::named(RuleName::Equal)
    }

    /// The [`pieces`](Self::pieces) form one group, two being linked if either attacks the other.
    pub fn connected() -> Self {
        Self::named(RuleName::Connected)
    }

    /// The placement is its own image.
    pub fn symmetric(under: Under) -> Self {
        Rule { under: Some(under), ..Self::named(RuleName::Symmetric) }
    }

    /// The attacking kinds.
    pub fn by(self, kinds: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with_kinds("by", kinds)
    }

    /// The attacked kinds.
    pub fn target(self, kinds: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with_kinds("target", kinds)
    }

    /// For `no-attack`: no piece of these kinds attacks one of another of them.
    pub fn between(self, kinds: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with_kinds("between", kinds)
    }

    /// The kinds that `place`, `equal` or `connected` is about.
    pub fn pieces(self, kinds: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with_kinds("pieces", kinds)
    }

    fn with_kinds(mut self, key: &'static str, kinds: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.kinds.retain(|entry| entry.0 != key);
        self.kinds.push((key, kinds.into_iter().map(|name| name.as_ref().to_owned()).collect()));
        self
    }

    /// The squares that `cover` or `place` is about.
    pub fn squares(self, squares: impl Into<Squares>) -> Self {
        Rule { squares: Some(squares.into()), ..self }
    }

    /// For `cover`: whether a piece counts for the square that it stands on, as it does by default.
    pub fn own(self, own: bool) -> Self {
        Rule { own: Some(own), ..self }
    }

    /// For `cover`: how many pieces attack each square. By default at least one.
    pub fn times(self, times: impl Into<Amount>) -> Self {
        Rule { times: Some(times.into()), ..self }
    }

    /// For `place`: adds groups in each of which the count holds.
    pub fn per(mut self, per: Per) -> Self {
        self.per.push(per);
        self
    }

    pub(super) fn build(&self, layout: &Layout, pieces: &[PieceKind]) -> Result<Vec<Constraint>> {
        let others = [
            ("squares", self.squares.is_some()),
            ("own", self.own.is_some()),
            ("times", self.times.is_some()),
            ("per", !self.per.is_empty()),
        ];
        let stated = others.iter().filter(|entry| entry.1).map(|entry| entry.0);
        stated.chain(self.kinds.iter().map(|entry| entry.0)).try_for_each(|key| self.name.check_key(key))?;

        let names = |key| self.kinds.iter().find(|entry| entry.0 == key).map(|entry| &entry.1);
        let kinds = |key| match names(key) {
            Some(names) => resolve_kinds(names, pieces).at(key),
            None => Ok((0..pieces.len()).map(Kind::new).collect()),
        };
        let count = || self.count.ok_or_else(|| self.lacks("count", "1"));
        Ok(vec![match self.name {
            RuleName::NoAttack if names("between").is_some() => {
                if self.kinds.len() > 1 {
                    let error = Error::input("`between` cannot be used with `by` or `target`");
                    return Err(error.help("write two rules").at(PathPart::Name).at("between"));
                }
                if kinds("between")?.len() < 2 {
                    let error = Error::input("`between` needs two or more different kinds");
                    return Err(error.help("for one kind, use `by` and `target`").at("between"));
                }
                Constraint::NoAttackBetween(kinds("between")?)
            }
            RuleName::NoAttack => Constraint::NoAttack { by: kinds("by")?, target: kinds("target")? },
            RuleName::Cover => Constraint::Cover(Cover {
                by: kinds("by")?,
                squares: self.squares_to_cover(layout).at("squares")?,
                own: self.own.unwrap_or(true),
                times: self.times.unwrap_or(Amount::at_least(1)),
            }),
            RuleName::Attacks => Constraint::Attacks { by: kinds("by")?, target: kinds("target")?, count: count()? },
            RuleName::Place => return self.places(layout, kinds("pieces")?, count()?),
            RuleName::Equal => Constraint::Equal(kinds("pieces")?),
            RuleName::Connected => Constraint::Connected(kinds("pieces")?),
            RuleName::Symmetric => Constraint::Symmetric(self.map_of(layout)?),
        }])
    }

    fn lacks(&self, key: &str, example: &str) -> Error {
        let name = name_of(&RuleName::NAMES, self.name);
        Error::input(format!("`{name}` needs its `{key}`"))
            .help(format!("write {{ rule = \"{name}\", {key} = {example} }}"))
    }

    fn squares_to_cover(&self, layout: &Layout) -> Result<CellSet> {
        let Some(squares) = &self.squares else { return Ok(layout.coverable()) };
        let refuse = |cell: Cell| {
            let (square, terrain) = (layout.square(cell), layout.terrain(cell).described());
            Error::input(format!("{square} is {terrain}, which cannot be covered")).help("take it off the list")
        };
        if !squares.is_condition() {
            squares.visit(layout, |cell| if layout.is_coverable(cell) { Ok(()) } else { Err(refuse(cell)) })?;
        }
        Ok(squares.cells(layout)?.intersection(&layout.coverable()))
    }

    fn places(&self, layout: &Layout, kinds: Kinds, count: Amount) -> Result<Vec<Constraint>> {
        for (i, per) in self.per.iter().enumerate() {
            let error = match per {
                Per::Line if layout.wrap != Wrap::None => {
                    Error::input("`per = \"line\"` needs a flat board").help("remove `wrap`, or use other groups")
                }
                Per::Region if layout.regions.is_none() => Error::input("the board has no regions")
                    .help("add `regions` to the board, or hand in a grid")
                    .mended_by(Setting::Regions),
                _ => continue,
            };
            return Err(error.at(i).at("per"));
        }
        let squares = self.squares.as_ref().map_or(Ok(CellSet::all(layout.area())), |squares| squares.cells(layout));
        let squares = squares.at("squares")?;
        let pers = if self.per.is_empty() { vec![None] } else { self.per.iter().copied().unique().map(Some).collect() };
        Ok(pers
            .into_iter()
            .map(|per| Constraint::Place(Place { kinds, count, squares: squares.clone(), per }))
            .collect())
    }

    fn map_of(&self, layout: &Layout) -> Result<Under> {
        let under = self.under.ok_or_else(|| self.lacks("under", "\"half-turn\""))?;
        if under.turn().keeps_shape(layout) {
            return Ok(under);
        }
        let (name, rows, cols) = (name_of(&Under::NAMES, under), layout.rows, layout.cols);
        Err(Error::input(format!("`{name}` changes the shape of a board of {rows} rows and {cols} columns"))
            .help("use a square board, or `half-turn`, `mirror` or `flip`")
            .at("under"))
    }
}

pub(super) fn resolve_kinds(names: &[String], pieces: &[PieceKind]) -> Result<Kinds> {
    if names.is_empty() {
        return Err(Error::input("the list of kinds is empty").help("name at least one kind"));
    }
    let kind = |(i, name): (usize, &String)| {
        let unknown = || Error::unknown("kind", name, pieces.iter().map(|piece| &piece.name)).at(i);
        pieces.iter().position(|piece| piece.name == *name).map(Kind::new).ok_or_else(unknown)
    };
    names.iter().enumerate().map(kind).collect()
}
