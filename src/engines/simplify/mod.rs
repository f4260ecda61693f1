//! Rules out the slots that the givens or the clues leave no room for, before any engine sees the model. So 1000 queens
//! with 950 given is a small problem.
//!
//! Always sound: a slot goes only if every board with it and the givens breaks a rule. The reasons are the same for a
//! slot's images, so the model keeps its symmetries.

mod clues;

use crate::check::walk::{neighbour, ride};
use crate::model::blocking::always_clashes;
use crate::model::{Cell, CellSet, Constraint, Kind, Kinds, Model, Place, Slot, SlotSet, Step};

/// A model with the same solutions and fewer open slots, if there is one.
pub(crate) fn simplified(model: &Model) -> Option<Model> {
    let givens: SlotSet = model.givens().collect();
    if givens.slots().is_empty() && model.layout().clues.is_empty() {
        return None;
    }
    let on = model.kinds().map(|kind| model.piece(kind).on.clone()).collect();
    let mut open = Open { model, givens: &givens, on };
    for given in givens.slots() {
        open.close(given.cell, model.all_kinds().without(given.kind));
    }
    for kind in model.kinds().filter(|&kind| model.piece(kind).is_only_given) {
        open.close_all_but_givens(kind);
    }
    for attacker in model.kinds() {
        for victim in model.protected_from(attacker).iter() {
            open.keep_apart(attacker, victim);
        }
    }
    for constraint in model.constraints() {
        match constraint {
            Constraint::Place(place) => open.close_full_groups(place),
            Constraint::Clue(clue) => {
                for slot in clues::empty_slots(model, clue) {
                    open.close(slot.cell, Kinds::one(slot.kind));
                }
            }
            Constraint::NoAttack { .. }
            | Constraint::NoAttackBetween(_)
            | Constraint::Attacks { .. }
            | Constraint::Cover(_)
            | Constraint::Equal(_)
            | Constraint::Connected(_)
            | Constraint::Symmetric(_)
            | Constraint::Irredundant(_)
            | Constraint::Pair { .. }
            | Constraint::Minimal(_)
            | Constraint::Maximal(_) => {}
        }
    }
    let on = open.on;
    let is_narrower = model.kinds().any(|kind| on[kind.index()] != model.piece(kind).on);
    is_narrower.then(|| model.with_same_solutions(on))
}

struct Open<'a> {
    model: &'a Model,
    givens: &'a SlotSet,
    /// For each kind, where it may still stand. A given that is taken out of it leaves no solution.
    on: Vec<CellSet>,
}

impl Open<'_> {
    fn close(&mut self, cell: Cell, kinds: Kinds) {
        for kind in kinds.iter() {
            self.on[kind.index()].remove(cell);
        }
    }

    /// A narrowed model may have other givens or another count than it was built with.
    fn close_all_but_givens(&mut self, kind: Kind) {
        let piece = self.model.piece(kind);
        if piece.count.most() <= piece.givens.len() {
            let givens = CellSet::of(self.model.layout().area(), piece.givens.iter().copied());
            self.on[kind.index()] = self.on[kind.index()].intersection(&givens);
        }
    }

    /// Closes what a given attacker is sure to attack, and where an attacker is sure to attack a given victim.
    fn keep_apart(&mut self, attacker: Kind, victim: Kind) {
        let model = self.model;
        let moves = &model.piece(attacker).moves;
        let leaps = moves.leaps().map(|step| (step, false));
        for (step, is_whole_line) in
            leaps.chain(moves.rides().map(|step| (step, always_clashes(model, attacker, step, victim))))
        {
            self.close_from_givens(attacker, step, is_whole_line, victim);
            if !model.layout().bends(step) {
                self.close_from_givens(victim, step.reversed(), is_whole_line, attacker);
            }
        }
    }

    fn close_from_givens(&mut self, given: Kind, step: Step, is_whole_line: bool, closed: Kind) {
        let (layout, on) = (self.model.layout(), &mut self.on[closed.index()]);
        for &from in &self.model.piece(given).givens {
            if is_whole_line {
                for cell in ride(layout, from, step) {
                    on.remove(cell);
                }
            } else if let Some(cell) = neighbour(layout, from, step).filter(|&cell| cell != from) {
                on.remove(cell);
            }
        }
    }

    fn close_full_groups(&mut self, place: &Place) {
        let (model, givens) = (self.model, self.givens);
        let counted = givens
            .slots()
            .iter()
            .filter(|given| place.kinds.contains(given.kind) && place.squares.contains(given.cell));
        let taken: Vec<Cell> = counted.map(|given| given.cell).collect();
        if taken.len() < place.count.most() {
            return;
        }
        for group in model.layout().families(place.per, &place.squares).flatten() {
            if group.iter().filter(|cell| taken.binary_search(cell).is_ok()).count() >= place.count.most() {
                for cell in group {
                    self.close(
                        cell,
                        place.kinds.iter().filter(|&kind| !givens.contains(Slot::new(cell, kind))).collect(),
                    );
                }
            }
        }
    }
}
