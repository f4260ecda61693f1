//! A model file with all that a user adds to it.

use web_time::Instant;

use super::ask::keeping_boards;
use super::exams::Exams;
use super::question::Question;
use super::sink::Sink;
use crate::base::error::{Error, ErrorKind, Result, Setting};
use crate::model::Model;
use crate::render::Report;
use crate::search::Options;
use crate::text::{ModelFile, Reading, Setup};

/// A model file with its parameters, grids, givens and bound. Unlike a [`Model`], it can be made again with other
/// parameters, as a [table](Self::table) needs.
#[derive(Clone, Debug)]
#[must_use]
pub struct Problem {
    file: ModelFile,
    setup: Setup,
    givens: Vec<String>,
    bound: Option<usize>,
}

impl Problem {
    /// Without further givens, or a bound.
    pub fn new(file: ModelFile, setup: Setup) -> Self {
        Problem { file, setup, givens: Vec::new(), bound: None }
    }

    /// As [`Setup::param`].
    pub fn param(self, name: &str, value: i64) -> Self {
        Problem { setup: self.setup.param(name, value), ..self }
    }

    /// Adds givens, as [`Model::with_givens`] takes them. A text may hold several, with commas or spaces between them.
    pub fn givens(mut self, givens: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for list in givens {
            self.givens.extend(list.as_ref().split([',', ' ']).filter(|given| !given.is_empty()).map(str::to_owned));
        }
        self
    }

    /// As [`Model::with_bound`].
    pub fn bound(self, bound: Option<usize>) -> Self {
        Problem { bound, ..self }
    }

    /// Makes the model.
    ///
    /// # Errors
    /// As [`ModelFile::read`], [`Model::with_givens`] and [`Model::with_bound`].
    pub fn read(&self) -> Result<Reading<Model>> {
        self.file.read(&self.setup)?.try_map(|mut model| {
            if !self.givens.is_empty() {
                model = model.with_givens(&self.givens).map_err(|error| error.mended_by(Setting::Givens))?;
            }
            model.with_stored_bound(self.bound).map_err(|error| error.mended_by(Setting::Bound))
        })
    }

    /// The file and the setup, for making a new puzzle.
    ///
    /// # Errors
    /// If there are givens or a bound, which a puzzle cannot keep.
    pub fn draft(&self) -> Result<(&ModelFile, &Setup)> {
        if !self.givens.is_empty() || self.bound.is_some() {
            return Err(Error::input("a new puzzle takes no givens or bound").help("draw the givens in a map"));
        }
        Ok((&self.file, &self.setup))
    }

    /// Makes the model, and [asks](Model::ask_into) it. The time limit covers both, and the report says how the input
    /// was read.
    ///
    /// # Errors
    /// Those of either step. A stop is no error, since the report says so.
    pub fn ask_into(&self, question: &Question, options: &Options, sink: &mut dyn Sink) -> Result<Report> {
        self.report(options, |model, options| model.ask_among(self.exams(options).around(&[]), question, options, sink))
    }

    /// As [`ask_into`](Self::ask_into), for a report that holds any boards.
    ///
    /// # Errors
    /// The same.
    pub fn ask(&self, question: &Question, options: &Options) -> Result<Report> {
        keeping_boards(|sink| self.ask_into(question, options, sink))
    }

    pub(super) fn exams(&self, options: &Options) -> Exams {
        let problem = self.within(options);
        Exams::new(move |size| size.iter().fold(problem.clone(), |it, (name, value)| it.param(name, *value)).read())
    }

    pub(super) fn report(
        &self,
        options: &Options,
        ask: impl FnOnce(&Model, &Options) -> Result<Report>,
    ) -> Result<Report> {
        let started = Instant::now();
        let reading = match self.within(options).read() {
            Err(error) if error.kind() == ErrorKind::Stopped => {
                return Ok(Report::unread(self.setup.params(), started.elapsed()));
            }
            reading => reading?,
        };
        let reading_time = started.elapsed();
        let mut report = ask(reading.value(), &options.after(reading_time))?.with_notes(reading.notes());
        report.reading_time = reading_time;
        Ok(report)
    }

    /// The same problem, whose reading obeys the time limit and the signal of these options.
    pub fn within(&self, options: &Options) -> Problem {
        let setup = options.timeout.into_iter().fold(self.setup.clone(), Setup::timeout);
        Problem { setup: options.cancel.iter().fold(setup, Setup::cancel), ..self.clone() }
    }
}
