//! The second engine: a depth-first search over bit masks compiled from the model.
//! It walks the board as the checker does, and shares no attack code with the encoder.

mod bits;
mod compile;
mod descend;
mod lanes;
mod node;
mod packing;
mod watch;

pub(crate) use compile::Masks;
pub(crate) use descend::Visitor;
pub(crate) use lanes::RowSweep;
pub(crate) use node::Node;

use crate::base::error::{Error, Result, Setting};
use crate::base::memory::Bytes;
use crate::model::{CellSet, Constraint, Measure, Model, Per, Terrain};

/// The most squares times kinds: the widest mask.
const MAX_SLOTS: usize = 64 * 256;

/// Work that needs a model's masks, whichever width they have.
pub(crate) trait WithMasks {
    type Output;

    fn run<const N: usize>(self, masks: &Masks<N>) -> Self::Output;
}

/// A bit for each slot where a piece may stand, and for each square if it matters which are covered.
fn width(model: &Model) -> usize {
    let free = model.layout().cells().filter(|&cell| model.layout().terrain(cell) == Terrain::Free);
    let free = CellSet::of(model.layout().area(), free);
    let slots = model.kinds().map(|kind| model.piece(kind).on.intersection(&free).len()).sum::<usize>();
    let has_cover = model.has_cover() || matches!(model.goal(), Some((Measure::Covered | Measure::Uncovered, _)));
    if has_cover { slots.max(model.layout().area()) } else { slots }
}

/// Refuses a model that is too large for masks.
pub(crate) fn admit(model: &Model, budget: Bytes) -> Result<()> {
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
        _ => area,
    };
    let masks = 3.0 * slots as f64 + model.constraints().iter().map(masks).sum::<f64>();
    budget.admit("the backtracker's masks", Bytes(masks * (64.0 + slots as f64 / 2.0)))
}

pub(crate) fn with_masks<W: WithMasks>(model: &Model, budget: Bytes, work: W) -> Result<W::Output> {
    admit(model, budget)?;
    Ok(match width(model).div_ceil(64) {
        0..=1 => work.run(&Masks::<1>::new(model)),
        2 => work.run(&Masks::<2>::new(model)),
        3..=4 => work.run(&Masks::<4>::new(model)),
        5..=8 => work.run(&Masks::<8>::new(model)),
        9..=32 => work.run(&Masks::<32>::new(model)),
        _ => work.run(&Masks::<256>::new(model)),
    })
}
