//! The moves of the local search.

use fastrand::Rng;

use super::Counters;
use crate::base::halt::Effort;
use crate::check::{Solution, effort_of_checking, solution, step_to_extremal};
use crate::model::{Amount, Kinds};

/// With no counter to guide it, a piece goes to the best of this many random slots.
const SAMPLE: usize = 256;
/// A slot that was just emptied or filled stays so for this many steps.
const TABU_STEPS: u32 = 2;
/// At most this many broken counters gain weight in one step.
const MOST_BUMPED: usize = 128;
/// Steps in the first round, beside ten for each piece. Rounds grow by a tenth.
const FIRST_ROUND: usize = 400;

#[derive(Clone, Copy)]
struct Tracker {
    placed: u32,
    least: u32,
    most: u32,
    weight: i32,
}

pub(crate) struct Walk {
    counters: Counters,
    trackers: Vec<Tracker>,
    broken: Vec<u32>,
    /// For each broken counter, its position in `broken`.
    position: Vec<u32>,
    pieces: Vec<u32>,
    is_placed: Vec<bool>,
    by_kind: Vec<usize>,
    /// For each slot, the step at which it last changed. Givens never change.
    changed: Vec<u32>,
    step: u32,
    round: u32,
    round_ends: u32,
    /// In some rounds, pieces go only to squares whose row and column have these parities. The tightest covers by
    /// riders are known to be of that form (Östergård and Weakley, 2001), and are far easier to find there.
    lattice: Option<(usize, usize)>,
    rng: Rng,
    work: u64,
}

const GIVEN: u32 = u32::MAX;

impl Walk {
    pub fn new(counters: Counters, seed: u64) -> Walk {
        let limit = |amount: usize| amount.min(u32::MAX as usize) as u32;
        let tracker =
            |range: &Amount| Tracker { placed: 0, least: limit(range.least()), most: limit(range.most()), weight: 1 };
        let model = counters.model.clone();
        let mut walk = Walk {
            trackers: counters.ranges.iter().map(tracker).collect(),
            broken: Vec::new(),
            position: vec![0; counters.ranges.len()],
            pieces: Vec::new(),
            is_placed: vec![false; model.slot_count()],
            by_kind: vec![0; model.kinds().len()],
            changed: vec![0; model.slot_count()],
            step: TABU_STEPS + 1,
            round: 0,
            round_ends: 0,
            lattice: None,
            rng: Rng::with_seed(seed),
            work: 0,
            counters,
        };
        for counter in (0..walk.trackers.len()).filter(|&counter| walk.counters.ranges[counter].least() > 0) {
            walk.position[counter] = walk.broken.len() as u32;
            walk.broken.push(counter as u32);
        }
        for given in model.givens().map(|slot| model.slot_index(slot)) {
            walk.flip(given);
            walk.changed[given] = GIVEN;
        }
        walk
    }

    /// Goes on for about this much effort.
    pub fn run(&mut self, effort: Effort) -> Option<Solution> {
        self.work = 0;
        while self.work < effort.0 && self.step < GIVEN - 2 * TABU_STEPS {
            self.step += 1;
            self.work += 100;
            if self.step >= self.round_ends {
                self.start_round();
            }
            if let Some(kinds) = self.total_that(|count, range| count < range.least()) {
                self.add(None, kinds);
            } else if let Some(kinds) = self.total_that(|count, range| count > range.most()) {
                self.remove(None, kinds);
            } else if !self.broken.is_empty() {
                self.mend();
            } else {
                let model = &self.counters.model;
                let board = self.pieces.iter().map(|&slot| model.slot_at(slot as usize)).collect();
                if let Some(solution) = solution(model, &board) {
                    return Some(solution);
                }
                self.work += effort_of_checking(model, &board).0;
                match step_to_extremal(model, &board) {
                    Some(slot) if model.allows(slot) => self.flip(model.slot_index(slot)),
                    _ => self.kick(),
                }
            }
        }
        None
    }

