//! Writes each row as soon as it is known.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;

use super::columns::Columns;
use super::triangle::{self, Triangle};
use crate::base::error::Error;
use crate::render::escape::printable;
use crate::render::format::Format;
use crate::render::report::Report;
use crate::render::schema::{self, Field};
use crate::render::{html, svg};

/// The least widths of columns in text. Rows are written before later ones are known, so these are guesses.
const PARAM_WIDTH: usize = 3;
const FIELD_WIDTH: usize = 10;

/// Writes a row for each report, and flushes it. Only `html` and `svg` wait for [`finish`](Self::finish).
///
/// ```
/// use queens::{Columns, Format, ModelFile, Options, Report, Setup, Table};
/// let model = |n| ModelFile::built_in("nqueens")?.model(&Setup::new().param("n", n));
/// let mut out = Vec::new();
/// let mut table = Table::new(Columns::count(&model(4)?), Format::Bfile, &mut out)?;
/// for model in [model(4)?, model(5)?] {
///     table.row(&Report::count(&model, &model.count(&Options::new())?))?;
/// }
/// table.finish()?;
/// assert_eq!(out, b"4 2\n5 10\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Table<W> {
    columns: Columns,
    format: Format,
    out: W,
    /// The notes of the rows so far, each once.
    notes: Vec<String>,
    /// The rows of a page, which is written at the end.
    kept: Vec<html::Row>,
    /// The heading of the number of pieces, where each report makes a row for each.
    by: Option<String>,
    triangle: Triangle,
}

impl<W: Write> Table<W> {
    /// Writes the headings.
    ///
    /// # Errors
    /// Those of `out`; or one of the kind `InvalidInput` if the format is none of [`Format::FOR_TABLES`], or a b-file
    /// would not have exactly one parameter.
    pub fn new(mut columns: Columns, format: Format, out: W) -> io::Result<Self> {
        let refused = |error| io::Error::new(io::ErrorKind::InvalidInput, error);
        format.require(Format::FOR_TABLES, "a table").map_err(refused)?;
        if format == Format::Bfile && columns.params.len() != 1 {
            return Err(refused(Error::input("a b-file has one index")));
        }
        let mut by = None;
        if columns.is_by_pieces && matches!(format, Format::Text | Format::Csv | Format::Html | Format::Svg) {
            let mut heading = schema::PIECES.name().to_owned();
            while columns.params.contains(&heading) {
                heading.push('_');
            }
            // A plot has the first parameter along its axis.
            columns.params.insert(if format == Format::Html { 0 } else { columns.params.len() }, heading.clone());
            by = Some(heading);
        }
        let mut table =
            Table { columns, format, out, notes: Vec::new(), kept: Vec::new(), by, triangle: Triangle::default() };
        match format {
            Format::Csv => table.csv_line(&table.columns.headings())?,
            Format::Text => table.text_line(&table.columns.headings())?,
            _ => {}
        }
        Ok(table)
    }

    /// Writes one row, and gives the warnings that a reader of this format could miss, such as that a b-file has no
    /// line for it. Show them some other way.
    ///
    /// # Errors
    /// Those of the writer.
    pub fn row(&mut self, report: &Report) -> io::Result<Vec<String>> {
        let mut warnings = Vec::new();
        for note in &report.notes {
            if !self.notes.contains(note) {
                self.notes.push(note.clone());
                // Text has them below the table.
                if self.format != Format::Text {
                    warnings.push(note.clone());
                }
            }
        }
        let rows = self.by.as_ref().map(|by| triangle::rows(report, by));
        for report in rows.as_deref().unwrap_or(std::slice::from_ref(report)) {
            match self.format {
                Format::Json | Format::Jsonl => self.json_line(report)?,
                Format::Bfile if self.columns.is_by_pieces => warnings.extend(self.triangle_row(report)?),
                Format::Bfile => warnings.extend(self.bfile_line(report)?),
                Format::Csv => self.csv_line(&self.cells(report))?,
                Format::Html | Format::Svg => self.keep(report),
                _ => self.text_line(&self.cells(report))?,
            }
        }
        self.out.flush()?;
        Ok(warnings)
    }

