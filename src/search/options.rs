//! How a search is run. No option changes an answer.

use std::ffi::OsString;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use web_time::SystemTime;

use super::outcome::Progress;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::heap::MeteredAllocator;
use crate::base::memory::Bytes;
use crate::base::shortcut::Shortcuts;
use crate::base::thresholds::Thresholds;
use crate::check::walk::GEOMETRY;
use crate::engines::{Context, Engine, Settings, Threads};
use crate::model::Geometry;
use crate::sat::{Encodings, Program};

/// More threads than this only use up memory.
const MAX_THREADS: usize = 1024;

type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// Settings for a search. The default is the automatic engine on all cores, with no time limit.
#[derive(Clone)]
#[must_use]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) shortcuts: Shortcuts,
    pub(crate) thresholds: Thresholds,
    pub(crate) threads: usize,
    pub(crate) encodings: Encodings,
    pub(crate) wants_stats: bool,
    pub(crate) is_inline: bool,
    pub(crate) wants_distinct: bool,
    pub(crate) confirms: bool,
    /// For a second opinion: the engines that may take part.
    pub(crate) second_route: Option<Vec<Engine>>,
    pub(crate) geometry: Geometry,
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_effort: Option<Duration>,
    pub(crate) max_memory: Option<Bytes>,
    pub(crate) seed: Option<u64>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) solver: Option<Arc<Program>>,
    pub(crate) observer: Option<Observer>,
    /// Lets a test spoil each formula, to see the fault caught.
    #[cfg(test)]
    pub(crate) tamper: Option<fn(&mut crate::encode::Encoding)>,
    /// The same for the bounds of the linear engine, which are raised by this much.
    #[cfg(test)]
    pub(crate) overstated_bounds: i64,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            engine: Engine::Auto,
            shortcuts: Shortcuts::ALL,
            thresholds: Thresholds::USUAL,
            threads: 0,
            encodings: Encodings::default(),
            wants_stats: false,
            is_inline: false,
            wants_distinct: true,
            confirms: false,
            second_route: None,
            geometry: GEOMETRY,
            timeout: None,
            max_effort: None,
            max_memory: None,
            seed: None,
            cancel: None,
            solver: None,
            observer: None,
            #[cfg(test)]
            tamper: None,
            #[cfg(test)]
            overstated_bounds: 0,
        }
    }
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Options { engine, ..self }
    }

    /// Uses an outside DIMACS solver in place of varisat; the automatic engine then uses nothing else.
    /// It is run without a shell, with the formula's file as its last argument.
    ///
    /// Its boards are checked, but "no solution", and so a count or an optimum, is only its claim:
    /// see [`Outcome::is_checked`](crate::Outcome::is_checked).
    pub fn solver(self, program: impl Into<OsString>, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let program = Program::new(program.into(), args.into_iter().map(Into::into).collect());
        Options { solver: Some(program.into()), ..self }
    }

    /// As [`solver`](Self::solver), for a command in one string, such as `cadical -q`. Quotes keep spaces in a word.
    ///
    /// # Errors
    /// If it is empty, or a quote is not closed.
    pub fn solver_command(self, command: &str) -> Result<Self> {
        match Program::words(command, cfg!(windows)).as_deref() {
            Some([program, args @ ..]) => Ok(self.solver(program, args)),
            _ => {
                Err(Error::input("the solver needs a command, with its quotes closed")
                    .help("write it as in 'cadical -q'"))
            }
        }
    }

    /// The outside solver's program and arguments. Any of them may be a file that it reads.
    pub fn solver_files(&self) -> Vec<PathBuf> {
        self.solver.iter().flat_map(|solver| solver.command()).map(PathBuf::from).collect()
    }

    /// Uses the textbook encoding: pairwise conflicts, no symmetry breaking, no derived constraints, no case split.
    /// The automatic engine is then varisat, and the backtracker uses no symmetry.
    pub fn plain(self, plain: bool) -> Self {
        Options { shortcuts: if plain { Shortcuts::NONE } else { Shortcuts::ALL }, ..self }
    }

    /// Uses this many threads; 0 means one for each core. One thread and one seed always give the same output.
    pub fn threads(self, threads: usize) -> Self {
        Options { threads, ..self }
    }

    /// Runs the search on the caller's thread. It then starts no thread, opens no file and asks the system for
    /// nothing but the time; the default memory budget is 2 GiB. On WebAssembly this is the only way.
    ///
    /// The answers are the same, and one seed always gives the same output. Since no engine can be paused, the
    /// automatic engine and [`Solutions`](crate::Solutions) repeat some work, and may take a few times as long.
    pub fn inline(self, inline: bool) -> Self {
        Options { is_inline: inline, ..self }
    }

    /// Whether [`Model::count`](crate::Model::count) also counts the classes under the model's symmetries.
    /// By default it does.
    pub fn distinct(self, distinct: bool) -> Self {
        Options { wants_distinct: distinct, ..self }
    }

    /// Has [`Model::solve`](crate::Model::solve) and the counts get their answer again, by the most independent route that
    /// can finish: see [`Outcome::confirmed_by`](crate::Outcome::confirmed_by). If the two differ, that is an error of
    /// the kind [`Rejected`](crate::ErrorKind::Rejected). The time limit is for both together.
    pub fn confirm(self, confirm: bool) -> Self {
        Options { confirms: confirm, ..self }
    }

    /// Counts varisat's conflicts and each engine's effort for [`Stats`](crate::Stats), which slows varisat a little, and
    /// adds the field `stats` to the reports of [`Model::ask`](crate::Model::ask).
    pub fn stats(self, wants_stats: bool) -> Self {
        Options { wants_stats, ..self }
    }

    /// Stops after this long, with what was found so far.
    pub fn timeout(self, timeout: Duration) -> Self {
        Options { timeout: Some(timeout), ..self }
    }

    /// Stops after the work that a desktop core does in about this time, with what was found so far. The work is
    /// counted in the engines' own steps and the search runs [inline](Self::inline), so it stops at the same point on
    /// every machine.
    pub fn max_effort(self, effort: Duration) -> Self {
        Options { max_effort: Some(effort), ..self }
    }

    /// Refuses work that is estimated to need more bytes than this. The default is half the machine's memory.
    /// With the [`MeteredAllocator`], a search that outgrows it is also stopped.
    pub fn max_memory(self, bytes: u64) -> Self {
        Options { max_memory: Some(Bytes(bytes as f64)), ..self }
    }

    /// Seeds sampling and new puzzles, which otherwise differ each time; and local search, which otherwise has seed 0.
    pub fn seed(self, seed: u64) -> Self {
        Options { seed: Some(seed), ..self }
    }

    /// Stops when this signal is given, with what was found so far.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Options { cancel: Some(cancel.clone()), ..self }
    }

    /// Calls `observer` about ten times a second, on the thread that waits for the search.
    pub fn on_progress(self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Options { observer: Some(Arc::new(observer)), ..self }
    }

    /// Refuses options that contradict each other.
    pub(super) fn admit(&self) -> Result<()> {
        if self.solver.is_some() && !matches!(self.engine, Engine::Auto | Engine::Varisat) {
            let message = format!("the engine `{}` uses no SAT solver", self.engine);
            return Err(Error::input(message).help("leave out the solver or the engine"));
        }
        Ok(())
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.shortcuts == Shortcuts::NONE
    }

    /// Whether something is set that only the SAT engine can honour.
    pub(crate) fn needs_sat(&self) -> bool {
        self.is_plain() && self.second_route.is_none() || self.solver.is_some() || self.encodings.is_named()
    }

    /// Refuses `what` if it needs more bytes than the [budget](Self::max_memory). It is for a caller that keeps boards.
    ///
    /// # Errors
    /// One of the kind [`Limit`](crate::ErrorKind::Limit).
    pub fn admit_memory(&self, what: &str, bytes: usize) -> Result<()> {
        self.budget().admit(what, Bytes(bytes as f64))
    }

    pub(crate) fn budget(&self) -> Bytes {
        if self.runs_inline() {
            self.max_memory.unwrap_or(Bytes::INLINE_BUDGET)
        } else {
            Bytes::budget(self.max_memory)
        }
    }

    /// The seed for a question whose answer is to be random. One that is drawn has 32 bits, so that it is easy to
    /// copy and any reader of JSON keeps it exact.
    pub(crate) fn seed_or_fresh(&self) -> u64 {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(now.ok()) >> 32)
    }

    /// The same options for work that starts after this much of the time limit has gone.
    pub(crate) fn after(&self, spent: Duration) -> Options {
        Options { timeout: self.timeout.map(|timeout| timeout.saturating_sub(spent)), ..self.clone() }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    pub(super) fn runs_inline(&self) -> bool {
        self.is_inline || self.max_effort.is_some() || cfg!(target_family = "wasm")
    }

    /// Whether work must really end when it is stopped.
    pub(super) fn awaits_stop(&self) -> bool {
        self.timeout.is_some()
            || self.cancel.as_ref().map_or(MeteredAllocator::bytes_held().is_some(), Cancel::is_awaited)
    }

    /// With an empty ledger.
    pub(super) fn context(&self) -> Context {
        let threads = match self.threads {
            _ if self.runs_inline() => Threads::Inline,
            0 => Threads::pool(std::thread::available_parallelism().map_or(1, NonZero::get)),
            threads => Threads::pool(threads.min(MAX_THREADS)),
        };
        let settings = Settings {
            shortcuts: self.shortcuts,
            thresholds: self.thresholds,
            geometry: self.geometry,
            is_second_route: self.second_route.is_some(),
            encodings: self.encodings,
            wants_stats: self.wants_stats,
            budget: self.budget(),
            seed: self.seed.unwrap_or(0),
            solver: self.solver.clone(),
            #[cfg(test)]
            tamper: self.tamper,
            #[cfg(test)]
            overstated_bounds: self.overstated_bounds,
        };
        Context::new(settings, threads)
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("engine", &self.engine)
            .field("shortcuts", &self.shortcuts)
            .field("threads", &self.threads)
            .field("inline", &self.is_inline)
            .field("timeout", &self.timeout)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
