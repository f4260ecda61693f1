//! The text that a grid or a board is read from, and how its errors get their place.

use std::ops::Range;

use crate::base::error::{Error, PathPart};
use crate::text::bytes::span_of;

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub text: &'a str,
    /// `None` for a string inside a model, which only the model's reader can find.
    pub file: Option<&'a str>,
}

impl Source<'_> {
    /// Where `part`, a slice of the text, lies in it.
    pub fn span(&self, part: &str) -> Range<usize> {
        span_of(part, self.text)
    }

    pub fn blame(&self, part: &str, error: Error) -> Error {
        self.blame_bytes(self.span(part), error)
    }

    pub fn blame_bytes(&self, bytes: Range<usize>, error: Error) -> Error {
        match self.file {
            Some(file) => error.located(file, self.text, bytes),
            None => error.at(PathPart::Bytes(bytes)),
        }
    }
}
