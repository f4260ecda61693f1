//! A race on one thread. No engine can be paused there, so each in turn starts afresh, with an allowance that doubles.
//!
//! The failed starts of an entry cost less than twice what its last needs, so with a share of one in s it is at most
//! about 4s times slower than it would be alone.

use super::entry::{Entry, passes_limit};
use crate::base::halt::{Abort, Effort, Halt, Stoppable};

/// For each share. Less would go on setting up alone.
const FIRST_ALLOWANCE: Effort = Effort::millis(2);

/// The first answer. A limit that an entry passes is an error only if no other has an answer.
pub(super) fn race<T>(mut entries: Vec<Entry<T>>, halt: &Halt) -> Stoppable<T> {
    let (mut allowance, mut verdict) = (FIRST_ALLOWANCE, Err(Abort::Stopped));
    while !entries.is_empty() {
        let is_alone = entries.len() == 1;
        let mut staying = Vec::new();
        for entry in entries {
            if allowance < entry.setup && !is_alone {
                staying.push(entry);
                continue;
            }
            let turn = halt.limited(if is_alone { Effort(u64::MAX) } else { allowance.times(entry.share) });
            match (entry.work)(&turn) {
                Err(Abort::Stopped) => {
                    halt.check()?;
                    if turn.has_run_out() {
                        staying.push(entry);
                    }
                }
                result if passes_limit(&result) => verdict = result,
                result => return result,
            }
        }
        (entries, allowance) = (staying, allowance.times(2));
    }
    verdict
}
