//! The entry that looks for a symmetric board. It can never prove anything.

use super::entry::Entry;
use super::restarts;
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::check::Solution;
use crate::engines::Context;
use crate::engines::sat::{encode, find_fixed};
use crate::model::Model;
use crate::symmetry::promising_maps;

/// Folding a formula and loading it takes about this much for each literal.
const SETUP_PER_LITERAL: Effort = Effort(60);
/// The map with the longest cycles gets this many times the effort of each other one.
const FIRST_SHARE: u64 = 4;

/// Goes on until it has a board. It drops out, as if stopped, once no map is left.
pub(super) fn find(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Solution> {
    let maps = context.timed("symmetries", || promising_maps(model));
    if maps.is_empty() {
        return Err(Abort::Stopped);
    }
    let encoding = &encode(model, context, halt)?;
    let setup = SETUP_PER_LITERAL.times(encoding.cnf.size().literals as u64);
    let mut entries = Vec::new();
    for map in &maps {
        let work = move |halt: &Halt| find_fixed(model, encoding, map, context, halt)?.ok_or(Abort::Stopped);
        entries.push(Entry { share: if entries.is_empty() { FIRST_SHARE } else { 1 }, setup, work: Box::new(work) });
    }
    // One formula at a time is held.
    restarts::race(entries, halt)
}
