//! The values that options take, and how they are read.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use queens::Format;

use crate::exit::Failure;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EngineName {
    Auto,
    Varisat,
    Backtrack,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FormulaFormat {
    #[value(alias = "cnf")]
    Dimacs,
    Icnf,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ColumnName {
    Count,
    Distinct,
    Objective,
}

#[derive(Clone)]
pub enum Values {
    One(i64),
    Range(RangeInclusive<i64>),
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse::<Format>())
}

/// Refuses a format that `what` cannot be written in.
pub fn require_format(format: Format, known: &[Format], what: &str) -> Result<Format, Failure> {
    if known.contains(&format) {
        return Ok(format);
    }
    let message = format!("{what} cannot be written as `{format}`");
    Err(Failure::usage(message, format_args!("choose --format from: {}", known.iter().format(", "))))
}

pub fn values(text: &str) -> Result<Values, String> {
    let number =
        |text: &str| text.trim().parse().map_err(|_| "expected a whole number, or a range such as 4..12".to_owned());
    let Some((first, last)) = text.split_once("..") else { return number(text).map(Values::One) };
    let range = number(first)?..=number(last.trim_start_matches('='))?;
    if range.is_empty() {
        Err("the range is empty: write the smaller number first".to_owned())
    } else {
        Ok(Values::Range(range))
    }
}

pub fn definition(text: &str) -> Result<(String, Values), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in -D n=8")?;
    Ok((name.trim().to_owned(), values(value)?))
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds above 0, such as 30 or 0.5".to_owned())
}

pub fn size(text: &str) -> Result<u64, String> {
    parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .map_err(|_| "expected a size, such as 512M or 4G".to_owned())
}

pub fn positive(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|&number| number > 0).ok_or_else(|| "expected a whole number above 0".to_owned())
}
