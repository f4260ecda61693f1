//! The automatic engine. varisat keeps what it answers in an instant. Anything else is a race, in which the engine
//! that the model's structure favours gets most of the time, and the others insure against a wrong guess.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::enumerate::Emit;
use super::turns::{Runner, race};
use super::{Engine, Search, Tally, lock};
use crate::ErrorKind;
use crate::base::halt::{Abort, Effort, Halt, Run};
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::check::blocking::{blockers_take_over, no_piece_shields};
use crate::encode;
use crate::engines::backtrack;
use crate::model::{Constraint, Kind, Model, SlotSet};
use crate::symmetry::Group;

const INSTANT: Effort = Effort::millis(3);
/// Past this many slots, encoding alone takes longer than an instant.
const LARGEST_INSTANT: usize = 400;
/// Once the backtracker has found this many classes, it has won: SAT pays far more for each further one.
const RICH: usize = 128;
/// The same for varisat, which must show more.
const RICH_FOR_SAT: usize = 4096;

/// On larger boards the backtracker rarely finds a first solution sooner than a solver that learns.
const LARGEST_FOR_BACKTRACKING: usize = 4096;

const FAVOURITE_SHARE: u64 = 8;
const LOCAL_SHARE: u64 = 2;

impl Search {
    pub(super) fn is_automatic(&self) -> bool {
        self.options.engine == Engine::Auto && !self.options.is_plain() && self.options.solver.is_none()
    }

    /// The two engines that can prove, the favourite first, each with its share.
    fn provers(&self, model: &Model, wants_all: bool) -> [(Engine, u64); 2] {
        let has = |is_it: fn(&Constraint) -> bool| model.constraints().iter().any(is_it);
        let has_cover = model.has_cover();
        let rides = |kind: Kind| model.piece(kind).moves.rides().next().is_some();
        // The backtracker prunes these rules weakly or not at all.
        let needs_sight = !no_piece_shields(model)
            || has(|rule| matches!(rule, Constraint::Attacks { .. }))
            || (has_cover && !blockers_take_over(model, model.all_kinds()));
        let (backtrack, varisat) = match self.frame_for(model) {
            Some(frame) if frame.slack() < 0 || (frame.slack() == 0 && frame.side() > 16) => (1, FAVOURITE_SHARE),
            _ if needs_sight => (1, FAVOURITE_SHARE / 2),
            _ if has_cover && !model.kinds().all(rides) => (1, 1),
            _ if wants_all || (model.kinds().all(rides) && model.slot_count() <= LARGEST_FOR_BACKTRACKING) => {
                (FAVOURITE_SHARE, 1)
            }
            _ => (1, 1),
        };
        let mut provers = [(Engine::Backtrack, backtrack), (Engine::Varisat, varisat)];
        provers.sort_by_key(|prover| std::cmp::Reverse(prover.1));
        provers
    }

    /// The one engine to use where there can be no race.
    pub(crate) fn favourite_engine(&self, model: &Model, wants_all: bool) -> Engine {
        let [(favourite, share), (_, other_share)] = self.provers(model, wants_all);
        let is_clear = (share > other_share || wants_all) && backtrack::admit(model, self.options.budget()).is_ok();
        match self.options.engine {
            Engine::Auto if self.is_automatic() && is_clear => favourite,
            Engine::Auto => Engine::Varisat,
            chosen => chosen,
        }
    }

    pub(super) fn decide_automatically(&self, model: &Model, halt: &Halt) -> Run<Option<Solution>> {
        // A question with an allowance is one of an optimisation's many, at which the quick ways have had their turn.
        let is_fresh = !halt.has_allowance();
        if is_fresh && let Some(answer) = self.if_instant(model, halt, |search, halt| search.decide(model, halt))? {
            return Ok(answer);
        }
        if backtrack::admit(model, self.options.budget()).is_err()
            && let Err(refusal) = encode::admit(model, self.options.shortcuts, self.options.budget())
        {
            // Nothing could prove that there is no board, so local search must not look for ever.
            return Ok(Some(self.find_quickly(model, halt)?.ok_or(refusal)?));
        }
        let mut runners = self.runners(model, self.provers(model, false), |search, halt| search.decide(model, halt));
        if is_fresh {
            let local = self.rival(Engine::Auto, false);
            runners.push(Runner::new(LOCAL_SHARE, Effort(0), move |halt| {
                Ok((Some(local.find_eventually(model, halt)?), local))
            }));
        }
        let (answer, winner) = race(runners, halt)?;
        self.adopt(&winner);
        Ok(answer)
    }

