//! `prove` and `verify`.

use std::time::{Duration, Instant};

use crate::{Format, Options, Report, Verdict};

use crate::cli::args::{ProveArgs, VerifyArgs, require_format, with_memory};
use crate::cli::exit::{Exit, Result};
use crate::cli::models::Models;
use crate::cli::output::Output;

pub fn prove(args: &ProveArgs) -> Result<Exit> {
    let format = require_format(args.format, Format::FOR_FACTS, "the report of `prove`")?;
    let loaded = Models::new(&args.model, args.search.limits.timeout)?.load()?;
    let model = &loaded.model;
    let (folder, options) = (&args.folder, args.search.options(loaded.elapsed)?);
    let outcome = if args.count { model.prove_count(folder, &options) } else { model.prove(folder, &options) }?;
    let report = if args.count { Report::prove_count } else { Report::prove };
    let report = args.search.conclude(&loaded, report(model, &outcome, folder), &outcome);
    Output::with(None, |out| out.report(&report, format))
}

pub fn verify(args: &VerifyArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_FACTS, "the report of `verify`")?;
    Output::with(args.output.path.as_deref(), |out| {
        let started = Instant::now();
        let options = args.limits.apply(with_memory(Options::new(), args.max_memory), Duration::ZERO);
        let verdict = Verdict::of(&args.folder, &options)?;
        out.report(&Report::verify(&verdict, started.elapsed()), format)
    })
}
