//! The engines, and what they share. `searcher.rs` has the one trait by which the rest of the code knows them.

pub(crate) mod armies;
pub(crate) mod backtrack;
mod context;
pub(crate) mod covers;
mod gap;
mod ledger;
pub(crate) mod local;
mod narrowing;
pub(crate) mod optimise;
pub(crate) mod packing;
pub(crate) mod parts;
pub(crate) mod sat;
mod searcher;
pub(crate) mod simplify;
mod stats;
mod tally;
mod threads;
pub(crate) mod transfer;

pub(crate) use context::{Context, Settings};
pub(crate) use gap::{Gap, Opening};
pub(crate) use ledger::{EngineName, Ledger, lock};
pub(crate) use narrowing::SlotOracle;
pub(crate) use searcher::{Estimate, Outlook, Searcher, Wanted, first_board, no_shards};
pub use stats::Stats;
pub(crate) use tally::Tally;
pub(crate) use threads::{Threads, no_threads};
