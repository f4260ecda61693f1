//! A model file, and the choices that turn it into a model.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::document::Document;
use super::node::Node;
use super::{bytes, catalogue, read};
use crate::base::error::{Error, Result};
use crate::model::Model;

/// A file in the model language. It gives one [`Model`] for each choice of its parameters. Cloning is cheap.
///
/// ```
/// use queens::{ModelFile, Setup};
/// let file = ModelFile::built_in("nqueens")?;
/// assert_eq!(file.model(&Setup::new().param("n", 12))?.rows(), 12);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ModelFile(Arc<Document>);

/// Parameters and grids for a [`ModelFile`]. Those left out keep the file's own.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setup {
    pub(super) params: Vec<(String, i64)>,
    pub(super) map: Option<GridFile>,
    pub(super) regions: Option<GridFile>,
}

#[derive(Clone, Debug)]
pub(super) struct GridFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl Setup {
    /// Changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a parameter, in place of any earlier value.
    pub fn param(mut self, name: &str, value: i64) -> Self {
        self.params.retain(|param| param.0 != name);
        self.params.push((name.to_owned(), value));
        self
    }

    /// Takes the map from `bytes`, in place of the model's own. Errors call them `name`.
    ///
    /// They may hold a drawn grid, CSV, a list of rows, FEN, or blocked squares in Essence or ASP.
    /// [`ModelFile::model`] reads them, and sets the parameters that name the board's sides.
    pub fn map(self, name: &str, bytes: &[u8]) -> Self {
        Setup { map: Some(GridFile { name: name.to_owned(), bytes: bytes.into() }), ..self }
    }

    /// Takes the regions from `bytes`, as [`map`](Self::map) takes the map. A header's number of stars sets `k`.
    ///
    /// ```
    /// use queens::{ModelFile, Setup};
    /// let setup = Setup::new().regions("puzzle", b"4x1.AABBAABBCCDDCCDD");
    /// assert_eq!(ModelFile::built_in("regions")?.model(&setup)?.rows(), 4);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn regions(self, name: &str, bytes: &[u8]) -> Self {
        Setup { regions: Some(GridFile { name: name.to_owned(), bytes: bytes.into() }), ..self }
    }
}

impl ModelFile {
    /// Parses `text`. Errors call it `name`.
    ///
    /// # Errors
    /// If it is over 64 MiB, is not TOML, or has a wrong top-level key or parameter name.
    /// Other faults may depend on the parameters, so [`model`](Self::model) reports them.
    pub fn parse(name: &str, text: &str) -> Result<ModelFile> {
        bytes::check_size(name, text.len() as u64)?;
        Self::parse_any_size(name, text)
    }

    fn parse_any_size(name: &str, text: &str) -> Result<ModelFile> {
        let document = Document::parse(name, text)?;
        read::check_outline(&document).map_err(|error| document.locate(error))?;
        Ok(ModelFile(Arc::new(document)))
    }

    /// Reads a file in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If it cannot be read, or as [`parse`](Self::parse).
    pub fn open(path: impl AsRef<Path>) -> Result<ModelFile> {
        Self::parse_any_size(&path.as_ref().display().to_string(), &bytes::read_file(&path)?)
    }

    /// One of the models that come with the library.
    ///
    /// # Errors
    /// If `name` is none of the [`built_in_names`](Self::built_in_names).
    pub fn built_in(name: &str) -> Result<ModelFile> {
        Self::parse(name, crate::model::named(catalogue::MODELS, "model", name)?)
    }

    /// The names of the models that come with the library.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        catalogue::MODELS.iter().map(|model| model.0)
    }

    /// The file as it was written.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Its description.
    pub fn about(&self) -> Option<&str> {
        self.0.root.get("about").and_then(Node::as_text)
    }

    /// The names of its parameters, in the file's order.
    pub fn param_names(&self) -> impl Iterator<Item = &str> {
        self.0.root.get("params").into_iter().flat_map(Node::entries).map(|entry| entry.key.as_str())
    }

    /// The model for these parameters.
    ///
    /// # Errors
    /// The first fault in the file or in a grid, with its line and column; or a parameter that the file does not have.
    pub fn model(&self, setup: &Setup) -> Result<Model> {
        if let Some((name, _)) = setup.params.iter().find(|param| self.param_names().all(|name| name != param.0)) {
            let known: Vec<&str> = self.param_names().collect();
            let help = match known.as_slice() {
                [] => "the model has no parameters".to_owned(),
                known => format!("the model has: {}", known.join(", ")),
            };
            return Err(Error::unknown("parameter", name, known).help(help));
        }
        read::model(&self.0, setup)
    }
}

/// Reads a model file's text, with its own parameters.
impl FromStr for Model {
    type Err = Error;

    fn from_str(text: &str) -> Result<Model> {
        ModelFile::parse("model", text)?.model(&Setup::new())
    }
}

/// Reads what [`write_model`](super::write_model) wrote, which may be longer than any file that a person may give.
pub(crate) fn read_stored_model(name: &str, text: &str) -> Result<Model> {
    ModelFile::parse_any_size(name, text)?.model(&Setup::new())
}
