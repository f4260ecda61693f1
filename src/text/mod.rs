//! Text in and out: model files, and the grids and boards that people hand in.

pub(crate) mod bytes;
mod catalogue;
mod language;
mod node;
mod paste;

pub use language::{ModelFile, Setup};
pub(crate) use language::{read_stored_model, write_model};
