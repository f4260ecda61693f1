//! `solve` and `count`.

use queens::{Format, Model, Report};

use super::table::{self, Question};
use crate::args::QueryArgs;
use crate::exit::{Exit, Result};
use crate::input::Models;
use crate::output::Output;

pub fn solve(args: &QueryArgs) -> Result<Exit> {
    let models = Models::new(&args.model)?;
    let solve = |model: &Model| {
        let outcome = model.solve(&args.search.options()?)?;
        Ok(args.search.encoding.conclude(Report::solve(model, &outcome), &outcome))
    };
    if table::is_asked(args, &models)? {
        return table::run(args, &models, Question::Solve, solve);
    }
    let format = args.output.format(Format::FOR_BOARDS, "a solution")?;
    let model = models.model()?;
    format.admit(&model)?;
    Output::with(args.output.path.as_deref(), |out| out.report(&solve(&model)?, format))
}

pub fn count(args: &QueryArgs) -> Result<Exit> {
    let models = Models::new(&args.model)?;
    let count = |model: &Model| {
        let outcome = model.count(&args.search.options()?)?;
        Ok(args.search.encoding.conclude(Report::count(model, &outcome), &outcome))
    };
    if table::is_asked(args, &models)? {
        return table::run(args, &models, Question::Count, count);
    }
    let format = args.output.format(Format::FOR_TABLES, "a count")?;
    let model = models.model()?;
    Output::with(args.output.path.as_deref(), |out| out.report(&count(&model)?, format))
}
