//! A path to the solution, one deduction at a time.

use std::fmt;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::shared::shared;
use crate::base::error::Result;
use crate::base::halt::{Effort, Halt, Stoppable, unless_too_large};
use crate::deduce::{self, Deducer, Difficulty, Grade, Inference, Instance, Name};
use crate::engines::lock;
use crate::model::{Model, Placement, Square, Terrain};
use crate::search::{self, Answer, Options, Outcome, Search, Status};

/// Naming the instances of a conflict is an extra, which must not take much longer than the answer. A conflict that
/// is hard to find has too many instances to be of help.
const EFFORT_FOR_INSTANCES: Effort = Effort::millis(15);
const EFFORT_FOR_INSTANCES_PER_SLOT: Effort = Effort(100_000);
/// For finding out whether the puzzle, without the player's marks, has just one solution.
const EFFORT_FOR_MISTAKES: Effort = Effort::millis(2000);

/// The result of [`Model::steps`] or [`Model::next_step`].
#[derive(Clone, Debug)]
pub struct Steps {
    outcome: Outcome,
    steps: Vec<Deduction>,
    difficulty: Option<Difficulty>,
    unknown_squares: Option<usize>,
    conflict: Vec<Reason>,
    mistakes: Vec<Square>,
}

/// What some instances of the rules force, given the earlier steps. It displays as a sentence.
#[derive(Clone, Debug)]
pub struct Deduction {
    placed: Placement,
    excluded: Vec<Square>,
    because: Vec<Reason>,
    sentence: String,
}

/// One instance of a rule: one row, one region, one clue. It displays as its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    rule: &'static str,
    squares: Vec<Square>,
    name: Name,
}

#[derive(Default)]
struct Path {
    steps: Vec<Inference>,
    unknown_squares: Option<usize>,
    conflict: Vec<Reason>,
    mistakes: Vec<Square>,
}

impl Model {
    /// Solves as a person would: always the next deduction that needs the fewest reasons. With several solutions it
    /// ends when nothing more is forced.
    ///
    /// Up to two reasons the fewest are certain, unless a reason is itself a hard count. Past that the search has a fixed amount of work for each step, and
    /// then takes the shortest list that it has found. No reason of a step can be spared.
    ///
    /// ```
    /// let puzzle = queens::ModelFile::built_in("regions")?.model(&queens::Setup::new())?;
    /// let path = puzzle.steps(&queens::Options::new())?;
    /// assert_eq!(path.steps().iter().map(|step| step.placed().pieces().len()).sum::<usize>(), 5);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the work would pass a limit.
    pub fn steps(&self, options: &Options) -> Result<Steps> {
        self.first_steps(usize::MAX, options)
    }

    /// Only the first of the [`steps`](Self::steps), and no grade. A player's pieces are [givens](Self::with_givens),
    /// and crossed squares are reserved.
    ///
    /// # Errors
    /// If the work would pass a limit.
    pub fn next_step(&self, options: &Options) -> Result<Steps> {
        self.first_steps(1, options)
    }

    fn first_steps(&self, most: usize, options: &Options) -> Result<Steps> {
        // The path is kept outside the search, so that a stop loses no step.
        let (model, so_far) = (self.clone(), Arc::new(Mutex::new(Path::default())));
        let path = Arc::clone(&so_far);
        let outcome = search::answer(options, move |search, halt| walk(search, &model, most, &path, halt))?;
        let Path { steps, unknown_squares, conflict, mistakes } = std::mem::take(&mut *lock(&so_far));
        let unknown_squares = unknown_squares.filter(|_| outcome.status() == Status::Solved);
        let is_whole = most == usize::MAX && unknown_squares.is_some();
        let difficulty = is_whole.then(|| Difficulty::of(steps.iter().map(|step| step.level)));
        let steps = steps.into_iter().map(|step| Deduction::new(self, step)).collect();
        Ok(Steps { outcome, steps, difficulty, unknown_squares, conflict, mistakes })
    }
}

fn walk(search: &Search, model: &Model, most: usize, path: &Mutex<Path>, halt: &Halt) -> Stoppable<Answer> {
    let (spent, counted) = halt.counting();
    let answer = search.solve(model, &counted)?;
    let Some(solution) = &answer.solution else {
        let conflict = instances_in_conflict(search, model, spent.get(), halt)?;
        let mistakes = mistakes(search, model, halt)?;
        *lock(path) = Path { conflict, mistakes, ..Path::default() };
        return Ok(answer);
    };
    let model = &model.clone().with_stored_bound(model.open_objective().and(solution.objective()))?;
    let mut deducer = Deducer::new(model, &solution.slots, search.context.settings.budget, halt)?;
    let forced = || {
        let shared = shared(search, &search.simplify(model, halt)?, &solution.slots, halt)?;
        Ok(move |fact| shared.has(fact))
    };
    // What the givens attack is no news to a player, so it goes with the first real step.
    let is_no_news = |step: &Inference| step.because.is_empty() && step.placed.is_empty();
    let mut next = deducer.step(forced)?;
    if let Some(attacked) = next.take_if(|step| is_no_news(step)) {
        next = Some(match deducer.step(forced)? {
            Some(step) => Inference { excluded: step.excluded.into_iter().merge(attacked.excluded).collect(), ..step },
            None => attacked,
        });
    }
    for taken in 1.. {
        let Some(step) = next.take() else { break };
        lock(path).steps.push(step);
        if taken < most {
            next = deducer.step(forced)?;
        }
    }
    lock(path).unknown_squares = Some(deducer.unknown_squares());
    Ok(answer.clone())
}

