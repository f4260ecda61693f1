//! Text in and out: model files, and the grids and boards that people hand in.

pub(crate) mod bytes;
pub(crate) mod catalogue;
pub(crate) mod frame;
mod language;
mod node;
mod paste;
mod puzzle;
mod reading;

pub use language::{ModelFile, Setup};
pub(crate) use language::{Numbering, read_stored_model, write_model};
pub(crate) use paste::alphabet::CHESSMEN;
pub use paste::form::ReadAs;
pub use reading::Reading;