    fn start_round(&mut self) {
        let pieces = self.counters.totals.iter().map(|total| total.1.least()).sum::<usize>().max(self.pieces.len());
        let length = (FIRST_ROUND + 10 * pieces) as f64 * 1.1f64.powi(self.round as i32 / 2);
        self.round_ends = self.step.saturating_add(length as u32);
        self.round += 1;
        let is_sparse = pieces < self.counters.model.rows().min(self.counters.model.cols());
        if is_sparse && self.round > 1 {
            self.lattice = self.round.is_multiple_of(2).then(|| (self.rng.usize(..2), self.rng.usize(..2)));
            for tracker in &mut self.trackers {
                tracker.weight = 1;
            }
            for slot in
                self.pieces.clone().into_iter().filter(|&slot| self.changed[slot as usize] != GIVEN).collect::<Vec<_>>()
            {
                self.flip(slot as usize);
            }
        }
    }

    /// The kinds of a total for which `is_wanted` holds.
    fn total_that(&self, is_wanted: impl Fn(usize, Amount) -> bool) -> Option<Kinds> {
        let count = |kinds: Kinds| kinds.iter().map(|kind| self.by_kind[kind.index()]).sum();
        self.counters.totals.iter().find(|total| is_wanted(count(total.0), total.1)).map(|total| total.0)
    }

    fn mend(&mut self) {
        let all = self.counters.model.all_kinds();
        let counter = self.broken[self.rng.usize(..self.broken.len())] as usize;
        if self.trackers[counter].placed > self.trackers[counter].most {
            self.remove(Some(counter), all);
        } else {
            // A piece is taken up first if there may be no more, so that the new one is chosen knowing what it leaves.
            let member = self.counters.members.get(counter)[0] as usize;
            let kind = self.counters.model.slot_at(member).kind;
            match self.total_that(|count, range| count >= range.most()).filter(|kinds| kinds.contains(kind)) {
                Some(kinds) if self.trackers[counter].most > 1 => {
                    self.remove(None, kinds);
                    self.add(None, all);
                }
                _ => self.add(Some(counter), all),
            }
        }
        for &counter in self.broken.iter().take(MOST_BUMPED) {
            let weight = &mut self.trackers[counter as usize].weight;
            *weight = weight.saturating_add(1);
        }
    }

    /// Moves a random piece, after the checker turned down a board that the counters allow.
    fn kick(&mut self) {
        let movable =
            self.rng.choice(&self.pieces).map(|&slot| slot as usize).filter(|&slot| self.changed[slot] != GIVEN);
        match movable {
            Some(slot) if self.rng.bool() => self.flip(slot),
            _ => self.add(None, self.counters.model.all_kinds()),
        }
    }

    /// Adds the best slot of the counter, of some counter that lacks pieces, or of a sample.
    fn add(&mut self, counter: Option<usize>, kinds: Kinds) {
        let start = self.rng.usize(..self.broken.len().max(1));
        let (before, after) = self.broken.split_at(start);
        let lacking = after
            .iter()
            .chain(before)
            .map(|&counter| counter as usize)
            .find(|&counter| self.trackers[counter].placed < self.trackers[counter].least);
        let lacking = lacking.or_else(|| self.empty_guide(kinds));
        let model = &self.counters.model;
        let takes_any_kind = kinds == model.all_kinds();
        let is_candidate = |&slot: &usize| {
            let on_lattice = |(row, col)| {
                let position = model.layout().row_col(model.slot_at(slot).cell);
                (position.0 % 2, position.1 % 2) == (row, col)
            };
            !self.is_placed[slot]
                && (takes_any_kind || kinds.contains(model.slot_at(slot).kind))
                && self.lattice.is_none_or(on_lattice)
        };
        let members = counter.or(lacking).map_or(&[][..], |counter| self.counters.members.get(counter));
        if counter.or(lacking).is_some_and(|counter| self.trackers[counter].most == 1) {
            // In a packing, any slot that crowds nothing is as good as the best.
            let has_room =
                |&counter: &u32| self.trackers[counter as usize].placed < self.trackers[counter as usize].most;
            let (before, after) = members.split_at(self.rng.usize(..members.len()));
            let mut slots = after.iter().chain(before).map(|&slot| slot as usize).inspect(|_| self.work += 5);
            let fits = |slot: &usize| {
                self.counters.of_slot.get(*slot).iter().all(has_room) && self.changed[*slot] + TABU_STEPS < self.step
            };
            if let Some(slot) = slots.find(|slot| is_candidate(slot) && fits(slot)) {
                return self.flip(slot);
            }
        }
        let mut candidates: Vec<usize> = members.iter().map(|&slot| slot as usize).filter(is_candidate).collect();
        if candidates.is_empty() {
            let slots = model.slot_count();
            let sample = (0..SAMPLE.min(slots)).map(|i| if slots <= SAMPLE { i } else { self.rng.usize(..slots) });
            candidates = sample.filter(|&slot| model.allows(model.slot_at(slot))).filter(is_candidate).collect();
        }
        self.flip_best(&candidates);
    }

