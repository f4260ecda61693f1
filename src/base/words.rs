//! Phrases that both errors and reports use.

use std::fmt::Display;

/// "1 solution", "2 solutions".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
