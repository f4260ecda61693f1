//! A counting fact for each cube: the pieces that are left must make all the open choices between them.
//!
//! A slot's *gain* is the number of open choices that it would make. With k pieces left and u open choices, a slot
//! can be used only if its gain and the k - 1 largest add up to u. It is always sound, and it pays for covers by
//! few pieces, where a solver would otherwise refute each hopeless slot by itself.

use super::propagation::Propagated;
use crate::engines::parts::Propagation;
use crate::sat::Lit;

impl Propagated<'_> {
    /// Bans the slots that gain too little, and says whether there were any. `None` if no solution is left.
    pub(super) fn ban_small_gains(&mut self) -> Option<bool> {
        let (encoding, mut has_banned) = (self.encoding, false);
        loop {
            let placed = encoding.variables.iter().filter(|&(slot, _)| self.value(slot) == Some(true)).count();
            let (left, open_choices) = (encoding.most_pieces.checked_sub(placed)?, self.open_choices().count());
            // Rows and columns that are just filled give every slot a gain of 2.
            if open_choices <= 2 * left {
                return Some(has_banned);
            }
            let mut gains = vec![0; encoding.variables.len() + 1];
            for &slot in self.open_choices().flatten().filter(|&&slot| self.value(slot).is_none()) {
                gains[encoding.variables.lit(slot).variable()] += 1;
            }
            let mut largest = gains.clone();
            largest.sort_unstable_by(|a, b| b.cmp(a));
            let least_gain = open_choices.saturating_sub(largest.iter().take(left.checked_sub(1)?).sum());
            let too_small = |&(slot, lit): &(_, Lit)| self.value(slot).is_none() && gains[lit.variable()] < least_gain;
            let hopeless: Vec<_> = encoding.variables.iter().filter(too_small).collect();
            if hopeless.is_empty() {
                return Some(has_banned);
            }
            if !hopeless.into_iter().all(|(slot, _)| self.decide(slot, false)) {
                return None;
            }
            has_banned = true;
        }
    }
}