    /// Ends the table.
    ///
    /// # Errors
    /// Those of the writer.
    pub fn finish(mut self) -> io::Result<()> {
        let Columns { title, params, fields, .. } = &self.columns;
        match self.format {
            Format::Html => self.out.write_all(html::table_page(title, params, fields, &self.kept).as_bytes()),
            Format::Svg => {
                let rows = [self.columns.headings()].into_iter().chain(self.kept.into_iter().map(|row| row.cells));
                self.out.write_all(svg::table(title, &rows.collect_vec()).as_bytes())
            }
            Format::Text if !self.notes.is_empty() => writeln!(self.out, "\n{}", printable(&self.notes.join("\n"))),
            _ => Ok(()),
        }
    }

    fn cells(&self, report: &Report) -> Vec<String> {
        let params = self.columns.params.iter().map(|name| plain(param(report, name)));
        params.chain(self.columns.fields.iter().map(|field| self.cell(report, field))).collect()
    }

    fn cell(&self, report: &Report, field: &Field) -> String {
        match report.get(field) {
            Some(Value::Number(time)) if field.is_time() => format!("{:.3}", time.as_f64().unwrap_or(0.0)),
            // The best board of a stopped search must not pass for the optimum.
            Some(best) if is_unproved(report, field) && self.format != Format::Csv => format!("({best})"),
            value => plain(value),
        }
    }

    fn json_line(&mut self, report: &Report) -> io::Result<()> {
        let mut fields = report.fields.clone();
        if report.lists_solutions() {
            fields.insert(schema::SOLUTIONS.name().to_owned(), schema::boards(&report.solutions));
        }
        writeln!(self.out, "{}", Value::Object(fields))
    }

    /// Gives a warning if the row has no proved value.
    fn bfile_line(&mut self, report: &Report) -> io::Result<Option<String>> {
        let (name, field) = (&self.columns.params[0], &self.columns.value);
        let index = plain(param(report, name));
        match report.get(field) {
            Some(value) if report.answer().is_some() && !is_unproved(report, field) => {
                writeln!(self.out, "{index} {value}")?;
                Ok(None)
            }
            _ => {
                let status = plain(report.get(&schema::STATUS));
                Ok(Some(format!("{name} = {index} is {status}, so the b-file has no line for it")))
            }
        }
    }

    /// Gives a warning if the row is not written.
    fn triangle_row(&mut self, report: &Report) -> io::Result<Option<String>> {
        let name = &self.columns.params[0];
        let value = param(report, name).and_then(Value::as_i64).unwrap_or(0);
        let is_written = self.triangle.write_row(report, &self.columns.value, value, &mut self.out)?;
        Ok((!is_written)
            .then(|| format!("the triangle ends at the first row that was stopped, so it lacks {name} = {value}")))
    }

    fn csv_line(&mut self, cells: &[String]) -> io::Result<()> {
        let mut line = csv::Writer::from_writer(&mut self.out);
        line.write_record(cells)?;
        line.flush()
    }

    fn text_line(&mut self, cells: &[String]) -> io::Result<()> {
        let param_widths = self.columns.params.iter().map(|name| name.len().max(PARAM_WIDTH));
        let field_widths = self.columns.fields.iter().map(|field| field.name().len().max(FIELD_WIDTH));
        let padded = |(cell, width): (&String, usize)| format!("{:>width$}", if cell.is_empty() { "-" } else { cell });
        writeln!(self.out, "{}", cells.iter().zip(param_widths.chain(field_widths)).map(padded).join("  "))
    }

    fn keep(&mut self, report: &Report) {
        let params = self.columns.params.iter().map(|name| param(report, name));
        let values = params.chain(self.columns.fields.iter().map(|field| report.get(field)));
        let numbers = values.map(|value| value?.as_f64()).collect();
        self.kept.push(html::Row { cells: self.cells(report), numbers, is_stopped: report.answer().is_none() });
    }
}

fn param<'a>(report: &'a Report, name: &str) -> Option<&'a Value> {
    report.get(&schema::PARAMS)?.get(name)
}

fn is_unproved(report: &Report, field: &Field) -> bool {
    *field == schema::OBJECTIVE && report.get(&schema::OPTIMAL) == Some(&Value::Bool(false))
}

fn plain(value: Option<&Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(value) => value.to_string(),
    }
}