/// For a model without a solution, which it took `refutation` to find out. Empty if no instance is needed, or they
/// cost too much more than that.
pub(super) fn instances_in_conflict(
    search: &Search,
    model: &Model,
    refutation: Effort,
    halt: &Halt,
) -> Stoppable<Vec<Reason>> {
    let by_size = EFFORT_FOR_INSTANCES_PER_SLOT.times(model.slot_count() as u64);
    let allowance = Effort(EFFORT_FOR_INSTANCES.0 + by_size.0 + refutation.0);
    let found = deduce::conflict(model, allowance, search.context.settings.budget, halt);
    Ok(unless_too_large(found)?.iter().flatten().flatten().map(|instance| Reason::new(model, instance)).collect())
}

/// The pieces and crosses that differ from the solution, if the model without them has just one.
fn mistakes(search: &Search, model: &Model, halt: &Halt) -> Stoppable<Vec<Square>> {
    if model.puzzle_form().is_none() || model.has_objective() {
        return Ok(Vec::new());
    }
    let fresh = model.edited(|parts| {
        parts.pieces.iter_mut().filter(|piece| !piece.is_only_given).for_each(|piece| piece.givens.clear());
        parts.layout.terrain.iter_mut().filter(|it| **it == Terrain::Reserved).for_each(|it| *it = Terrain::Free);
    });
    if fresh.rulebook() != &fresh || fresh == *model {
        return Ok(Vec::new());
    }
    let only = halt.within(EFFORT_FOR_MISTAKES, |halt| {
        let Some(solution) = search.find(&fresh, halt)?.map(|solution| solution.into_slots()) else { return Ok(None) };
        let rivals = deduce::rivals(&fresh, &solution, 1, search.context.settings.budget, halt)?;
        Ok(rivals.is_empty().then_some(solution))
    });
    let Some(solution) = unless_too_large(only)?.flatten().flatten() else { return Ok(Vec::new()) };
    let wrong_pieces = model.givens().filter(|&given| !solution.contains(given));
    let crossed =
        solution.slots().iter().copied().filter(|slot| model.layout().terrain(slot.cell) == Terrain::Reserved);
    Ok(wrong_pieces.chain(crossed).map(|slot| slot.cell).sorted().map(|cell| model.layout().square(cell)).collect())
}

impl Steps {
    /// In a wrong position of a proper puzzle, the squares that the player has wrong.
    pub(crate) fn mistakes(&self) -> &[Square] {
        &self.mistakes
    }

    /// How the search ended. If there is no solution, the position is already wrong.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The steps, in order. If the search was stopped, they are those that it had found.
    pub fn steps(&self) -> &[Deduction] {
        &self.steps
    }

    /// The number of reasons that the hardest steps need, plus a fraction that grows with how many they are.
    /// It is our own measure. `None` unless the whole path was found.
    pub fn difficulty(&self) -> Option<f64> {
        self.difficulty.map(Difficulty::number)
    }

    /// The band that the [`difficulty`](Self::difficulty) is in.
    pub fn grade(&self) -> Option<Grade> {
        self.difficulty.map(Difficulty::grade)
    }

    /// How many squares the steps leave open. After a whole path, that is 0 just if there is one solution.
    pub fn open_squares(&self) -> Option<usize> {
        self.unknown_squares
    }

    /// If there is no solution: as [`Explanation::instances`](crate::Explanation::instances), beside all the givens.
    pub fn conflict(&self) -> &[Reason] {
        &self.conflict
    }
}

impl Deduction {
    fn new(model: &Model, Inference { placed, excluded, because, sentence, .. }: Inference) -> Self {
        Deduction {
            placed: Placement::new(model, placed.into_iter().collect()),
            excluded: excluded.into_iter().map(|cell| model.layout().square(cell)).collect(),
            because: because.iter().map(|instance| Reason::new(model, instance)).collect(),
            sentence,
        }
    }

    /// The pieces that it adds.
    pub fn placed(&self) -> &Placement {
        &self.placed
    }

    /// The squares that it shows to be empty, in reading order.
    pub fn excluded(&self) -> &[Square] {
        &self.excluded
    }

    /// The instances that it needs, beside the givens, the earlier steps and plain `no-attack`.
    pub fn because(&self) -> &[Reason] {
        &self.because
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Reason {
    fn new(model: &Model, instance: &Instance) -> Self {
        let squares = instance.cells.iter().map(|&cell| model.layout().square(cell)).collect();
        Reason { rule: instance.rule, squares, name: instance.name(model) }
    }

    /// The names of these reasons, with those of one sort together: "rows 3 and 4".
    pub(crate) fn names(reasons: &[Reason]) -> Vec<String> {
        Name::together(reasons.iter().map(|reason| &reason.name))
    }

    /// The rule's name, or `count` for a kind's total, or `bound`.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// For `place` and `require`, the whole group. For a rule that holds square by square, such as `cover`, `clue` or `pair`, the one
    /// square that the instance is about. A rule about the whole board has none.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
