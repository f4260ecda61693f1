//! `export` and `decode`.

use std::io::BufReader;
use std::path::Path;

use queens::{Decoded, Format, Report};

use crate::args::{DecodeArgs, ExportArgs, FormulaFormat};
use crate::exit::{Exit, Failure, Result};
use crate::input::{self, Models};
use crate::output::Output;

const DEFAULT_CUBES: u32 = 256;

pub fn export(args: &ExportArgs) -> Result<Exit> {
    if args.cubes.is_some() && args.format != FormulaFormat::Icnf {
        return Err(Failure::usage("only iCNF has cubes", "add --format icnf, or leave --cubes out"));
    }
    let model = Models::new(&args.model)?.model()?;
    Output::with(args.output.as_deref(), |out| {
        let mut formula = model.formula(&args.encoding.options())?;
        if args.break_symmetry {
            formula = formula.break_symmetry()?;
        }
        args.encoding.show_stats(&formula.stats());
        match args.format {
            FormulaFormat::Dimacs => formula.write_dimacs(out)?,
            FormulaFormat::Icnf => formula.write_icnf(args.cubes.unwrap_or(DEFAULT_CUBES) as usize, out)?,
        }
        Ok(Exit::Answered)
    })
}

pub fn decode(args: &DecodeArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_BOARDS, "a solution")?;
    if args.formula == Path::new("-") && args.answer == args.formula {
        return Err(Failure::usage("the export and the answer cannot both be standard input", "name a file for one"));
    }
    Output::with(args.output.path.as_deref(), |out| {
        let (formula_name, formula) = input::open(&args.formula)?;
        let (answer_name, answer) = input::read(&args.answer)?;
        let decoded = Decoded::read(&formula_name, BufReader::new(formula), &answer_name, &answer)?;
        format.admit(decoded.model())?;
        out.report(&Report::decode(&decoded), format)
    })
}
