//! What certificates and run folders are made of: versioned JSON, pieces by name, and writes that are all or nothing.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::base::error::{Error, Result};
use crate::model::{Cube, Model, Slot};

/// Slots in board terms: for each kind's name, its squares, as in `{"queen": "b4 d3"}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pieces(BTreeMap<String, String>);

impl Pieces {
    pub fn new(model: &Model, slots: &[Slot]) -> Self {
        let by_kind = slots.iter().sorted().into_group_map_by(|slot| slot.kind);
        let squares = |slots: Vec<&Slot>| slots.iter().map(|slot| model.layout().square(slot.cell)).join(" ");
        Pieces(by_kind.into_iter().map(|(kind, slots)| (model.piece(kind).name.clone(), squares(slots))).collect())
    }

    /// In order. A repeat is kept.
    pub fn slots(&self, model: &Model) -> Result<Vec<Slot>> {
        let named =
            self.0.iter().flat_map(|(name, squares)| squares.split_whitespace().map(move |square| (name, square)));
        let slots =
            named.map(|(name, square)| Ok(Slot::new(model.layout().locate(square.parse()?)?, model.kind_named(name)?)));
        slots.process_results(|slots| slots.sorted().collect())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredCube {
    placed: Pieces,
    banned: Pieces,
}

impl StoredCube {
    pub fn new(model: &Model, cube: &Cube) -> Self {
        StoredCube { placed: Pieces::new(model, &cube.placed), banned: Pieces::new(model, &cube.banned) }
    }

    pub fn cube(&self, model: &Model) -> Result<Cube> {
        Ok(Cube { placed: self.placed.slots(model)?, banned: self.banned.slots(model)? })
    }
}

/// The name and version that start a stored JSON file.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub name: &'static str,
    pub version: u64,
}

impl Format {
    pub fn to_json(self, body: &impl Serialize) -> String {
        let mut fields = serde_json::Map::from_iter([
            ("format".to_owned(), self.name.into()),
            ("version".to_owned(), self.version.into()),
        ]);
        if let Ok(serde_json::Value::Object(body)) = serde_json::to_value(body) {
            fields.extend(body);
        }
        format!("{:#}\n", serde_json::Value::Object(fields))
    }

    /// A file of a later version is a `Limit` error: nothing is wrong with it.
    pub fn parse<T: DeserializeOwned>(self, path: &Path, text: &str) -> Result<T> {
        let damaged = |cause: serde_json::Error| Error::input(format!("{} is damaged: {cause}", path.display()));
        let mut fields: serde_json::Map<String, serde_json::Value> = serde_json::from_str(text).map_err(damaged)?;
        let (name, version) = (fields.remove("format"), fields.remove("version").and_then(|version| version.as_u64()));
        match version.filter(|_| name.is_some_and(|name| name == self.name)) {
            Some(version) if version == self.version => serde_json::from_value(fields.into()).map_err(damaged),
            Some(version) if version > self.version => {
                let message = format!(
                    "{} has format version {version}, and {} is the newest known",
                    path.display(),
                    self.version
                );
                Err(Error::limit(message).help("use a newer release of queens"))
            }
            _ => Err(Error::input(format!("{} is not a `{}` file", path.display(), self.name))),
        }
    }
}

pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|cause| Error::io(format_args!("cannot read {}", path.display()), cause))?;
    crate::text::bytes::decode(&path.display().to_string(), &bytes)
}

pub(crate) fn write_error(path: &Path) -> impl Fn(std::io::Error) -> Error + '_ {
    move |cause| Error::io(format_args!("cannot write {}", path.display()), cause)
}

pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).map_err(write_error(path))
}

/// After a crash or a full disk, the file is either as it was or complete.
pub(crate) fn write_atomically(path: &Path, text: &str) -> Result<()> {
    let attempt = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut scratch = tempfile::Builder::new().prefix(".queens-").make_in(folder, |path| File::create_new(path))?;
        scratch.write_all(text.as_bytes())?;
        scratch.as_file().sync_all()?;
        scratch.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(write_error(path))
}

/// A folder that is filled under another name, and takes its own only when it is complete.
pub(crate) struct NewFolder {
    scratch: TempDir,
    target: PathBuf,
}

impl NewFolder {
    /// The target must be absent, or hold only files that `may_replace`.
    pub fn new(target: &Path, may_replace: impl Fn(&[String]) -> bool) -> Result<Self> {
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target)).map_err(write_error(target))?;
        if target.exists() {
            let names = fs::read_dir(&target)
                .and_then(|entries| entries.map_ok(|entry| entry.file_name().to_string_lossy().into_owned()).collect());
            let names: Vec<String> = names.map_err(write_error(&target))?;
            if !names.is_empty() && !may_replace(&names) {
                return Err(Error::input(format!("{} already holds other files", target.display()))
                    .help("name a new or empty folder"));
            }
        }
        let parent = target.parent().unwrap_or(&target);
        let scratch = fs::create_dir_all(parent)
            .and_then(|()| TempDir::with_prefix_in(".queens-", parent))
            .map_err(write_error(&target))?;
        Ok(NewFolder { scratch, target })
    }

    /// Where the files go for now.
    pub fn path(&self) -> &Path {
        self.scratch.path()
    }

    /// Where they will be.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// An existing target stays the same folder, since a shell may be in it. `last` is moved last,
    /// and removed first, so that the folder never has that file without all the others.
    pub fn keep(self, last: &str) -> Result<()> {
        let attempt = || {
            if !self.target.exists() {
                return fs::rename(self.path(), &self.target);
            }
            let entries = |folder: &Path| {
                fs::read_dir(folder)?.map_ok(|entry| entry.file_name()).collect::<std::io::Result<Vec<_>>>()
            };
            entries(&self.target)?
                .iter()
                .sorted_by_key(|name| *name != last)
                .try_for_each(|name| fs::remove_file(self.target.join(name)))?;
            let new = entries(self.path())?;
            new.iter()
                .sorted_by_key(|name| *name == last)
                .try_for_each(|name| fs::rename(self.path().join(name), self.target.join(name)))
        };
        attempt().map_err(write_error(&self.target))
    }
}
