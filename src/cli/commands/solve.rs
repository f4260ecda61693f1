//! `solve` and `count`.

use crate::{Format, Report};

use super::table::{self, Question};
use crate::cli::args::{CountArgs, QueryArgs};
use crate::cli::exit::{Exit, Result};
use crate::cli::models::{Loaded, Models};
use crate::cli::output::Output;

pub fn solve(args: &QueryArgs) -> Result<Exit> {
    let models = Models::new(&args.model, args.search.limits.timeout)?;
    let solve = |loaded: &Loaded| {
        let model = &loaded.model;
        let outcome = model.solve(&args.search.options(loaded.elapsed)?)?;
        Ok(args.search.conclude(loaded, Report::solve(model, &outcome), &outcome))
    };
    if table::is_asked(args, &models)? {
        return table::run(args, &models, Question::Solve, solve);
    }
    let format = args.output.format(Format::FOR_BOARDS, "a solution")?;
    let loaded = models.load()?;
    format.admit(&loaded.model)?;
    Output::drawing(&args.output, |out| out.report(&solve(&loaded)?, format))
}

pub fn count(CountArgs { by, no_distinct, query: args }: &CountArgs) -> Result<Exit> {
    let models = Models::new(&args.model, args.search.limits.timeout)?;
    let count = |loaded: &Loaded| {
        let model = &loaded.model;
        let options = args.search.options(loaded.elapsed)?.distinct(!no_distinct);
        let outcome = if by.is_empty() { model.count(&options) } else { model.count_by(by, &options) }?;
        Ok(args.search.conclude(loaded, Report::count(model, &outcome), &outcome))
    };
    let is_plotted = !by.is_empty() && matches!(args.output.named_format(), Some(Format::Html | Format::Svg));
    if table::is_asked(args, &models)? || is_plotted {
        let question = Question::Count { is_by_pieces: !by.is_empty(), has_distinct: !no_distinct };
        return table::run(args, &models, question, count);
    }
    let format = args.output.format(table::FOR_ONE_ROW, "a count")?;
    let loaded = models.load()?;
    Output::drawing(&args.output, |out| out.report(&count(&loaded)?, format))
}
