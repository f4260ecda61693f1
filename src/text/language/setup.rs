//! The choices that turn a model file into a model.

use std::sync::Arc;

/// Parameters and grids for a [`ModelFile`](crate::ModelFile). Those left out keep the file's own.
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
    /// [`ModelFile::model`](crate::ModelFile::model) reads them, and sets the parameters that name the board's sides.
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
