//! What a model's counts say about the input that it can sensibly be given.

use crate::model::{Amount, Constraint, Kinds, Model, Per, Place};

/// A range that holds the number of these pieces in every solution.
pub(super) fn total(model: &Model, kinds: Kinds) -> Amount {
    let mut by_lines = Vec::new();
    for (per, lines) in
        [Per::Row, Per::Column].into_iter().filter_map(|per| Some((per, model.layout().line_count(per)?)))
    {
        by_lines.extend(places_per(model, per).map(|place| (place.kinds, times(place.count, lines))));
    }
    let counts = model.implied_counts(&by_lines);
    kinds.iter().map(|kind| counts[kind.index()]).sum()
}

/// Says why, if the number of regions alone leaves the model without a solution.
pub(super) fn wrong_number_of_regions(model: &Model) -> Option<String> {
    let layout = model.layout();
    let regions = layout.regions.as_ref()?.labels.len();
    let hold_every_piece = model.slots().all(|slot| !model.allows(slot) || layout.region(slot.cell).is_some());
    places_per(model, Per::Region).find_map(|place| {
        let (inside, all) = (times(place.count, regions), total(model, place.kinds));
        let is_wrong = inside.least() > all.most() || (hold_every_piece && inside.most() < all.least());
        let (each, whole) = (model.amount_in_words(place.count, place.kinds), model.amount_in_words(all, place.kinds));
        (is_wrong && !all.is_empty()).then(|| {
            format!("The number of regions, {regions}, rules out a solution: each holds {each}, but the board holds {whole}.")
        })
    })
}

/// The `place` rules that hold for these groups on the whole board.
fn places_per(model: &Model, per: Per) -> impl Iterator<Item = &Place> {
    model.constraints().iter().filter_map(move |constraint| {
        // Leaving a rule out only widens the ranges.
        let Constraint::Place(place) = constraint else { return None };
        (place.per == Some(per) && place.squares.is_all()).then_some(place)
    })
}

fn times(each: Amount, groups: usize) -> Amount {
    std::iter::repeat_n(each, groups).sum()
}
