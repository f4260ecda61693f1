//! A model as counters: sets of slots, each with a range for the number that are placed.

use std::ops::Range;

use itertools::Itertools;

use crate::base::memory::Bytes;
use crate::check::walk::{neighbour, ride, visit_attacked};
use crate::model::blocking::{always_clashes, is_never_blocked};
use crate::model::{Amount, Cell, Constraint, Cover, Kind, Kinds, Measure, Model, Per, Slot, Step};

/// Local search is a quick extra, so it is not tried on a model with more memberships than this.
const MOST_MEMBERSHIPS: usize = 48_000_000;
const BYTES_PER_MEMBERSHIP: f64 = 16.0;

/// Lists of numbers, stored flat.
#[derive(Default)]
pub(super) struct Lists {
    ends: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub fn get(&self, list: usize) -> &[u32] {
        let start = list.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[list] as usize]
    }

    /// For each of `items` numbers, the lists that hold it.
    fn inverted(&self, items: usize) -> Lists {
        let mut ends = vec![0u32; items];
        for &item in &self.items {
            ends[item as usize] += 1;
        }
        let mut total = 0;
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        let mut lists = vec![0; self.items.len()];
        for list in 0..self.ends.len() {
            for &item in self.get(list) {
                lists[ends[item as usize] as usize] = list as u32;
                ends[item as usize] += 1;
            }
        }
        Lists { ends, items: lists }
    }
}

pub(crate) struct Counters {
    pub(super) model: Model,
    pub(super) members: Lists,
    pub(super) ranges: Vec<Amount>,
    /// For each slot, the counters that it is in.
    pub(super) of_slot: Lists,
    /// How many pieces of some kinds there are. These are kept by the moves themselves, not by weights.
    pub(super) totals: Vec<(Kinds, Amount)>,
    /// For each kind, counters that cut its slots into the fewest lines. A new piece looks for an empty one.
    pub(super) guides: Vec<Range<usize>>,
    /// Whether a board that keeps all counters is likely to be a solution.
    pub is_faithful: bool,
    room: usize,
}

