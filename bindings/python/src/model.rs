//! A model, and its questions.

use std::path::PathBuf;

use pyo3::prelude::*;
use queens::{ExportSettings, Options, Report as Answer, Result};

use crate::formula::Formula;
use crate::report::Report;
use crate::settings::{Look, Search, Text, read_as};
use crate::stream::Stream;
use crate::work::work;

#[pyclass(frozen, module = "queens_sat._native")]
pub struct Model {
    pub model: queens::Model,
    /// How its grids were read.
    #[pyo3(get)]
    pub notes: Vec<String>,
}

impl Model {
    fn changed(
        &self,
        py: Python,
        change: impl FnOnce(queens::Model) -> Result<queens::Model> + Send + 'static,
    ) -> PyResult<Model> {
        let model = self.model.clone();
        Ok(Model { model: work(py, |_| change(model))?, notes: self.notes.clone() })
    }

    fn ask(
        &self,
        py: Python,
        search: Search,
        question: impl FnOnce(&queens::Model, Options) -> Result<Answer> + Send + 'static,
    ) -> PyResult<Report> {
        let (model, notes) = (self.model.clone(), self.notes.clone());
        work(py, move |cancel| Ok(Report(question(&model, search.options(cancel)?)?.with_notes(&notes).into())))
    }
}

#[pymethods]
impl Model {
    fn params(&self) -> Vec<(&str, i64)> {
        self.model.params().collect()
    }

    fn kinds(&self) -> Vec<&str> {
        self.model.piece_names().collect()
    }

    fn about(&self) -> Option<&str> {
        self.model.about()
    }

    fn size(&self) -> (usize, usize) {
        (self.model.rows(), self.model.cols())
    }

    fn with_givens(&self, py: Python, givens: Vec<String>) -> PyResult<Model> {
        self.changed(py, move |model| model.with_givens(givens))
    }

    fn with_bound(&self, py: Python, value: usize) -> PyResult<Model> {
        self.changed(py, move |model| model.with_bound(value))
    }

    fn show(&self, py: Python, look: Look) -> PyResult<String> {
        let model = self.model.clone();
        work(py, move |_| model.show(look.0.parse()?, &look.style()))
    }

    /// Each piece is its kind and its square.
    fn board(&self, py: Python, pieces: Vec<(String, String)>) -> PyResult<Report> {
        let model = self.model.clone();
        work(py, move |_| {
            let pieces = pieces.into_iter().map(|(kind, square)| Ok((kind, square.parse()?)));
            Ok(Report(Answer::board(&model.placement(pieces.collect::<Result<Vec<_>>>()?)?).into()))
        })
    }

    fn check(&self, py: Python, board: Text, form: Option<String>) -> PyResult<Report> {
        let model = self.model.clone();
        work(py, move |_| {
            let board = model.read_board(&board.0, &board.1, read_as(form.as_deref())?)?;
            Ok(Report(Answer::check(board.value()).with_notes(board.notes()).into()))
        })
    }

    fn solve(&self, py: Python, search: Search) -> PyResult<Report> {
        self.ask(py, search, |model, options| Ok(Answer::solve(model, &model.solve(&options)?)))
    }

    fn count(&self, py: Python, by: Vec<String>, distinct: bool, search: Search) -> PyResult<Report> {
        self.ask(py, search, move |model, options| {
            let options = options.distinct(distinct);
            let outcome = if by.is_empty() { model.count(&options) } else { model.count_by(by, &options) }?;
            Ok(Answer::count(model, &outcome))
        })
    }

    fn unique(&self, py: Python, search: Search) -> PyResult<Report> {
        self.ask(py, search, |model, options| Ok(Answer::unique(model, &model.unique(&options)?)))
    }

    fn hint(&self, py: Python, search: Search) -> PyResult<Report> {
        self.ask(py, search, |model, options| Ok(Answer::hint(model, &model.hint(&options)?)))
    }

    fn explain(&self, py: Python, search: Search) -> PyResult<Report> {
        self.ask(py, search, |model, options| Ok(Answer::explain(model, &model.explain(&options)?)))
    }

    fn steps(&self, py: Python, search: Search) -> PyResult<Report> {
        self.ask(py, search, |model, options| Ok(Answer::steps(model, &model.steps(&options)?)))
    }

    fn next_step(&self, py: Python, search: Search) -> PyResult<Report> {
        self.ask(py, search, |model, options| Ok(Answer::steps(model, &model.next_step(&options)?)))
    }

    fn compare(&self, py: Python, search: Search) -> PyResult<Report> {
        self.ask(py, search, |model, options| Ok(Answer::compare(model, &model.compare(&options)?)))
    }

    fn compare_with(&self, py: Python, boards: Text, form: Option<String>, search: Search) -> PyResult<Report> {
        self.ask(py, search, move |model, options| {
            let boards = model.read_boards(&boards.0, &boards.1, read_as(form.as_deref())?)?;
            Ok(Answer::compare(model, &model.compare_with(boards.value(), &options)?).with_notes(boards.notes()))
        })
    }

    fn compare_with_cnf(&self, py: Python, cnf: Text, search: Search) -> PyResult<Report> {
        self.ask(py, search, move |model, options| {
            Ok(Answer::compare_with_cnf(model, &model.compare_with_cnf(&cnf.0, &cnf.1, &options)?))
        })
    }

    fn compare_encodings(&self, py: Python, search: Search) -> PyResult<Report> {
        self.ask(py, search, |model, options| Ok(Answer::compare_encodings(model, &model.compare_encodings(&options)?)))
    }

    fn prove(&self, py: Python, folder: PathBuf, count: bool, search: Search) -> PyResult<Report> {
        self.ask(py, search, move |model, options| {
            Ok(if count {
                Answer::prove_count(model, &model.prove_count(&folder, &options)?, &folder)
            } else {
                Answer::prove(model, &model.prove(&folder, &options)?, &folder)
            })
        })
    }

    fn solutions(&self, distinct: bool, sorted: bool, search: Search) -> PyResult<Stream> {
        Stream::of_solutions(self.model.clone(), distinct, sorted, search)
    }

    fn samples(&self, search: Search) -> PyResult<Stream> {
        Stream::of_samples(self.model.clone(), search)
    }

    fn trace(&self, search: Search) -> PyResult<Stream> {
        Stream::of_trace(self.model.clone(), search)
    }

    fn formula(&self, py: Python, break_symmetry: bool, search: Search) -> PyResult<Formula> {
        let model = self.model.clone();
        work(py, move |cancel| {
            let formula = model.formula(&search.options(cancel)?)?;
            Ok(Formula(if break_symmetry { formula.break_symmetry()? } else { formula }.into()))
        })
    }

    /// WCNF, iCNF with so many cubes, or DIMACS. `None` if it was stopped.
    fn export(
        &self,
        py: Python,
        wcnf: bool,
        cubes: Option<usize>,
        break_symmetry: bool,
        search: Search,
    ) -> PyResult<Option<Vec<u8>>> {
        let model = self.model.clone();
        let settings =
            if wcnf { ExportSettings::wcnf() } else { cubes.map_or_else(ExportSettings::dimacs, ExportSettings::icnf) };
        let written = work(py, move |cancel| {
            let export = model.export(&settings.break_symmetry(break_symmetry), &search.options(cancel)?)?;
            let mut bytes = Vec::new();
            Ok(export.map(|export| export.write(&mut bytes).map(|()| bytes)))
        })?;
        Ok(written.transpose()?)
    }
}
