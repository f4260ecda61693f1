//! The transfer engine: frontier dynamic programming, also known as the transfer-matrix method. It decides the squares
//! in turn, and merges the partial boards that have the same future, keeping only their number. So it counts without
//! listing, in a time that grows with the width of the board and not with the number of solutions.
//!
//! - `reading`, with `sites` and `graphs`, turns a lowered model into a `network`.
//! - `orders`, with `crossing`, proposes orders, and `schedule` turns each into `step`s on keys. A key has a bit from the
//!   `bit_pool` for each open node of the `diagram`, which holds the sums and any `pairing`, and `fields` for the
//!   `labels` of the other graphs. `twins` merges keys that differ only in the order of some lines.
//! - A `pass` takes a `layer` of states through one `stage` after another: the `crew` sorts it into `buckets`, finds
//!   each one's `program`, and runs that in the `kernel`.
//! - `sweep` chooses among the passes, `trail` walks back to boards and `squares` to a count for each square, and
//!   `tallies` counts the classes.

mod bit_pool;
mod buckets;
mod crew;
mod crossing;
mod diagram;
mod engine;
mod fields;
mod graphs;
mod kernel;
mod labels;
mod layer;
mod meter;
mod network;
mod orders;
mod pairing;
mod pass;
mod program;
mod reading;
mod schedule;
mod sites;
mod squares;
mod stage;
mod step;
mod sweep;
mod table;
mod tallies;
#[cfg(test)]
mod tests;
mod trail;
mod twins;

pub(crate) use engine::Transfer;