impl Counters {
    /// `None` if the model is too large, or plainly has no solution.
    pub fn new(model: &Model, budget: Bytes) -> Option<Counters> {
        let room = MOST_MEMBERSHIPS.min((budget.0 / BYTES_PER_MEMBERSHIP) as usize).checked_sub(model.slot_count())?;
        let filling = || model.constraints().iter().filter_map(|constraint| filled_lines(model, constraint));
        let counts = model.implied_counts(&filling().collect_vec());
        let mut totals: Vec<_> = model.kinds().map(|kind| (Kinds::one(kind), counts[kind.index()])).collect();
        totals.extend(model.stated_totals().into_iter().filter(|total| total.0.len() > 1));
        let is_faithful = matches!(model.goal(), Some((Measure::Pieces(_), _)) | None);
        let (members, ranges, of_slot) = Default::default();
        let mut counters = Counters {
            model: model.clone(),
            members,
            ranges,
            of_slot,
            totals,
            guides: vec![0..0; counts.len()],
            is_faithful,
            room,
        };
        // Rules that can be too large by themselves are sized up before anything is built.
        let size: f64 = model.constraints().iter().map(|constraint| large_size(model, constraint)).sum();
        if counts.iter().any(|count| count.is_empty()) || size > room as f64 {
            return None;
        }

        if model.kinds().len() > 1 {
            let is_open = |&cell: &Cell| model.kinds().any(|kind| model.allows(Slot::new(cell, kind)));
            let cells = model.layout().cells().filter(is_open).collect_vec();
            // As in a colouring.
            let is_full = counters.totals.iter().any(|total| total.1.least() >= cells.len());
            let each = Amount::between(usize::from(is_full), 1);
            cells.into_iter().try_for_each(|cell| counters.add([cell], model.all_kinds(), each))?;
        }
        model.kinds().try_for_each(|kind| counters.no_attack(kind))?;
        for constraint in model.constraints() {
            match constraint {
                Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) => {}
                Constraint::Cover(cover) => counters.cover(cover)?,
                Constraint::Place(place) if place.per.is_none() && place.squares.is_all() => {}
                Constraint::Place(place) => {
                    // Rows lie together in memory, so full columns are left to follow from the total.
                    let is_implied = place.per == Some(Per::Column)
                        && place.kinds.len() == 1
                        && place.count.exact().is_some()
                        && filled_lines(model, constraint)
                            .is_some_and(|total| filling().filter(|other| *other == total).count() > 1);
                    let count = if is_implied { Amount::at_most(place.count.most()) } else { place.count };
                    for group in model.layout().families(place.per, &place.squares).flatten() {
                        counters.add(group, place.kinds, count)?;
                    }
                }
                Constraint::Equal(kinds) => {
                    counters.is_faithful &= kinds.iter().all(|kind| counts[kind.index()].exact().is_some())
                }
                Constraint::Attacks { count, .. } => counters.is_faithful &= count.most() == 0,
                Constraint::Connected(_)
                | Constraint::Symmetric(_)
                | Constraint::Irredundant(_)
                | Constraint::Pair { .. }
                | Constraint::Clue(_) => counters.is_faithful = false,
                // The walk takes pieces away or adds them until these hold, if the counts let it.
                Constraint::Minimal(kinds) | Constraint::Maximal(kinds) => {
                    counters.is_faithful &=
                        model.goal().is_none() && kinds.iter().all(|kind| model.piece(kind).count == Amount::any())
                }
            }
        }
        counters.of_slot = counters.members.inverted(model.slot_count());
        Some(counters)
    }

    pub fn memberships(&self) -> usize {
        self.members.items.len()
    }

    fn add(&mut self, cells: impl IntoIterator<Item = Cell>, kinds: Kinds, range: Amount) -> Option<()> {
        if let (1, Some(kind)) = (kinds.len(), kinds.iter().next()) {
            return self.add_slots(cells.into_iter().map(|cell| Slot::new(cell, kind)), range);
        }
        self.add_slots(cells.into_iter().flat_map(|cell| kinds.iter().map(move |kind| Slot::new(cell, kind))), range)
    }

    fn add_slots(&mut self, slots: impl IntoIterator<Item = Slot>, range: Amount) -> Option<()> {
        let (model, items) = (&self.model, &mut self.members.items);
        let start = items.len();
        items.extend(slots.into_iter().filter(|&slot| model.allows(slot)).map(|slot| model.slot_index(slot) as u32));
        let possible = Amount::at_most(items.len() - start);
        if possible.implies(range) {
            items.truncate(start);
            return Some(());
        }
        self.members.ends.push(items.len() as u32);
        self.ranges.push(range);
        (!possible.and(range).is_empty() && items.len() + 4 * self.ranges.len() <= self.room).then_some(())
    }

    fn no_attack(&mut self, attacker: Kind) -> Option<()> {
        let model = &self.model.clone();
        let (layout, moves, protected) = (model.layout(), &model.piece(attacker).moves, model.protected_from(attacker));
        for (step, victim) in moves.leaps().cartesian_product(protected.iter()) {
            let is_repeat = attacker == victim
                && !layout.bends(step)
                && step < step.reversed()
                && moves.leaps().contains(&step.reversed());
            if !is_repeat {
                self.pairs(attacker, victim, |cell| neighbour(layout, cell, step).filter(|&other| other != cell))?;
            }
        }
        for (step, victim) in moves.rides().cartesian_product(protected.iter()) {
            if !always_clashes(model, attacker, step, victim) {
                self.is_faithful = false;
            } else if layout.bends(step) {
                self.pairs(attacker, victim, |cell| ride(layout, cell, step))?;
            } else if attacker != victim {
                if attacker < victim
                    || !always_clashes(model, victim, step.reversed(), attacker)
                    || !model.piece(victim).moves.has_ride(step.reversed())
                {
                    self.pairs(attacker, victim, |cell| ride(layout, cell, step))?;
                }
            } else if step > step.reversed() || !moves.has_ride(step.reversed()) {
                self.lines(attacker, step)?;
            }
        }
        Some(())
    }

    fn pairs<I: IntoIterator<Item = Cell>>(
        &mut self,
        attacker: Kind,
        victim: Kind,
        targets: impl Fn(Cell) -> I,
    ) -> Option<()> {
        for cell in self.model.layout().cells() {
            for target in targets(cell) {
                self.add_slots([Slot::new(cell, attacker), Slot::new(target, victim)], Amount::at_most(1))?;
            }
        }
        Some(())
    }

    /// At most one on each line, and exactly one if there are just enough lines.
    fn lines(&mut self, kind: Kind, step: Step) -> Option<()> {
        let model = &self.model.clone();
        let layout = model.layout();
        let mut is_seen = vec![false; layout.area()];
        let mut lines: Vec<Vec<Cell>> = Vec::new();
        for cell in layout.cells() {
            if !is_seen[cell.index()] && !layout.is_wall(cell) {
                let mut line = vec![cell];
                line.extend(ride(layout, cell, step));
                // A line that closes has been walked all the way round.
                if neighbour(layout, line[line.len() - 1], step) != Some(cell) {
                    line.extend(ride(layout, cell, step.reversed()));
                }
                for cell in &line {
                    is_seen[cell.index()] = true;
                }
                lines.push(line);
            }
        }
        lines.retain(|line| line.iter().any(|&cell| model.allows(Slot::new(cell, kind))));
        let spare = lines.len().checked_sub(self.totals[kind.index()].1.least())?;
        // Rows lie together in memory, so columns are left to follow from them.
        let follows_from_rows = step.right == 0
            && layout.is_plain()
            && model.piece(kind).moves.has_ride(Step::new(1, 0))
            && layout.rows <= layout.cols;
        let range = if spare == 0 && !follows_from_rows { Amount::exactly(1) } else { Amount::at_most(1) };
        let first = self.ranges.len();
        lines.into_iter().try_for_each(|line| self.add(line, Kinds::one(kind), range))?;
        let (guide, added) = (&mut self.guides[kind.index()], first..self.ranges.len());
        if Range::is_empty(guide) || added.len() < guide.len() || (added.len() == guide.len() && step.up == 0) {
            *guide = added;
        }
        Some(())
    }

    /// Attacks are taken as on an empty board.
    fn cover(&mut self, cover: &Cover) -> Option<()> {
        let model = &self.model.clone();
        let mut coverers: Vec<Vec<Slot>> = vec![Vec::new(); model.layout().area()];
        for slot in model.slots().filter(|slot| cover.by.contains(slot.kind)) {
            visit_attacked(model, slot, |_| false, |cell| coverers[cell.index()].push(slot));
            coverers[slot.cell.index()].extend(cover.own.then_some(slot));
        }
        let times = if is_never_blocked(model, cover.by) { cover.times } else { Amount::at_least(cover.times.least()) };
        self.is_faithful &= times == cover.times;
        cover.squares.iter().try_for_each(|cell| self.add_slots(coverers[cell.index()].iter().copied().dedup(), times))
    }
}

