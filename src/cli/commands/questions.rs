//! `check`, `unique`, `hint`, `steps` and `explain`.

use crate::{Format, Model, Options, Outcome, Report};

use crate::cli::args::{CheckArgs, HintArgs, QuestionArgs};
use crate::cli::exit::{Exit, Result};
use crate::cli::input;
use crate::cli::models::Models;
use crate::cli::output::Output;

pub fn check(args: &CheckArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_FIGURES, "a check")?;
    let loaded = Models::new(&args.model, None)?.load()?;
    Output::drawing(&args.output, |out| {
        let (name, bytes) = input::read(&args.board)?;
        let board = loaded.model.read_board(&name, &bytes, args.model.read_as.unwrap_or_default())?;
        out.report(&Report::check(board.value()).with_notes(board.notes()).with_notes(&loaded.notes), format)
    })
}

pub fn unique(args: &QuestionArgs) -> Result<Exit> {
    ask(args, "the answer of `unique`", |model, options| {
        let uniqueness = model.unique(options)?;
        Ok((Report::unique(model, &uniqueness), uniqueness.outcome().clone()))
    })
}

pub fn steps(args: &QuestionArgs) -> Result<Exit> {
    ask(args, "steps", |model, options| {
        let path = model.steps(options)?;
        Ok((Report::steps(model, &path), path.outcome().clone()))
    })
}

pub fn hint(args: &HintArgs) -> Result<Exit> {
    if args.next {
        return ask(&args.question, "a hint", |model, options| {
            let path = model.next_step(options)?;
            Ok((Report::steps(model, &path), path.outcome().clone()))
        });
    }
    ask(&args.question, "a hint", |model, options| {
        let hint = model.hint(options)?;
        Ok((Report::hint(model, &hint), hint.outcome().clone()))
    })
}

pub fn explain(args: &QuestionArgs) -> Result<Exit> {
    ask(args, "an explanation", |model, options| {
        let explanation = model.explain(options)?;
        Ok((Report::explain(model, &explanation), explanation.outcome().clone()))
    })
}

fn ask(args: &QuestionArgs, what: &str, question: fn(&Model, &Options) -> Result<(Report, Outcome)>) -> Result<Exit> {
    let format = args.output.format(Format::FOR_FIGURES, what)?;
    let loaded = Models::new(&args.model, args.search.limits.timeout)?.load()?;
    Output::drawing(&args.output, |out| {
        let (report, outcome) = question(&loaded.model, &args.search.options(loaded.elapsed)?)?;
        out.report(&args.search.conclude(&loaded, report, &outcome), format)
    })
}
