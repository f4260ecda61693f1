//! At most one piece on a line, in place of a clause for each pair.
//!
//! Sound for a set of kinds in which any two pieces on one line of the step break a `no-attack` rule, whichever
//! comes first and whatever stands between. Lines are cut at walls.

use std::collections::BTreeSet;

use crate::base::shortcut::Shortcut;
use crate::encode::Encoder;
use crate::encode::geometry::{axis, lines};
use crate::model::{Kind, Kinds, Step};

/// Each line of `step` holds at most one piece of `kinds`.
#[derive(Clone, Copy)]
pub(super) struct LineClique {
    pub step: Step,
    pub kinds: Kinds,
}

impl Encoder<'_> {
    pub(super) fn find_line_cliques(&self) -> Vec<LineClique> {
        let axes: BTreeSet<Step> = self.rides(self.model.all_kinds()).into_iter().map(axis).collect();
        let mut cliques: Vec<LineClique> = Vec::new();
        for step in axes.into_iter().filter(|&step| !self.model.layout().bends(step)) {
            let clash_in_order = |first: Kind, second: Kind| {
                self.clashes_past_any_piece(first, step, second)
                    || self.clashes_past_any_piece(second, step.reversed(), first)
            };
            let clash = |a, b| clash_in_order(a, b) && clash_in_order(b, a);
            for kind in self.model.kinds().filter(|&kind| clash(kind, kind)) {
                let fits = |clique: &&mut LineClique| {
                    clique.step == step && clique.kinds.iter().all(|other| clash(kind, other))
                };
                match cliques.iter_mut().find(fits) {
                    Some(clique) => clique.kinds = clique.kinds.union(Kinds::one(kind)),
                    None => cliques.push(LineClique { step, kinds: Kinds::one(kind) }),
                }
            }
        }
        cliques
    }

    pub(super) fn line_cliques(&mut self, cliques: &[LineClique]) {
        for &LineClique { step, kinds } in cliques {
            self.mark_used(Shortcut::LineCliques);
            for line in lines(self.model.layout(), step) {
                let lits = self.lits_on(line.cells, kinds);
                self.cnf.note_group(|notes| format!("at most one of {}", notes.list(&lits)));
                self.cnf.at_most_one(&lits);
            }
            for kind in kinds.iter() {
                self.take_axis(kind, step, kinds);
            }
        }
    }

    /// Records that `kind` shares no line of this step with the `victims`.
    pub(super) fn take_axis(&mut self, kind: Kind, step: Step, victims: Kinds) {
        for way in [step, step.reversed()] {
            let taken = self.taken.rides.entry((kind, way)).or_default();
            *taken = taken.union(victims);
        }
    }
}
