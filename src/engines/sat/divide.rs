//! Cuts a search into parts ahead of time, for shards, certificates and cube-and-conquer tools.

use std::collections::BTreeMap;

use super::propagation::Propagated;
use crate::base::halt::{Halt, Run};
use crate::encode::Encoding;
use crate::engines::parts::Part;
use crate::sat::Occurrences;
use crate::symmetry::Group;

/// About `wanted` parts that between them have each class under `group` once, the largest first.
/// There may be fewer, or none: what unit propagation refutes is left out.
pub(crate) fn divide(encoding: &Encoding, group: &Group, wanted: usize, halt: &Halt) -> Run<Vec<Part>> {
    let occurrences = Occurrences::new(&encoding.cnf);
    let Some(root) = occurrences.propagator() else { return Ok(Vec::new()) };
    // Positive floats sort as their bits do. The serial number keeps equal shares apart.
    let (mut open, mut serial) = (BTreeMap::from([((1f64.to_bits(), 0), Part::whole(group))]), 0u64);
    let mut indivisible = Vec::new();
    while open.len() + indivisible.len() < wanted
        && let Some((_, part)) = open.pop_last()
    {
        halt.check()?;
        if !part.is_divisible {
            indivisible.push(part);
        } else if let Some(mut state) = Propagated::at(encoding, &root, &part.cube) {
            for part in part.split(&mut state) {
                serial += 1;
                open.insert((part.share.to_bits(), serial), part);
            }
        }
    }
    Ok(open.into_values().rev().chain(indivisible).collect())
}
