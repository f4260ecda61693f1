//! Which column to branch on: reliability branching (Achterberg, Koch and Martin, 2005). Columns are ranked by what
//! they have gained before, and those with too short a record are tried for a few pivots.

use super::node::Node;
use super::program::{Choice, Column};
use super::tableau::{TOLERANCE, Tableau};
use super::tree::{Tree, Verdict};
use crate::base::halt::Stoppable;

// The time for knights on 15 x 15 and 16 x 16 changes little if any of these is doubled. With no trials it triples.
const CANDIDATES: usize = 8;
const RELIABLE_SAMPLES: u32 = 4;
const TRIAL_PIVOTS: usize = 25;

impl Tree<'_> {
    pub(super) fn choose(&mut self, node: &mut Node, tableau: &Tableau) -> Stoppable<Verdict> {
        let room = (self.limit() - tableau.objective).max(TOLERANCE);
        let mut candidates = Vec::new();
        for (column, share) in tableau.shares() {
            if node.is_open(column) && share > TOLERANCE && share < 1.0 - TOLERANCE {
                let expected = |choice| self.gains.expected(column, choice, share);
                candidates.push((score([expected(Choice::Placed), expected(Choice::Banned)], room), column, share));
            }
        }
        candidates.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));

        let (mut best, mut highest) = (Verdict::Whole, f32::NEG_INFINITY);
        for &(mut value, column, share) in candidates.iter().take(CANDIDATES) {
            if self.gains.samples(column) < RELIABLE_SAMPLES {
                let mut gains = [0.0; 2];
                let sides = [(Choice::Placed, Choice::Banned), (Choice::Banned, Choice::Placed)];
                for (gain, (choice, other)) in gains.iter_mut().zip(sides) {
                    let objective = self.try_branch(node, tableau, column, choice)?;
                    *gain = objective.map_or(room, |objective| room.min(objective - tableau.objective));
                    self.gains.record(column, choice, share, *gain);
                    if objective.is_none() {
                        return Ok(Verdict::Forced(column, other));
                    }
                }
                value = score(gains, room);
            }
            if value > highest {
                (best, highest) = (Verdict::Branch(column, share), value);
            }
        }
        Ok(best)
    }

    /// The objective after a few pivots. `None` means that the branch is refuted.
    fn try_branch(
        &mut self,
        node: &mut Node,
        tableau: &Tableau,
        column: Column,
        choice: Choice,
    ) -> Stoppable<Option<f32>> {
        let mut trial = self.copy(tableau);
        trial.restrict(|other| (other == column).then_some(choice == Choice::Placed), |_| false);
        self.improve(&mut trial, self.limit(), TRIAL_PIVOTS)?;
        let mut objective = Some(trial.objective);
        if trial.objective > self.limit() {
            node.choices[column] = choice;
            self.proof.weigh(self.program, &node.choices, trial.weights());
            node.choices[column] = Choice::Open;
            if self.proof.bound() > self.target {
                objective = None;
            }
        }
        self.unused.push(trial);
        Ok(objective)
    }
}

/// The product of the gains on the two sides. Placing counts for less, since that side of a cover soon ends anyway.
/// Square roots, unlike other powers, are the same on every processor.
fn score(gains: [f32; 2], room: f32) -> f32 {
    let [placed, banned] = gains.map(|gain| gain.max(0.0).min(room) + TOLERANCE);
    placed.sqrt().sqrt() * banned
}
