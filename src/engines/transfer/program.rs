//! The additions that take one bucket through a stage, found by sweeping its local parts alone.
//!
//! The bucket's states are the first sums, and each addition makes one more. A state with only one way in needs
//! no addition: it refers to the sum of the state that it came from.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::buckets::Buckets;
use super::layer::State;
use super::meter::{Meter, bytes_of};
use super::stage::{Masks, Stage};
use super::table::{Table, hash};
use crate::base::halt::Stoppable;

/// The stored programs are dropped when they have this many parts, since they are then hardly being shared.
const MOST_PARTS: usize = 1 << 20;
/// What following one move from one state may take, beside its key.
const MOVE_BYTES: usize = 64;
const MOVE_NANOS: usize = 7;
/// So many states are moved at a time, whose successors then fit in the fastest cache.
const LOT: usize = u64::BITS as usize;

/// The sum `first`, plus the sum `second` with its grades raised.
#[derive(Clone, Copy)]
pub(super) struct Addition {
    pub first: u32,
    pub second: u32,
    pub raise: u32,
}

/// The ways to reach a state: a sum, with its grades raised.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    pub sum: u32,
    pub raise: u32,
    /// The options taken since that sum was made, as a number with a digit for each step, the first lowest.
    pub path: u32,
    room: u32,
}

pub(super) struct Program<'a> {
    /// The state that each of the first sums comes from.
    pub inputs: &'a [State],
    pub additions: &'a [Addition],
    /// For each addition, the paths from its two summands.
    pub paths: &'a [[u32; 2]],
    pub outputs: &'a [Ways],
    /// The local parts of the outputs.
    pub keys: &'a [u64],
}

/// Where a program's parts are stored.
#[derive(Clone)]
struct Entry {
    inputs: Range<usize>,
    additions: Range<usize>,
    outputs: Range<usize>,
}

#[derive(Default)]
pub(super) struct Programs {
    /// Whether a program must depend only on its bucket's set of states, and not on their order, which the threads change.
    pub are_canonical: bool,
    by_print: FxHashMap<u64, Entry>,
    /// The number of each input's local part, and its room.
    inputs: Vec<(u32, u32)>,
    additions: Vec<Addition>,
    paths: Vec<[u32; 2]>,
    outputs: Vec<Ways>,
    keys: Vec<u64>,
    /// For each local part, the last bucket that had it, and the state there.
    holders: Vec<(u32, State)>,
    states: Vec<State>,
    /// The local parts before a step and after it.
    tables: [(Table, Vec<Ways>); 2],
    /// What one move makes of a lot of keys.
    moved: Vec<u64>,
}

impl Programs {
    pub fn reset(&mut self, buckets: &Buckets) {
        self.forget();
        self.holders.clear();
        self.holders.resize(buckets.locals(), (u32::MAX, State::default()));
    }

    fn forget(&mut self) {
        self.by_print.clear();
        self.inputs.clear();
        self.additions.clear();
        self.paths.clear();
        self.outputs.clear();
        self.keys.clear();
    }

