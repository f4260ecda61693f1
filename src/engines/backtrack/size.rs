//! How wide a model's masks are, and whether they fit.

use crate::base::error::{Error, Result, Setting};
use crate::base::memory::Bytes;
use crate::model::{CellSet, Constraint, Measure, Model, Per, Terrain};

/// The most squares times kinds: the widest mask.
const MAX_SLOTS: usize = 64 * 256;

/// A bit for each slot where a piece may stand, and for each square if it matters which are covered.
pub(super) fn width(model: &Model) -> usize {
    let free = model.layout().cells().filter(|&cell| model.layout().terrain(cell) == Terrain::Free);
    let free = CellSet::of(model.layout().area(), free);
    let slots = model.kinds().map(|kind| model.piece(kind).on.intersection(&free).len()).sum::<usize>();
    let is_irredundant = model.constraints().iter().any(|constraint| matches!(constraint, Constraint::Irredundant(_)));
    let has_cover =
        model.has_cover() || is_irredundant || matches!(model.goal(), Some((Measure::Covered | Measure::Uncovered, _)));
    if has_cover { slots.max(model.layout().area()) } else { slots }
}

/// Refuses a model that is too large for masks.
pub(super) fn admit(model: &Model, budget: Bytes) -> Result<()> {
    let slots = width(model);
    if slots > MAX_SLOTS {
        return Err(Error::limit(format!(
            "{slots} squares times kinds are past the backtracker's limit of {MAX_SLOTS}"
        ))
        .help("use the automatic engine or varisat")
        .mended_by(Setting::Engine));
    }
    let area = model.layout().area() as f64;
    let masks = |constraint: &Constraint| match constraint {
        Constraint::Place(place) if place.per == Some(Per::Line) => area * area / 4.0,
        Constraint::Place(_)
        | Constraint::Cover(_)
        | Constraint::NoAttack { .. }
        | Constraint::NoAttackBetween(_)
        | Constraint::Attacks { .. }
        | Constraint::Equal(_)
        | Constraint::Connected(_)
        | Constraint::Symmetric(_)
        | Constraint::Clue(_) => area,
        Constraint::Irredundant(_) | Constraint::Pair { .. } | Constraint::Minimal(_) | Constraint::Maximal(_) => {
            area + 2.0 * slots as f64
        }
    };
    // A mask is rounded up to a width that may be four times its own. Each slot has two, and may add a level.
    let masks = 3.0 * slots as f64 + model.constraints().iter().map(masks).sum::<f64>();
    budget.admit("the backtracker's masks", Bytes(masks * (64.0 + slots as f64 / 2.0)))
}
