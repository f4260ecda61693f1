//! `check`, `unique`, `hint` and `explain`.

use queens::{Format, Model, Options, Report};

use crate::args::{CheckArgs, QuestionArgs};
use crate::exit::{Exit, Result};
use crate::input::{self, Models};
use crate::output::Output;

pub fn check(args: &CheckArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_FIGURES, "a check")?;
    let model = Models::new(&args.model)?.model()?;
    Output::with(args.output.path.as_deref(), |out| {
        let (name, bytes) = input::read(&args.board)?;
        out.report(&Report::check(&model.read_placement(&name, &bytes)?), format)
    })
}

pub fn unique(args: &QuestionArgs) -> Result<Exit> {
    ask(args, "the answer of `unique`", |model, options| {
        let uniqueness = model.unique(options)?;
        Ok(args.search.encoding.conclude(Report::unique(model, &uniqueness), uniqueness.outcome()))
    })
}

pub fn hint(args: &QuestionArgs) -> Result<Exit> {
    ask(args, "a hint", |model, options| {
        let hint = model.hint(options)?;
        Ok(args.search.encoding.conclude(Report::hint(model, &hint), hint.outcome()))
    })
}

pub fn explain(args: &QuestionArgs) -> Result<Exit> {
    ask(args, "an explanation", |model, options| {
        let explanation = model.explain(options)?;
        Ok(args.search.encoding.conclude(Report::explain(model, &explanation), explanation.outcome()))
    })
}

fn ask(args: &QuestionArgs, what: &str, question: impl FnOnce(&Model, &Options) -> Result<Report>) -> Result<Exit> {
    let format = args.output.format(Format::FOR_FIGURES, what)?;
    let model = Models::new(&args.model)?.model()?;
    Output::with(args.output.path.as_deref(), |out| out.report(&question(&model, &args.search.options()?)?, format))
}
