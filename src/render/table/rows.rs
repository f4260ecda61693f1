//! Writes each row as soon as it is known.

use std::io::{self, Write};

use itertools::Itertools;

use super::bfile::Bfile;
use super::columns::Columns;
use super::plots::{self, Row};
use super::{by_encoding, by_pieces, is_unproved, param};
use crate::render::escape::printable;
use crate::render::format::Format;
use crate::render::report::Report;
use crate::render::schema::{self, Field};
use crate::render::value::Value;
use crate::render::{html, svg};

/// The least widths of columns in text. Rows are written before later ones are known, so these are guesses.
const PARAM_WIDTH: usize = 3;
const FIELD_WIDTH: usize = 10;
/// That of "at-most-one".
const NAME_WIDTH: usize = 11;
/// One long name must not push all the other rows off the screen.
const WIDEST_FILE: usize = 60;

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
    /// How the last confirmed row was confirmed.
    confirmed_by: String,
    /// The rows of a page, which is written at the end.
    kept: Vec<Row>,
    /// The heading of the number of pieces, where each report makes a row for each.
    by: Option<String>,
    bfile: Bfile,
    /// How many rows there were, and how many of them had the answer yes.
    rows: usize,
    yeses: usize,
}

impl<W: Write> Table<W> {
    /// Writes the headings.
    ///
    /// # Errors
    /// Those of `out`; or one of the kind `InvalidInput` if the format is none of [`Format::FOR_TABLES`], or the
    /// columns cannot make a b-file.
    pub fn new(mut columns: Columns, format: Format, out: W) -> io::Result<Self> {
        let refused = |error| io::Error::new(io::ErrorKind::InvalidInput, error);
        format.require(Format::FOR_TABLES, "a table").map_err(refused)?;
        if format == Format::Bfile {
            columns.admit_bfile().map_err(refused)?;
        }
        let mut by = None;
        if columns.is_by_pieces && matches!(format, Format::Text | Format::Csv | Format::Html | Format::Svg) {
            let mut heading = schema::PIECES.name().to_owned();
            while columns.params.contains(&heading) {
                heading.push('_');
            }
            // A plot has the first parameter along its axis.
            columns.params.insert(
                if matches!(format, Format::Html | Format::Svg) { 0 } else { columns.params.len() },
                heading.clone(),
            );
            by = Some(heading);
        }
        let mut table = Table {
            columns,
            format,
            out,
            notes: Vec::new(),
            confirmed_by: String::new(),
            kept: Vec::new(),
            by,
            bfile: Bfile::default(),
            rows: 0,
            yeses: 0,
        };
        match format {
            Format::Csv => table.csv_line(&table.columns.headings())?,
            Format::Text => table.text_line(&table.columns.headings())?,
            _ => {}
        }
        Ok(table)
    }

    /// The note for the first row that is confirmed by this route.
    fn confirmation(&self, report: &Report, by: &str) -> String {
        let values =
            self.columns.params.iter().filter_map(|name| Some(format!("{name} = {}", param(report, name)?.plain())));
        match values.format(", ").to_string() {
            first if first.is_empty() => format!("The rows are confirmed by {by}."),
            first => format!("From {first} on, the rows are confirmed by {by}."),
        }
    }

    /// Writes one row, and gives the warnings that a reader of this format could miss, such as that a b-file ends
    /// before it. Show them some other way.
    ///
    /// # Errors
    /// Those of the writer; or one of the kind `InvalidInput` if the row would leave a gap in a b-file.
    pub fn row(&mut self, report: &Report) -> io::Result<Vec<String>> {
        let mut warnings = Vec::new();
        let unchecked = report.outcome().filter(|outcome| !outcome.is_checked()).and_then(|it| it.outside_solver());
        let unchecked = unchecked.map(|solver| format!("Rows rest on {solver}'s claims, which have not been checked."));
        let is_json = matches!(self.format, Format::Json | Format::Jsonl);
        let new_route = report.outcome().and_then(|it| it.confirmed_by()).filter(|&by| by != self.confirmed_by);
        new_route.iter().for_each(|&by| by.clone_into(&mut self.confirmed_by));
        let confirmation = new_route.map(|by| self.confirmation(report, by));
        let footnotes =
            report.footnotes.iter().chain(&confirmation).filter(|_| !is_json && self.format != Format::Bfile);
        for note in report.notes.iter().chain(&unchecked).chain(footnotes) {
            if !self.notes.contains(note) {
                self.notes.push(note.clone());
                // Text has them below the table.
                if self.format != Format::Text {
                    warnings.push(note.clone());
                }
            }
        }
        (self.rows, self.yeses) = (self.rows + 1, self.yeses + usize::from(report.answer() == Some(true)));
        let rows = self.by.as_ref().map(|by| by_pieces::rows(report, by));
        let rows =
            rows.or_else(|| (self.columns.has(&schema::ENCODING) && !is_json).then(|| by_encoding::rows(report)));
        for report in rows.as_deref().unwrap_or(std::slice::from_ref(report)) {
            match self.format {
                Format::Json | Format::Jsonl => self.json_line(report)?,
                Format::Bfile => warnings.extend(self.bfile.row(report, new_route, &self.columns, &mut self.out)?),
                Format::Csv => self.csv_line(&self.cells(report))?,
                Format::Html | Format::Svg => self.keep(report),
                _ => self.text_line(&self.cells(report))?,
            }
        }
        self.out.flush()?;
        Ok(warnings)
    }

