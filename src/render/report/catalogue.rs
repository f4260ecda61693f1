//! The built-in models.

use itertools::Itertools;

use super::content::Report;
use crate::render::format::Format;
use crate::render::schema;
use crate::text::catalogue;
use crate::{ModelFile, Result};

impl Report {
    /// The built-in models by topic, each with its description.
    pub fn catalogue() -> Self {
        let mut report = Report::new(Format::FOR_FACTS, Some(true));
        let width = ModelFile::built_in_names().map(str::len).max().unwrap_or(0);
        let mut models = Vec::new();
        for (topic, members) in &catalogue::models().chunk_by(|model| model.topic) {
            report.say(format!("{}{topic}", if models.is_empty() { "" } else { "\n" }));
            for name in members.map(|model| model.name) {
                let file = ModelFile::built_in(name).expect("a built-in model is valid");
                report.say(format!("  {name:width$}  {}", file.about().unwrap_or_default()));
                models.push(schema::built_in_model(name, topic, &file));
            }
        }
        report.set(schema::MODELS, models);
        report
    }

    /// The text of one built-in model.
    ///
    /// # Errors
    /// As [`ModelFile::built_in`].
    pub fn built_in(name: &str) -> Result<Self> {
        let file = ModelFile::built_in(name)?;
        let mut report = Report::new(Format::FOR_FACTS, Some(true));
        report.set(schema::NAME, name);
        report.set(schema::TEXT, file.text());
        report.say(file.text().trim_end());
        Ok(report)
    }
}
