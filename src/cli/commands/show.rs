//! `show`.

use std::io::Write;

use crate::Format;

use crate::cli::args::ShowArgs;
use crate::cli::exit::{Exit, Result};
use crate::cli::models::Models;
use crate::cli::output::Output;
use crate::cli::terminal;

pub fn run(args: &ShowArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_PUZZLES, "a puzzle")?;
    let loaded = Models::new(&args.model, None)?.load()?;
    Output::drawing(&args.output, |out| {
        let shown = loaded.model.show(format, &out.style())?;
        out.write_all(shown.as_bytes())?;
        loaded.notes.iter().for_each(terminal::note);
        Ok(Exit::Answered)
    })
}
