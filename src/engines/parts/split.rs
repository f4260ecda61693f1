//! Splitting a search into cubes, one for each class under the model's group where that is possible.
//!
//! Take an orbit of slots. A solution's *trace* is what it has on that orbit. The group permutes the traces, so
//! only the least trace of each class needs a cube, and what is left of the group there is the trace's stabiliser.
//! Solutions with an empty trace go on to the next orbit. Once a cube's group is trivial, each of its solutions
//! stands for a whole class of its own, and can be counted without being looked at.
//!
//! A large orbit has too many traces. But if it starts with the first open slot in reading order, the least board of a
//! class that meets the orbit has that very slot. So one cube has the slot, and the rest bans the whole orbit.

use crate::model::{Cube, Slot, SlotSet};
use crate::symmetry::Group;

/// An orbit with more slots has too many traces. Such cubes keep their group, and boards are compared one by one.
const LARGEST_ORBIT: usize = 8;
/// One split takes at most this many orbits, and leaves the rest as one part.
const ORBITS_AT_ONCE: usize = 48;
/// A part's share of the work is guessed as this power of its number of open slots.
const SHARE_EXPONENT: i32 = 8;
/// What a split leaves over is guessed to cost as much as one part for this many of its slots.
const SLOTS_PER_UNIT_OF_REST: f64 = 8.0;
/// Where a piece closes no other slots, as in a cover, it is guessed to divide the work by this.
const WORK_PER_FREE_PIECE: f64 = 16.0;

/// An engine's propagation, as far as splitting needs it.
pub(crate) trait Propagation {
    type Mark;

    fn mark(&self) -> Self::Mark;
    fn undo(&mut self, mark: Self::Mark);
    /// False if that leaves no solution.
    fn decide(&mut self, slot: Slot, is_placed: bool) -> bool;
    fn open_slots(&self) -> usize;
    /// Open slots to split on, the best first. `None` if there is no solution.
    fn split_slots(&self) -> Option<Vec<Slot>>;
    /// In reading order.
    fn first_open_slot(&self) -> Option<Slot>;
}

/// The classes that have a board in `cube`. Each is represented by the board that is least under `group`.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub cube: Cube,
    pub group: Group,
    /// Whether `group` maps the cube onto itself, so that it can still be split by traces.
    pub is_invariant: bool,
    /// False once nothing is left to split on.
    pub is_divisible: bool,
    /// Boards of the cube whose classes have been counted already.
    pub counted: Vec<SlotSet>,
    /// A guess at its share of the whole search.
    pub share: f64,
}

impl Part {
    pub fn whole(group: &Group) -> Part {
        Part {
            cube: Cube::default(),
            group: group.clone(),
            is_invariant: true,
            is_divisible: true,
            counted: Vec::new(),
            share: 1.0,
        }
    }

    /// Parts that between them have each of this part's classes once. `state` stands at this part's cube.
    pub fn split(&self, state: &mut impl Propagation) -> Vec<Part> {
        let mut parts = Vec::new();
        let mut rest = Part { counted: Vec::new(), ..self.clone() };
        for taken in 0.. {
            let Some(slots) = state.split_slots() else { break };
            if slots.is_empty() || taken == ORBITS_AT_ONCE {
                let share = weight(state) * slots.len() as f64 / SLOTS_PER_UNIT_OF_REST;
                parts.push(Part { is_divisible: !slots.is_empty(), share, ..rest });
                break;
            }
            let mut orbit = if self.is_invariant { self.group.slot_orbit(slots[0]) } else { vec![slots[0]] };
            if self.is_invariant && (orbit.len() > LARGEST_ORBIT || !self.group.alike().is_empty()) {
                let first = state.first_open_slot().unwrap_or(slots[0]);
                let led = Part { is_invariant: false, ..rest.clone() };
                led.traces(state, &[first], state.open_slots(), &mut Vec::new(), &mut parts);
                orbit = self.group.slot_orbit(first);
            } else {
                rest.traces(state, &orbit, state.open_slots(), &mut Vec::new(), &mut parts);
            }
            if !orbit.iter().all(|&slot| state.decide(slot, false)) {
                break;
            }
            rest.cube.banned.extend(orbit);
        }
        let total: f64 = parts.iter().map(|part| part.share).sum();
        for part in &mut parts {
            part.share *= self.share / total.max(f64::MIN_POSITIVE);
            part.counted = self.counted.iter().filter(|board| part.cube.contains(board)).cloned().collect();
        }
        parts
    }

    /// Adds a part for each least, non-empty trace on `orbit` that starts as `chosen` does.
    fn traces(
        &self,
        state: &mut impl Propagation,
        orbit: &[Slot],
        open_before: usize,
        chosen: &mut Vec<bool>,
        parts: &mut Vec<Part>,
    ) {
        if let Some(&slot) = orbit.get(chosen.len()) {
            for is_placed in [false, true] {
                let mark = state.mark();
                if state.decide(slot, is_placed) {
                    chosen.push(is_placed);
                    self.traces(state, orbit, open_before, chosen, parts);
                    chosen.pop();
                }
                state.undo(mark);
            }
            return;
        }
        let those = |wanted: bool| {
            orbit.iter().zip(chosen.iter()).filter(move |entry| *entry.1 == wanted).map(|entry| *entry.0)
        };
        let trace: SlotSet = those(true).collect();
        if trace.slots().is_empty() || (self.is_invariant && self.group.fixers_if_least(&trace).is_none()) {
            return;
        }
        let mut part = Part { share: weight(state), ..self.clone() };
        if state.open_slots() + orbit.len() >= open_before {
            part.share /= WORK_PER_FREE_PIECE.powi(trace.slots().len() as i32 - 1);
        }
        part.cube.placed.extend(those(true));
        part.cube.banned.extend(those(false));
        if self.is_invariant {
            part.group = self.group.stabiliser(&trace);
            part.share /= part.group.order() as f64;
        }
        parts.push(part);
    }
}

fn weight(state: &impl Propagation) -> f64 {
    (state.open_slots() as f64 + 1.0).powi(SHARE_EXPONENT)
}
