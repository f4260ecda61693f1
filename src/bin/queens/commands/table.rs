//! Runs a command once for each value of the parameters' ranges.

use itertools::Itertools;
use queens::{Column, Columns, Format, Model, Report, Table};

use crate::args::{ColumnName, QueryArgs};
use crate::exit::{Exit, Failure, Result};
use crate::input::Models;
use crate::output::Output;
use crate::terminal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Solve,
    Count,
    Compare,
}

/// Whether the arguments ask for a table, be it of one row.
pub fn is_asked(args: &QueryArgs, models: &Models) -> Result<bool> {
    if args.value.is_some() && args.output.format != Format::Bfile {
        return Err(Failure::usage("--value picks the column of a b-file", "add --format bfile, or leave --value out"));
    }
    Ok(!models.ranges.is_empty() || matches!(args.output.format, Format::Csv | Format::Bfile))
}

pub fn run(
    args: &QueryArgs,
    models: &Models,
    question: Question,
    ask: impl Fn(&Model) -> Result<Report>,
) -> Result<Exit> {
    let format = args.output.format(Format::FOR_TABLES, "a table")?;
    // A fault at either end of a range shows before hours go into the rows between.
    let first = models.model_at(&models.ranges.iter().map(|range| *range.1.start()).collect_vec())?;
    models.model_at(&models.ranges.iter().map(|range| *range.1.end()).collect_vec())?;
    let params = match models.ranges.as_slice() {
        [] => first.params().map(|(name, _)| name).collect_vec(),
        ranges => ranges.iter().map(|(name, _)| name.as_str()).collect(),
    };
    let mut columns = match question {
        Question::Solve => Columns::solve(&first),
        Question::Count => Columns::count(&first),
        Question::Compare => Columns::compare(&first),
    };
    if format == Format::Bfile {
        columns = columns.value(bfile_column(args, &first, question, &params)?);
    }

    Output::with(args.output.path.as_deref(), |out| {
        let mut table = Table::new(columns.params(params), format, out)?;
        let result = fill(&mut table, models, question, ask);
        // The rows before a failure are still worth having.
        let finished = table.finish();
        let exit = result?;
        finished?;
        Ok(exit)
    })
}

fn fill(
    table: &mut Table<&mut Output>,
    models: &Models,
    question: Question,
    ask: impl Fn(&Model) -> Result<Report>,
) -> Result<Exit> {
    let mut worst = Exit::Answered;
    for values in models.ranges.iter().map(|range| range.1.clone()).multi_cartesian_product() {
        let report = ask(&models.model_at(&values)?)?;
        for warning in table.row(&report)? {
            terminal::note(warning);
        }
        match Exit::of_answer(report.answer()) {
            Exit::Interrupted => return Ok(Exit::Interrupted),
            // In a table, "no solution" is just another answer. A difference outweighs a stop.
            Exit::No if question == Question::Compare => worst = Exit::No,
            Exit::TimedOut if worst != Exit::No => worst = Exit::TimedOut,
            _ => {}
        }
    }
    Ok(worst)
}

fn bfile_column(args: &QueryArgs, model: &Model, question: Question, params: &[&str]) -> Result<Column> {
    let column = match args.value {
        Some(ColumnName::Count) => Column::Count,
        Some(ColumnName::Distinct) => Column::Distinct,
        Some(ColumnName::Objective) => Column::Objective,
        None if question == Question::Solve => Column::Objective,
        None => Column::Count,
    };
    let (message, help) = match column {
        _ if params.len() != 1 => ("a b-file has one index", "give exactly one parameter a range, as in -n 1..10"),
        Column::Objective if !model.has_objective() => {
            ("the model has no objective to write", "use `queens count` for a b-file of counts")
        }
        Column::Objective if args.model.bound.is_some() => {
            ("with --bound the objective is not the optimum", "leave --bound out")
        }
        Column::Count | Column::Distinct if question == Question::Solve => {
            ("`solve` does not count", "use `queens count`")
        }
        _ => return Ok(column),
    };
    Err(Failure::usage(message, help))
}
