//! What the page asks for, and of which model.

use std::collections::BTreeMap;

use queens::{Model, ModelFile, Result, Setup};
use serde::Deserialize;

/// What messages call the two texts.
const MODEL: &str = "model";
const PUZZLE: &str = "puzzle";

#[derive(Deserialize)]
pub struct Request {
    pub task: Task,
    #[serde(default)]
    pub source: Source,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Catalogue,
    Read,
    Solve,
    Count,
    Compare,
    Explain,
    Unique,
    Grade,
    Repair,
    Dimacs,
    Toml,
    Browse { index: usize, distinct: bool },
    Generate { grade: Option<String>, seed: u64 },
    Show { format: String, print: bool, embedded: bool },
}

#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(default)]
pub struct Source {
    /// A model file.
    text: String,
    params: BTreeMap<String, i64>,
    givens: Vec<String>,
    walls: Vec<String>,
    /// A link, which brings its own genre, or the plain form.
    puzzle: Option<String>,
    /// Whether a `puzzle` that is no link is a grid of regions, in any form.
    is_regions: bool,
}

impl Source {
    pub fn file_and_setup(&self) -> Result<(ModelFile, Setup)> {
        let walls = self.walls.iter().map(|name| name.parse()).collect::<Result<Vec<_>>>()?;
        let setup =
            self.params.iter().fold(Setup::new().walls(walls), |setup, (name, value)| setup.param(name, *value));
        if let Some(link) = self.link() {
            return Ok((ModelFile::parse(PUZZLE, link)?, setup));
        }
        let setup = match &self.puzzle {
            Some(grid) if self.is_regions => setup.regions(PUZZLE, grid.as_bytes()),
            Some(plain) => setup.puzzle(PUZZLE, plain.as_bytes()),
            None => setup,
        };
        Ok((ModelFile::parse(MODEL, &self.text)?, setup))
    }

    /// The model with its givens, and the notes of its reading.
    pub fn read(&self) -> Result<(Model, Vec<String>)> {
        let (file, setup) = self.file_and_setup()?;
        let reading = file.read(&setup)?;
        Ok((reading.value().with_givens(&self.givens)?, reading.notes().to_vec()))
    }

    pub fn model(&self) -> Result<Model> {
        Ok(self.read()?.0)
    }

    /// The built-in model that a link brings.
    pub fn genre(&self) -> Result<Option<&'static str>> {
        let Some(link) = self.link() else { return Ok(None) };
        let linked = ModelFile::parse(PUZZLE, link)?;
        Ok(ModelFile::built_in_names()
            .find(|name| ModelFile::built_in(name).is_ok_and(|file| file.text() == linked.text())))
    }

    fn link(&self) -> Option<&str> {
        self.puzzle.as_deref().map(str::trim).filter(|text| ModelFile::is_link(text) || text.starts_with("pzprv3"))
    }
}
