//! `compare`.

use crate::{Engine, Report};

use super::table::{self, Question};
use crate::cli::args::{CompareArgs, SearchArgs};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::{self, Wait};
use crate::cli::models::{Loaded, Models};
use crate::cli::output::Output;
use crate::cli::stats;

pub fn run(args: &CompareArgs) -> Result<Exit> {
    let (query, search) = (&args.query, &args.query.search);
    let models = Models::new(&query.model, search.limits.timeout)?;
    check_engine(args)?;
    if table::is_asked(query, &models)? {
        let flags =
            [("--against", args.against.is_some()), ("--cnf", args.cnf.is_some()), ("--encodings", args.encodings)];
        if let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given) {
            let message = format!("{flag} is about one model, so it makes no table");
            return Err(Failure::usage(message, "give one value, and text or json"));
        }
        return table::run(query, &models, Question::Compare, |loaded| engines(loaded, search));
    }
    let format = query.output.format(table::FOR_ONE_ROW, "a comparison")?;
    let loaded = models.load()?;
    let model = &loaded.model;
    let wait = Wait { started: models.started, timeout: search.limits.timeout, params: model.params().collect() };
    let options = || search.options(models.started.elapsed());
    Output::drawing(&query.output, |out| {
        let report = if let Some(path) = &args.against {
            let (name, bytes) = wait.read(path, input::read_long)?;
            let boards = stats::reading(|| model.read_boards(&name, &bytes, query.model.read_as.unwrap_or_default()))?;
            let comparison = model.compare_with(boards.value(), &options()?)?;
            search.conclude(
                &loaded,
                Report::compare(model, &comparison).with_notes(boards.notes()),
                comparison.outcome(),
            )
        } else if let Some(path) = &args.cnf {
            let (name, bytes) = wait.read(path, input::read_long)?;
            let marking = model.compare_with_cnf(&name, &bytes, &options()?)?;
            search.conclude(&loaded, Report::compare_with_cnf(model, &marking), marking.outcome())
        } else if args.encodings {
            let comparison = model.compare_encodings(&options()?)?;
            search.conclude(&loaded, Report::compare_encodings(model, &comparison), comparison.outcome())
        } else {
            engines(&loaded, search)?
        };
        out.report(&report, format)
    })
}

fn engines(loaded: &Loaded, search: &SearchArgs) -> Result<Report> {
    let model = &loaded.model;
    let comparison = model.compare(&search.options(loaded.elapsed)?)?;
    Ok(search.conclude(loaded, Report::compare(model, &comparison), comparison.outcome()))
}

fn check_engine(args: &CompareArgs) -> Result<()> {
    let is_about_formulas = args.encodings || args.cnf.is_some();
    match args.query.search.engine {
        Engine::Auto => Ok(()),
        _ if args.against.is_some() => Ok(()),
        Engine::Varisat if is_about_formulas => Ok(()),
        Engine::Transfer if !is_about_formulas => Ok(()),
        _ if is_about_formulas => Err(Failure::usage("only a SAT solver can compare formulas", "leave --engine out")),
        _ => Err(Failure::usage("`compare` runs both engines", "leave --engine out, or add --against")),
    }
}
