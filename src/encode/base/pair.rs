//! `pair`. A helper `m(s, t)` says that the piece on s is matched to the one on t, and implies that it attacks it.
//! Each `by` piece has exactly one of those, and so has each `target` piece.
//!
//! A placement may have several matchings, so these are the only helpers that it does not fix.

use crate::encode::{Encoder, words};
use crate::model::Kinds;
use crate::sat::Lit;

impl Encoder<'_> {
    pub(super) fn pair(&mut self, by: Kinds, target: Kinds) {
        let (model, layout) = (self.model, self.model.layout());
        let (mut leaving, mut arriving) = (vec![Vec::new(); layout.area()], vec![Vec::new(); layout.area()]);
        for (from, to, attacks) in self.attack_pairs(by) {
            let is_target = self.holds(to, target);
            if is_target == Lit::FALSE {
                continue;
            }
            let [here, there] = [from, to].map(|cell| move || words::square(model, cell));
            self.begin_group(|_| format!("{} paired with {}", here(), there()));
            let is_matched = self.cnf.helper(|_| format!("the piece on {} is paired with that on {}", here(), there()));
            self.cnf.add([!is_matched, attacks]);
            self.cnf.add([!is_matched, is_target]);
            leaving[from.index()].push(is_matched);
            arriving[to.index()].push(is_matched);
        }
        for (kinds, matches) in [(by, leaving), (target, arriving)] {
            for (cell, matches) in layout.cells().zip(matches) {
                self.begin_group(|model| {
                    format!("one partner for a {} on {}", model.kinds_in_words(kinds), words::square(model, cell))
                });
                let holds = self.holds(cell, kinds);
                self.cnf.add(matches.iter().copied().chain([!holds]));
                self.cnf.at_most_one(&matches);
            }
        }
    }
}
