//! What is written for others to read: exports, certificates and run folders.

pub(crate) mod certificate;
pub(crate) mod export;
pub(crate) mod runs;
pub(crate) mod stored;
