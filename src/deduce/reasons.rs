//! The fewest instances that force a fact, by implicit hitting sets (as in Gamba, Bogaerts and Guns, 2023).
//!
//! A witness against a fact breaks some instances, and any set that forces the fact has one of those. So the search
//! branches on them. Witnesses stay good until one of their changes is ruled out, so most steps reuse old ones.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::prover::Prover;
use super::repair::{Finding, Witness};
use super::system::Reason;
use crate::base::halt::Stoppable;
use crate::sat::Lit;

/// Sets up to this size are always searched in full. Larger ones get the work below, for each step.
const ALWAYS_EXACT: usize = 2;
const WORK_FOR_EXACT: u64 = 12_000_000;
const WORK_FOR_GREEDY: u64 = 6_000_000;
/// A set that takes more guesses than this to judge is passed over.
const GUESSES: usize = 3000;
const GUESSES_TO_MEND_WITNESS: usize = 12;
const GUESSES_FOR_FURTHER_FACTS: usize = 300;
/// For each fact.
const MOST_WITNESSES: usize = 96;

/// A fact, and instances that force it.
pub(super) type Forcing = (Lit, Vec<Reason>);

pub(super) struct Reasons<'a> {
    pub prover: Prover<'a>,
    /// For each fact that is asked about, the witnesses against it.
    witnesses: FxHashMap<Lit, Vec<Rc<Witness>>>,
}

impl<'a> Reasons<'a> {
    pub fn new(prover: Prover<'a>, facts: impl Iterator<Item = Lit>) -> Self {
        Reasons { prover, witnesses: facts.map(|fact| (fact, Vec::new())).collect() }
    }

    /// One of the facts with at most `most` reasons, if the search finds any. None has fewer, unless the work ran out.
    pub fn fewest(&mut self, facts: &[Lit], most: usize) -> Stoppable<Option<Forcing>> {
        for fact in facts {
            let repair = &self.prover.repair;
            let is_good = |witness: &Rc<Witness>| !witness.changes.iter().any(|&change| repair.is_fixed(change));
            self.witnesses.entry(*fact).or_default().retain(is_good);
        }
        let mut deadline = u64::MAX;
        for size in 1..=most.min(self.prover.system.instances.len()).max(1) {
            if size == ALWAYS_EXACT + 1 {
                deadline = self.prover.repair.work + WORK_FOR_EXACT;
            }
            for &fact in facts {
                let mut chosen = Vec::new();
                if self.extend(fact, &mut chosen, &mut Vec::new(), size, deadline)? {
                    return Ok(Some((fact, self.shrunk(fact, chosen)?)));
                }
            }
            if self.prover.repair.work > deadline {
                return Ok(self.greedy(facts, size)?.filter(|forcing| forcing.1.len() <= most));
            }
        }
        Ok(None)
    }

    /// Whatever the work, if all the instances together force the fact.
    pub fn any(&mut self, fact: Lit) -> Stoppable<Option<Forcing>> {
        Ok(self.prover.minimal_core(!fact)?.map(|core| (fact, core)))
    }

    /// Whether these instances are quickly seen to force the fact.
    pub fn plainly_force(&mut self, fact: Lit, reasons: &[Reason]) -> Stoppable<bool> {
        Ok(self.witnesses_beside(fact, reasons).next().is_none()
            && matches!(self.prover.try_find(!fact, reasons, GUESSES_FOR_FURTHER_FACTS)?, Finding::Impossible))
    }

    /// Without each instance that the fact does not need.
    pub fn shrunk(&mut self, fact: Lit, mut reasons: Vec<Reason>) -> Stoppable<Vec<Reason>> {
        for position in (0..reasons.len()).rev() {
            let reason = reasons.remove(position);
            if self.prover.find(!fact, &reasons)?.is_some() {
                reasons.insert(position, reason);
            }
        }
        reasons.sort_unstable();
        Ok(reasons)
    }

    /// The known witnesses against the fact that keep all these instances.
    fn witnesses_beside(&self, fact: Lit, reasons: &[Reason]) -> impl Iterator<Item = &Rc<Witness>> {
        self.witnesses[&fact].iter().filter(|witness| !witness.broken.iter().any(|broken| reasons.contains(broken)))
    }

