//! `minimal`, `maximal` and `irredundant` as masks, where the rules allow it. Otherwise they are left to the checker.

use super::bits::Bits;
use super::masks::Masks;
use super::private::PrivateNeeds;
use super::watch::Watch;
use crate::check::walk::visit_attacked;
use crate::model::blocking::{blockers_take_over, is_never_blocked, no_piece_shields};
use crate::model::{Amount, Constraint, Cover, Kinds, Model, Slot};

/// The rulebook's covers, if only they can break when a piece is taken away, and only by losing their one coverer.
pub(super) fn lasting_covers(rulebook: &Model) -> Option<Vec<&Cover>> {
    let mut covers = Vec::new();
    for rule in rulebook.constraints() {
        match rule {
            Constraint::Cover(cover) if is_lasting(rulebook, cover) => covers.push(cover),
            Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) if no_piece_shields(rulebook) => {}
            Constraint::Place(place) if place.count.least() == 0 => {}
            _ => return None,
        }
    }
    Some(covers)
}

/// Whether a piece that is added breaks the rulebook just if it attacks, or is attacked by, one that it must not.
pub(super) fn is_broken_only_by_pairs(rulebook: &Model) -> bool {
    rulebook.constraints().iter().all(|rule| match rule {
        Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) => no_piece_shields(rulebook),
        Constraint::Cover(cover) => is_lasting(rulebook, cover),
        Constraint::Place(place) => !place.count.is_capped(),
        _ => false,
    })
}

fn is_lasting(model: &Model, cover: &Cover) -> bool {
    cover.times == Amount::at_least(1) && blockers_take_over(model, cover.by)
}

impl<const N: usize> Masks<N> {
    pub(super) fn irredundant(&mut self, by: Kinds) {
        let model = &self.numbering.model.clone();
        if !is_never_blocked(model, by) {
            self.is_exact = false;
            return;
        }
        let coverers = self.coverers(by, true);
        self.require_private(by, model.layout().coverable().iter().map(|cell| coverers[cell.index()]).collect());
    }

    pub(super) fn minimal(&mut self, kinds: Kinds) {
        let model = self.numbering.model.clone();
        let Some(covers) = lasting_covers(model.rulebook()) else {
            self.is_exact = false;
            return;
        };
        let mut needs = Vec::new();
        for cover in covers {
            let coverers = self.coverers(cover.by, cover.own);
            needs.extend(cover.squares.iter().map(|cell| coverers[cell.index()]));
        }
        self.require_private(kinds, needs);
    }

    fn require_private(&mut self, kinds: Kinds, needs: Vec<Bits<N>>) {
        let owners = self.mask(self.numbering.model.layout().cells(), kinds);
        match PrivateNeeds::new(owners, needs, self.numbering.slots.len()) {
            Some(private) => self.watches.push(Watch::Private(private)),
            None => self.is_exact = false,
        }
    }

    /// Each slot that could be added needs a piece on its square, or one that it conflicts with.
    pub(super) fn maximal(&mut self, kinds: Kinds) {
        let model = self.numbering.model.clone();
        let rulebook = model.rulebook();
        if !is_broken_only_by_pairs(rulebook) {
            self.is_exact = false;
            return;
        }
        for kind in kinds.iter() {
            let threats = rulebook.kinds().filter(|&other| rulebook.protected_from(other).contains(kind));
            let attackers = self.coverers(threats.collect(), false);
            for slot in
                rulebook.layout().cells().map(|cell| Slot::new(cell, kind)).filter(|&slot| rulebook.allows(slot))
            {
                let mut attacked = Vec::new();
                visit_attacked(rulebook, slot, |_| false, |cell| attacked.push(cell));
                let victims = self.mask(attacked, rulebook.protected_from(kind));
                let obstacles = self.mask([slot.cell], model.all_kinds()) | attackers[slot.cell.index()] | victims;
                self.limit(obstacles, Amount::at_least(1), Vec::new());
            }
        }
        self.has_cover = true;
    }
}
