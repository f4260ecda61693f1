//! `pair`: a largest matching, by augmenting paths (Kuhn, 1955).

use std::collections::VecDeque;

use super::Position;
use crate::model::{Cell, Kinds, Slot};

impl Position<'_> {
    /// The `by` pieces, and then the `target` pieces, that a largest matching leaves over.
    pub(super) fn unpaired(&self, by: Kinds, target: Kinds) -> Vec<Slot> {
        let (attackers, targets) = (Vec::from_iter(self.pieces(by)), Vec::from_iter(self.pieces(target)));
        let number = |cell: Cell| targets.partition_point(|other| other.cell < cell);
        let reach: Vec<Vec<usize>> =
            attackers.iter().map(|&piece| self.victims(piece, target).into_iter().map(number).collect()).collect();
        let (mut target_of, mut attacker_of) = (vec![None; attackers.len()], vec![None; targets.len()]);
        // For each target, the last search that came to it, and from which attacker.
        let mut reached = vec![(usize::MAX, 0); targets.len()];
        for start in 0..attackers.len() {
            let (mut queue, mut free) = (VecDeque::from([start]), None);
            while free.is_none()
                && let Some(attacker) = queue.pop_front()
            {
                for &next in &reach[attacker] {
                    if reached[next].0 != start {
                        reached[next] = (start, attacker);
                        match attacker_of[next] {
                            Some(holder) => queue.push_back(holder),
                            None => free = Some(next),
                        }
                    }
                }
            }
            while let Some(taken) = free {
                let attacker = reached[taken].1;
                attacker_of[taken] = Some(attacker);
                free = target_of[attacker].replace(taken);
            }
        }
        let pieces = attackers.into_iter().zip(target_of).chain(targets.into_iter().zip(attacker_of));
        pieces.filter(|(_, partner)| partner.is_none()).map(|(piece, _)| piece).collect()
    }
}