    /// Adds up to `room` instances, none of them `passed`, such that `chosen` forces the fact. False if there are none.
    fn extend(
        &mut self,
        fact: Lit,
        chosen: &mut Vec<Reason>,
        passed: &mut Vec<Reason>,
        room: usize,
        deadline: u64,
    ) -> Stoppable<bool> {
        self.prover.repair.work += 10 + 2 * self.witnesses[&fact].len() as u64;
        if self.prover.repair.work > deadline {
            return Ok(false);
        }
        let open =
            |witness: &Witness| witness.broken.iter().copied().filter(|broken| !passed.contains(broken)).collect_vec();
        let known = self.witnesses_beside(fact, chosen).take(if room == 0 { 1 } else { usize::MAX });
        let known = known.map(|witness| open(witness)).sorted_by_key(Vec::len).collect_vec();
        if needs_more_than(room, &known) {
            return Ok(false);
        }
        let choices = match known.into_iter().next() {
            Some(choices) => choices,
            None => match self.witness(fact, chosen, room > 1)? {
                Ok(witness) => open(&witness),
                Err(is_forced) => return Ok(is_forced),
            },
        };
        let before = passed.len();
        for reason in choices.into_iter().filter(|_| room > 0) {
            chosen.push(reason);
            if self.extend(fact, chosen, passed, room - 1, deadline)? {
                return Ok(true);
            }
            chosen.pop();
            passed.push(reason);
        }
        passed.truncate(before);
        Ok(false)
    }

    /// A new witness that keeps these instances or, failing that, whether there is surely none. One that is `mended`
    /// keeps as many more as is easy.
    fn witness(&mut self, fact: Lit, reasons: &[Reason], is_mended: bool) -> Stoppable<Result<Rc<Witness>, bool>> {
        let mut witness = match self.prover.try_find(!fact, reasons, GUESSES)? {
            Finding::Possible(witness) => witness,
            Finding::Impossible => return Ok(Err(true)),
            Finding::Unknown => return Ok(Err(false)),
        };
        let (mut kept, mut given_up) = (reasons.to_vec(), Vec::new());
        while is_mended && let Some(&next) = witness.broken.iter().find(|broken| !given_up.contains(*broken)) {
            kept.push(next);
            match self.prover.try_find(!fact, &kept, kept.len() + GUESSES_TO_MEND_WITNESS)? {
                Finding::Possible(better) if better.broken.len() <= witness.broken.len() => witness = better,
                _ => given_up.extend(kept.pop()),
            }
        }
        let witness = Rc::new(witness);
        for &change in &witness.changes {
            if let Some(known) = self.witnesses.get_mut(&!change) {
                known.insert(known.partition_point(|other| other.broken.len() < witness.broken.len()), witness.clone());
                known.truncate(MOST_WITNESSES);
            }
        }
        Ok(Ok(witness))
    }

    /// For fact after fact, takes the instance that most witnesses break until none is left. No set has fewer than
    /// `least`.
    fn greedy(&mut self, facts: &[Lit], least: usize) -> Stoppable<Option<Forcing>> {
        let (deadline, mut best) = (self.prover.repair.work + WORK_FOR_GREEDY, None::<Forcing>);
        for &fact in facts {
            let shortest = best.as_ref().map_or(usize::MAX, |best| best.1.len());
            if self.prover.repair.work > deadline || shortest <= least {
                break;
            }
            let mut chosen = Vec::new();
            while chosen.len() < shortest.saturating_mul(2) {
                let mut broken =
                    self.witnesses_beside(fact, &chosen).flat_map(|witness| &witness.broken).copied().collect_vec();
                if broken.is_empty() {
                    match self.witness(fact, &chosen, true)? {
                        Ok(witness) => broken.extend(&witness.broken),
                        Err(true) => {
                            let reasons = self.shrunk(fact, chosen)?;
                            best = if reasons.len() < shortest { Some((fact, reasons)) } else { best };
                            break;
                        }
                        Err(false) => break,
                    }
                }
                broken.sort_unstable();
                let Some(commonest) = broken.chunk_by(|a, b| a == b).max_by_key(|run| run.len()) else { break };
                chosen.push(commonest[0]);
            }
        }
        Ok(best)
    }
}

/// Whether it plainly takes more than `room` instances to have one of each set.
fn needs_more_than(room: usize, sets: &[Vec<Reason>]) -> bool {
    let (mut used, mut disjoint) = (Vec::<Reason>::new(), 0);
    for set in sets {
        if set.is_empty() {
            return true;
        }
        if !set.iter().any(|reason| used.contains(reason)) {
            used.extend(set);
            disjoint += 1;
        }
    }
    disjoint > room
}
