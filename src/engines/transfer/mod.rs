//! The transfer engine: it counts without listing, by deciding the squares in turn and merging the partial boards
//! that have the same future.
//!
//! - `rules`, with `sites` and `sight`, turns a model into a `network`. Nothing after it knows of boards or pieces.
//! - `orders` proposes orders, and `schedule`, with `diagram`, turns each into steps on keys.
//! - A `pass` takes a `layer` of states through one `stage` after another: the `crew` sorts it into `buckets`, finds
//!   each one's `program`, and runs that in the `kernel`.
//! - `sweep` chooses among the passes, `trail` walks back to boards, and `burnside` counts the classes.

mod buckets;
mod burnside;
mod crew;
mod diagram;
mod engine;
mod kernel;
mod layer;
mod meter;
mod network;
mod orders;
mod pass;
mod program;
mod rules;
mod schedule;
mod sight;
mod sites;
mod stage;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use burnside::{tally, tally_by};
pub(crate) use engine::{Transfer, list};
pub(crate) use sweep::{Forecast, Purpose, Sweep};
