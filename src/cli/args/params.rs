//! The values of a parameter: one, or a list of values and ranges, of which the last may have no end.

use std::ops::RangeInclusive;

#[derive(Clone)]
pub enum Values {
    One(i64),
    Many(Series),
}

#[derive(Clone)]
pub struct Series {
    /// At least one, and none is empty.
    ranges: Vec<RangeInclusive<i64>>,
    /// Whether the last range goes on until a row is stopped.
    pub is_open: bool,
}

impl Series {
    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.ranges.iter().cloned().flatten()
    }

    pub fn first(&self) -> i64 {
        *self.ranges[0].start()
    }

    /// The least and the greatest of the values that were written down.
    pub fn extremes(&self) -> [i64; 2] {
        let mut ends: Vec<i64> = self.ranges.iter().flat_map(|range| [*range.start(), *range.end()]).collect();
        if self.is_open {
            ends.pop();
        }
        ends.sort_unstable();
        [ends[0], ends[ends.len() - 1]]
    }
}

pub fn values(text: &str) -> Result<Values, String> {
    if !text.contains(',') && !text.contains("..") {
        return number(text).map(Values::One);
    }
    let (mut ranges, mut is_open) = (Vec::new(), false);
    for item in text.split(',').map(str::trim) {
        if is_open {
            return Err("a range without an end has to come last".to_owned());
        }
        if !ranges.is_empty() && item.starts_with('0') && item[1..].starts_with(|c: char| c.is_ascii_digit()) {
            return Err("a comma parts two values: write 1000, not 1,000".to_owned());
        }
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        is_open = last.is_empty();
        let range = number(first)?..=if is_open { i64::MAX } else { number(last.trim_start_matches('='))? };
        if range.is_empty() {
            return Err("the range is empty: write the smaller number first".to_owned());
        }
        ranges.push(range);
    }
    Ok(Values::Many(Series { ranges, is_open }))
}

pub fn definition(text: &str) -> Result<(String, Values), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in -D n=8")?;
    Ok((name.trim().to_owned(), values(value)?))
}

fn number(text: &str) -> Result<i64, String> {
    let expected = "expected a whole number, a range such as 4..12 or 4.., or a list such as 4,6,8";
    text.trim().parse().map_err(|_| expected.to_owned())
}
