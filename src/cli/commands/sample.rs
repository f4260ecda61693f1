//! `sample`.

use crate::{Format, Printer, Report};

use crate::cli::args::SampleArgs;
use crate::cli::exit::{Exit, Result};
use crate::cli::models::Models;
use crate::cli::output::Output;
use crate::cli::terminal;

pub fn run(args: &SampleArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_BOARDS, "a sample of solutions")?;
    let loaded = Models::new(&args.model, args.search.limits.timeout)?.load()?;
    let model = &loaded.model;
    format.admit(model)?;
    let capacity = format.capacity(model).unwrap_or(usize::MAX);
    Output::drawing(&args.output, |out| {
        let mut samples = model.sample(&args.search.options(loaded.elapsed)?)?;
        out.expect_many_lines();
        let mut printer = Printer::new(model, format, &out.style(), out)?;
        let mut drawn = 0;
        // One more than a document holds shows that it has to be cut.
        for solution in samples.by_ref().take(args.limit.min(capacity.saturating_add(1))) {
            printer.solution(&*solution?)?;
            drawn += 1;
        }
        let outcome = samples.outcome();
        let report = args.search.conclude(&loaded, Report::sample(model, &outcome, capacity.min(drawn)), &outcome);
        for warning in printer.finish(&report)? {
            terminal::note(warning);
        }
        Ok(Exit::of_answer(report.answer()))
    })
}
