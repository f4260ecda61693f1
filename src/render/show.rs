//! A puzzle before it is solved.

use super::format::Format;
use super::html;
use super::play::MOST_SQUARES;
use super::report::Report;
use super::style::Style;
use crate::base::error::Result;
use crate::model::Model;

impl Model {
    /// The board with its clues and givens, and no solution, in one of [`Format::FOR_PUZZLES`]. Each line has its end.
    ///
    /// `html` is a page to play the puzzle on. It holds the solution and the steps, for which this searches for up to
    /// four seconds.
    ///
    /// # Errors
    /// If the format is another; or as [`to_link`](Self::to_link) and [`to_plain_puzzle`](Self::to_plain_puzzle).
    pub fn show(&self, format: Format, style: &Style) -> Result<String> {
        format.require(Format::FOR_PUZZLES, "a puzzle")?;
        match format {
            Format::Puzzlink => Ok(self.to_link()? + "\n"),
            Format::Puzzle => self.to_plain_puzzle(),
            Format::Html if self.layout().area() <= MOST_SQUARES => Ok(html::playable(self, style)),
            Format::Html => {
                let note = format!("A board of over {MOST_SQUARES} squares cannot be played.");
                Report::show(self)?.with_notes(&[note]).render(format, style)
            }
            _ => Report::show(self)?.render(format, style),
        }
    }
}
