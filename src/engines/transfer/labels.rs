//! `connected` and `acyclic` in a key: which of the pieces on the frontier are joined so far (Sekine, Imai and Tani 1995).
//!
//! Each seat has a field. It is 0 if the seat is empty, and otherwise has the label of its component: the number, from
//! 1, of the seat whose vertex leaves last. So equal partitions have equal keys, nothing is renamed when a vertex leaves,
//! and joining two components replaces one label in all the fields of a word at once.

use super::bit_pool::Bit;

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub word: usize,
    pub shift: u32,
}

/// What one move does to one graph, once its vertices have entered.
pub(super) struct Relabelling {
    pub width: u32,
    /// For each word, the lowest bit of each of this graph's fields.
    pub ones: Vec<u64>,
    pub links: Vec<[Field; 2]>,
    /// Each with the label that it has if it is the last of its component.
    pub leaving: Vec<(Field, u64)>,
    /// For each label. The higher rank names a joined component.
    pub ranks: Vec<u32>,
    /// For `connected`, the bit that says that a component is complete, so that no other may come. `None` is `acyclic`.
    pub complete: Option<Bit>,
    /// Whether nothing more happens to the graph.
    pub is_last: bool,
}

/// The highest bit of each field that is not 0. The sum carries into that bit from any lower one.
#[inline(always)]
pub(super) fn filled(word: u64, highs: u64, lows: u64) -> u64 {
    (((word & lows) + lows) | word) & highs
}

impl Relabelling {
    /// What it takes, in lookups of a key.
    pub fn len(&self) -> usize {
        self.links.len() * self.ones.len() + self.leaving.len()
    }

    /// Changes each of the keys, which have so many words. One no longer holds if the move closes a cycle or cuts a
    /// component off, whichever is forbidden.
    #[inline(always)]
    pub fn apply(&self, keys: &mut [u64], words: usize, holds: &mut [bool]) {
        let (full, top, ranks) = ((1 << self.width) - 1, self.width - 1, &self.ranks[..]);
        // In a key of one word, the compiler then knows the place.
        let (last, all_ones) = (words - 1, &self.ones[..if words == 1 { 1 } else { self.ones.len() }]);
        let read = |key: &[u64], field: Field| key[field.word.min(last)] >> field.shift & full;
        let complete = self.complete.map(|bit| ((bit as usize / 64).min(last), 1 << (bit % 64)));
        for &ends in &self.links {
            for (key, holds) in keys.chunks_exact_mut(words).zip(&mut *holds) {
                let [one, other] = ends.map(|end| read(key, end));
                let are_present = (one != 0) & (other != 0);
                *holds &= !(are_present & (one == other) & complete.is_none());
                let replaced = if ranks[one as usize] < ranks[other as usize] { one } else { other };
                let change = (one ^ other) * u64::from(are_present);
                for (word, &ones) in key.iter_mut().zip(all_ones) {
                    let highs = ones << top;
                    let equal = filled(*word ^ (ones * replaced), highs, highs - ones) ^ highs;
                    *word ^= (equal >> top) * change;
                }
            }
        }
        for &(field, own) in &self.leaving {
            for (key, holds) in keys.chunks_exact_mut(words).zip(&mut *holds) {
                let ends_component = read(key, field) == own;
                key[field.word.min(last)] &= !(full << field.shift);
                if let Some((word, bit)) = complete {
                    let others = key.iter().zip(all_ones).fold(0, |any, (word, ones)| any | word & (ones * full));
                    *holds &= !(ends_component & (others != 0));
                    key[word] |= if ends_component { bit } else { 0 };
                }
            }
        }
        if let Some((word, bit)) = complete.filter(|_| self.is_last) {
            keys.chunks_exact_mut(words).for_each(|key| key[word] &= !bit);
        }
    }
}
