//! Finds the answer with the ordinary search, and then proves it with the frozen encoding.

use std::path::Path;

use super::claim::{BOARDS, Claim, FORMAT, MANIFEST, MODEL, Manifest, Recipe, version_for};
use super::formulas::{Formulas, Obligation};
use super::proof_files::{self, EXTENSIONS};
use crate::base::count::Count;
use crate::base::error::Result;
use crate::base::halt::{Halt, Stoppable};
use crate::engines::EngineName;
use crate::engines::sat::divide;
use crate::model::{Model, SlotSet};
use crate::search::{self, Answer, Options, Outcome, Search};
use crate::store::disk::{self, NewFolder};
use crate::store::pieces::{Pieces, StoredCube};
use crate::symmetry::Group;
use crate::text::write_model;

/// A count is proved in cubes of about this many boards, since blocking clauses slow a solver as they pile up.
const BOARDS_PER_CUBE: usize = 1000;

impl Model {
    /// Writes a certificate that the model has no solution; or, with an objective and no bound, that a board is
    /// optimal. [`Verdict::of`](crate::Verdict::of) checks it.
    ///
    /// Nothing is written if the search is stopped, or if there is a solution where the claim needs none.
    /// With [`Options::plain`] the certificate rests on the textbook encoding alone.
    ///
    /// # Errors
    /// If `folder` holds anything but an earlier certificate, a file cannot be written, or the work would pass a limit.
    pub fn prove(&self, folder: impl AsRef<Path>, options: &Options) -> Result<Outcome> {
        self.certify(folder.as_ref(), options, false)
    }

    /// Writes a certificate that lists every solution and shows that there is no other.
    ///
    /// # Errors
    /// As [`prove`](Self::prove).
    pub fn prove_count(&self, folder: impl AsRef<Path>, options: &Options) -> Result<Outcome> {
        self.certify(folder.as_ref(), options, true)
    }

    fn certify(&self, folder: &Path, options: &Options, counts: bool) -> Result<Outcome> {
        let folder = NewFolder::new(folder, |names| holds_only_a_certificate(folder, names))?;
        let (model, path) = (self.clone(), folder.path().to_owned());
        let recipe = if options.is_plain() { Recipe::Textbook } else { Recipe::Tuned };
        // The search only suggests the claim, so it may use every shortcut whatever the recipe.
        let (outcome, is_written) = search::run(&options.clone().plain(false), move |search, halt| {
            let (answer, mut boards) = if counts {
                search.all_boards(&model, &search.group_or_smaller(&model), halt)?
            } else {
                (search.solve(&model, halt)?, Vec::new())
            };
            let Some(claim) = claim_of(&answer, &model, recipe, boards.len()) else { return Ok((answer, false)) };
            boards.sort_unstable();
            write(search, &model, recipe, claim, &boards, &path, halt)?;
            Ok((answer, true))
        })?;
        if is_written == Some(true) {
            folder.keep(MANIFEST)?;
        }
        Ok(outcome)
    }
}

/// Replacing a folder deletes its files, so a user's own `mine.cnf` or `certificate.json` must not pass for ours.
fn holds_only_a_certificate(folder: &Path, names: &[String]) -> bool {
    let is_ours = |name: &String| {
        [MANIFEST, MODEL, BOARDS].contains(&name.as_str())
            || name
                .rsplit_once('.')
                .is_some_and(|(stem, extension)| EXTENSIONS.contains(&extension) && Obligation::is_name(stem))
    };
    names.iter().all(is_ours) && disk::read(&folder.join(MANIFEST)).is_ok_and(|text| text.contains(FORMAT.name))
}

/// `None` if the answer is just a solution, which needs no certificate.
fn claim_of(answer: &Answer, model: &Model, recipe: Recipe, boards: usize) -> Option<Claim> {
    let objective = model.open_objective().and(answer.bound);
    if let Some(tally) = &answer.tally {
        let distinct = match recipe {
            Recipe::Tuned => tally.classes.as_ref().and_then(Count::to_u64).map(|classes| classes as usize),
            Recipe::Textbook => None,
        };
        return Some(Claim::Count { count: boards, distinct, objective });
    }
    match &answer.solution {
        None => Some(Claim::None),
        Some(best) => Some(Claim::Optimum { objective: objective?, board: Pieces::new(model, best.slots.slots()) }),
    }
}

fn write(
    search: &Search,
    model: &Model,
    recipe: Recipe,
    claim: Claim,
    boards: &[SlotSet],
    folder: &Path,
    halt: &Halt,
) -> Stoppable<()> {
    let context = &search.context;
    context.begin_stage(EngineName::Varisat);
    let formulas = Formulas::new(model, recipe, &claim, context.settings.budget)?;
    let parts = match &formulas.counted {
        Some(encoding) if boards.len() >= 2 * BOARDS_PER_CUBE => {
            divide(encoding, &Group::trivial(model), boards.len() / BOARDS_PER_CUBE, context.settings.budget, halt)?
        }
        _ => Vec::new(),
    };
    let stored_cubes: Vec<StoredCube> = parts.iter().map(|part| StoredCube::new(model, &part.cube)).collect();
    // Read back, so that their literals come in the order in which `verify` will see them.
    let cubes = stored_cubes.iter().map(|cube| cube.cube(model)).collect::<Result<Vec<_>>>()?;
    let obligations = formulas.obligations(&cubes, boards);
    let share = 1.0 / obligations.len() as f64;
    let prove = |obligation| proof_files::write(folder, &obligation, halt).map(|()| context.finish_cube(share));
    context.timed("proving", || context.threads.for_each(obligations, halt, prove))?;

    if formulas.counted.is_some() {
        let line = |board: &SlotSet| format!("{}\n", serde_json::json!(Pieces::new(model, board.slots())));
        disk::write(&folder.join(BOARDS), &boards.iter().map(line).collect::<String>())?;
    }
    disk::write(&folder.join(MODEL), &write_model(model))?;
    let manifest = Manifest { encoding: recipe, bound: model.bound(), claim, cubes: stored_cubes };
    Ok(disk::write(&folder.join(MANIFEST), &FORMAT.to_json(version_for(model), &manifest))?)
}
