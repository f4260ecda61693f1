//! A model as bit masks over its slots.
//!
//! Conflicts, needs and quotas are always implied by the model. Rules that they do not capture in full become
//! watches, which prune by walking the board, and then each finished board goes to the checker.

use super::bits::Bits;
use super::watch::Watch;
use crate::check::blocking::{always_clashes, blockers_take_over, is_never_blocked};
use crate::check::walk::{neighbour, ride, visit_attacked};
use crate::model::{Amount, Cell, Constraint, Cover, Kinds, Measure, Model, Place, Slot};

/// The number of placed slots in `mask` is within `amount`.
pub(super) struct Quota<const N: usize> {
    pub mask: Bits<N>,
    pub amount: Amount,
    /// Ways to cut the mask into groups that each hold at most one piece.
    pub packings: Vec<Vec<Bits<N>>>,
}

pub(crate) struct Masks<const N: usize> {
    pub(super) model: Model,
    /// The slot of each bit. Only slots where a piece may stand have one, so a mostly blocked board is narrow.
    pub(super) slots: Vec<Slot>,
    bits: Vec<Option<u32>>,
    pub(super) allowed: Bits<N>,
    /// For each slot, those that cannot be placed with it, itself included.
    pub(super) conflicts: Vec<Bits<N>>,
    /// Sets of which at least one is placed.
    pub(super) needs: Vec<Bits<N>>,
    /// For each slot, the needs that it meets.
    pub(super) meets: Vec<Bits<N>>,
    pub(super) quotas: Vec<Quota<N>>,
    /// For each slot, the quotas with an upper limit that it counts in.
    pub(super) caps: Vec<Vec<usize>>,
    /// The quotas with a lower limit.
    pub(super) floors: Vec<usize>,
    pub(super) watches: Vec<Watch<N>>,
    pub(super) most_pieces: usize,
    pub(super) has_cover: bool,
    /// Whether the masks alone decide if a board is a solution.
    pub(super) is_exact: bool,
    pub(super) is_unsolvable: bool,
}