/// The total that a rule on every whole row, or every whole column, gives its kinds.
fn filled_lines(model: &Model, constraint: &Constraint) -> Option<(Kinds, Amount)> {
    let Constraint::Place(place) = constraint else { return None };
    if !place.squares.is_all() {
        return None;
    }
    let lines = model.layout().line_count(place.per?)?;
    Some((place.kinds, std::iter::repeat_n(place.count, lines).sum()))
}

/// About how many memberships a rule has, if that can be far more than the board has slots.
/// It is a float, since it may pass a 32-bit `usize`.
fn large_size(model: &Model, constraint: &Constraint) -> f64 {
    let (area, side) = (model.layout().area() as f64, model.layout().longest_side());
    let moves = |kind| model.piece(kind).moves.leaps().count() + side * model.piece(kind).moves.rides().count() / 2;
    match constraint {
        Constraint::Cover(cover) => area * cover.by.iter().map(moves).sum::<usize>() as f64,
        Constraint::Place(place) if place.per == Some(Per::Line) => area * area,
        Constraint::NoAttack { .. }
        | Constraint::NoAttackBetween(_)
        | Constraint::Attacks { .. }
        | Constraint::Place(_)
        | Constraint::Equal(_)
        | Constraint::Connected(_)
        | Constraint::Symmetric(_)
        | Constraint::Irredundant(_)
        | Constraint::Pair { .. }
        | Constraint::Clue(_)
        | Constraint::Minimal(_)
        | Constraint::Maximal(_) => 0.0,
    }
}
