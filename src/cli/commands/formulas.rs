//! `export` and `decode`.

use std::io::BufReader;
use std::path::Path;

use crate::{Decoded, ExportSettings, Format, Report};
use clap::ValueEnum;

use crate::cli::args::{DecodeArgs, ExportArgs, FormulaFormat, LimitArgs, ending, refuse_foreign_ending};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input;
use crate::cli::models::Models;
use crate::cli::output::Output;
use crate::cli::{interrupt, stats, terminal};

const DEFAULT_CUBES: u32 = 256;

pub fn export(args: &ExportArgs) -> Result<Exit> {
    let format = formula_format(args)?;
    if args.cubes.is_some() && format != FormulaFormat::Icnf {
        return Err(Failure::usage("only iCNF has cubes", "add --format icnf, or leave --cubes out"));
    }
    let settings = match format {
        FormulaFormat::Dimacs => ExportSettings::dimacs(),
        FormulaFormat::Icnf => ExportSettings::icnf(args.cubes.unwrap_or(DEFAULT_CUBES) as usize),
        FormulaFormat::Wcnf => ExportSettings::wcnf(),
    };
    let settings = settings.projection(args.projection).annotate(args.annotate).break_symmetry(args.break_symmetry);
    let loaded = Models::new(&args.model, args.timeout)?.load()?;
    let model = &loaded.model;
    for note in &loaded.notes {
        terminal::note(note);
    }
    Output::with(args.output.as_deref(), |out| {
        let limits = LimitArgs { threads: None, timeout: args.timeout };
        let Some(export) = model.export(&settings, &limits.apply(args.encoding.options(), loaded.elapsed))? else {
            // As a failure, so that no empty file is left to pass for a formula.
            return Err(Failure::Error(Exit::stopped(), "stopped before the formula was complete".to_owned()));
        };
        interrupt::search_has_ended();
        if args.encoding.stats {
            stats::show(&export.stats());
        }
        if export.needs_projection() && format != FormulaFormat::Wcnf {
            terminal::note(
                "With `pair`, a placement may have several assignments. Counting needs the projection onto the placement variables, which the header names.",
            );
        }
        export.write(out)?;
        Ok(Exit::Answered)
    })
}

fn formula_format(args: &ExportArgs) -> Result<FormulaFormat> {
    if let Some(format) = args.format {
        return Ok(format);
    }
    refuse_foreign_ending(args.output.as_deref(), false)?;
    let ending = ending(args.output.as_deref()).unwrap_or_default();
    Ok(FormulaFormat::from_str(&ending, false).unwrap_or(FormulaFormat::Dimacs))
}

pub fn decode(args: &DecodeArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_BOARDS, "a solution")?;
    if args.formula == Path::new("-") && args.answer == args.formula {
        return Err(Failure::usage("the export and the answer cannot both be standard input", "name a file for one"));
    }
    Output::drawing(&args.output, |out| {
        let (formula_name, formula) = input::open(&args.formula)?;
        let (answer_name, answer) = input::read_long(&args.answer)?;
        let decoded = Decoded::read(&formula_name, BufReader::new(formula), &answer_name, &answer)?;
        format.admit(decoded.model())?;
        out.report(&Report::decode(&decoded), format)
    })
}