impl<const N: usize> Masks<N> {
    pub fn new(model: &Model) -> Self {
        let by_bit: Vec<Slot> = model.slots().filter(|&slot| model.allows(slot)).collect();
        let (slots, mut bits) = (by_bit.len(), vec![None; model.slot_count()]);
        by_bit.iter().zip(0..).for_each(|(&slot, bit)| bits[model.slot_index(slot)] = Some(bit));
        let mut masks = Masks {
            model: model.clone(),
            slots: by_bit,
            bits,
            allowed: (0..slots).collect(),
            conflicts: vec![Bits::NONE; slots],
            needs: Vec::new(),
            meets: vec![Bits::NONE; slots],
            quotas: Vec::new(),
            caps: vec![Vec::new(); slots],
            floors: Vec::new(),
            watches: Vec::new(),
            most_pieces: slots,
            has_cover: false,
            is_exact: true,
            is_unsolvable: false,
        };
        model.layout().cells().for_each(|cell| masks.exclude(masks.mask([cell], model.all_kinds())));
        masks.no_attack();
        for constraint in model.constraints() {
            match *constraint {
                Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) => {}
                Constraint::Cover(ref cover) => masks.cover(cover),
                Constraint::Attacks { count, .. } if count == Amount::exactly(0) => {}
                Constraint::Attacks { by, target, count } => masks.watch(Watch::attacks(&masks, by, target, count)),
                Constraint::Place(ref place) => masks.place(place),
                // Stated with the totals, where exact counts may make it needless.
                Constraint::Equal(_) => {}
                Constraint::Connected(_) => masks.is_exact = false,
                Constraint::Symmetric(under) => masks.watch(Watch::symmetric(&masks, under)),
            }
        }
        match model.goal() {
            Some((measure @ (Measure::Covered | Measure::Uncovered), amount)) => {
                masks.watch(Watch::covered(&masks, measure, amount))
            }
            Some((Measure::Pieces(_), _)) | None => {}
        }
        masks.totals();
        masks
    }

    pub(super) fn bit(&self, slot: Slot) -> Option<usize> {
        self.bits[self.model.slot_index(slot)].map(|bit| bit as usize)
    }

    pub(super) fn mask(&self, cells: impl IntoIterator<Item = Cell>, kinds: Kinds) -> Bits<N> {
        let slots = cells.into_iter().flat_map(|cell| kinds.iter().map(move |kind| Slot::new(cell, kind)));
        slots.filter_map(|slot| self.bit(slot)).collect::<Bits<N>>() & self.allowed
    }

    pub(super) fn watch(&mut self, watch: Watch<N>) {
        self.watches.push(watch);
        self.is_exact = false;
    }

    /// At most one of the set is placed.
    fn exclude(&mut self, set: Bits<N>) {
        set.iter().for_each(|slot| self.conflicts[slot] = self.conflicts[slot] | set);
    }

    pub(super) fn limit(&mut self, mask: Bits<N>, amount: Amount, packings: Vec<Vec<Bits<N>>>) {
        let (mut least, mut most) = (amount.least(), amount.most());
        self.is_unsolvable |= amount.and(Amount::at_most(mask.len())).is_empty();
        if most == 1 {
            self.exclude(mask);
        }
        if most == 1 || most >= mask.len() {
            most = usize::MAX;
        }
        if least == 1 && self.needs.contains(&mask) {
            least = 0;
        } else if least == 1 && self.needs.len() < 64 * N {
            mask.iter().for_each(|slot| self.meets[slot].insert(self.needs.len()));
            self.needs.push(mask);
            least = 0;
        }
        if most == 0 {
            self.allowed = self.allowed - mask;
        } else if Amount::between(least, most) != Amount::any() {
            if most != usize::MAX {
                mask.iter().for_each(|slot| self.caps[slot].push(self.quotas.len()));
            }
            self.floors.extend((least > 0).then_some(self.quotas.len()));
            self.quotas.push(Quota { mask, amount: Amount::between(least, most), packings });
        }
    }

    fn no_attack(&mut self) {
        let model = &self.model.clone();
        let layout = model.layout();
        for attacker in model.kinds() {
            let (moves, protected) = (&model.piece(attacker).moves, model.protected_from(attacker));
            let sure = |step| {
                protected.iter().filter(|&victim| always_clashes(model, attacker, step, victim)).collect::<Kinds>()
            };
            let rides: Vec<_> = moves.rides().map(|step| (step, sure(step))).collect();
            for from in self.mask(layout.cells(), Kinds::one(attacker)).iter() {
                let cell = self.slots[from].cell;
                let first_steps = moves.leaps().chain(moves.rides()).filter_map(|step| neighbour(layout, cell, step));
                let ridden = rides.iter().map(|&(step, victims)| self.mask(ride(layout, cell, step), victims));
                let victims = ridden.fold(self.mask(first_steps, protected), |all, more| all | more);
                self.conflicts[from] = self.conflicts[from] | victims;
                victims.iter().for_each(|victim| self.conflicts[victim].insert(from));
            }
            if rides.iter().any(|&(_, victims)| victims != protected) {
                self.watch(Watch::attacks(self, Kinds::one(attacker), protected, Amount::exactly(0)));
            }
        }
    }

    fn cover(&mut self, cover: &Cover) {
        let model = &self.model.clone();
        let mut coverers = vec![Bits::NONE; model.layout().area()];
        for bit in self.mask(model.layout().cells(), cover.by).iter() {
            let slot = self.slots[bit];
            visit_attacked(model, slot, |_| false, |cell| coverers[cell.index()].insert(bit));
            if cover.own {
                coverers[slot.cell.index()].insert(bit);
            }
        }
        let is_exact = is_never_blocked(model, cover.by)
            || (cover.times.least() <= 1 && !cover.times.is_capped() && blockers_take_over(model, cover.by));
        let times = if is_exact { cover.times } else { Amount::at_least(cover.times.least()) };
        cover.squares.iter().for_each(|cell| self.limit(coverers[cell.index()], times, Vec::new()));
        self.is_exact &= is_exact;
        self.has_cover = true;
    }

    fn place(&mut self, place: &Place) {
        let model = self.model.clone();
        if place.per.is_some() || !place.squares.is_all() {
            for group in model.layout().families(place.per, &place.squares).flatten() {
                self.limit(self.mask(group, place.kinds), place.count, Vec::new());
            }
        }
    }
}
