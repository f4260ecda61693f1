//! The exchanges of kinds that could go with a rotation or reflection.

use std::sync::Arc;

use crate::model::{Kind, Kinds, Model, Turn};

/// The permutations of the kinds that take each to one with its turned moves and its count, the identity first.
/// Only the `movable` kinds are exchanged. Each one found uses up allowance; `None` when it runs out.
pub(super) fn colourings(model: &Model, turn: Turn, movable: Kinds, allowance: &mut usize) -> Option<Vec<Arc<[Kind]>>> {
    let images_of = |kind: Kind| {
        let piece = model.piece(kind);
        let turned = (!piece.is_undirected).then(|| piece.moves.turned(turn));
        let fits = |&image: &Kind| {
            let other = model.piece(image);
            (image == kind || movable.contains(kind) && movable.contains(image))
                && other.count == piece.count
                && turned
                    .as_ref()
                    .map_or_else(|| image == kind || other.moves == piece.moves, |moves| other.moves == *moves)
                && (other.givens.len(), other.on.len()) == (piece.givens.len(), piece.on.len())
        };
        model.kinds().filter(fits).collect::<Kinds>()
    };
    let images: Vec<Kinds> = model.kinds().map(images_of).collect();
    // Two kinds have the same images or none in common, so equal class sizes mean that no choice is a dead end.
    if images.iter().any(|class| class.len() != images.iter().filter(|other| *other == class).count()) {
        return Some(Vec::new());
    }
    let mut found = Vec::new();
    extend(&images, &mut Vec::new(), &mut found, allowance)?;
    Some(found)
}

fn extend(images: &[Kinds], chosen: &mut Vec<Kind>, found: &mut Vec<Arc<[Kind]>>, allowance: &mut usize) -> Option<()> {
    let Some(choices) = images.get(chosen.len()) else {
        *allowance = allowance.checked_sub(1)?;
        found.push(chosen.as_slice().into());
        return Some(());
    };
    for image in choices.iter() {
        if !chosen.contains(&image) {
            chosen.push(image);
            extend(images, chosen, found, allowance)?;
            chosen.pop();
        }
    }
    Some(())
}
