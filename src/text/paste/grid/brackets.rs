//! Brackets and quotes that are left over from code, and must not pass for labels.

use super::Reader;
use super::row::{Label, Row, characters};
use crate::base::error::{Error, Result, quoted};

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

impl Reader<'_> {
    /// A map or a board needs no such check, as it refuses every label that it does not know.
    pub(super) fn check_no_brackets(&self, rows: &[Row<'_>]) -> Result<()> {
        let mut labels = rows.iter().flat_map(|row| &row.labels);
        let enclosing = rows.first().and_then(|row| row.labels.first()).filter(|_| rows.iter().all(is_enclosed));
        match labels.find(|label| is_stray(label)).or(enclosing) {
            Some(label) if self.alphabet.symbols().is_none() => {
                let error = Error::input(format!("the label {} has a stray bracket or quote", quoted(&label.text)))
                    .help("remove it, or write the grid as a whole list of rows, as in [[1, 1], [2, 2]]");
                Err(self.source.blame_bytes(label.span.clone(), error))
            }
            _ => Ok(()),
        }
    }
}

/// A bracket alone may be a label, and so may `red (dark)`.
fn is_stray(Label { text, .. }: &Label<'_>) -> bool {
    let is_unpaired = text.matches(OPENING).count() != text.matches(CLOSING).count();
    let is_wrapped = text.starts_with(OPENING) || text.starts_with(QUOTES) || text.ends_with(QUOTES);
    (is_unpaired || is_wrapped) && characters(text).nth(1).is_some()
}

fn is_enclosed(row: &Row<'_>) -> bool {
    let [first, .., last] = row.labels.as_slice() else { return false };
    (first.text.starts_with(OPENING) && last.text.ends_with(CLOSING))
        || (first.text.starts_with(QUOTES) && last.text.ends_with(QUOTES))
}
