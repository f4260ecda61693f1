//! Writes TOML in ASCII and in short lines, so that it survives inside comments of other formats.

use std::fmt::{Display, Write};

const LINE_WIDTH: usize = 100;

/// How much of a string goes on one line. The rest of the line is for its key.
const STRING_WIDTH: usize = 80;

#[derive(Default)]
pub(super) struct Writer {
    pub text: String,
}

impl Writer {
    pub fn line(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    pub fn entry(&mut self, key: &str, value: impl Display) {
        self.line(format_args!("{key} = {value}"));
    }
}

pub(super) fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_bare { name.to_owned() } else { format!("\"{}\"", escaped(name)) }
}

pub(super) fn string(text: &str) -> String {
    let whole = escaped(text);
    if whole.len() <= STRING_WIDTH {
        return format!("\"{whole}\"");
    }
    let mut lines = vec![String::new()];
    let mut line = String::new();
    for character in text.chars() {
        if line.len() >= STRING_WIDTH {
            lines.push(std::mem::take(&mut line));
        }
        match character {
            // A backslash at the end of a line swallows the spaces that follow it.
            ' ' if line.is_empty() => line.push_str("\\u0020"),
            _ => push_escaped(&mut line, character),
        }
    }
    lines.push(line);
    format!("\"\"\"{}\"\"\"", lines.join("\\\n"))
}

/// A list of values that are already written, on one line if that is short.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + 5 <= LINE_WIDTH => line.extend([", ", &item]),
            _ => lines.push(item),
        }
    }
    match lines.as_slice() {
        [] => "[]".to_owned(),
        [line] if line.len() <= STRING_WIDTH => format!("[{line}]"),
        _ => column(lines),
    }
}

/// A list with each item on a line of its own.
pub(super) fn column(items: impl IntoIterator<Item = String>) -> String {
    let lines: String = items.into_iter().map(|item| format!("  {item},\n")).collect();
    format!("[\n{lines}]")
}

fn escaped(text: &str) -> String {
    let mut written = String::new();
    for character in text.chars() {
        push_escaped(&mut written, character);
    }
    written
}

fn push_escaped(written: &mut String, character: char) {
    match character {
        '"' | '\\' => written.extend(['\\', character]),
        ' '..='~' => written.push(character),
        ..='\u{ffff}' => written.push_str(&format!("\\u{:04X}", u32::from(character))),
        _ => written.push_str(&format!("\\U{:08X}", u32::from(character))),
    }
}
