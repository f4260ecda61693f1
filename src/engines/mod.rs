//! The engines.

pub(crate) mod backtrack;
pub(crate) mod local;
