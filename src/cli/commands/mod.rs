//! What each command asks of the library.

mod certificates;
mod compare;
mod formulas;
mod generate;
mod list;
mod questions;
mod runs;
mod sample;
mod show;
mod solve;
mod table;

use std::io::Write;
use std::path::PathBuf;

use crate::{Format, Report};
use clap::CommandFactory;

use crate::cli::args::{Cli, Command, ModelsArgs};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::output::Output;

pub fn run(command: &Command, program: Option<PathBuf>) -> Result<Exit> {
    let result = dispatch(command, program);
    if let Err(Failure::Unread(report)) = &result
        && let Some((path, format)) = command.output()
        && let format @ (Format::Text | Format::Json) = format.unwrap_or_default()
    {
        return Output::with(path, |out| out.report(report, format));
    }
    result
}

fn dispatch(command: &Command, program: Option<PathBuf>) -> Result<Exit> {
    match command {
        Command::Solve(args) => solve::solve(args),
        Command::Count(args) => solve::count(args),
        Command::Sample(args) => sample::run(args),
        Command::List(args) => list::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Show(args) => show::run(args),
        Command::Check(args) => questions::check(args),
        Command::Unique(args) => questions::unique(args),
        Command::Hint(args) => questions::hint(args),
        Command::Steps(args) => questions::steps(args),
        Command::Generate(args) => generate::run(args),
        Command::Explain(args) => questions::explain(args),
        Command::Completions { shell } => completions(*shell),
        Command::Export(args) => formulas::export(args),
        Command::Decode(args) => formulas::decode(args),
        Command::Prove(args) => certificates::prove(args),
        Command::Verify(args) => certificates::verify(args),
        Command::Plan(args) => runs::plan(args, program),
        Command::Work(args) => runs::work(args),
        Command::Merge(args) => runs::merge(args),
        Command::Models(args) => models(args),
    }
}

fn models(args: &ModelsArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_FACTS, "the catalogue")?;
    let report = match &args.name {
        Some(name) => Report::built_in(name)?,
        None => Report::catalogue(),
    };
    Output::with(args.output.path.as_deref(), |out| out.report(&report, format))
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "queens", &mut script);
    Output::with(None, |out| Ok(out.write_all(&script).map(|()| Exit::Answered)?))
}
