//! A model as a 0-1 program, with a column for each allowed slot. Every solution of the model satisfies the program.

use super::program::{Column, Program};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::check::walk::{neighbour, ride, visit_attacked};
use crate::model::blocking::{always_clashes, blockers_take_over, is_never_blocked, no_piece_shields};
use crate::model::{Amount, Cell, Constraint, Cover, Kinds, Measure, Model, Objective, Per, Sense, Slot};
use crate::symmetry::Group;

/// Past this many entries, too few steps of the ascent could be made to be of use.
const MOST_ENTRIES: usize = 1 << 24;
/// An entry is held by its row and by its column, in lists that may be half empty.
const BYTES_PER_ENTRY: f64 = 32.0;
/// A row or a column takes about as much room as this many entries.
const ENTRIES_PER_LIST: usize = 3;
const SETUP_PER_ENTRY: Effort = Effort(30);

pub(super) struct Relaxation<'a> {
    model: &'a Model,
    pub program: Program,
    /// In order: the slot of each column.
    pub slots: Vec<Slot>,
    /// By the model's index of slots.
    columns: Vec<Option<Column>>,
    /// Whether the program, once it has its clashes, leaves out no rule.
    pub is_exact: bool,
    /// How many more entries it may have.
    room: usize,
}

/// The minimised kinds, if a rule needs some of them to cover something.
pub(super) fn minimised_coverers(model: &Model) -> Option<Kinds> {
    let Objective { sense: Sense::Minimize, measure: Measure::Pieces(kinds) } = model.objective()? else {
        return None;
    };
    let needs_them = |cover: &Cover| cover.times.least() > 0 && !cover.by.intersection(kinds).is_empty();
    model
        .constraints()
        .iter()
        .any(|rule| matches!(rule, Constraint::Cover(cover) if needs_them(cover)))
        .then_some(kinds)
}

impl<'a> Relaxation<'a> {
    /// `None` if the model minimises no cover, or is too large.
    pub fn new(model: &'a Model, budget: Bytes, halt: &Halt) -> Stoppable<Option<Self>> {
        let room = MOST_ENTRIES.min((budget.0 / BYTES_PER_ENTRY) as usize);
        let room = room.checked_sub(model.slot_count().saturating_mul(ENTRIES_PER_LIST));
        let (Some(counted), Some(room)) = (minimised_coverers(model), room) else { return Ok(None) };
        let slots: Vec<Slot> = model.slots().filter(|&slot| model.allows(slot)).collect();
        let mut columns = vec![None; model.slot_count()];
        for (column, &slot) in slots.iter().enumerate() {
            columns[model.slot_index(slot)] = Some(column);
        }
        let program = Program::new(slots.iter().map(|slot| counted.contains(slot.kind)).collect());
        let mut relaxation = Relaxation { model, program, slots, columns, is_exact: no_piece_shields(model), room };
        relaxation.add_rules(halt)?;
        Ok((relaxation.room > 0).then_some(relaxation))
    }

