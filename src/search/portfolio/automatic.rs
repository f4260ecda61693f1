//! The automatic engine. varisat keeps what it answers in an instant. Anything else is a race, in which the engine
//! with the best outlook gets most of the effort, and the others insure against a wrong guess.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::entry::{Entry, passes_limit};
use super::listing::{Emitted, Trial};
use super::{restarts, sweeping, symmetric, turns};
use crate::base::error::Result;
use crate::base::halt::{Abort, Effort, Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::engines::armies::Armies;
use crate::engines::backtrack::Backtracker;
use crate::engines::parts::Emit;
use crate::engines::sat::Sat;
use crate::engines::{
    Context, EngineName, Estimate, Gap, Opening, Outlook, Searcher, Tally, Threads, Wanted, covers, local, optimise,
    packing,
};
use crate::model::{Amount, Kinds, Model, Objective, Sense};
use crate::symmetry::Group;

/// The engines that can prove. Of two with the same outlook, the earlier is the favourite.
const PROVERS: [Prover; 3] = [ARMIES, BACKTRACKER, SAT];
const ARMIES: Prover = Prover { engine: &Armies, classes_to_win: 16 };
/// SAT pays far more for each further class, so the backtracker need show only a few.
const BACKTRACKER: Prover = Prover { engine: &Backtracker, classes_to_win: 128 };
const SAT: Prover = Prover { engine: &Sat, classes_to_win: 4096 };

pub(super) const INSTANT: Effort = Effort::millis(3);
/// Past this many slots, encoding alone takes longer than an instant.
const LARGEST_INSTANT: usize = 400;
/// No prover gets more than this many times the effort of another, so a wrong guess costs no more than that.
pub(super) const LARGEST_SHARE: u64 = 8;
/// The shares in a search for one board, where entries that are less sure join the provers.
const LEAST_FAVOURITE_SHARE: u64 = 4;
const SWEEP_SHARE: u64 = 2;
const LOCAL_SHARE: u64 = 2;
const SYMMETRIC_SHARE: u64 = 2;

type NarrowGap = fn(&mut Gap, &Context, &Halt) -> Stoppable<()>;
/// With their shares, against one for the yes-or-no questions. Each declines a model unless it usually wins there.
const OTHER_WAYS: [(NarrowGap, u64); 2] =
    [(covers::narrow_gap, 4 * LARGEST_SHARE), (|gap, context, halt| Sat.narrow_gap(gap, context, halt), 4)];

#[derive(Clone, Copy)]
struct Prover {
    engine: &'static dyn Searcher,
    /// In a race to list, it has won once it has found this many classes, and then goes on alone.
    classes_to_win: usize,
}

/// A prover that admits the model.
struct Candidate {
    prover: Prover,
    estimate: Estimate,
    share: u64,
}

#[derive(Default)]
pub(crate) struct Automatic {
    /// Set once varisat has failed to answer in an instant, so that later stages do not try it again.
    is_hard: AtomicBool,
}

impl Searcher for Automatic {
    fn name(&self, context: &Context) -> EngineName {
        Sat.name(context)
    }

    fn admit(&self, model: &Model, wanted: Wanted, context: &Context) -> Result<Estimate> {
        Ok(candidates(model, wanted, context)?[0].estimate)
    }

    fn find(&self, model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
        let find = |prover: Prover, context: &Context, halt: &Halt| prover.engine.find(model, context, halt);
        // A question with an allowance is one of an optimisation's many, at which the quick ways have had their turn.
        let is_fresh = !halt.has_allowance();
        if is_fresh && let Some(answer) = self.try_varisat_briefly(model, context, halt, find)? {
            return Ok(answer);
        }
        let candidates = match candidates(model, Wanted::OneBoard, context) {
            Ok(candidates) => candidates,
            // Nothing could prove that there is no board, so local search must not look for ever.
            Err(refusal) => return Ok(Some(self.guess(model, context, halt)?.ok_or(refusal)?)),
        };
        let favourite_share = candidates[0].share;
        let mut entries = entries(candidates, context, &find);
        for entry in &mut entries {
            entry.share *= LEAST_FAVOURITE_SHARE.div_ceil(favourite_share);
        }
        if is_fresh {
            let work = |halt: &Halt| {
                let own = apart(context, context.threads.single());
                Ok((Some(local::find_eventually(model, &own, halt)?), own))
            };
            entries.push(Entry { share: LOCAL_SHARE, setup: Effort(0), work: Box::new(work) });
        }
        if is_fresh
            && context.allows(Shortcut::SymmetricFirst)
            && let Ok(sat) = Sat.admit(model, Wanted::OneBoard, context)
        {
            let work = |halt: &Halt| {
                let own = apart(context, context.threads.single());
                Ok((Some(symmetric::find(model, &own, halt)?), own))
            };
            entries.push(Entry {
                share: SYMMETRIC_SHARE,
                setup: Effort(INSTANT.0 + sat.setup.0 / 2),
                work: Box::new(work),
            });
        }
        // An optimisation races a sweep of its own.
        if is_fresh
            && model.objective().is_none()
            && let Some(setup) = sweeping::wait_to_find(model, context)
        {
            let work = |halt: &Halt| {
                let own = apart(context, context.threads.single());
                Ok((sweeping::find(model, &own, halt)?, own))
            };
            entries.push(Entry { share: SWEEP_SHARE, setup, work: Box::new(work) });
        }
        Ok(adopt(context, race(entries, context, halt)?))
    }

    fn enumerate(
        &self,
        model: &Model,
        group: &Group,
        emit: Option<Emit>,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Tally> {
        let emitted = Emitted::new(group, emit, context);
        let trial = |prover: Prover, own: &Context, halt: &Halt| {
            Ok((prover, emitted.try_engine(prover.engine, prover.classes_to_win, model, own, halt)?))
        };
        if let Some((_, Trial::Finished(tally))) = self.try_varisat_briefly(model, context, halt, trial)? {
            return Ok(tally);
        }
        let candidates = candidates(model, Wanted::AllBoards, context)?;
        match race(entries(candidates, context, &trial), context, halt)? {
            ((_, Trial::Finished(tally)), own) => Ok(adopt(context, (tally, own))),
            ((winner, Trial::FoundEnough), _) => {
                context.ledger().favourite = None;
                emitted.finish_with(winner.engine, model, halt)
            }
        }
    }

    fn optimum(
        &self,
        model: &Model,
        objective: Objective,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Option<Solution>> {
        let optimum = |prover: Prover, own: &Context, halt: &Halt| prover.engine.optimum(model, objective, own, halt);
        match self.try_varisat_briefly(model, context, halt, optimum)? {
            Some(best) => Ok(best),
            None if Armies.admit(model, Wanted::OneBoard, context).is_ok() => optimum(ARMIES, context, halt),
            None => optimise::by_questions(self, model, objective, context, halt),
        }
    }

    fn opening(
        &self,
        model: &Model,
        objective: Objective,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Option<Opening>> {
        context.timed("bounds", || match objective.sense {
            Sense::Maximize => packing::opening(model, objective, context, halt),
            Sense::Minimize => covers::opening(model, context, halt),
        })
    }

    fn guess(&self, model: &Model, context: &Context, halt: &Halt) -> Stoppable<Option<Solution>> {
        local::find_quickly(model, context, halt)
    }

    fn derive_total(&self, model: &Model, kinds: Kinds, context: &Context) -> Amount {
        let totals = PROVERS.iter().map(|prover| prover.engine.derive_total(model, kinds, context));
        totals.fold(Amount::any(), Amount::and)
    }

    fn narrow_gap(&self, gap: &mut Gap, context: &Context, halt: &Halt) -> Stoppable<()> {
        // They all work on the one gap, so each gains from the boards and bounds of the others.
        let gap = &*gap;
        let aside = &Context { threads: context.threads.single(), ..context.clone() };
        let questions = |halt: &Halt| optimise::close_by_questions(self, gap.clone(), context, halt);
        let mut entries = vec![Entry { share: 1, setup: Effort(0), work: Box::new(questions) }];
        for (other_way, share) in OTHER_WAYS {
            let work = move |halt: &Halt| {
                other_way(&mut gap.clone(), aside, halt)?;
                if gap.width() == 0 { Ok(()) } else { Err(Abort::Stopped) }
            };
            entries.push(Entry { share, setup: Effort(0), work: Box::new(work) });
        }
        race(entries, context, halt)
    }

    fn needs_tight_bound(&self, question: &Model, context: &Context) -> bool {
        PROVERS.iter().any(|prover| prover.engine.needs_tight_bound(question, context))
    }
}

impl Automatic {
    /// Races the provers with equal shares.
    pub(super) fn on_any_prover<T: Send>(
        &self,
        model: &Model,
        context: &Context,
        halt: &Halt,
        work: impl Fn(&dyn Searcher, &Context, &Halt) -> Stoppable<T> + Sync,
    ) -> Stoppable<T> {
        let work = |prover: Prover, own: &Context, halt: &Halt| work(prover.engine, own, halt);
        if let Some(answer) = self.try_varisat_briefly(model, context, halt, work)? {
            return Ok(answer);
        }
        let mut candidates = candidates(model, Wanted::OneBoard, context)?;
        for candidate in &mut candidates {
            candidate.share = 1;
        }
        Ok(adopt(context, race(entries(candidates, context, &work), context, halt)?))
    }

    /// What varisat alone, on one thread, makes of `work` in an instant.
    fn try_varisat_briefly<T>(
        &self,
        model: &Model,
        context: &Context,
        halt: &Halt,
        work: impl FnOnce(Prover, &Context, &Halt) -> Stoppable<T>,
    ) -> Stoppable<Option<T>> {
        if !context.allows(Shortcut::VarisatFirst) || model.slot_count() > LARGEST_INSTANT || self.is_hard.load(Relaxed)
        {
            return Ok(None);
        }
        context.note(Shortcut::VarisatFirst);
        let own = apart(context, context.threads.single());
        let result = halt.within(INSTANT, |halt| work(SAT, &own, halt));
        let answer = if passes_limit(&result) { None } else { result? };
        self.is_hard.store(answer.is_none(), Relaxed);
        Ok(answer.map(|answer| adopt(context, (answer, own))))
    }
}

/// The provers that admit the model, the favourite first. If there is none, it is the last one's refusal.
fn candidates(model: &Model, wanted: Wanted, context: &Context) -> Result<Vec<Candidate>> {
    let (mut candidates, mut refusal) = (Vec::new(), None);
    for prover in PROVERS {
        match prover.engine.admit(model, wanted, context) {
            Ok(estimate) => candidates.push(Candidate { prover, estimate, share: weight(estimate.outlook) }),
            Err(error) => refusal = Some(error),
        }
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.share));
    let Some(least) = candidates.last().map(|candidate| candidate.share) else {
        return Err(refusal.expect("there are provers"));
    };
    for candidate in &mut candidates {
        candidate.share = (candidate.share / least).min(LARGEST_SHARE);
    }
    Ok(candidates)
}

/// A poor outlook is less sure than a good one, so it is less far from fair.
fn weight(outlook: Outlook) -> u64 {
    match outlook {
        Outlook::Poor => 1,
        Outlook::Fair => LARGEST_SHARE / 2,
        Outlook::Good => LARGEST_SHARE / 2 * LARGEST_SHARE,
        Outlook::Decisive => LARGEST_SHARE / 2 * LARGEST_SHARE * LARGEST_SHARE,
    }
}

/// Each gives its answer together with the context that it worked in. The favourite has the threads.
fn entries<'a, T>(
    candidates: Vec<Candidate>,
    context: &'a Context,
    work: &'a (impl Fn(Prover, &Context, &Halt) -> Stoppable<T> + Sync),
) -> Vec<Entry<'a, (T, Context)>> {
    let mut entries = Vec::new();
    for Candidate { prover, estimate, share } in candidates {
        let is_favourite = entries.is_empty();
        let work = move |halt: &Halt| {
            let own = apart(context, if is_favourite { context.threads } else { context.threads.single() });
            if is_favourite {
                context.ledger().favourite = Some(own.ledger.clone());
            }
            Ok((work(prover, &own, halt)?, own))
        };
        entries.push(Entry { share, setup: estimate.setup, work: Box::new(work) });
    }
    entries
}

pub(super) fn race<T: Send>(entries: Vec<Entry<T>>, context: &Context, halt: &Halt) -> Stoppable<T> {
    match context.threads {
        Threads::Inline => restarts::race(entries, halt),
        Threads::Pool(_) => turns::race(entries, halt),
    }
}

/// A context with a ledger of its own, so that an engine leaves no trace if it loses.
pub(super) fn apart(context: &Context, threads: Threads) -> Context {
    Context::new(context.settings.clone(), threads)
}

/// Takes over the winner's ledger, and passes its answer on.
fn adopt<T>(context: &Context, (answer, winner): (T, Context)) -> T {
    let record = winner.ledger().clone();
    context.ledger().adopt(record);
    answer
}
