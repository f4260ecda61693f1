//! Boards or steps as lines of JSON, found a little ahead of the reader.

use pyo3::prelude::*;
use queens::{Format, Model, Outcome, Report, Result, Solution, Status, Style};

use crate::settings::Search;
use crate::work::{Outbox, Worker};

const LEAD: usize = 256;

enum Item {
    Line(String),
    End { is_complete: bool },
}

#[pyclass(frozen, module = "queens_sat._native")]
pub struct Stream(Worker<Item>);

#[pymethods]
impl Stream {
    /// A line or, just once at the end, whether the search was complete.
    fn receive<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.0.receive(py)? {
            Item::Line(line) => pyo3::IntoPyObjectExt::into_bound_py_any(line, py),
            Item::End { is_complete } => pyo3::IntoPyObjectExt::into_bound_py_any(is_complete, py),
        }
    }
}

impl Stream {
    pub fn of_solutions(model: Model, distinct: bool, sorted: bool, search: Search) -> PyResult<Stream> {
        let list = match (sorted, distinct) {
            (false, false) => Model::solutions,
            (false, true) => Model::distinct_solutions,
            (true, false) => Model::sorted_solutions,
            (true, true) => Model::sorted_distinct_solutions,
        };
        let worker = Worker::start(LEAD, move |cancel, send| {
            send_boards(list(&model, &search.options(cancel)?)?, queens::Solutions::outcome, send)
        });
        worker.map(Stream)
    }

    pub fn of_samples(model: Model, search: Search) -> PyResult<Stream> {
        let worker = Worker::start(0, move |cancel, send| {
            send_boards(model.sample(&search.options(cancel)?)?, queens::Samples::outcome, send)
        });
        worker.map(Stream)
    }

    pub fn of_trace(model: Model, search: Search) -> PyResult<Stream> {
        let worker = Worker::start(LEAD, move |cancel, send| {
            let mut trace = model.trace(&search.options(cancel)?)?;
            for step in &mut trace {
                if !send(line(&Report::trace_step(&step))?) {
                    break;
                }
            }
            send(Item::End { is_complete: trace.is_complete() });
            Ok(())
        });
        worker.map(Stream)
    }
}

fn send_boards<I: Iterator<Item = Result<Solution>>>(
    mut boards: I,
    outcome: fn(&I) -> Outcome,
    send: Outbox<Item>,
) -> Result<()> {
    for board in &mut boards {
        if !send(line(&Report::board(&*board?))?) {
            break;
        }
    }
    send(Item::End { is_complete: outcome(&boards).status() != Status::Stopped });
    Ok(())
}

fn line(report: &Report) -> Result<Item> {
    report.render(Format::Jsonl, &Style::new()).map(Item::Line)
}
