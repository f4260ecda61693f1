//! What people hand in: grids, and lists of boards.

mod boards;
pub(super) mod grid;
mod json;
pub(super) mod source;
