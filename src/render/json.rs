//! `json`: one object. Solutions are written as they come, and the other fields after them.

use std::io::{self, Write};

use super::report::Report;
use super::schema::{self, SOLUTIONS};
use super::writer::FormatWriter;
use crate::model::Placement;

#[derive(Default)]
pub struct JsonObject {
    has_solutions: bool,
}

impl FormatWriter for JsonObject {
    fn solution(&mut self, board: &Placement, out: &mut dyn Write) -> io::Result<()> {
        if self.has_solutions {
            write!(out, ",")?;
        } else {
            write!(out, "{{\"{}\":[", SOLUTIONS.name())?;
        }
        self.has_solutions = true;
        write!(out, "{}", schema::board(board))
    }

    fn finish(&mut self, report: &Report, out: &mut dyn Write) -> io::Result<Vec<String>> {
        let object = serde_json::to_string(&report.fields)?;
        let fields_and_brace = &object[1..];
        if self.has_solutions {
            writeln!(out, "],{fields_and_brace}")?;
        } else if report.lists_solutions() {
            writeln!(out, "{{\"{}\":[],{fields_and_brace}", SOLUTIONS.name())?;
        } else {
            writeln!(out, "{object}")?;
        }
        Ok(Vec::new())
    }
}
