//! Which format is asked for: by `--format`, or else by the ending of the file.

use std::path::{Path, PathBuf};

use crate::{Format, Style};
use clap::Args;
use clap::builder::TypedValueParser;
use itertools::Itertools;

use super::values::{StyleName, named};
use crate::cli::exit::{Failure, Result};
use crate::cli::terminal;

/// Whoever names such a file expects a picture, and would get text.
const FOREIGN_ENDINGS: [&str; 4] = ["png", "jpg", "jpeg", "pdf"];

#[derive(Args)]
pub struct OutputArgs {
    /// How the result is written. Each command takes the formats that suit its result [default: the ending of the file
    /// of -o, or text]
    #[arg(long, value_parser = format(), help_heading = "Output")]
    format: Option<Format>,
    /// Write to this file, in place of standard output
    #[arg(short = 'o', long = "output", value_name = "FILE", help_heading = "Output")]
    pub path: Option<PathBuf>,
    /// How svg and html draw boards. print is black and white, without coordinates, with the rules in a line
    /// [default: screen]
    #[arg(long, help_heading = "Output")]
    style: Option<StyleName>,
    /// A title above the boards of svg and html
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    title: Option<String>,
}

impl OutputArgs {
    /// The format that the flag or the file's ending names, whether or not it suits the result.
    pub fn named_format(&self) -> Option<Format> {
        self.format.or_else(|| ending(self.path.as_deref())?.parse().ok())
    }

    /// The format, which is one of those that `what` can be written in.
    pub fn format(&self, known: &[Format], what: &str) -> Result<Format> {
        let format = self.chosen_format(known, what)?;
        let draws_boards = known.contains(&Format::Svg) && known != Format::FOR_TABLES;
        let is_picture = draws_boards && matches!(format, Format::Svg | Format::Html);
        if !is_picture && (self.style.is_some() || self.title.is_some()) {
            let help = if draws_boards { "add --format svg or --format html" } else { "leave them out" };
            return Err(Failure::usage("--style and --title are for pictures of boards", help));
        }
        Ok(format)
    }

    /// Adds what the flags ask of a picture.
    pub fn styled(&self, style: Style) -> Style {
        self.title.iter().fold(style.print(self.style == Some(StyleName::Print)), Style::title)
    }

    fn chosen_format(&self, known: &[Format], what: &str) -> Result<Format> {
        if let Some(format) = self.format {
            return require_format(format, known, what);
        }
        refuse_foreign_ending(self.path.as_deref(), known.contains(&Format::Svg))?;
        match self.named_format() {
            Some(format) if known.contains(&format) => Ok(format),
            Some(format) => {
                terminal::note(format_args!("{what} cannot be written as `{format}`, so the file holds text"));
                Ok(Format::Text)
            }
            None => Ok(Format::Text),
        }
    }
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    named(Format::ALL, Format::name)
}

/// Refuses a format that `what` cannot be written in.
pub fn require_format(format: Format, known: &[Format], what: &str) -> Result<Format> {
    if known.contains(&format) {
        return Ok(format);
    }
    let message = format!("{what} cannot be written as `{format}`");
    Err(Failure::usage(message, format_args!("choose --format from: {}", known.iter().format(", "))))
}

/// In lower case.
pub fn ending(path: Option<&Path>) -> Option<String> {
    Some(path?.extension()?.to_str()?.to_ascii_lowercase())
}

pub fn refuse_foreign_ending(path: Option<&Path>, can_draw: bool) -> Result<()> {
    match ending(path) {
        Some(ending) if FOREIGN_ENDINGS.contains(&ending.as_str()) => {
            let help = if can_draw {
                "write an svg file, and convert it with a tool such as `rsvg-convert` or Inkscape"
            } else {
                "choose another ending, or name a format with --format"
            };
            Err(Failure::usage(format!("-o: `{ending}` is not a format that queens writes"), help))
        }
        _ => Ok(()),
    }
}
