//! What is written for others to read: exports, certificates and run folders.

pub(crate) mod certificate;
mod disk;
pub(crate) mod export;
mod format;
mod pieces;
pub(crate) mod runs;
