//! The command line: arguments, the terminal and signals, over the library's public API alone.

mod args;
mod commands;
mod exit;
mod input;
mod interrupt;
mod models;
mod output;
mod progress;
mod scratch;
mod stats;
mod terminal;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use exit::{Exit, Failure};

fn main() -> ExitCode {
    let started = Instant::now();
    let command = args::Cli::parse().command;
    interrupt::listen();
    let exit = match commands::run(&command) {
        Ok(exit) => exit,
        Err(Failure::ClosedPipe) => Exit::Answered,
        Err(Failure::Unread(_)) => {
            terminal::note("stopped while the input was read");
            Exit::stopped()
        }
        Err(Failure::Error(exit, message)) => {
            terminal::say(format_args!("error: {message}"));
            exit
        }
    };
    stats::show_whole_run(started.elapsed());
    ExitCode::from(exit as u8)
}
