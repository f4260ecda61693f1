//! Text in and out: model files, and the boards that people hand in.

mod boards;
pub(crate) mod bytes;
mod catalogue;
mod document;
mod expr;
mod grid;
mod json;
mod model_file;
mod node;
mod read;
mod source;
mod write;

pub(crate) use model_file::read_stored_model;
pub use model_file::{ModelFile, Setup};
pub(crate) use write::write_model;
