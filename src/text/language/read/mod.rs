//! Feeds a document to the builder. This checks spelling and types; the builder checks meaning.

mod bare;
mod board;
mod grids;
mod numbers;
mod outline;
mod params;
mod piece;
mod puzzle;
pub(super) mod puzzle_form;
mod rule;
mod values;

use board::BoardTable;
pub(super) use outline::check_outline;
use puzzle::Puzzle;

use super::document::{Document, usual_spelling};
use super::expr::{self, Params};
use super::setup::Setup;
use crate::base::error::{At, Error, ErrorKind, Result};
use crate::base::halt::Halt;
use crate::model::builder::{Board, ModelBuilder, Piece, Squares};
use crate::model::{Measure, Model, Objective, Sense, UpTo};
use crate::text::counts;
use crate::text::node::{Node, Value};
use crate::text::reading::Reading;

pub(super) fn model(document: &Document, setup: &Setup) -> Result<Reading<Model>> {
    located(document, |params| build(document, setup, params))
}

/// The model's parts, not yet validated.
pub(super) fn draft(document: &Document, setup: &Setup) -> Result<ModelBuilder> {
    located(document, |params| Ok(collect(document, setup, params)?.value))
}

/// `read` leaves in its argument the parameters that were worked out, for the sake of an error.
fn located<T>(document: &Document, read: impl FnOnce(&mut Vec<(String, i64)>) -> Result<T>) -> Result<T> {
    let mut params = Vec::new();
    read(&mut params).map_err(|error| {
        if error.kind() == ErrorKind::Stopped {
            return Error::new(ErrorKind::Stopped, error.message());
        }
        let (culprit, _) = document.follow(error.path());
        let values = culprit.as_text().and_then(|text| expr::values_in(text, &params));
        document.locate(values.into_iter().fold(error, |error, values| error.more_help(format!("here {values}"))))
    })
}

fn collect(document: &Document, setup: &Setup, params: &mut Vec<(String, i64)>) -> Result<Reading<ModelBuilder>> {
    let (root, halt) = (&document.root, &setup.halt());
    root.read("pieces", piece::check_number)?;
    let no_board = || Error::input("the model has no board").help("add one, as in `board = { size = 8 }`");
    // A grid from outside is a whole board.
    let empty = Node { value: Value::Table(Vec::new()), span: 0..0 };
    let has_grid = setup.map.is_some() || setup.regions.is_some() || setup.puzzle.is_some();
    let table = root.get("board").or(has_grid.then_some(&empty)).ok_or_else(no_board)?;
    let form = puzzle_form::read(root)?;
    let mut puzzle = Puzzle::read(setup, form.as_ref())?;
    let board = BoardTable::read(document, table, setup).at("board")?;
    // The first value of a parameter is the one that it takes.
    let mut fixed = puzzle.as_mut().map(|puzzle| puzzle.fix_params(table, setup)).transpose()?.unwrap_or_default();
    let by_grids = board
        .grids
        .fix_params(|name| root.get("params").is_some_and(|params| params.get(name).is_some()))
        .at("board")?;
    fixed.extend(by_grids);
    root.read("params", |table| params::evaluate(table, &fixed, params))?;

    let mut pieces = root.read("pieces", |table| piece::read_all(table, params, halt))?.unwrap_or_default();
    if let Some(weight) = setup.weights.as_ref().map(numbers::weights_in_file).transpose()? {
        pieces.iter_mut().for_each(|piece| piece.weight = weight.clone());
    }
    let mut notes = board.grids.notes(params);
    let mut board = board.finish(puzzle.as_ref(), params, halt).at("board")?;
    if let Some(puzzle) = puzzle {
        board = puzzle.fill(board, &mut pieces);
        notes.extend(puzzle.notes);
    }
    if !setup.walls.is_empty() {
        board = board.walls(Squares::from_iter(setup.walls.iter().copied()));
    }
    let mut builder = builder(root, board, pieces, params, halt)?;
    builder.puzzle_form = form;
    Ok(Reading { value: builder, notes })
}

fn build(document: &Document, setup: &Setup, params: &mut Vec<(String, i64)>) -> Result<Reading<Model>> {
    let Reading { value: builder, mut notes } = collect(document, setup, params)?;
    let (root, model) = (&document.root, builder.build()?);
    notes.extend(counts::wrong_number_of_regions(&model));
    let reads_weights = |objective: Objective| matches!(objective.measure, Measure::Pieces(_) | Measure::Weight(_));
    if setup.weights.is_some() && !model.objective().is_some_and(reads_weights) {
        notes
            .push("No objective of this model reads the weights. Add `minimize` or `maximize` with a kind.".to_owned());
    }
    // Both `per` and expressions name them by this word. A model without pieces is only for a picture.
    let uses_regions = || {
        root.entries().iter().any(|entry| !matches!(&*entry.key, "about" | "puzzle") && entry.node.mentions("region"))
    };
    if setup.regions.is_some() && !uses_regions() && counts::total(&model, model.all_kinds()).most() > 0 {
        notes.push("No rule of this model uses the regions. The built-in model `regions` does.".to_owned());
    }
    Ok(Reading { value: model, notes })
}

fn builder(root: &Node, board: Board, pieces: Vec<Piece>, params: &Params, halt: &Halt) -> Result<ModelBuilder> {
    let mut builder = pieces.into_iter().fold(Model::builder(board), ModelBuilder::piece);
    builder.params = params.to_vec();
    for entry in root.entries() {
        let node = &entry.node;
        let objective = |builder: ModelBuilder, sense| Ok(builder.objective(sense, values::names(node)?));
        builder = match usual_spelling(&entry.key) {
            "about" => node.text("a string").map(|about| builder.about(about)),
            "rules" => (node.each(|rule| rule::read(rule, params, halt)))
                .map(|rules| rules.into_iter().fold(builder, ModelBuilder::rule)),
            "minimal" => values::names(node).map(|kinds| builder.minimal(kinds)),
            "maximal" => values::names(node).map(|kinds| builder.maximal(kinds)),
            "minimize" => objective(builder, Sense::Minimize),
            "maximize" => objective(builder, Sense::Maximize),
            "up-to" => (node.each(|map| values::choice(map, "`up-to` map", &UpTo::NAMES)))
                .map(|maps| maps.into_iter().fold(builder, ModelBuilder::up_to)),
            _ => Ok(builder),
        }
        .at(entry.key.as_str())?;
    }
    Ok(builder)
}
