//! Runs the program in an empty folder.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use assert_cmd::Command;
use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;

/// The program under test.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_queens");

/// Turns a hang into a failure. Nothing comes near it otherwise.
const PATIENCE: Duration = Duration::from_secs(300);

/// A working folder, deleted when dropped.
pub struct Folder(TempDir);

/// What a run printed.
pub struct Printed {
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl Default for Folder {
    fn default() -> Self {
        Folder(TempDir::new().unwrap())
    }
}

impl Folder {
    /// The path of a file in the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Creates or replaces a file.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// The text of a file.
    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of all files, hidden ones too, sorted.
    pub fn names(&self) -> Vec<String> {
        fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
    }

    /// The program, ready to run here.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).args(args).timeout(PATIENCE);
        command
    }

    /// Runs the program with the words of `line`, and expects this exit code.
    #[track_caller]
    pub fn run(&self, line: &str, code: i32) -> Printed {
        self.feed("", line, code)
    }

    /// As `run`, with `input` on standard input.
    #[track_caller]
    pub fn feed(&self, input: impl AsRef<[u8]>, line: &str, code: i32) -> Printed {
        let mut command = self.command(&line.split_whitespace().collect_vec());
        let output = command.write_stdin(input.as_ref()).assert().code(code).get_output().clone();
        Printed { out: String::from_utf8(output.stdout).unwrap(), err: String::from_utf8(output.stderr).unwrap() }
    }
}

/// As [`Folder::run`], for a command that needs no files.
#[track_caller]
pub fn run(line: &str, code: i32) -> Printed {
    Folder::default().run(line, code)
}

impl Printed {
    /// Standard output as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error} in: {}", self.out))
    }

    /// Standard output as a JSON value on each line.
    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Expects these words on standard output.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.out.contains(words), "no `{words}` in the output:\n{}", self.out);
        self
    }

    /// Expects these words on standard error.
    #[track_caller]
    pub fn warns(&self, words: &str) -> &Self {
        assert!(self.err.contains(words), "no `{words}` on standard error:\n{}", self.err);
        self
    }
}

/// Expects each field of `expected` in `report`. A `null` expects the field to be absent.
#[track_caller]
pub fn assert_fields(report: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(report.get(name), Some(value).filter(|value| !value.is_null()), "`{name}` in {report}");
    }
}
