//! One variable per line for the army that owns it: each a on the line implies `L`, and each b implies `not L`.
//!
//! Sound for two different kinds when an a and a b on one line break a `no-attack` rule, whichever comes first
//! and whatever stands between.

use crate::base::shortcut::Shortcut;
use crate::encode::Encoder;
use crate::encode::geometry::{axis, lines};
use crate::model::Kinds;

impl Encoder<'_> {
    pub(super) fn owned_lines(&mut self) {
        let model = self.model;
        for owner in model.kinds() {
            for step in model.piece(owner).moves.rides().filter(|&step| step == axis(step)) {
                let taken = self.taken.rides.get(&(owner, step)).copied().unwrap_or_default();
                let is_rival = |&kind: &_| {
                    !taken.contains(kind)
                        && [step, step.reversed()].iter().all(|&way| self.blocking_is_no_excuse(owner, way, kind))
                };
                let rivals: Kinds = model.all_kinds().without(owner).iter().filter(is_rival).collect();
                if rivals.is_empty() {
                    continue;
                }
                self.note(Shortcut::OwnedLines);
                for line in lines(model.layout(), step) {
                    let is_owned = self.cnf.fresh();
                    for lit in self.lits_on(line.cells.iter().copied(), Kinds::one(owner)) {
                        self.cnf.add([!lit, is_owned]);
                    }
                    for lit in self.lits_on(line.cells, rivals) {
                        self.cnf.add([!lit, !is_owned]);
                    }
                }
                self.take_axis(owner, step, rivals);
                rivals.iter().for_each(|rival| self.take_axis(rival, step, Kinds::one(owner)));
            }
        }
    }
}
