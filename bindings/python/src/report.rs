//! Answers and tables of them, in any format.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use pyo3::prelude::*;
use queens::{Columns, Style, Table, Verdict};

use crate::model::Model;
use crate::settings::{Look, Search};
use crate::work::work;

#[pyclass(frozen, module = "queens_sat._native")]
pub struct Report(pub Arc<queens::Report>);

#[pymethods]
impl Report {
    fn answer(&self) -> Option<bool> {
        self.0.answer()
    }

    fn formats(&self) -> Vec<&str> {
        self.0.formats().iter().map(|format| format.name()).collect()
    }

    fn has_boards(&self) -> bool {
        self.0.has_boards()
    }

    fn sentences(&self) -> Vec<&str> {
        self.0.sentences(&Style::new())
    }

    fn render(&self, py: Python, look: Look) -> PyResult<String> {
        let report = Arc::clone(&self.0);
        work(py, move |_| report.render(look.0.parse()?, &look.style()))
    }
}

#[pyfunction]
pub fn catalogue() -> Report {
    Report(queens::Report::catalogue().into())
}

#[pyfunction]
pub fn verify(py: Python, folder: PathBuf, search: Search) -> PyResult<Report> {
    work(py, move |cancel| {
        let started = Instant::now();
        let verdict = Verdict::of(folder, &search.options(cancel)?)?;
        Ok(Report(queens::Report::verify(&verdict, started.elapsed()).into()))
    })
}

/// The table of these answers to one question, and the warnings that its format has no room for.
#[pyfunction]
pub fn table(
    py: Python,
    question: &str,
    distinct: bool,
    first: &Model,
    params: Vec<String>,
    rows: Vec<PyRef<Report>>,
    format: String,
) -> PyResult<(String, Vec<String>)> {
    let columns = match question {
        "solve" => Columns::solve(&first.model),
        "compare" => Columns::compare(&first.model),
        "count by" => Columns::count_by(&first.model),
        _ => Columns::count(&first.model),
    };
    let columns = if distinct { columns } else { columns.without_distinct() };
    let rows: Vec<_> = rows.iter().map(|row| Arc::clone(&row.0)).collect();
    let write = move |format| -> io::Result<_> {
        let (mut bytes, mut warnings) = (Vec::new(), Vec::new());
        let mut table = Table::new(columns.params(params), format, &mut bytes)?;
        for row in &rows {
            warnings.extend(table.row(row)?);
        }
        table.finish()?;
        Ok((String::from_utf8_lossy(&bytes).into_owned(), warnings))
    };
    // Writing to memory fails only for a format that does not suit.
    work(py, move |_| write(format.parse()?).map_or_else(refusal, |written| Ok(Ok(written))))?
}

fn refusal<T>(error: io::Error) -> queens::Result<PyResult<T>> {
    error.downcast::<queens::Error>().map_or_else(|other| Ok(Err(other.into())), Err)
}
