//! Finds the squares that overlapping clues leave empty, as a person would: by comparing two clues, and then by trying a
//! square both ways. A SAT solver learns the same, but sets the whole of a large board again after each conflict.
//!
//! Only conclusions that are complete are kept. They do not depend on the order of the work, so they are as symmetric as
//! the model.

use itertools::Itertools;

use crate::check::walk::visit_seen;
use crate::model::{Cell, Clue, Kind, Model, Slot};

/// A clue that sees more is left to the engines.
const MOST_SEEN: usize = u32::BITS as usize;
/// Nothing here can be stopped, so it keeps to boards on which it takes a moment.
const LARGEST_AREA: usize = 40_000;
/// How many comparisons of two clues the trials may take: for each clue, and in all.
const COMPARISONS_PER_CLUE: usize = 20_000;
const MOST_COMPARISONS: usize = 30_000_000;

/// Squares on which no solution has the kind that the rule counts.
pub(super) fn empty_slots(model: &Model, clue: &Clue) -> Vec<Slot> {
    let layout = model.layout();
    let may_be_blocked = layout.blocking && clue.moves.rides().next().is_some();
    let Ok(kind) = clue.kinds.iter().exactly_one() else { return Vec::new() };
    if may_be_blocked || layout.area() > LARGEST_AREA {
        return Vec::new();
    }
    let sums = Sums::new(model, clue, kind);
    let values = Deduction::new(&sums).conclude().unwrap_or_default();
    values.iter().positions(|&value| value == Some(false)).map(|cell| Slot::new(Cell::new(cell), kind)).collect()
}

/// Each clue as a sum over squares. A set of its squares is a mask, with a bit for each.
struct Sums {
    sums: Vec<Sum>,
    /// For each square, the sums that it is in, and its bit there.
    of_square: Vec<Vec<(usize, u32)>>,
}

struct Sum {
    squares: Vec<usize>,
    number: usize,
    /// Also with itself.
    overlaps: Vec<Overlap>,
}

/// The squares that two sums share, as a mask of each.
struct Overlap {
    other: usize,
    own_mask: u32,
    other_mask: u32,
}

impl Sums {
    fn new(model: &Model, clue: &Clue, kind: Kind) -> Self {
        let (mut sums, mut of_square) = (Vec::new(), vec![Vec::new(); model.layout().area()]);
        for (&numbered, &number) in &model.layout().clues {
            let mut seen = Vec::from_iter(clue.own.then_some(numbered));
            visit_seen(model.layout(), &clue.moves, numbered, |_| false, |cell| seen.push(cell));
            seen.retain(|&cell| model.allows(Slot::new(cell, kind)));
            let squares = seen.into_iter().map(Cell::index).sorted().dedup().collect_vec();
            if squares.len() <= MOST_SEEN {
                for (bit, &square) in squares.iter().enumerate() {
                    of_square[square].push((sums.len(), 1 << bit));
                }
                sums.push(Sum { squares, number, overlaps: Vec::new() });
            }
        }
        for Sum { squares, overlaps, .. } in &mut sums {
            let shared = squares.iter().enumerate().flat_map(|(bit, &square)| {
                of_square[square].iter().map(move |&(other, other_mask)| Overlap {
                    other,
                    own_mask: 1 << bit,
                    other_mask,
                })
            });
            *overlaps = (shared.sorted_by_key(|overlap| overlap.other))
                .coalesce(|a, b| match a.other == b.other {
                    true => {
                        Ok(Overlap { own_mask: a.own_mask | b.own_mask, other_mask: a.other_mask | b.other_mask, ..a })
                    }
                    false => Err((a, b)),
                })
                .collect();
        }
        Sums { sums, of_square }
    }
}

/// Its methods give `None` for a contradiction.
struct Deduction<'a> {
    sums: &'a Sums,
    /// Whether each square holds a piece.
    values: Vec<Option<bool>>,
    /// The squares that have a value, in the order in which they got it.
    decided: Vec<usize>,
    /// For each sum, its undecided squares, and how many of them hold a piece.
    rest: Vec<(u32, i64)>,
    /// The sums that have changed since they were compared.
    changed: Vec<usize>,
    is_changed: Vec<bool>,
    comparisons: usize,
}

