//! The comments that make an export readable on its own. `docs/exports.md` describes them.

use std::io::{self, Write};

use itertools::Itertools;

use super::formula::Formula;
use super::settings::Projection;
use super::wcnf::Cost;
use crate::text::write_model;

/// An export has the first version that can say it, so that older releases still read DIMACS and iCNF.
pub(super) const FIRST_VERSION: usize = 1;
const WCNF_VERSION: usize = 2;
const SECOND_LANGUAGE_VERSION: usize = 3;
pub(super) const NEWEST_VERSION: usize = SECOND_LANGUAGE_VERSION;
/// Some solvers read comments into a short buffer.
const MODEL_CHUNK: usize = 64;
const LONGEST_NAME: usize = 24;
/// With both spellings of the projection.
const VARIABLES_PER_LINE: usize = 8;

/// All that comes before the `p` line.
pub(super) fn write(formula: &Formula, projection: Projection, out: &mut impl Write) -> io::Result<()> {
    write_model_and_variables(formula, FIRST_VERSION, out)?;
    let variables = formula.encoding.variables.len();
    let (keywords, per_line): (&[&str], _) = match projection {
        Projection::Show => (&["p show"], usize::MAX),
        Projection::Ind => (&["ind"], usize::MAX),
        Projection::Both => (&["p show", "ind"], VARIABLES_PER_LINE),
    };
    for keyword in keywords {
        for first in (1..=variables.max(1)).step_by(per_line) {
            writeln!(out, "c {keyword} {}", (first..=variables).take(per_line).chain([0]).format(" "))?;
        }
    }
    Ok(())
}

/// WCNF has no `p` line, so a comment ends its header.
pub(super) fn write_weighted(formula: &Formula, cost: Cost, out: &mut impl Write) -> io::Result<()> {
    write_model_and_variables(formula, WCNF_VERSION, out)?;
    match cost {
        Cost::Value => writeln!(out, "c cost value")?,
        Cost::Shortfall(most) => writeln!(out, "c cost {most} - value")?,
    }
    writeln!(out, "c wcnf {}", formula.variable_count())
}

fn write_model_and_variables(formula: &Formula, version: usize, out: &mut impl Write) -> io::Result<()> {
    let (model, variables) = (&formula.model, &formula.encoding.variables);
    let version = if model.needs_second_language() { SECOND_LANGUAGE_VERSION } else { version };
    writeln!(out, "c queens-dimacs {version}")?;
    let solutions = if formula.breaks_symmetry() { "at least one of each class" } else { "exact" };
    writeln!(out, "c solutions {solutions}")?;
    if formula.needs_projection() {
        writeln!(out, "c counting needs the projection: a placement may have several pairings")?;
    }
    // The text is ASCII, and the bars keep it apart from any keyword that a solver looks for.
    for line in write_model(model).lines() {
        let mut rest = line;
        while rest.len() > MODEL_CHUNK {
            let chunk;
            (chunk, rest) = rest.split_at(MODEL_CHUNK);
            writeln!(out, "c model |{chunk}+")?;
        }
        writeln!(out, "c model |{rest}|")?;
    }
    if let Some(bound) = model.bound() {
        writeln!(out, "c bound {bound}")?;
    }
    let names: Vec<String> = model
        .kinds()
        .map(|kind| model.piece(kind).name.chars().take(LONGEST_NAME).flat_map(char::escape_default).collect())
        .collect();
    for (slot, lit) in variables.iter() {
        let (square, kind) = (model.layout().square(slot.cell), slot.kind.index());
        writeln!(out, "c var {} {square} {} {}", lit.dimacs(), kind + 1, names[kind])?;
    }
    Ok(())
}
