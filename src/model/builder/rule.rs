//! A rule as its author states it.

use super::Squares;
use crate::base::error::{Error, PathPart, Result};
use crate::model::{Amount, Per, Terrain, Under, name_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleName {
    NoAttack,
    Cover,
    Attacks,
    Place,
    Equal,
    Connected,
    Symmetric,
    Irredundant,
    Pair,
    Clue,
}

impl RuleName {
    pub const NAMES: [(&str, RuleName); 10] = [
        ("no-attack", RuleName::NoAttack),
        ("cover", RuleName::Cover),
        ("attacks", RuleName::Attacks),
        ("place", RuleName::Place),
        ("equal", RuleName::Equal),
        ("connected", RuleName::Connected),
        ("symmetric", RuleName::Symmetric),
        ("irredundant", RuleName::Irredundant),
        ("pair", RuleName::Pair),
        ("clue", RuleName::Clue),
    ];

    pub fn keys(self) -> &'static [&'static str] {
        match self {
            RuleName::NoAttack => &["by", "target", "between", "within"],
            RuleName::Cover => &["by", "squares", "own", "times"],
            RuleName::Attacks => &["by", "target", "count"],
            RuleName::Place => &["pieces", "count", "squares", "per"],
            RuleName::Equal | RuleName::Connected => &["pieces"],
            RuleName::Symmetric => &["under"],
            RuleName::Irredundant => &["by"],
            RuleName::Pair => &["by", "target"],
            RuleName::Clue => &["sees", "pieces", "own", "on"],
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
    pub(super) name: RuleName,
    /// The lists of names, by key.
    pub(super) kinds: Vec<(&'static str, Vec<String>)>,
    pub(super) squares: Option<Squares>,
    pub(super) own: Option<bool>,
    pub(super) times: Option<Amount>,
    pub(super) per: Vec<Per>,
    pub(super) on: Option<Terrain>,
    pub(crate) count: Option<Amount>,
    /// Whether its `count` is each line's own number.
    pub(crate) reads_margins: bool,
    pub(crate) under: Option<Under>,
}

impl Rule {
    pub(crate) fn named(name: RuleName) -> Self {
        let (kinds, per) = (Vec::new(), Vec::new());
        Rule {
            name,
            kinds,
            squares: None,
            own: None,
            times: None,
            per,
            on: None,
            count: None,
            reads_margins: false,
            under: None,
        }
    }

    /// No [`by`](Self::by) piece attacks a [`target`](Self::target) piece; or see [`between`](Self::between)
    /// and [`within`](Self::within).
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

    /// Each row or column of [`per`](Self::per) holds as many of the [`pieces`](Self::pieces) as its margin says.
    pub fn place_clues() -> Self {
        Rule { reads_margins: true, ..Self::named(RuleName::Place) }
    }

    /// Each [`by`](Self::by) piece occupies or attacks a square that no other one occupies or attacks.
    pub fn irredundant() -> Self {
        Self::named(RuleName::Irredundant)
    }

    /// The [`by`](Self::by) and the [`target`](Self::target) pieces can be matched one to one, each `by` piece
    /// attacking its partner.
    pub fn pair() -> Self {
        Self::named(RuleName::Pair)
    }

    /// Each numbered square [`sees`](Self::sees) exactly that many of the [`pieces`](Self::pieces).
    pub fn clue() -> Self {
        Self::named(RuleName::Clue)
    }

    /// For `no-attack`: no piece of these kinds attacks one of its own kind.
    pub fn within(self, kinds: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with_kinds("within", kinds)
    }

    /// For `clue`: the built-in pieces whose attacks are what a numbered square sees. By default the wazir.
    pub fn sees(self, pieces: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with_kinds("sees", pieces)
    }

    /// For `clue`: the terrain of the numbered squares, which is a hole by default, or a wall, or free.
    pub fn on(self, terrain: Terrain) -> Self {
        Rule { on: Some(terrain), ..self }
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

    /// The kinds that `place`, `equal`, `connected` or `clue` is about.
    pub fn pieces(self, kinds: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with_kinds("pieces", kinds)
    }

    fn with_kinds(mut self, key: &'static str, kinds: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.kinds.retain(|entry| entry.0 != key);
        self.kinds.push((key, super::owned(kinds)));
        self
    }

    /// The squares that `cover` or `place` is about.
    pub fn squares(self, squares: impl Into<Squares>) -> Self {
        Rule { squares: Some(squares.into()), ..self }
    }

    /// Whether a piece counts for the square that it stands on. By default it does for `cover`, and not for `clue`.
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
}