impl<'a> Deduction<'a> {
    fn new(sums: &'a Sums) -> Self {
        let rest = |sum: &Sum| (((1u64 << sum.squares.len()) - 1) as u32, sum.number.min(MOST_SEEN + 1) as i64);
        Deduction {
            sums,
            values: vec![None; sums.of_square.len()],
            decided: Vec::new(),
            rest: sums.sums.iter().map(rest).collect(),
            changed: (0..sums.sums.len()).collect(),
            is_changed: vec![true; sums.sums.len()],
            comparisons: 0,
        }
    }

    fn conclude(mut self) -> Option<Vec<Option<bool>>> {
        self.propagate()?;
        let by_pairs = self.values.clone();
        let allowance = self.comparisons + MOST_COMPARISONS.min(COMPARISONS_PER_CLUE * self.sums.sums.len());
        loop {
            let known = self.decided.len();
            for square in 0..self.values.len() {
                self.try_both_ways(square)?;
                if self.comparisons > allowance {
                    return Some(by_pairs);
                }
            }
            if self.decided.len() == known {
                return Some(self.values);
            }
        }
    }

    fn try_both_ways(&mut self, square: usize) -> Option<()> {
        for value in [true, false] {
            if self.values[square].is_some() {
                break;
            }
            let known = self.decided.len();
            self.decide(square, value);
            let is_possible = self.propagate().is_some();
            self.undo(known);
            if !is_possible {
                self.decide(square, !value);
                self.propagate()?;
            }
        }
        Some(())
    }

    fn decide(&mut self, square: usize, value: bool) {
        self.values[square] = Some(value);
        self.decided.push(square);
        for &(sum, bit) in &self.sums.of_square[square] {
            let (open, lacking) = self.rest[sum];
            self.rest[sum] = (open & !bit, lacking - i64::from(value));
            if !std::mem::replace(&mut self.is_changed[sum], true) {
                self.changed.push(sum);
            }
        }
    }

    /// Goes back to when `known` squares were decided.
    fn undo(&mut self, known: usize) {
        for square in self.decided.drain(known..) {
            let held = i64::from(self.values[square].take() == Some(true));
            for &(sum, bit) in &self.sums.of_square[square] {
                let (open, lacking) = self.rest[sum];
                self.rest[sum] = (open | bit, lacking + held);
            }
        }
        for sum in self.changed.drain(..) {
            self.is_changed[sum] = false;
        }
    }

    fn propagate(&mut self) -> Option<()> {
        while let Some(sum) = self.changed.pop() {
            self.is_changed[sum] = false;
            let overlaps = &self.sums.sums[sum].overlaps;
            self.comparisons += overlaps.len();
            overlaps.iter().try_for_each(|overlap| self.compare(sum, overlap))?;
        }
        Some(())
    }

    /// Bounds the pieces on the shared squares, and so on the other squares of each sum.
    fn compare(&mut self, sum: usize, &Overlap { other, own_mask, other_mask }: &Overlap) -> Option<()> {
        let ((own_open, own_lacking), (other_open, other_lacking)) = (self.rest[sum], self.rest[other]);
        let (shared, only_own, only_other) = (own_open & own_mask, own_open & !own_mask, other_open & !other_mask);
        let least = (own_lacking - size(only_own)).max(other_lacking - size(only_other)).max(0);
        let most = own_lacking.min(other_lacking).min(size(shared));
        (least <= most).then(|| {
            self.settle(sum, shared, least, most);
            self.settle(sum, only_own, own_lacking - most, own_lacking - least);
            self.settle(other, only_other, other_lacking - most, other_lacking - least);
        })
    }

    /// Decides these open squares of a sum, if the bounds on their pieces leave no choice.
    fn settle(&mut self, sum: usize, mut squares: u32, least: i64, most: i64) {
        if most == 0 || least == size(squares) {
            while squares != 0 {
                self.decide(self.sums.sums[sum].squares[squares.trailing_zeros() as usize], most > 0);
                squares &= squares - 1;
            }
        }
    }
}

fn size(squares: u32) -> i64 {
    squares.count_ones().into()
}
