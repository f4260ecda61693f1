//! `compare`.

use queens::{Format, Model, Report};

use super::table::{self, Question};
use crate::args::{CompareArgs, EngineName, SearchArgs};
use crate::exit::{Exit, Failure, Result};
use crate::input::{self, Models};
use crate::output::Output;

pub fn run(args: &CompareArgs) -> Result<Exit> {
    let (query, search) = (&args.query, &args.query.search);
    let models = Models::new(&query.model)?;
    check_engine(args)?;
    if table::is_asked(query, &models)? {
        let flags =
            [("--against", args.against.is_some()), ("--cnf", args.cnf.is_some()), ("--encodings", args.encodings)];
        if let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given) {
            let message = format!("{flag} is about one model, so it makes no table");
            return Err(Failure::usage(message, "give one value, and text or json"));
        }
        return table::run(query, &models, Question::Compare, |model| engines(model, search));
    }
    let format = query.output.format(Format::FOR_TABLES, "a comparison")?;
    let model = models.model()?;
    Output::with(query.output.path.as_deref(), |out| {
        let report = if let Some(path) = &args.against {
            let (name, bytes) = input::read(path)?;
            let boards = model.read_placements(&name, &bytes)?;
            let comparison = model.compare_with(&boards, &search.options()?)?;
            search.encoding.conclude(Report::compare(&model, &comparison), comparison.outcome())
        } else if let Some(path) = &args.cnf {
            let (name, bytes) = input::read(path)?;
            let marking = model.compare_with_cnf(&name, &bytes, &search.options()?)?;
            search.encoding.conclude(Report::compare_with_cnf(&model, &marking), marking.outcome())
        } else if args.encodings {
            let comparison = model.compare_encodings(&search.options()?)?;
            search.encoding.conclude(Report::compare_encodings(&model, &comparison), comparison.outcome())
        } else {
            engines(&model, search)?
        };
        out.report(&report, format)
    })
}

fn engines(model: &Model, search: &SearchArgs) -> Result<Report> {
    let comparison = model.compare(&search.options()?)?;
    Ok(search.encoding.conclude(Report::compare(model, &comparison), comparison.outcome()))
}

fn check_engine(args: &CompareArgs) -> Result<()> {
    let is_about_formulas = args.encodings || args.cnf.is_some();
    match args.query.search.engine {
        EngineName::Auto => Ok(()),
        _ if args.against.is_some() => Ok(()),
        EngineName::Varisat if is_about_formulas => Ok(()),
        _ if is_about_formulas => Err(Failure::usage("only a SAT solver can compare formulas", "leave --engine out")),
        _ => Err(Failure::usage("`compare` runs both engines", "leave --engine out, or add --against")),
    }
}
