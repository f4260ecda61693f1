//! Cuts a search into parts ahead of time, for shards, certificates and cube-and-conquer tools.

use std::collections::BTreeMap;

use super::propagation::Propagated;
use crate::base::halt::{Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::encode::Encoding;
use crate::engines::parts::Part;
use crate::model::Slot;
use crate::sat::Occurrences;
use crate::symmetry::Group;

/// About `wanted` parts that between them have each class under `group` once, the largest first.
/// There may be fewer, or none: what unit propagation refutes is left out.
pub(crate) fn divide(
    encoding: &Encoding,
    group: &Group,
    wanted: usize,
    budget: Bytes,
    halt: &Halt,
) -> Stoppable<Vec<Part>> {
    let occurrences = Occurrences::new(&encoding.cnf);
    let Some(root) = occurrences.propagator() else { return Ok(Vec::new()) };
    // Positive floats sort as their bits do. The serial number keeps equal shares apart.
    let (mut open, mut serial) = (BTreeMap::from([((1f64.to_bits(), 0), Part::whole(group))]), 0u64);
    let (mut indivisible, mut held) = (Vec::new(), bytes(&Part::whole(group)));
    while open.len() + indivisible.len() < wanted
        && let Some((_, part)) = open.pop_last()
    {
        halt.check()?;
        if !part.is_divisible {
            indivisible.push(part);
            continue;
        }
        held -= bytes(&part);
        if let Some(mut state) = Propagated::at(encoding, &root, &part.cube) {
            for part in part.split(&mut state) {
                held += bytes(&part);
                serial += 1;
                open.insert((part.share.to_bits(), serial), part);
            }
        }
        if held > budget.0 {
            let so_far = (open.len() + indivisible.len()) as f64;
            budget.admit("so many cubes", Bytes(held * (wanted as f64 / so_far).max(1.0)))?;
        }
    }
    Ok(open.into_values().rev().chain(indivisible).collect())
}

/// A part is held in the tree, whose nodes are about half full, and then in the list.
fn bytes(part: &Part) -> f64 {
    let slots = part.cube.placed.capacity() + part.cube.banned.capacity();
    (3 * size_of::<Part>() + slots * size_of::<Slot>()) as f64
}
