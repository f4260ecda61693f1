//! The comments that make an export readable on its own. `docs/formats.md` describes them.

use std::io::{self, BufRead, Read, Write};

use itertools::Itertools;

use super::Formula;
use crate::base::error::{Error, Result, quoted};
use crate::model::{Kind, Model, Slot};
use crate::text::{read_stored_model, write_model};

const VERSION: usize = 1;
/// Some solvers read comments into a short buffer.
const MODEL_CHUNK: usize = 64;
const VARIABLES_PER_LINE: usize = 8;
/// No line of ours before the header is longer. This keeps a stray binary file from filling memory.
const LONGEST_LINE: u64 = 1 << 20;

pub(super) fn write_comments(formula: &Formula, out: &mut impl Write) -> io::Result<()> {
    let (model, variables) = (&formula.model, &formula.encoding.variables);
    writeln!(out, "c queens-dimacs {VERSION}")?;
    let solutions = if formula.breaks_symmetry() { "at least one of each class" } else { "exact" };
    writeln!(out, "c solutions {solutions}")?;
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
    model.bound().iter().try_for_each(|bound| writeln!(out, "c bound {bound}"))?;
    let names: Vec<String> = model
        .kinds()
        .map(|kind| model.piece(kind).name.chars().take(24).flat_map(char::escape_default).collect())
        .collect();
    for (slot, lit) in variables.iter() {
        let (square, kind) = (model.layout().square(slot.cell), slot.kind.index());
        writeln!(out, "c var {} {square} {} {}", lit.dimacs(), kind + 1, names[kind])?;
    }
    for keyword in ["p show", "ind"] {
        for first in (1..=variables.len().max(1)).step_by(VARIABLES_PER_LINE) {
            let numbers = (first..=variables.len()).take(VARIABLES_PER_LINE).chain([0]);
            writeln!(out, "c {keyword} {}", numbers.format(" "))?;
        }
    }
    Ok(())
}

/// What `decode` needs from an export.
pub(super) struct Header {
    pub model: Model,
    pub variables: usize,
    /// The slot of variable 1, 2, ...
    pub slots: Vec<Slot>,
}

/// Reads up to the `p cnf` line, and no further.
pub(super) fn read_header(name: &str, mut input: impl BufRead) -> Result<Header> {
    let mut reader = HeaderReader::default();
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(|cause| Error::io(name, cause))? == 0
        {
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        let header = reader.read(line.trim_start_matches('\u{feff}').trim());
        if let Some(header) = header.map_err(|error| error.context(format_args!("{name}:{number}")))? {
            return Ok(header);
        }
    }
    Err(Error::input(format!("{name} ends before its `p cnf` line")).help("give the file that `queens export` wrote"))
}

#[derive(Default)]
struct HeaderReader {
    is_ours: bool,
    text: String,
    model: Option<Model>,
    bound: Option<usize>,
    /// From a comment, since the header of iCNF has no number.
    variables: usize,
    slots: Vec<Slot>,
}

impl HeaderReader {
    fn read(&mut self, line: &str) -> Result<Option<Header>> {
        let number =
            |word: &str| word.parse::<usize>().map_err(|_| Error::input(format!("{} is not a number", quoted(word))));
        let words: Vec<&str> = line.split_whitespace().take(5).collect();
        match words[..] {
            ["c", "queens-dimacs", version] if number(version)? == VERSION => self.is_ours = true,
            ["c", "queens-dimacs", version] => {
                return Err(Error::input(format!(
                    "this export has format version {version}, and {VERSION} is the newest known"
                ))
                .help("use a newer release of queens"));
            }
            ["c", "model", ..] if self.is_ours => {
                let chunk = line.split_once('|').map_or("", |parts| parts.1);
                match (chunk.strip_suffix('|'), chunk.strip_suffix('+')) {
                    (Some(last), _) => self.text.extend([last, "\n"]),
                    (_, Some(more)) => self.text.push_str(more),
                    _ => return Err(Error::input("this line of the model is cut short")),
                }
            }
            ["c", "bound", bound] => self.bound = Some(number(bound)?),
            ["c", "var", variable, square, kind] if self.is_ours => {
                let (variable, kind, next) = (number(variable)?, number(kind)?, self.slots.len() + 1);
                let model = self.model()?;
                let cell = model.layout().locate(square.parse()?)?;
                if variable != next || !(1..=model.kinds().len()).contains(&kind) {
                    return Err(Error::input(format!("expected variable {next} and one of the model's kinds")));
                }
                self.slots.push(Slot::new(cell, Kind::new(kind - 1)));
            }
            ["c", "variables", variables] => self.variables = number(variables)?,
            ["p", "inccnf"] if self.is_ours => return self.finish(self.variables).map(Some),
            [] | ["c", ..] => {}
            ["p", "cnf", variables, _] if self.is_ours => return self.finish(number(variables)?).map(Some),
            _ if self.is_ours => {
                return Err(Error::input(format!("expected a comment or `p cnf`, found {}", quoted(line))));
            }
            _ => {
                return Err(Error::input("this is not an export of ours: it has no `c queens-dimacs` line").help(
                    "give the file that `queens export` wrote, with its comments, and then the solver's answer",
                ));
            }
        }
        Ok(None)
    }

    fn model(&mut self) -> Result<&Model> {
        let model = self.model.take().map_or_else(|| read_stored_model("the model in the comments", &self.text), Ok)?;
        Ok(self.model.insert(model))
    }

    fn finish(&mut self, variables: usize) -> Result<Header> {
        let model = self.model()?.clone();
        let expected = model.slots().filter(|&slot| model.allows(slot)).count();
        if self.slots.len() != expected || variables < expected || variables > i32::MAX as usize {
            let found = self.slots.len();
            return Err(Error::input(format!(
                "the model has {expected} placement variables, but the comments map {found} of {variables}"
            )));
        }
        let model = model.with_stored_bound(self.bound)?;
        Ok(Header { model, variables, slots: std::mem::take(&mut self.slots) })
    }
}
