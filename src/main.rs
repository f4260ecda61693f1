//! The `queens` program.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    queens::run_command_line(env::args_os(), env::current_exe().ok()).into()
}
