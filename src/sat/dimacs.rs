//! Writing DIMACS CNF.

use std::io::{self, Write};

use super::{Cnf, Lit, Note, Notes};

/// An exact header, then one clause a line.
pub(crate) fn write(cnf: &Cnf, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", cnf.variable_count(), cnf.clause_count())?;
    write_clauses(cnf, "", out)
}

/// Each clause on a line that starts with `prefix`, and between them any notes, as comments.
pub(crate) fn write_clauses(cnf: &Cnf, prefix: &str, out: &mut impl Write) -> io::Result<()> {
    let (mut clauses, mut written) = (cnf.clauses(), 0);
    if let Some(notes) = cnf.notes() {
        for (position, note) in notes.placed(cnf.clause_count()) {
            clauses.by_ref().take(position - written).try_for_each(|clause| write_clause(prefix, clause, out))?;
            write_note(notes, note, out)?;
            written = position;
        }
    }
    clauses.try_for_each(|clause| write_clause(prefix, clause, out))
}

pub(crate) fn write_clause(prefix: &str, clause: &[Lit], out: &mut impl Write) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    out.write_all(prefix.as_bytes())?;
    for lit in clause {
        out.write_all(digits.format(lit.dimacs()).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

/// The words may hold a user's names, so they are escaped, and follow a mark that no solver takes for a keyword.
pub(crate) fn write_note(notes: &Notes, note: &Note, out: &mut impl Write) -> io::Result<()> {
    match note {
        Note::Rule(words) => writeln!(out, "c\nc == {}", ascii(words)),
        Note::Group(words) => writeln!(out, "c -- {}", ascii(words)),
        Note::Helper(variable) => writeln!(out, "c #{variable}: {}", ascii(notes.meaning(*variable))),
    }
}

fn ascii(words: &str) -> String {
    let mut text = String::new();
    for character in words.chars() {
        match character {
            ' '..='~' => text.push(character),
            _ => text.extend(character.escape_default()),
        }
    }
    text
}
