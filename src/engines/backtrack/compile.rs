//! Turns each rule of a model into masks or a watch.

use super::bits::Bits;
use super::masks::Masks;
use super::watch::Watch;
use crate::check::walk::{neighbour, ride, visit_attacked, visit_seen};
use crate::model::blocking::{always_clashes, blockers_take_over, is_never_blocked};
use crate::model::{Amount, Clue, Constraint, Cover, Kinds, Measure, Model, Place};
use crate::symmetry::Group;

impl<const N: usize> Masks<N> {
    pub fn new(model: &Model) -> Self {
        let mut masks = Masks::unruled(model);
        for cell in model.layout().cells() {
            masks.exclude(masks.mask([cell], model.all_kinds()));
        }
        masks.no_attack();
        for constraint in model.constraints() {
            match *constraint {
                Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) => {}
                Constraint::Cover(ref cover) => masks.cover(cover),
                Constraint::Attacks { count, .. } if count == Amount::exactly(0) => {}
                Constraint::Attacks { by, target, count } => {
                    masks.watch(Watch::attacks(&masks.numbering, masks.allowed, by, target, count))
                }
                Constraint::Place(ref place) => masks.place(place),
                // Stated with the totals, where exact counts may make it needless.
                Constraint::Equal(_) => {}
                Constraint::Connected(_) => masks.is_exact = false,
                Constraint::Symmetric(under) => masks.watch(Watch::symmetric(&masks.numbering, under)),
                Constraint::Irredundant(by) => masks.irredundant(by),
                Constraint::Pair { by, target } => masks.pair(by, target),
                Constraint::Clue(ref clue) => masks.clue(clue),
                Constraint::Minimal(kinds) => masks.minimal(kinds),
                Constraint::Maximal(kinds) => masks.maximal(kinds),
            }
        }
        match model.goal() {
            Some((measure @ (Measure::Covered | Measure::Uncovered), amount)) => {
                masks.watch(Watch::covered(&masks.numbering, measure, amount))
            }
            Some((Measure::Pieces(_) | Measure::Weight(_), _)) | None => {}
        }
        masks.totals();
        masks
    }

    /// Leaves out boards that an exchange of copies would make earlier.
    pub fn with_copies_in_order(mut self, group: &Group) -> Self {
        for class in group.alike().classes() {
            let copies = class.iter().map(|kind| self.numbering.mask(group.model().layout().cells(), Kinds::one(kind)));
            self.watches.push(Watch::InOrder(copies.collect()));
        }
        self
    }

    /// The slots of the `by` pieces that attack each cell on an empty board or, with `own`, stand on it.
    pub(super) fn coverers(&self, by: Kinds, own: bool) -> Vec<Bits<N>> {
        let model = &self.numbering.model;
        let mut coverers = vec![Bits::NONE; model.layout().area()];
        for bit in self.mask(model.layout().cells(), by).iter() {
            let slot = self.numbering.slots[bit];
            visit_attacked(model, slot, |_| false, |cell| coverers[cell.index()].insert(bit));
            if own {
                coverers[slot.cell.index()].insert(bit);
            }
        }
        coverers
    }

    fn clue(&mut self, clue: &Clue) {
        let model = &self.numbering.model.clone();
        let is_exact = !may_be_blocked(model, clue);
        for (&numbered, &number) in &model.layout().clues {
            let mut seen = Vec::from_iter(clue.own.then_some(numbered));
            visit_seen(model.layout(), &clue.moves, numbered, |_| false, |cell| seen.push(cell));
            let amount = if is_exact { Amount::exactly(number) } else { Amount::at_least(number) };
            self.limit(self.mask(seen, clue.kinds), amount, Vec::new());
        }
        self.is_exact &= is_exact;
    }

    fn pair(&mut self, by: Kinds, target: Kinds) {
        let (attackers, cells) = (self.coverers(by, false), self.numbering.model.layout().cells());
        let sides = [by, target].map(|kinds| self.mask(cells.clone(), kinds));
        let mut partners = [(); 2].map(|()| vec![Bits::NONE; self.numbering.slots.len()]);
        for victim in sides[1].iter() {
            partners[1][victim] = attackers[self.numbering.slots[victim].cell.index()];
            for attacker in partners[1][victim].iter() {
                partners[0][attacker].insert(victim);
            }
        }
        self.watch(Watch::Pair { sides, partners });
    }

    fn no_attack(&mut self) {
        let model = &self.numbering.model.clone();
        let layout = model.layout();
        for attacker in model.kinds() {
            let (moves, protected) = (&model.piece(attacker).moves, model.protected_from(attacker));
            let sure = |step| {
                protected.iter().filter(|&victim| always_clashes(model, attacker, step, victim)).collect::<Kinds>()
            };
            let rides: Vec<_> = moves.rides().map(|step| (step, sure(step))).collect();
            for from in self.mask(layout.cells(), Kinds::one(attacker)).iter() {
                let cell = self.numbering.slots[from].cell;
                let first_steps = moves.leaps().chain(moves.rides()).filter_map(|step| neighbour(layout, cell, step));
                let ridden = rides.iter().map(|&(step, victims)| self.mask(ride(layout, cell, step), victims));
                let victims = ridden.fold(self.mask(first_steps, protected), |all, more| all | more);
                self.conflicts[from] = self.conflicts[from] | victims;
                for victim in victims.iter() {
                    self.conflicts[victim].insert(from);
                }
            }
            if rides.iter().any(|&(_, victims)| victims != protected) {
                self.watch(Watch::attacks(
                    &self.numbering,
                    self.allowed,
                    Kinds::one(attacker),
                    protected,
                    Amount::exactly(0),
                ));
            }
        }
    }

    fn cover(&mut self, cover: &Cover) {
        let model = &self.numbering.model.clone();
        let coverers = self.coverers(cover.by, cover.own);
        let is_exact = is_never_blocked(model, cover.by)
            || (cover.times.least() <= 1 && !cover.times.is_capped() && blockers_take_over(model, cover.by));
        let times = if is_exact { cover.times } else { Amount::at_least(cover.times.least()) };
        for cell in cover.squares.iter() {
            self.limit(coverers[cell.index()], times, Vec::new());
        }
        self.is_exact &= is_exact;
        self.has_cover = true;
    }

    fn place(&mut self, place: &Place) {
        let model = self.numbering.model.clone();
        if place.per.is_some() || !place.squares.is_all() {
            for group in model.layout().families(place.per, &place.squares).flatten() {
                self.limit(self.mask(group, place.kinds), place.count, Vec::new());
            }
        }
    }
}

pub(super) fn may_be_blocked(model: &Model, clue: &Clue) -> bool {
    model.layout().blocking && clue.moves.rides().next().is_some()
}
