//! Solutions drawn at random, each exactly as likely as any other.

use std::sync::{Arc, OnceLock};

use fastrand::Rng;
use num_bigint::BigUint;

use crate::base::count::Count;
use crate::base::error::Result;
use crate::check::{Solution, accept};
use crate::engines::{Tally, Wanted};
use crate::model::Model;
use crate::search::{Answer, Options, Outcome, Status, Stream, Task, Waiting};

/// Independent random solutions, each checked. A solution may come more than once, and the stream has no end,
/// unless there is no solution. If the search is stopped, the last item is an error of the kind
/// [`Stopped`](crate::ErrorKind::Stopped).
#[must_use]
pub struct Samples {
    stream: Stream<Solution>,
    /// How many solutions they are drawn from, once that is known.
    count: Arc<OnceLock<Count>>,
    first: Option<Solution>,
    has_open_objective: bool,
    seed: u64,
}

impl Model {
    /// Draws solutions uniformly at random, and other ones each time unless there is an [`Options::seed`]. With an
    /// objective and no bound, those are the optimal placements. The transfer engine draws from any number of solutions;
    /// the others first list them.
    ///
    /// ```
    /// let kings: queens::Model = "board.size = 12\npieces.king = 'any'\nrules = ['no-attack']".parse()?;
    /// let boards = kings.sample(&queens::Options::new().seed(7))?.take(3).collect::<Result<Vec<_>, _>>()?;
    /// assert_ne!(boards[0], boards[1]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no thread can be started. A limit that is passed is an item of the stream.
    pub fn sample(&self, options: &Options) -> Result<Samples> {
        let (model, count) = (self.clone(), Arc::new(OnceLock::new()));
        let (known, seed) = (Arc::clone(&count), options.seed_or_fresh());
        let stream = Stream::start(options, move |search, halt, send| {
            search.portfolio.admit_counting()?;
            let group = search.group_or_smaller(&model)?;
            let none = Answer { tally: Some(Tally { classes: None, ..Tally::zero() }), ..Answer::default() };
            let Some(settled) = &search.settle(&model, halt)?.0 else { return Ok(none) };
            // Engines number the solutions differently, and only on one thread does a race always have the same winner.
            let mut alone = search.context.clone();
            alone.threads = alone.threads.single();
            let number: Task<_> = &|engine, context, halt| engine.number(settled, &group, context, halt);
            let numbered = search.portfolio.answer(settled, Wanted::Count, number, &alone, halt)?;
            let (count, mut rng) = (numbered.count(), Rng::with_seed(seed));
            if count == BigUint::ZERO {
                return Ok(none);
            }
            known.get_or_init(|| Count::of(count.clone()));
            let mut batches = 0;
            loop {
                let numbers =
                    (0..numbered.batch_size(batches, &search.context)).map(|_| below(&count, &mut rng)).collect();
                for board in numbered.boards(numbers, &search.context, halt)? {
                    send(accept(&model, board, "the search")?)?;
                }
                batches = batches.saturating_add(1);
            }
        })?;
        Ok(Samples { stream, count, first: None, has_open_objective: self.open_objective().is_some(), seed })
    }
}

/// A uniform number below `end`. It draws as many bits as `end` has, and tries again if they are too much:
/// a remainder would favour the small numbers.
fn below(end: &BigUint, rng: &mut Rng) -> BigUint {
    let digits = end.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..digits).map(|_| rng.u32(..)).collect()) >> (32 * digits - end.bits());
        if number < *end {
            return number;
        }
    }
}

impl Iterator for Samples {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Result<Solution>> {
        self.next_with(&mut |_| Ok(()))
    }
}

impl Samples {
    pub(crate) fn next_with(&mut self, waiting: Waiting) -> Option<Result<Solution>> {
        let item = self.stream.next(waiting).transpose()?;
        if let (None, Ok(solution)) = (&self.first, &item) {
            self.first = Some(solution.clone());
        }
        Some(item)
    }

    /// What is established so far. Once a solution has been read, it has their count, and its status is `Solved`
    /// until the search is stopped.
    pub fn outcome(&self) -> Outcome {
        let mut outcome = Outcome { seed: Some(self.seed), ..self.stream.outcome() };
        let Some(first) = &self.first else { return outcome };
        (outcome.count, outcome.at_least, outcome.symmetries) = (self.count.get().cloned(), None, None);
        outcome.denies_boards = true;
        if !self.stream.has_ended() {
            outcome.status = Status::Solved;
        }
        if self.has_open_objective {
            (outcome.solution, outcome.bound) = (Some(first.clone()), first.objective());
        }
        outcome
    }
}