    pub(super) fn enumerate_automatically(
        &self,
        model: &Model,
        group: &Group,
        emit: Option<Emit>,
        halt: &Halt,
    ) -> Run<()> {
        // Several engines may come to one class, which must go out once.
        let seen = Mutex::new(BTreeSet::new());
        let least = |board: &SlotSet| group.orbit(board).swap_remove(0);
        let emit_new = |board: &SlotSet| match emit {
            Some(emit) if lock(&seen).insert(least(board)) => emit(board),
            _ => Ok(()),
        };
        // The tally if the engine finishes, or nothing if it shows that there are many classes.
        let attempt = |search: &Search, halt: &Halt| {
            let classes = Mutex::new(0);
            let enough = if search.options.engine == Engine::Backtrack { RICH } else { RICH_FOR_SAT };
            let watch = |board: &SlotSet| {
                *lock(&classes) += 1;
                self.ledger().workers.extend(emit.map(|_| search.worker()));
                emit_new(board).and_then(|()| if *lock(&classes) >= enough { Err(Abort::Stopped) } else { Ok(()) })
            };
            search.ledger().tally = Some(Tally::default());
            match search.enumerate(model, group, Some(&watch), &halt.child(false)) {
                Err(Abort::Stopped) if *lock(&classes) >= enough => Ok(None),
                result => result.map(|()| search.ledger().tally),
            }
        };
        if let Some(tally) = self.if_instant(model, halt, attempt)?.flatten() {
            self.ledger().tally = Some(tally);
            return Ok(());
        }
        let (tally, winner) = race(self.runners(model, self.provers(model, true), attempt), halt)?;
        if tally.is_some() {
            self.adopt(&winner);
            self.ledger().tally = tally;
            return Ok(());
        }
        self.ledger().favourite = None;
        let seen = std::mem::take(&mut *lock(&seen));
        let emit_rest =
            |board: &SlotSet| emit.filter(|_| !seen.contains(&least(board))).map_or(Ok(()), |emit| emit(board));
        self.with_options(winner.options).enumerate(model, group, emit.map(|_| &emit_rest as Emit), halt)
    }

    /// Runs work that either engine can do by itself. Under `auto` they get equal shares.
    pub(super) fn with_either_prover<T: Send>(
        &self,
        model: &Model,
        halt: &Halt,
        work: impl Fn(&Search, &Halt) -> Run<T> + Copy + Send,
    ) -> Run<T> {
        if !self.is_automatic() {
            return work(self, halt);
        }
        if let Some(answer) = self.if_instant(model, halt, work)? {
            return Ok(answer);
        }
        let (answer, winner) = race(self.runners(model, [(Engine::Varisat, 1), (Engine::Backtrack, 1)], work), halt)?;
        self.adopt(&winner);
        Ok(answer)
    }

    /// What varisat alone, on one thread, makes of `work` in an instant.
    pub(super) fn if_instant<T>(
        &self,
        model: &Model,
        halt: &Halt,
        work: impl FnOnce(&Search, &Halt) -> Run<T>,
    ) -> Run<Option<T>> {
        let is_worth_trying = model.slot_count() <= LARGEST_INSTANT && !self.is_hard.load(Relaxed);
        if !(self.is_automatic() && self.allows(Shortcut::VarisatFirst) && is_worth_trying) {
            return Ok(None);
        }
        self.note(Shortcut::VarisatFirst);
        let search = self.rival(Engine::Varisat, false);
        let answer = match halt.within(INSTANT, |halt| work(&search, halt)) {
            Err(Abort::Failed(error)) if error.kind() == ErrorKind::Limit => None,
            result => result?,
        };
        match answer {
            Some(_) => self.adopt(&search),
            None => self.is_hard.store(true, Relaxed),
        }
        Ok(answer)
    }

    fn runners<'a, T>(
        &'a self,
        model: &Model,
        provers: [(Engine, u64); 2],
        work: impl Fn(&Search, &Halt) -> Run<T> + Copy + Send + 'a,
    ) -> Vec<Runner<'a, (T, Search)>> {
        let slots = model.slot_count() as u64;
        let runner = |(position, (engine, share))| {
            let search = self.rival(engine, position == 0);
            let setup = Effort(if engine == Engine::Varisat { 2000 * slots } else { slots * slots.min(1 << 14) });
            if position == 0 {
                self.ledger().favourite = Some(search.ledger.clone());
            }
            Runner::new(share, setup, move |halt| Ok((work(&search, halt)?, search)))
        };
        let fits = |prover: &(Engine, u64)| {
            prover.0 != Engine::Backtrack || backtrack::admit(model, self.options.budget()).is_ok()
        };
        provers.into_iter().filter(fits).enumerate().map(runner).collect()
    }

    /// A search with a ledger of its own, so that it leaves no trace if it loses.
    fn rival(&self, engine: Engine, has_pool: bool) -> Search {
        Search::with_threads(self.options.clone().engine(engine), if has_pool { self.threads } else { 1 })
    }

    fn adopt(&self, winner: &Search) {
        let theirs = winner.ledger().clone();
        self.ledger().adopt(theirs);
    }
}
