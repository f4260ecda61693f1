//! A puzzle that was made or repaired.

use itertools::Itertools;

use super::content::Report;
use crate::render::figure::{Figure, Mark};
use crate::render::format::Format;
use crate::render::schema;
use crate::render::words::counted;
use crate::{Placement, Puzzle};

impl Report {
    /// The report of [`ModelFile::generate`](crate::ModelFile::generate) or [`repair`](crate::ModelFile::repair).
    /// Only its JSON has the solution.
    pub fn generated(puzzle: &Puzzle) -> Self {
        let (model, changed) = (puzzle.model(), puzzle.changed());
        let mut report = Report::of_model(Format::FOR_FIGURES, Some(true), model);
        let link = model.to_link().ok();
        report.set_some(schema::PUZZLE, model.to_plain_puzzle().ok());
        report.set_some(schema::URL, link.clone());
        report.set(schema::GRADE, puzzle.grade().to_string());
        report.set(schema::DIFFICULTY, puzzle.difficulty());
        report.set(schema::SOLUTIONS, vec![schema::board(puzzle.solution())]);
        report.set_some(schema::CHANGED, changed.map(schema::squares));
        let unsolved = Placement::new(model, model.givens().collect());
        report.figures.push(vec![Figure::of(&unsolved).marked(Mark::Changed, changed.unwrap_or_default())]);
        match changed {
            Some([]) => report.say("The draft needed no change."),
            Some(squares) => {
                report.say(format!("Changed {} ({}).", counted(squares.len(), "square"), squares.iter().join(", ")))
            }
            None => {}
        }
        report.say(format!(
            "One solution, proved; {} by our own measure, difficulty {:.2}.",
            puzzle.grade(),
            puzzle.difficulty()
        ));
        link.into_iter().for_each(|link| report.say(link));
        report
    }
}
