//! The adapter for any DIMACS solver that runs as a program. Each question is one run on one file.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tempfile::TempDir;
use web_time::Instant;

use super::answer::{self, Dialect};
use super::{Assignment, Cnf, Lit, dimacs};
use crate::base::error::{Error, ErrorKind, Result, quoted};
use crate::base::halt::{Effort, Halt, Stoppable};

/// The exit codes of the SAT competitions.
const SATISFIABLE: i32 = 10;
const UNSATISFIABLE: i32 = 20;
/// clasp's, when it has found an assignment and also knows that there is no other.
const SATISFIABLE_AND_EXHAUSTED: i32 = 30;

/// The waits for a solver start short, since many runs are, and grow by a quarter each time.
const FIRST_NAP: Duration = Duration::from_micros(200);
const LONGEST_NAP: Duration = Duration::from_millis(20);
/// A solver that prints more than this is not answering.
const MOST_OUTPUT: u64 = 1 << 30;

/// A solver's command, which the formula's file is added to.
#[derive(Debug)]
pub(crate) struct Program {
    program: OsString,
    args: Vec<OsString>,
    /// MiniSat and its kin print no values, but write them to a second file. To other solvers that argument
    /// means something else, so it is given only after a run has shown the need.
    wants_result_file: AtomicBool,
}

impl Program {
    pub fn new(program: OsString, args: Vec<OsString>) -> Self {
        Program { program, args, wants_result_file: false.into() }
    }

    pub fn name(&self) -> String {
        Path::new(&self.program).file_name().unwrap_or(&self.program).to_string_lossy().into_owned()
    }

    fn fault(&self, what: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::Solver, format!("the solver {} {what}", quoted(&self.name())))
    }
}

pub(crate) struct Outside {
    program: Arc<Program>,
    cnf: Cnf,
    folder: TempDir,
    halt: Halt,
}

impl Outside {
    pub fn new(program: &Arc<Program>, cnf: &Cnf, halt: &Halt) -> Result<Self> {
        let folder = TempDir::with_prefix("queens-").map_err(scratch_error)?;
        Ok(Outside { program: program.clone(), cnf: cnf.clone(), folder, halt: halt.clone() })
    }

    pub fn add(&mut self, clause: &[Lit]) {
        self.cnf.add(clause.iter().copied());
    }

    /// "No assignment" is the solver's word. An assignment is checked against every clause.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<Option<Assignment>> {
        let mut cnf = self.cnf.clone();
        for &lit in assumptions {
            cnf.add([lit]);
        }
        let write = |file| {
            let mut out = BufWriter::new(file);
            dimacs::write(&cnf, &mut out).and_then(|()| out.flush())
        };
        File::create(self.folder.path().join("formula.cnf")).and_then(write).map_err(scratch_error)?;

        let mut has_result_file = self.program.wants_result_file.load(Relaxed);
        let (mut status, mut answer) = self.run(has_result_file)?;
        if !has_result_file && answer.lines().any(|line| matches!(line.trim(), "SATISFIABLE" | "UNSATISFIABLE")) {
            has_result_file = true;
            self.program.wants_result_file.store(true, Relaxed);
            (status, answer) = self.run(has_result_file)?;
        }
        Ok(self.interpret(&cnf, status, &answer)?)
    }

    fn interpret(&self, cnf: &Cnf, status: ExitStatus, answer: &str) -> Result<Option<Assignment>> {
        let complaint = || {
            let text = fs::read_to_string(self.folder.path().join("errors")).unwrap_or_default();
            text.lines()
                .rfind(|line| !line.trim().is_empty())
                .map(|line| format!("; it said {}", quoted(line)))
                .unwrap_or_default()
        };
        let Some(code @ (0 | SATISFIABLE | UNSATISFIABLE | SATISFIABLE_AND_EXHAUSTED)) = status.code() else {
            return Err(self.program.fault(format_args!("failed ({status}){}", complaint())));
        };
        let reply = answer::read("its output", answer, cnf.variable_count(), Dialect::Sat)
            .map_err(|error| self.program.fault(format_args!("gave no usable answer{}: {error}", complaint())))?;
        let assignment = reply.assignments.into_iter().next().map(|lits| Assignment::new(cnf.variable_count(), lits));
        if code != 0 && (code == UNSATISFIABLE) == assignment.is_some() {
            return Err(self
                .program
                .fault(format_args!("printed one verdict, and gave the other as its exit code, {code}")));
        }
        if assignment
            .as_ref()
            .is_some_and(|values| !cnf.clauses().all(|clause| clause.iter().any(|&lit| values.holds(lit))))
        {
            let message =
                format!("the solver {} gave an assignment that breaks the formula", quoted(&self.program.name()));
            return Err(Error::new(ErrorKind::Rejected, message));
        }
        Ok(assignment)
    }

    /// How the program ended, and its answer.
    fn run(&self, has_result_file: bool) -> Stoppable<(ExitStatus, String)> {
        self.halt.check()?;
        let path = |name| self.folder.path().join(name);
        let create = |name| File::create(path(name)).map_err(scratch_error);
        let mut command = Command::new(&self.program.program);
        command.args(&self.program.args).arg(path("formula.cnf")).args(has_result_file.then(|| path("result")));
        command.stdin(Stdio::null()).stdout(create("output")?).stderr(create("errors")?);
        // An earlier run's result must not pass for this one's.
        create("result")?;
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let unstarted = |cause| {
            self.program
                .fault(format_args!("cannot be run: {cause}"))
                .help("check that it is installed and on the PATH")
        };
        let mut child = Running(command.spawn().map_err(unstarted)?);

        let (mut nap, mut since) = (FIRST_NAP, Instant::now());
        let status = loop {
            if let Some(status) = child.0.try_wait().map_err(scratch_error)? {
                break status;
            }
            std::thread::sleep(nap);
            nap = LONGEST_NAP.min(nap * 5 / 4);
            // A program's steps cannot be counted, so here effort is time.
            self.halt.spend(Effort(std::mem::replace(&mut since, Instant::now()).elapsed().as_nanos() as u64))?;
            if ["output", "errors"]
                .iter()
                .any(|name| fs::metadata(path(name)).is_ok_and(|file| file.len() > MOST_OUTPUT))
            {
                return Err(self.program.fault("printed more than 1 GiB").into());
            }
        };
        let answer = fs::read(path(if has_result_file { "result" } else { "output" })).map_err(scratch_error)?;
        Ok((status, String::from_utf8_lossy(&answer).into_owned()))
    }
}

/// Ends the program when dropped, with any that it started: a solver is often a wrapper script.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(Some(_)) = self.0.try_wait() {
            return;
        }
        // It may end by itself at any moment, so a failure here means nothing.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn scratch_error(cause: io::Error) -> Error {
    Error::io("cannot use a temporary file for the solver", cause)
}
