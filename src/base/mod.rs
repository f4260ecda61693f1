//! What every other folder needs: errors, amounts, counts, stopping, memory and the names of the shortcuts.

pub(crate) mod amount;
pub(crate) mod cancel;
pub(crate) mod count;
pub(crate) mod error;
pub(crate) mod halt;
pub(crate) mod memory;
pub(crate) mod shortcut;
pub(crate) mod system;
pub(crate) mod words;
