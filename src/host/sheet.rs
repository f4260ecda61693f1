//! Marks a whole class: a row for each file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::ask::admit_engine;
use super::exams::Exams;
use super::problem::Problem;
use super::question::{Input, Question};
use super::series::Series;
use super::submissions::{Size, Submission, Submissions};
use crate::ask::Detail;
use crate::base::error::{Error, ErrorKind, Result};
use crate::encode::require_bound;
use crate::render::{Columns, Report};
use crate::search::Options;
use crate::text::Numbering;

/// Every size is read before the first row, so that a fault of the model is not taken for one of a file.
const MOST_SIZES: usize = 1000;
const LONGEST_FILE: u64 = 1 << 30;

/// The reports of [`Problem::mark`], each found when it is asked for.
///
/// A file that cannot be read is a row that does not agree. The time limit applies to each row, and a cancellation ends
/// them all.
#[must_use]
pub struct Sheet {
    exams: Exams,
    submissions: Submissions,
    options: Options,
    columns: Columns,
    rows: std::vec::IntoIter<Submission>,
}

impl Problem {
    /// Compares each file with the model, at each combination of these parameters' values.
    ///
    /// ```
    /// use queens::{ModelFile, Options, Problem, Setup, Submissions};
    /// let problem = Problem::new(ModelFile::built_in("nqueens")?, Setup::new());
    /// let sizes = [("n".to_owned(), "4..5".parse()?)];
    /// for row in problem.mark(&Submissions::formulas(["missing-{n}.cnf"]), &sizes, &Options::new())? {
    ///     assert_eq!(row?.answer(), Some(false));
    /// }
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a series is empty or has no end, the model or the stated numbering has a fault at some size, or a folder
    /// cannot be read or holds no file.
    pub fn mark(&self, submissions: &Submissions, series: &[(String, Series)], options: &Options) -> Result<Sheet> {
        admit_engine(&submissions.question(Input::new("", [])), options.engine)?;
        let (exams, sizes) = (self.exams(options), sizes(series)?);
        for size in &sizes {
            let model = &exams.at(size)?.into_value().model;
            if submissions.are_formulas {
                require_bound(model)?;
            }
            submissions.variables.iter().try_for_each(|text| Numbering::parse(model, text).map(drop))?;
        }
        let model = &exams.at(&sizes[0])?.into_value().model;
        let params = model.params().filter(|param| series.iter().all(|(name, _)| name != param.0));
        let rows = submissions.rows(&params.map(|(name, value)| (name.to_owned(), value)).collect(), &sizes)?;
        let longest = rows.iter().map(|row| row.path.to_string_lossy().chars().count()).max().unwrap_or(0);
        let mut columns = Columns::marks(model, longest).params(series.iter().map(|(name, _)| name));
        if options.solver.is_some() {
            columns = columns.with_checked();
        }
        Ok(Sheet { exams, submissions: submissions.clone(), options: options.clone(), columns, rows: rows.into_iter() })
    }
}

/// The last parameter varies fastest. With no parameter there is one size.
fn sizes(series: &[(String, Series)]) -> Result<Vec<Size>> {
    let mut sizes = vec![Size::new()];
    for (name, values) in series {
        let values = values.values().take(MOST_SIZES + 1).unique().map(|value| (name.clone(), value)).collect_vec();
        if !(1..=MOST_SIZES).contains(&(sizes.len() * values.len())) {
            return Err(Error::input(format!("a class is marked at 1 to {MOST_SIZES} sizes"))
                .help(format!("give `{name}` a range with an end, such as 4..10")));
        }
        sizes =
            sizes.iter().cartesian_product(values).map(|(size, value)| [size.clone(), vec![value]].concat()).collect();
    }
    Ok(sizes)
}

impl Submissions {
    fn question(&self, input: Input) -> Question {
        let input = Input { read_as: self.read_as, variables: self.variables.clone(), ..input };
        if self.are_formulas {
            Question::CompareWithCnf { cnf: input }
        } else {
            Question::CompareWith { boards: input }
        }
    }
}

impl Sheet {
    /// The columns for a [`Table`](crate::Table) of them.
    pub fn columns(&self) -> Columns {
        self.columns.clone()
    }

    /// The files that are still to be read, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        self.rows.as_slice().iter().map(|row| row.path.clone()).collect()
    }

    fn mark(&self, Submission { path, size }: &Submission) -> Result<Report> {
        let name = path.display().to_string();
        let Some(size) = size else {
            let error = match path.read_dir() {
                Ok(_) => Error::input("the folder holds no file"),
                Err(cause) if path.is_dir() => Error::io("cannot read the folder", cause),
                Err(_) => Error::input("its name has none of the sizes as its last number, so it was not marked"),
            };
            return Ok(Report::unmarked(None, Some(false), &error).in_sheet(&name, &[]));
        };
        let reading = self.exams.at(size)?;
        let (exam, options) = (reading.value(), &self.options);
        let compare = |bytes: Vec<u8>| match self.submissions.question(Input::new(&name, bytes)) {
            Question::CompareWithCnf { cnf } => {
                let (variables, others) = (cnf.variables.as_deref(), self.exams.around(size));
                let marking = Arc::clone(exam).mark(&name, &cnf.bytes, variables, others, Detail::Examples, options)?;
                Ok(Report::compare_with_cnf(&exam.model, &marking))
            }
            question => exam.model.ask(&question, options),
        };
        let report = read(path).and_then(compare).or_else(|error| match error.kind() {
            ErrorKind::Input | ErrorKind::Io => Ok(Report::unmarked(Some(&exam.model), Some(false), &error)),
            // A file that is too much work may still be right.
            ErrorKind::Limit | ErrorKind::Stopped => Ok(Report::unmarked(Some(&exam.model), None, &error)),
            _ => Err(error),
        })?;
        Ok(report.in_sheet(&name, reading.notes()))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Err(Error::input("there is no such file"));
    }
    let mut bytes = Vec::new();
    let filled = File::open(path).and_then(|file| file.take(LONGEST_FILE + 1).read_to_end(&mut bytes));
    if filled.map_err(|cause| Error::io("cannot read the file", cause))? as u64 > LONGEST_FILE {
        return Err(Error::input("the file is past the limit of 1 GiB"));
    }
    Ok(bytes)
}

impl Iterator for Sheet {
    type Item = Result<Report>;

    fn next(&mut self) -> Option<Result<Report>> {
        let row = self.rows.next()?;
        let report = self.mark(&row);
        // Only a row without an answer tells the reader that the sheet is not whole.
        if report.as_ref().map_or(true, |report| report.answer().is_none() && self.options.is_cancelled()) {
            self.rows = Default::default();
        }
        Some(report)
    }
}
