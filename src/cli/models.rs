//! The model file and the flags that apply to it.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::{ErrorKind, Model, ModelFile, Report, Setup};
use itertools::Itertools;

use crate::cli::args::{ModelArgs, Series, Values};
use crate::cli::exit::{Failure, Result};
use crate::cli::input::{self, Wait};
use crate::cli::{interrupt, stats};

/// What messages call a puzzle that is written out on the command line.
const ARGUMENT: &str = "the argument";

/// A model as it was read.
pub struct Loaded {
    pub model: Model,
    /// How its grids were read.
    pub notes: Vec<String>,
    /// The part of the time limit that reading has used.
    pub elapsed: Duration,
}

/// One model, or one for each row of a table.
pub struct Models<'a> {
    args: &'a ModelArgs,
    pub started: Instant,
    file: ModelFile,
    setup: Setup,
    /// The parameters that were given one value.
    fixed: Vec<(String, i64)>,
    /// The parameters that have several values, in the order of the table's columns.
    pub series: Vec<(String, Series)>,
}

impl<'a> Models<'a> {
    /// `timeout` limits the making of each model.
    pub fn new(args: &'a ModelArgs, timeout: Option<Duration>) -> Result<Self> {
        let started = Instant::now();
        let shorthands = [("n", &args.n), ("k", &args.k)]
            .into_iter()
            .filter_map(|(name, values)| Some((name.to_owned(), values.clone()?)));
        let params: Vec<(String, Values)> = shorthands.chain(args.define.iter().cloned()).collect();
        if let Some(name) = params.iter().map(|param| &param.0).duplicates().next() {
            return Err(Failure::usage(format!("the parameter `{name}` is set twice"), "keep one of the two"));
        }
        let mut setup = Setup::new().read_as(args.read_as.unwrap_or_default()).cancel(interrupt::signal());
        if let Some(timeout) = timeout {
            setup = setup.timeout(timeout);
        }
        let (mut fixed, mut series) = (Vec::new(), Vec::new());
        for (name, values) in params {
            match values {
                Values::One(value) => fixed.push((name, value)),
                Values::Many(values) => series.push((name, values)),
            }
        }
        let wait =
            Wait { started, timeout, params: fixed.iter().map(|(name, value)| (name.as_str(), *value)).collect() };
        let file = stats::reading(|| wait.read(&args.model, model_file))?;
        if let Some(path) = &args.puzzle {
            setup = match written_out(path) {
                Some(text) => setup.puzzle(ARGUMENT, text.as_bytes()),
                None => wait.read(path, input::read).map(|(name, bytes)| setup.puzzle(&name, &bytes))?,
            };
        }
        if let Some(path) = &args.map {
            let (name, bytes) = wait.read(path, input::read)?;
            setup = setup.map(&name, &bytes);
        }
        if let Some(path) = &args.regions {
            let (name, bytes) = wait.read(path, input::read)?;
            setup = setup.regions(&name, &bytes);
        }
        if let Some(path) = &args.weights {
            let (name, bytes) = wait.read(path, input::read)?;
            setup = setup.weights(&name, &bytes);
        }
        Ok(Models { args, started, file, setup, fixed, series })
    }

    fn require_one(&self) -> Result<()> {
        let Some((name, _)) = self.series.first() else { return Ok(()) };
        let message = format!("`{name}` has a range or a list, but this command takes one value");
        Err(Failure::usage(message, "they work in `solve`, `count` and `compare`"))
    }

    /// For a command that makes models of its own.
    pub fn file_and_setup(&self) -> Result<(&ModelFile, Setup)> {
        self.require_one()?;
        Ok((&self.file, self.fixed.iter().fold(self.setup.clone(), |setup, (name, value)| setup.param(name, *value))))
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The one model, for a command that makes no table.
    pub fn load(&self) -> Result<Loaded> {
        self.require_one()?;
        let loaded = self.load_at(&[])?;
        Ok(Loaded { elapsed: self.started.elapsed(), ..loaded })
    }

    /// The model of one row: a value for each parameter that has several.
    pub fn load_at(&self, values: &[i64]) -> Result<Loaded> {
        let (started, mut setup) = (Instant::now(), self.setup.clone());
        let mut params = self.fixed.iter().map(|(name, value)| (name.as_str(), *value)).collect_vec();
        params.extend(self.series.iter().zip(values).map(|((name, _), &value)| (name.as_str(), value)));
        for &(name, value) in &params {
            setup = setup.param(name, value);
        }
        let reading = match stats::reading(|| self.file.read(&setup)) {
            Err(error) if error.kind() == ErrorKind::Stopped => {
                return Err(Failure::Unread(Box::new(Report::unread(params, started.elapsed()))));
            }
            reading => reading?,
        };
        let notes = reading.notes().to_vec();
        let mut model = reading.into_value();
        if !self.args.at.is_empty() {
            let givens = self.args.at.iter().flat_map(|list| list.split([',', ' '])).filter(|given| !given.is_empty());
            model = model.with_givens(givens).map_err(|error| Failure::of_flag("--at", error))?;
        }
        if let Some(bound) = self.args.bound {
            model = model.with_bound(bound).map_err(|error| Failure::of_flag("--bound", error))?;
        }
        Ok(Loaded { model, notes, elapsed: started.elapsed() })
    }
}

/// The argument, if it is itself a link or a pzprv3 file, and not the name of a file.
fn written_out(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| ModelFile::is_link(text) && !argument.exists())
}

/// A file if there is one of that name, and otherwise a puzzle or a built-in model.
fn model_file(name: &Path) -> Result<ModelFile> {
    if let Some(text) = written_out(name) {
        return Ok(ModelFile::parse(ARGUMENT, text)?);
    }
    let is_bare_word = name.extension().is_none() && name.components().count() == 1;
    if is_bare_word && (name.is_dir() || !name.exists()) {
        return ModelFile::built_in(&name.to_string_lossy()).map_err(|error| {
            Failure::usage(error.to_string(), "no file has that name either; `queens models` lists the built-in ones")
        });
    }
    ModelFile::open(name).map_err(|error| match name.extension() {
        Some(ending) if ending != "toml" && error.message().contains("TOML") && error.line().is_some() => Failure::usage(
            error.to_string(),
            "a grid needs a model too, as in `regions --regions FILE`, `nqueens --map FILE` or `akari --puzzle FILE`",
        ),
        _ => error.into(),
    })
}