    /// The bucket's program.
    pub fn get(
        &mut self,
        stage: &Stage,
        buckets: &Buckets,
        bucket: usize,
        meter: &mut Meter,
    ) -> Stoppable<Program<'_>> {
        let members = buckets.members(bucket);
        for member in members {
            self.holders[member.local as usize] = (bucket as u32, member.state);
        }
        let entry = match self.by_print.get(&buckets.print(bucket)).cloned() {
            Some(entry)
                if stage.shares_programs && entry.inputs.len() == members.len() && self.bind(stage, &entry, bucket) =>
            {
                entry
            }
            _ => {
                let entry = self.compile(stage, buckets, bucket, meter)?;
                self.bind(stage, &entry, bucket);
                self.by_print.insert(buckets.print(bucket), entry.clone());
                entry
            }
        };
        let words = stage.layer.words;
        Ok(Program {
            inputs: &self.states,
            additions: &self.additions[entry.additions.clone()],
            paths: &self.paths[entry.additions],
            keys: &self.keys[entry.outputs.start * words..entry.outputs.end * words],
            outputs: &self.outputs[entry.outputs],
        })
    }

    /// Finds the state for each input. Returns whether the bucket has them all: equal prints do not prove that.
    fn bind(&mut self, stage: &Stage, entry: &Entry, bucket: usize) -> bool {
        self.states.resize(entry.inputs.len(), State::default());
        for (input, &(local, room)) in self.states.iter_mut().zip(&self.inputs[entry.inputs.clone()]) {
            let (holder, state) = self.holders[local as usize];
            if holder != bucket as u32 || stage.room(state) != room {
                return false;
            }
            *input = state;
        }
        true
    }

    fn compile(&mut self, stage: &Stage, buckets: &Buckets, bucket: usize, meter: &mut Meter) -> Stoppable<Entry> {
        if !stage.shares_programs || self.inputs.len() + self.additions.len() + self.keys.len() > MOST_PARTS {
            self.forget();
        }
        let (members, words) = (buckets.members(bucket), stage.layer.words);
        let (first_input, first_addition, first_output) = (self.inputs.len(), self.additions.len(), self.outputs.len());
        meter.admit(self.bytes() + members.len() as f64 * (MOVE_BYTES + 8 * words) as f64)?;
        self.inputs.extend(members.iter().map(|member| (member.local, stage.room(member.state))));
        if self.are_canonical {
            self.inputs[first_input..].sort_unstable_by_key(|input| buckets.local(input.0));
        }
        let (table, ways) = &mut self.tables[0];
        table.reset(0);
        ways.clear();
        for (sum, &(local, room)) in self.inputs[first_input..].iter().enumerate() {
            table.append(buckets.local(local));
            ways.push(Ways { sum: sum as u32, raise: 0, path: 0, room });
        }
        meter.spend(100 + members.len() * 15)?;

        let (mut radix, mut sums) = (1, members.len() as u32);
        for (step, moves) in stage.steps.iter().zip(&stage.moves) {
            let tries = self.tables[0].0.len() * moves.len();
            let extra = self.tables[0].0.len() * moves.iter().map(Masks::extra_nanos).sum::<usize>();
            meter.spend(20 + tries * (MOVE_NANOS + words) + extra)?;
            if tries > 1000 {
                meter.admit(self.bytes() + tries as f64 * (MOVE_BYTES + 8 * words) as f64)?;
            }
            match words {
                1 => self.step(moves, radix, &mut sums, 1),
                _ => self.step(moves, radix, &mut sums, words),
            }
            radix *= step.moves.len() as u32;
        }
        self.keys.extend(self.tables[0].0.keys());
        self.outputs.extend(&self.tables[0].1);
        Ok(Entry {
            inputs: first_input..self.inputs.len(),
            additions: first_addition..self.additions.len(),
            outputs: first_output..self.outputs.len(),
        })
    }

    /// Makes each move on a lot of states before it looks any up. Those loops are then short, and have no branch that
    /// depends on a key.
    #[inline(always)]
    fn step(&mut self, moves: &[Masks], radix: u32, sums: &mut u32, words: usize) {
        let [(table, ways), (next_table, next_ways)] = &mut self.tables;
        next_table.reset(2 * table.len());
        next_ways.clear();
        self.moved.resize(LOT * words, 0);
        let (moved, mut holds, mut hashes) = (&mut self.moved[..], [false; LOT], [0; LOT]);
        for (keys, ways) in table.keys().chunks(LOT * words).zip(ways.chunks(LOT)) {
            for masks in moves {
                masks.apply(keys, &mut moved[..keys.len()], words, &mut holds[..ways.len()], drop);
                let (weight, path, mut kept) = (masks.play.weight, masks.option * radix, 0_u64);
                for (state, (from, key)) in ways.iter().zip(moved.chunks_exact(words)).enumerate() {
                    kept |= u64::from(holds[state % LOT] & (weight <= from.room)) << (state % LOT);
                    hashes[state % LOT] = hash(key);
                }
                while kept != 0 {
                    let state = kept.trailing_zeros() as usize;
                    kept &= kept - 1;
                    let (from, key) = (ways[state], &moved[state * words..][..words]);
                    let new = Ways {
                        sum: from.sum,
                        raise: from.raise + weight,
                        path: from.path + path,
                        room: from.room - weight,
                    };
                    let Some(old) = next_ways.get_mut(next_table.number(key, hashes[state])) else {
                        next_ways.push(new);
                        continue;
                    };
                    let (low, high) = if old.raise <= new.raise { (*old, new) } else { (new, *old) };
                    self.additions.push(Addition { first: low.sum, second: high.sum, raise: high.raise - low.raise });
                    self.paths.push([low.path, high.path]);
                    *old = Ways { sum: *sums, raise: low.raise, path: 0, room: low.room.max(high.room) };
                    *sums += 1;
                }
            }
        }
        self.tables.swap(0, 1);
    }

    pub fn bytes(&self) -> f64 {
        let tables: f64 = self.tables.iter().map(|(table, ways)| table.bytes() + bytes_of(ways)).sum();
        let stored = bytes_of(&self.inputs) + bytes_of(&self.additions) + bytes_of(&self.paths);
        let entries = (self.by_print.capacity() * size_of::<(u64, Entry)>()) as f64;
        tables + stored + entries + bytes_of(&self.outputs) + bytes_of(&self.keys) + 2.0 * bytes_of(&self.holders)
    }
}
