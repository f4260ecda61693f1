//! The b-file of the OEIS: an index and a term on each line, where each index is one more than the last.

use std::io::{self, Write};

use super::columns::{Columns, gap_in_bfile};
use super::{by_pieces, is_unproved, param};
use crate::render::report::Report;
use crate::render::schema;
use crate::render::value::Value;
use crate::search::Status;

#[derive(Debug, Default)]
pub struct Bfile {
    /// The parameter of the next row, and the index of its first term. A triangle is numbered straight through.
    next: Option<(i64, i64)>,
    /// Set by a row without a value, since no later one can be written.
    pub has_ended: bool,
    is_unchecked: bool,
}

impl Bfile {
    /// Gives a note if the row ends the file, or has a `new_route` of confirmation.
    pub fn row(
        &mut self,
        report: &Report,
        new_route: Option<&str>,
        columns: &Columns,
        out: &mut dyn Write,
    ) -> io::Result<Option<String>> {
        if self.has_ended {
            return Ok(None);
        }
        let (name, field) = (&columns.params[0], &columns.value);
        let value = param(report, name).and_then(Value::whole).unwrap_or(0);
        let (expected, first) = self.next.unwrap_or((value, value));
        if value != expected {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, gap_in_bfile()));
        }
        let terms = match columns.is_by_pieces {
            true => by_pieces::terms(report, field),
            false => report.get(field).map(std::slice::from_ref),
        };
        let terms = terms.filter(|_| report.answer().is_some() && !is_unproved(report, field)).unwrap_or_default();
        if terms.is_empty() {
            self.has_ended = true;
            let why = match report.answer() {
                Some(_) if report.outcome().is_some_and(|it| it.status() == Status::Unsolvable) => {
                    "has no value, for lack of a solution"
                }
                Some(_) => "has no value",
                None if report.outcome().is_some_and(|it| it.status() != Status::Stopped) => "is not confirmed",
                None => "was stopped",
            };
            return Ok(Some(format!("{name} = {value} {why}, so the b-file ends before it")));
        }
        if report.get(&schema::CHECKED) == Some(&Value::Bool(false)) && !std::mem::replace(&mut self.is_unchecked, true)
        {
            writeln!(out, "# The terms from here on rest on an outside solver's claims, which have not been checked.")?;
        }
        for (term, index) in terms.iter().zip(first..) {
            writeln!(out, "{index} {}", term.plain())?;
        }
        self.next = Some((value + 1, first + terms.len() as i64));
        Ok(new_route.map(|by| format!("from {name} = {value} on, the terms are confirmed by {by}")))
    }
}
