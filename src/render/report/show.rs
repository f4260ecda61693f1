//! The picture of an unsolved puzzle.

use super::content::Report;
use crate::render::figure::Figure;
use crate::render::format::Format;
use crate::render::words::rules_line;
use crate::{Model, Result};

impl Report {
    pub(in crate::render) fn show(model: &Model) -> Result<Self> {
        let mut report = Report::of_model(Format::FOR_FIGURES, Some(true), model);
        report.figures.push(vec![Figure::of(&model.placement_of(model.givens().collect())?)]);
        if model.about().is_some() {
            report.say(rules_line(model));
        }
        Ok(report)
    }
}
