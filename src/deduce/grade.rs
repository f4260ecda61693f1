//! How hard a path is. The scale is our own, and `docs/puzzles.md` describes it.

use std::ops::Range;

use strum::VariantArray;

use crate::base::named::named_enum;

/// How hard one step is: the number of its reasons, or 0 if it only fills or closes what one instance leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Level(pub usize);

impl Level {
    pub const PLAIN: Level = Level(0);
    pub const ANY: Level = Level(usize::MAX);
}

/// In hundredths: the level h of the hardest steps, plus (m - 1) / (m + 3) if there are m of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Difficulty(pub usize);

impl Difficulty {
    pub fn of(levels: impl Iterator<Item = Level> + Clone) -> Difficulty {
        let hardest = levels.clone().max().unwrap_or(Level::PLAIN);
        let steps = levels.filter(|&level| level == hardest).count();
        Difficulty(100 * hardest.0 + 100 * steps.saturating_sub(1) / (steps + 3))
    }

    pub fn grade(self) -> Grade {
        Grade::VARIANTS.iter().copied().find(|grade| grade.band().contains(&self)).unwrap_or(Grade::Expert)
    }

    pub fn number(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

named_enum! {
    "grade",
    /// How hard a puzzle is by our own measure, which counts the reasons that its hardest steps need.
    #[derive(PartialOrd, Ord, Hash)]
    pub enum Grade {
        /// Each step has one reason.
        Easy,
        /// Up to ten steps need two reasons.
        Medium,
        /// More steps need two reasons, or some need three, or up to three need four.
        Hard,
        /// Anything harder.
        Expert,
    }
}

impl Grade {
    pub(crate) fn band(self) -> Range<Difficulty> {
        let (from, to) = match self {
            Grade::Easy => (0, 200),
            Grade::Medium => (200, 270),
            Grade::Hard => (270, 450),
            Grade::Expert => (450, usize::MAX),
        };
        Difficulty(from)..Difficulty(to)
    }

    /// No step of such a puzzle is harder.
    pub(crate) fn hardest_level(self) -> Level {
        if self == Grade::Expert { Level::ANY } else { Level((self.band().end.0 - 1) / 100) }
    }
}
