//! Which column to branch on: reliability branching (Achterberg, Koch and Martin, 2005). Columns are ranked by what
//! they have added to the bound before, and those with too short a record are tried for a few pivots.

use super::Inference;
use super::relaxation::Relaxation;
use super::simplex::WHOLE;
use super::tree::{Mode, Tree, Verdict};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::lower::{Lit, Var};

const CANDIDATES: usize = 8;
const TRIAL_PIVOTS: usize = 25;
/// Up to this much is added to each share at random, so that dives differ.
const NOISE_IN_A_DIVE: f64 = 0.1;

impl Tree<'_> {
    /// `None` if no open column has a fraction.
    pub(super) fn choose(
        &mut self,
        relaxation: &Relaxation,
        shares: &[f64],
        halt: &Halt,
    ) -> Stoppable<Option<Verdict>> {
        let (room, leading) = ((self.limit() - relaxation.objective()).max(WHOLE), self.program.leading);
        let mut candidates = Vec::new();
        for (index, &share) in shares.iter().enumerate().filter(|entry| (WHOLE..1.0 - WHOLE).contains(entry.1)) {
            let column = Var::new(index);
            if index >= leading && candidates.first().is_some_and(|first: &(f64, Var, f64)| first.1.index() < leading) {
                break;
            }
            let worth = if self.mode == Mode::Dive {
                share + NOISE_IN_A_DIVE * self.rng.f64()
            } else {
                score(self.gains.expected(column, share), room)
            };
            candidates.push((worth, column, share));
        }
        halt.spend(Effort((4 * shares.len() + 40 * candidates.len()) as u64))?;
        candidates.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));

        let (mut best, mut highest) = (None, f64::NEG_INFINITY);
        for &(mut worth, column, share) in candidates.iter().take(CANDIDATES) {
            if self.mode != Mode::Dive && !self.gains.are_reliable(column) {
                let mut gains = [0.0; 2];
                for (gain, (lit, distance)) in
                    gains.iter_mut().zip([(column.is(true), 1.0 - share), (column.is(false), share)])
                {
                    let objective = self.try_branch(relaxation, lit, halt)?;
                    *gain = objective.map_or(room, |objective| room.min(objective - relaxation.objective()));
                    self.gains.record(lit, distance, *gain);
                    if objective.is_none() {
                        return Ok(Some(Verdict::Forced(!lit)));
                    }
                }
                worth = score(gains, room);
            }
            if worth > highest {
                (best, highest) = (Some(Verdict::Branch(column.is(true), 1.0 - share)), worth);
            }
        }
        Ok(best)
    }

    /// The objective after a few pivots. `None` means that the branch is refuted.
    fn try_branch(&mut self, relaxation: &Relaxation, lit: Lit, halt: &Halt) -> Stoppable<Option<f64>> {
        let (mark, mut objective) = (self.decisions.trail().len(), None);
        let fits = self.decisions.decide([lit]);
        if fits {
            let mut trial = self.workspace.copy(relaxation);
            trial.restrict(self.program, &self.decisions);
            trial.improve(self.limit(), TRIAL_PIVOTS, &mut self.workspace, halt)?;
            objective = Some(trial.objective());
            if trial.objective() > self.limit() {
                self.weigh(&trial, halt)?;
                objective = objective.filter(|_| self.proof.bound() <= self.aim());
            }
            self.workspace.recycle(trial);
        }
        self.decisions.undo(mark);
        if objective.is_none() {
            let reason = fits.then(|| self.proof.inference());
            [Inference::Try(lit)]
                .into_iter()
                .chain(reason)
                .chain([Inference::Back])
                .for_each(|it| self.client.follow(it));
        }
        Ok(objective)
    }
}

/// The product of the gains on the two sides. The side with the 1 counts for less, since it soon ends anyway.
/// Square roots, unlike other powers, are the same on every processor.
fn score(gains: [f64; 2], room: f64) -> f64 {
    let [one, zero] = gains.map(|gain| gain.max(0.0).min(room) + WHOLE);
    one.sqrt() * zero
}
