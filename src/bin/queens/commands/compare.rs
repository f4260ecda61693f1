//! `compare`.

use queens::{Format, Model, Placement, Report};

use super::table::{self, Question};
use crate::args::{CompareArgs, EngineName};
use crate::exit::{Exit, Failure, Result};
use crate::input::{self, Models};
use crate::output::Output;

pub fn run(CompareArgs { against, query: args }: &CompareArgs) -> Result<Exit> {
    let models = Models::new(&args.model)?;
    if against.is_none() && args.search.engine != EngineName::Auto {
        return Err(Failure::usage("`compare` runs both engines", "leave --engine out, or add --against"));
    }
    let compare = |model: &Model, theirs: Option<&[Placement]>| {
        let options = args.search.options()?;
        let comparison = match theirs {
            Some(boards) => model.compare_with(boards, &options)?,
            None => model.compare(&options)?,
        };
        Ok(args.search.encoding.conclude(Report::compare(model, &comparison), comparison.outcome()))
    };
    if table::is_asked(args, &models)? {
        if against.is_some() {
            let message = "--against compares one list, so it makes no table";
            return Err(Failure::usage(message, "give one value, and text or json"));
        }
        return table::run(args, &models, Question::Compare, |model| compare(model, None));
    }
    let format = args.output.format(Format::FOR_TABLES, "a comparison")?;
    let model = models.model()?;
    let theirs = against.as_deref().map(input::read).transpose()?;
    let theirs = theirs.map(|(name, bytes)| model.read_placements(&name, &bytes)).transpose()?;
    Output::with(args.output.path.as_deref(), |out| out.report(&compare(&model, theirs.as_deref())?, format))
}
