//! `prove` and `verify`.

use std::time::Instant;

use queens::{Format, Options, Report, Verdict};

use crate::args::{ProveArgs, VerifyArgs, require_format, with_memory};
use crate::exit::{Exit, Result};
use crate::input::Models;
use crate::output::Output;

pub fn prove(args: &ProveArgs) -> Result<Exit> {
    let format = require_format(args.format, Format::FOR_FACTS, "the report of `prove`")?;
    let model = Models::new(&args.model)?.model()?;
    let (folder, options) = (&args.folder, args.search.options()?);
    let outcome = if args.count { model.prove_count(folder, &options) } else { model.prove(folder, &options) }?;
    args.search.encoding.show_stats(outcome.stats());
    let report = if args.count { Report::prove_count } else { Report::prove };
    Output::with(None, |out| out.report(&report(&model, &outcome, folder), format))
}

pub fn verify(args: &VerifyArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_FACTS, "the report of `verify`")?;
    Output::with(args.output.path.as_deref(), |out| {
        let started = Instant::now();
        let options = args.limits.apply(with_memory(Options::new(), args.max_memory));
        let verdict = Verdict::of(&args.folder, &options)?;
        out.report(&Report::verify(&verdict, started.elapsed()), format)
    })
}
