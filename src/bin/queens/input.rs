//! Files that the arguments name, and the models that they make.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use queens::{Model, ModelFile, Setup};

use crate::args::{ModelArgs, Series, Values};
use crate::exit::{Failure, Result};
use crate::stats;

/// The most that is read of a list of boards or a solver's answer.
const LARGEST_INPUT: u64 = 1 << 30;

/// Standard input can be read only once.
static STDIN_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Opens a file, or standard input for `-`, and gives its name for messages.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == Path::new("-") {
        if STDIN_IS_TAKEN.swap(true, Ordering::Relaxed) {
            return Err(Failure::usage("only one input can be `-`, standard input", "put the other in a file"));
        }
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| Failure::io(format_args!("cannot read {name}"), &cause))?;
    Ok((name, Box::new(file)))
}

/// The name and the bytes.
pub fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let (name, reader) = open(path)?;
    let mut bytes = Vec::new();
    reader
        .take(LARGEST_INPUT + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Failure::io(format_args!("cannot read {name}"), &cause))?;
    if bytes.len() as u64 > LARGEST_INPUT {
        return Err(Failure::usage(format!("{name} is past the limit of 1 GiB"), "is it the right file?"));
    }
    Ok((name, bytes))
}

/// A model file with the flags that apply to it: one model, or one for each row of a table.
pub struct Models<'a> {
    args: &'a ModelArgs,
    file: ModelFile,
    setup: Setup,
    /// The parameters that have several values, in the order of the table's columns.
    pub series: Vec<(String, Series)>,
}

impl<'a> Models<'a> {
    pub fn new(args: &'a ModelArgs) -> Result<Self> {
        let file = stats::reading(|| model_file(&args.model))?;
        let shorthands = [("n", &args.n), ("k", &args.k)]
            .into_iter()
            .filter_map(|(name, values)| Some((name.to_owned(), values.clone()?)));
        let params: Vec<(String, Values)> = shorthands.chain(args.define.iter().cloned()).collect();
        if let Some(name) = params.iter().map(|param| &param.0).duplicates().next() {
            return Err(Failure::usage(format!("the parameter `{name}` is set twice"), "keep one of the two"));
        }
        let (mut setup, mut series) = (Setup::new(), Vec::new());
        for (name, values) in params {
            match values {
                Values::One(value) => setup = setup.param(&name, value),
                Values::Many(values) => series.push((name, values)),
            }
        }
        if let Some((name, bytes)) = args.map.as_deref().map(read).transpose()? {
            setup = setup.map(&name, &bytes);
        }
        if let Some((name, bytes)) = args.regions.as_deref().map(read).transpose()? {
            setup = setup.regions(&name, &bytes);
        }
        Ok(Models { args, file, setup, series })
    }

    /// The one model, for a command that makes no table.
    pub fn model(&self) -> Result<Model> {
        if let Some((name, _)) = self.series.first() {
            let message = format!("`{name}` has a range or a list, but this command takes one value");
            return Err(Failure::usage(message, "they work in `solve`, `count` and `compare`"));
        }
        self.model_at(&[])
    }

    /// The model of one row: a value for each parameter that has several.
    pub fn model_at(&self, values: &[i64]) -> Result<Model> {
        let mut setup = self.setup.clone();
        for ((name, _), &value) in self.series.iter().zip(values) {
            setup = setup.param(name, value);
        }
        let mut model = stats::reading(|| self.file.model(&setup))?;
        if !self.args.at.is_empty() {
            let givens = self.args.at.iter().flat_map(|list| list.split([',', ' '])).filter(|given| !given.is_empty());
            model = model.with_givens(givens).map_err(|error| Failure::of_flag("--at", error))?;
        }
        if let Some(bound) = self.args.bound {
            model = model.with_bound(bound).map_err(|error| Failure::of_flag("--bound", error))?;
        }
        Ok(model)
    }
}

/// A file if there is one of that name, and otherwise a built-in model.
fn model_file(name: &Path) -> Result<ModelFile> {
    let is_bare_word = name.extension().is_none() && name.components().count() == 1;
    if is_bare_word && (name.is_dir() || !name.exists()) {
        return ModelFile::built_in(&name.to_string_lossy()).map_err(|error| {
            Failure::usage(error.to_string(), "no file has that name either; `queens models` lists the built-in ones")
        });
    }
    Ok(ModelFile::open(name)?)
}