    /// Whether further rows would be left out, as they are after a row without a value in a b-file.
    pub fn has_ended(&self) -> bool {
        self.bfile.has_ended
    }

    /// Ends the table.
    ///
    /// # Errors
    /// Those of the writer.
    pub fn finish(mut self) -> io::Result<()> {
        let (Columns { title, fields, .. }, headings) = (&self.columns, self.columns.headings());
        let plots = plots::of(&self.columns.param_headings(), fields, &self.kept);
        if self.columns.has(&schema::FILE) {
            self.notes.push(format!("Files that agree: {} of {}.", self.yeses, self.rows));
        }
        if !plots.is_empty() && self.kept.iter().any(|row| row.is_stopped) {
            self.notes.push("A stopped row has no value. The plots mark it with a cross below the axis.".to_owned());
        }
        match self.format {
            Format::Html => {
                let rows = self.kept.iter().map(|row| (&row.cells[..], row.is_stopped));
                self.out.write_all(html::table_page(title, &headings, rows, &plots, &self.notes).as_bytes())
            }
            Format::Svg if !plots.is_empty() && !self.kept.iter().map(|row| &row.cells[0]).all_equal() => {
                self.out.write_all(svg::plots(title, &plots, &self.notes).as_bytes())
            }
            Format::Svg => {
                let rows = [headings].into_iter().chain(self.kept.into_iter().map(|row| row.cells));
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
            // Times that are compared, or worked with, must not round to 0.
            Some(Value::Real(time)) if self.format == Format::Csv || self.columns.has(&schema::AGREE) => {
                format!("{time:.6}")
            }
            Some(Value::Real(time)) => format!("{time:.3}"),
            // A spreadsheet would run such a text as a formula.
            Some(Value::Text(text))
                if self.format == Format::Csv && text.trim_start().starts_with(['=', '+', '-', '@']) =>
            {
                format!("'{}", one_line(text))
            }
            Some(Value::Text(text)) => one_line(text),
            // The best board of a stopped search must not pass for the optimum.
            Some(best) if is_unproved(report, field) && self.format != Format::Csv => format!("({})", best.plain()),
            value => plain(value),
        }
    }

    fn json_line(&mut self, report: &Report) -> io::Result<()> {
        let mut fields = report.fields.clone();
        if report.lists_solutions() {
            fields.set(schema::SOLUTIONS.into_name(), schema::boards(&report.solutions));
        }
        Value::Object(fields).write_line(&mut self.out)
    }

    fn csv_line(&mut self, cells: &[String]) -> io::Result<()> {
        let mut line = csv::Writer::from_writer(&mut self.out);
        line.write_record(cells)?;
        line.flush()
    }

    fn text_line(&mut self, cells: &[String]) -> io::Result<()> {
        let (params, fields) = cells.split_at(self.columns.params.len());
        let shown = |cell: &String| if cell.is_empty() { "-".to_owned() } else { cell.clone() };
        let param = |(cell, name): (&String, String)| format!("{:>1$}", shown(cell), name.len().max(PARAM_WIDTH));
        let field = |(cell, field): (&String, &Field)| match field {
            _ if *field == schema::MESSAGE => shown(cell),
            _ if *field == schema::FILE => {
                format!("{cell:<0$}", self.columns.longest_file.clamp(field.name().len(), WIDEST_FILE))
            }
            _ if [schema::CONSTRAINT, schema::ENCODING].contains(field) => format!("{:<NAME_WIDTH$}", shown(cell)),
            _ => format!("{:>1$}", shown(cell), field.name().len().max(FIELD_WIDTH)),
        };
        let params = params.iter().zip(self.columns.param_headings()).map(param);
        let line = params.chain(fields.iter().zip(&self.columns.fields).map(field)).join("  ");
        writeln!(self.out, "{line}")
    }

    fn keep(&mut self, report: &Report) {
        let params = self.columns.params.iter().map(|name| param(report, name));
        let values = params.chain(self.columns.fields.iter().map(|field| report.get(field)));
        let numbers = values.map(|value| value?.real()).collect();
        self.kept.push(Row { cells: self.cells(report), numbers, is_stopped: report.answer().is_none() });
    }
}

fn plain(value: Option<&Value>) -> String {
    value.map(Value::plain).unwrap_or_default()
}

fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}