    fn add_rules(&mut self, halt: &Halt) -> Stoppable<()> {
        let (model, layout) = (self.model, self.model.layout());
        for cell in layout.cells() {
            self.require(&self.members([cell], model.all_kinds()), Amount::at_most(1), halt)?;
        }
        for given in model.givens() {
            self.require(&self.members([given.cell], Kinds::one(given.kind)), Amount::at_least(1), halt)?;
        }
        for kind in model.kinds() {
            self.require(&self.members(layout.cells(), Kinds::one(kind)), model.piece(kind).count, halt)?;
        }
        for constraint in model.constraints() {
            match constraint {
                Constraint::Cover(cover) => self.cover(cover, halt)?,
                // A board has too many straight lines.
                Constraint::Place(place) if place.per == Some(Per::Line) => self.is_exact = false,
                Constraint::Place(place) => {
                    for group in layout.families(place.per, &place.squares).flatten() {
                        self.require(&self.members(group, place.kinds), place.count, halt)?;
                    }
                }
                // These are the clashes.
                Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) => {}
                Constraint::Attacks { count, .. } => self.is_exact &= *count == Amount::exactly(0),
                Constraint::Equal(_)
                | Constraint::Connected(_)
                | Constraint::Symmetric(_)
                | Constraint::Irredundant(_)
                | Constraint::Pair { .. }
                | Constraint::Clue(_)
                | Constraint::Minimal(_)
                | Constraint::Maximal(_) => self.is_exact = false,
            }
        }
        Ok(())
    }

    /// Rides go on as on an empty board, so a square may have fewer coverers than its row says, but never more.
    fn cover(&mut self, cover: &Cover, halt: &Halt) -> Stoppable<()> {
        let model = self.model;
        let (mut coverers, mut entries) = (vec![Vec::new(); model.layout().area()], 0);
        for (column, &slot) in self.slots.iter().enumerate().filter(|(_, slot)| cover.by.contains(slot.kind)) {
            let before = entries;
            let mut reach = |cell: Cell| {
                // Two routes to a square count once.
                if coverers[cell.index()].last() != Some(&column) {
                    coverers[cell.index()].push(column);
                    entries += 1;
                }
            };
            visit_attacked(model, slot, |_| false, &mut reach);
            if cover.own {
                reach(slot.cell);
            }
            halt.spend(SETUP_PER_ENTRY.times((entries - before) as u64))?;
            if entries >= self.room {
                self.room = 0;
                return Ok(());
            }
        }
        let is_exact = is_never_blocked(model, cover.by)
            || (cover.times.least() <= 1 && !cover.times.is_capped() && blockers_take_over(model, cover.by));
        self.is_exact &= is_exact;
        let times = if is_exact { cover.times } else { Amount::at_least(cover.times.least()) };
        for cell in cover.squares.iter() {
            self.require(&coverers[cell.index()], times, halt)?;
        }
        Ok(())
    }

    fn require(&mut self, members: &[Column], amount: Amount, halt: &Halt) -> Stoppable<()> {
        if self.room > 0 {
            let before = self.program.rows.len();
            self.program.require(members, amount.least(), amount.most());
            let entries = (self.program.rows.len() - before) * (members.len() + ENTRIES_PER_LIST);
            self.room = self.room.saturating_sub(entries);
            if entries > 0 {
                halt.spend(SETUP_PER_ENTRY.times(entries as u64))?;
            }
        }
        Ok(())
    }

    fn column(&self, slot: Slot) -> Option<Column> {
        self.columns[self.model.slot_index(slot)]
    }

    /// The columns of these kinds on these cells, each once.
    fn members(&self, cells: impl IntoIterator<Item = Cell>, kinds: Kinds) -> Vec<Column> {
        let slots = cells.into_iter().flat_map(|cell| kinds.iter().map(move |kind| Slot::new(cell, kind)));
        let mut members: Vec<Column> = slots.filter_map(|slot| self.column(slot)).collect();
        members.sort_unstable();
        members.dedup();
        members
    }

    /// Adds the pairs that break a `no-attack` rule whatever else is on the board. Only a search has use for them.
    pub fn add_clashes(&mut self) {
        let (model, layout) = (self.model, self.model.layout());
        for (attacker, &Slot { cell, kind }) in self.slots.iter().enumerate() {
            let moves = &model.piece(kind).moves;
            for victim in model.protected_from(kind).iter() {
                let near = moves.leaps().chain(moves.rides()).filter_map(|step| neighbour(layout, cell, step));
                let sure_rides = moves.rides().filter(|&step| always_clashes(model, kind, step, victim));
                let cells = near.chain(sure_rides.flat_map(|step| ride(layout, cell, step)));
                for other in self.members(cells.filter(|&other| other != cell), Kinds::one(victim)) {
                    self.program.clashes[attacker].push(other);
                    self.program.clashes[other].push(attacker);
                }
            }
        }
        for clashes in &mut self.program.clashes {
            clashes.sort_unstable();
            clashes.dedup();
        }
    }

    /// For each member of the group but the identity, the image of each column.
    pub fn images(&self, group: &Group) -> Vec<Vec<Column>> {
        let images = |symmetry| self.slots.iter().map(|&slot| self.column(group.image(symmetry, slot))).collect();
        group.others().iter().filter_map(images).collect()
    }
}
