//! Runs a command once for each value of the parameters that have several.

use std::ops::ControlFlow;

use crate::{Column, Columns, Format, Model, Report, Table};
use itertools::Itertools;

use crate::cli::args::{ColumnName, QueryArgs};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::models::{Loaded, Models};
use crate::cli::output::Output;
use crate::cli::terminal;

/// The formats of a count or a comparison that is not asked for as a table.
pub const FOR_ONE_ROW: &[Format] =
    &[Format::Text, Format::Json, Format::Jsonl, Format::Csv, Format::Bfile, Format::Html];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Solve,
    Count { is_by_pieces: bool, has_distinct: bool },
    Compare,
}

/// Whether the arguments ask for a table, be it of one row.
pub fn is_asked(args: &QueryArgs, models: &Models) -> Result<bool> {
    let format = args.output.named_format();
    if args.value.is_some() && format != Some(Format::Bfile) {
        return Err(Failure::usage("--value picks the column of a b-file", "add --format bfile, or leave --value out"));
    }
    Ok(!models.series.is_empty() || matches!(format, Some(Format::Csv | Format::Bfile)))
}

pub fn run(
    args: &QueryArgs,
    models: &Models,
    question: Question,
    ask: impl Fn(&Loaded) -> Result<Report>,
) -> Result<Exit> {
    let format = args.output.format(Format::FOR_TABLES, "a table")?;
    check_open_ranges(args, models)?;
    let first = models.load_at(&models.series.iter().map(|(_, series)| series.first()).collect_vec())?.model;
    // A fault at either end of a range shows before hours go into the rows between.
    for end in 0..2 {
        match models.load_at(&models.series.iter().map(|(_, series)| series.extremes()[end]).collect_vec()) {
            Ok(_) | Err(Failure::Unread(_)) => {}
            Err(failure) => return Err(failure),
        }
    }
    let params = match models.series.as_slice() {
        [] => first.params().map(|(name, _)| name).collect_vec(),
        series => series.iter().map(|(name, _)| name.as_str()).collect(),
    };
    let mut columns = match question {
        Question::Solve => Columns::solve(&first),
        Question::Count { is_by_pieces, has_distinct } => {
            let columns = if is_by_pieces { Columns::count_by(&first) } else { Columns::count(&first) };
            if has_distinct { columns } else { columns.without_distinct() }
        }
        Question::Compare => Columns::compare(&first),
    };
    if format == Format::Bfile {
        columns = columns.value(bfile_column(args, &first, question, &params)?);
    }

    Output::with(args.output.path.as_deref(), |out| {
        let table = Table::new(columns.params(params), format, out)?;
        let mut rows = Rows { table, models, question, ask: &ask, exit: Exit::Answered };
        let filled = rows.fill(&[]);
        // The rows before a failure are still worth having.
        let finished = rows.table.finish();
        let _ = filled?;
        finished?;
        Ok(rows.exit)
    })
}

fn check_open_ranges(args: &QueryArgs, models: &Models) -> Result<()> {
    let open = models.series.iter().filter(|(_, series)| series.is_open).map(|(name, _)| name).collect_vec();
    match open.as_slice() {
        [name] if args.search.limits.timeout.is_none() => Err(Failure::usage(
            format!("the range of `{name}` has no end, so it needs --timeout"),
            "with --timeout 60, the table ends at the first row that takes over a minute",
        )),
        [one, other, ..] => {
            Err(Failure::usage(format!("neither `{one}` nor `{other}` has an end"), "leave only one range open"))
        }
        _ => Ok(()),
    }
}

struct Rows<'a> {
    table: Table<&'a mut Output>,
    models: &'a Models<'a>,
    question: Question,
    ask: &'a dyn Fn(&Loaded) -> Result<Report>,
    /// The exit code of the rows so far.
    exit: Exit,
}

impl Rows<'_> {
    /// Writes the rows whose first parameters have the `chosen` values. Breaks if that ends the range around them.
    fn fill(&mut self, chosen: &[i64]) -> Result<ControlFlow<()>> {
        let Some((_, series)) = self.models.series.get(chosen.len()) else { return self.row(chosen) };
        for value in series.values() {
            if self.fill(&[chosen, &[value]].concat())?.is_break() {
                // A stopped row ends the open range, but not a range that runs outside it.
                let ends_here = series.is_open && self.exit != Exit::Interrupted;
                return Ok(if ends_here { ControlFlow::Continue(()) } else { ControlFlow::Break(()) });
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn row(&mut self, values: &[i64]) -> Result<ControlFlow<()>> {
        let report = match self.models.load_at(values) {
            Err(Failure::Unread(report)) => *report,
            loaded => (self.ask)(&loaded?)?,
        };
        for warning in self.table.row(&report)? {
            terminal::note(warning);
        }
        let exit = Exit::of_answer(report.answer());
        match exit {
            Exit::Interrupted => self.exit = exit,
            // In a table, "no solution" is just another answer. A difference outweighs a stop.
            Exit::No if self.question == Question::Compare => self.exit = exit,
            Exit::TimedOut if self.exit != Exit::No => self.exit = exit,
            _ => {}
        }
        let has_open_range = self.models.series.iter().any(|(_, series)| series.is_open);
        let ends_range = exit == Exit::Interrupted || (exit == Exit::TimedOut && has_open_range);
        Ok(if ends_range { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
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
        Column::Distinct if matches!(question, Question::Count { has_distinct: false, .. }) => {
            ("the classes are not counted", "leave --no-distinct out")
        }
        Column::Objective if matches!(question, Question::Count { is_by_pieces: true, .. }) => {
            ("a triangle holds counts", "leave --by or --value out")
        }
        _ => return Ok(column),
    };
    Err(Failure::usage(message, help))
}
