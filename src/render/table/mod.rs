//! Tables: a row for each value of the parameters.

mod columns;
mod rows;
mod triangle;

pub use columns::{Column, Columns};
pub use rows::Table;
