//! The rival solutions that a puzzle of regions has had. Each keeps count of its pieces in every region, so that it is
//! quick to tell whether a move would spoil it or let it back in.

use std::collections::VecDeque;

use super::ground::Partition;
use crate::model::{Amount, Cell, Kind, Kinds, SlotSet};

const REMEMBERED: usize = 200;

struct Rival {
    board: SlotSet,
    /// For each quota and region.
    held: Vec<Vec<usize>>,
    /// How many of those counts are wrong.
    misses: usize,
}

pub(super) struct Rivals<'a> {
    quotas: &'a [(Kinds, Amount)],
    /// The latest first.
    known: VecDeque<Rival>,
}

impl<'a> Rivals<'a> {
    pub fn new(quotas: &'a [(Kinds, Amount)]) -> Self {
        Rivals { quotas, known: VecDeque::new() }
    }

    /// The boards are solutions with these regions.
    pub fn remember(&mut self, boards: Vec<SlotSet>, regions: &Partition) {
        let region_count = regions.iter().flatten().max().map_or(0, |last| last + 1);
        for board in boards.into_iter().rev() {
            let held = |(kinds, _): &(Kinds, Amount)| {
                let mut held = vec![0; region_count];
                let pieces = board.slots().iter().filter(|slot| kinds.contains(slot.kind));
                pieces.filter_map(|slot| regions[slot.cell.index()]).for_each(|region| held[region] += 1);
                held
            };
            self.known.push_front(Rival { held: self.quotas.iter().map(held).collect(), board, misses: 0 });
        }
        self.known.truncate(REMEMBERED);
    }

    /// Those that are solutions now.
    pub fn admitted(&self) -> impl Iterator<Item = &SlotSet> {
        self.known.iter().filter(|rival| rival.misses == 0).map(|rival| &rival.board)
    }

    /// Of those with a piece on the cell, how many are solutions before it moves between these regions, and after.
    pub fn admitted_around_move(&self, cell: Cell, from: usize, to: usize) -> [usize; 2] {
        let (mut before, mut after) = (0, 0);
        // One move mends at most two counts of each quota.
        for rival in self.known.iter().filter(|rival| rival.misses <= 2 * self.quotas.len()) {
            if let Some(kind) = rival.board.kind_on(cell) {
                before += usize::from(rival.misses == 0);
                after += usize::from(rival.misses_after_move(self.quotas, kind, from, to) == 0);
            }
        }
        [before, after]
    }

    pub fn follow_move(&mut self, cell: Cell, from: usize, to: usize) {
        for rival in &mut self.known {
            let Some(kind) = rival.board.kind_on(cell) else { continue };
            rival.misses = rival.misses_after_move(self.quotas, kind, from, to);
            for (held, _) in rival.held.iter_mut().zip(self.quotas).filter(|(_, (kinds, _))| kinds.contains(kind)) {
                held[from] -= 1;
                held[to] += 1;
            }
        }
    }
}

impl Rival {
    fn misses_after_move(&self, quotas: &[(Kinds, Amount)], kind: Kind, from: usize, to: usize) -> usize {
        let mut misses = self.misses;
        for (held, (_, count)) in self.held.iter().zip(quotas).filter(|(_, (kinds, _))| kinds.contains(kind)) {
            let wrong = |counts: [usize; 2]| counts.into_iter().filter(|&pieces| !count.contains(pieces)).count();
            misses = misses + wrong([held[from] - 1, held[to] + 1]) - wrong([held[from], held[to]]);
        }
        misses
    }
}
