//! A count by the number of pieces as several rows of a table, and as a triangle of the OEIS.

use std::io::{self, Write};

use serde_json::Value;

use crate::render::report::Report;
use crate::render::schema::{self, Field};

/// A report for each number of pieces, which is one more parameter. Without a table it is the report itself.
pub fn rows(report: &Report, param: &str) -> Vec<Report> {
    let (Some(counts), classes) = (terms(report, &schema::COUNT), terms(report, &schema::DISTINCT)) else {
        return vec![report.clone()];
    };
    let mut whole = report.facts();
    for field in [schema::COUNTS, schema::DISTINCT_COUNTS] {
        whole.fields.shift_remove(field.name());
    }
    let mut rows = Vec::new();
    for (pieces, count) in counts.iter().enumerate() {
        let mut row = whole.clone();
        row.fields[schema::PARAMS.name()][param] = pieces.into();
        row.fields[schema::COUNT.name()] = count.clone();
        if let Some(classes) = classes {
            row.fields[schema::DISTINCT.name()] = classes[pieces].clone();
        }
        rows.push(row);
    }
    if rows.is_empty() { vec![whole] } else { rows }
}

fn terms<'a>(report: &'a Report, field: &Field) -> Option<&'a Vec<Value>> {
    let terms = if *field == schema::DISTINCT { schema::DISTINCT_COUNTS } else { schema::COUNTS };
    report.get(&terms)?.as_array()
}

/// A b-file of a triangle numbers the terms straight through its rows, from the parameter of the first row.
#[derive(Debug, Default)]
pub enum Triangle {
    #[default]
    Empty,
    NextIndex(i64),
    /// A row is missing, so no later term has a known index.
    Broken,
}

impl Triangle {
    /// Says whether the row was written.
    pub fn write_row(&mut self, report: &Report, field: &Field, param: i64, out: &mut impl Write) -> io::Result<bool> {
        let (first, terms) = match (&*self, terms(report, field)) {
            (Triangle::Empty, Some(terms)) => (param, terms),
            (&Triangle::NextIndex(index), Some(terms)) => (index, terms),
            _ => {
                *self = Triangle::Broken;
                return Ok(false);
            }
        };
        for (term, index) in terms.iter().zip(first..) {
            writeln!(out, "{index} {term}")?;
        }
        *self = Triangle::NextIndex(first + terms.len() as i64);
        Ok(true)
    }
}