    fn empty_guide(&mut self, kinds: Kinds) -> Option<usize> {
        let kind = kinds.iter().nth(self.rng.usize(..kinds.len()))?;
        let guide = self.counters.guides[kind.index()].clone();
        self.work += guide.len() as u64;
        self.rng.choice(guide.filter(|&counter| self.trackers[counter].placed == 0).collect::<Vec<_>>())
    }

    /// Removes the piece, of the counter or of the whole board, that is missed least.
    fn remove(&mut self, counter: Option<usize>, kinds: Kinds) {
        let slots = counter.map_or(self.pieces.as_slice(), |counter| self.counters.members.get(counter));
        let is_candidate = |&slot: &usize| {
            self.is_placed[slot]
                && self.changed[slot] != GIVEN
                && kinds.contains(self.counters.model.slot_at(slot).kind)
        };
        self.work += slots.len() as u64;
        self.flip_best(&slots.iter().map(|&slot| slot as usize).filter(is_candidate).collect::<Vec<_>>());
    }

    /// Among equals, the slot that has gone longest without a change wins, and then chance.
    fn flip_best(&mut self, candidates: &[usize]) {
        let salt = self.rng.u32(..);
        let mut work = 100;
        let rank = |&slot: &usize| {
            let counters = self.counters.of_slot.get(slot);
            let is_removal = self.is_placed[slot];
            let cost = |&counter: &u32| {
                let Tracker { placed, least, most, weight } = self.trackers[counter as usize];
                let lower = placed - u32::from(is_removal);
                i64::from(weight) * (i64::from(lower >= most) - i64::from(lower < least))
            };
            work += 20 + 3 * counters.len() as u64 / 2;
            let cost: i64 = counters.iter().map(cost).sum();
            let is_tabu = self.changed[slot] + TABU_STEPS >= self.step;
            (
                is_tabu,
                if is_removal { -cost } else { cost },
                self.changed[slot],
                (slot as u32 ^ salt).wrapping_mul(0x9E37_79B9),
            )
        };
        let best = candidates.iter().copied().min_by_key(rank);
        self.work += work;
        if let Some(slot) = best {
            self.flip(slot);
        }
    }

    fn flip(&mut self, slot: usize) {
        let is_added = !self.is_placed[slot];
        (self.is_placed[slot], self.changed[slot]) = (is_added, self.step);
        let count = &mut self.by_kind[self.counters.model.slot_at(slot).kind.index()];
        if is_added {
            *count += 1;
            self.pieces.push(slot as u32);
        } else {
            *count -= 1;
            self.pieces.retain(|&piece| piece as usize != slot);
        }
        self.work += (self.pieces.len() + 4 * self.counters.of_slot.get(slot).len()) as u64;
        for &counter in self.counters.of_slot.get(slot) {
            let tracker = &mut self.trackers[counter as usize];
            let was_kept = (tracker.least..=tracker.most).contains(&tracker.placed);
            tracker.placed = if is_added { tracker.placed + 1 } else { tracker.placed - 1 };
            match (was_kept, (tracker.least..=tracker.most).contains(&tracker.placed)) {
                (true, false) => {
                    self.position[counter as usize] = self.broken.len() as u32;
                    self.broken.push(counter);
                }
                (false, true) => {
                    let at = self.position[counter as usize];
                    self.broken.swap_remove(at as usize);
                    if let Some(&moved) = self.broken.get(at as usize) {
                        self.position[moved as usize] = at;
                    }
                }
                _ => {}
            }
        }
    }
}
