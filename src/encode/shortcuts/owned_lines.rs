//! One variable per line for the army that owns it: each a on the line implies `L`, and each b implies `not L`.
//!
//! Sound for two different kinds when an a and a b on one line break a `no-attack` rule, whichever comes first
//! and whatever stands between.

use crate::base::shortcut::Shortcut;
use crate::encode::geometry::{axis, lines};
use crate::encode::{Encoder, words};
use crate::model::{Cell, Kinds};

impl Encoder<'_> {
    pub(super) fn owned_lines(&mut self) {
        let model = self.model;
        for owner in model.kinds() {
            for step in
                model.piece(owner).moves.rides().filter(|&step| step == axis(step) && !model.layout().bends(step))
            {
                let taken = self.taken.rides.get(&(owner, step)).copied().unwrap_or_default();
                let is_rival = |&kind: &_| {
                    !taken.contains(kind)
                        && [step, step.reversed()].iter().all(|&way| self.clashes_past_any_piece(owner, way, kind))
                };
                let rivals: Kinds = model.all_kinds().without(owner).iter().filter(is_rival).collect();
                if rivals.is_empty() {
                    continue;
                }
                self.mark_used(Shortcut::OwnedLines);
                for line in lines(model.layout(), step) {
                    self.own_line(&line.cells, Kinds::one(owner), rivals);
                }
                self.take_axis(owner, step, rivals);
                for rival in rivals.iter() {
                    self.take_axis(rival, step, Kinds::one(owner));
                }
            }
        }
    }

    fn own_line(&mut self, cells: &[Cell], owner: Kinds, rivals: Kinds) {
        let (model, owners) = (self.model, self.lits_on(cells.iter().copied(), owner));
        self.begin_group(|model| words::line(model, cells));
        let is_owned = self.cnf.helper(|_| format!("{} holds {}", words::line(model, cells), model.counted(2, owner)));
        for &lit in &owners {
            self.cnf.add([!lit, is_owned]);
        }
        self.cnf.only_if_any(is_owned, owners);
        for lit in self.lits_on(cells.iter().copied(), rivals) {
            self.cnf.add([!lit, !is_owned]);
        }
    }
}
