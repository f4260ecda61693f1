//! Where results go. A file is written beside its target and renamed into place when it is complete.

use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::{Format, Report, Style};

use crate::cli::args::OutputArgs;
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::scratch::{self, Ending};
use crate::cli::{progress, terminal};

pub struct Output {
    writer: BufWriter<Box<dyn Write>>,
    place: Place,
    skips_flushes: bool,
    style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Terminal,
    /// A pipe, a device, or a file that the shell opened.
    Stream,
    Scratch,
}

impl Output {
    /// Opens the output, so that a bad path fails before any work; runs `work`; and closes it.
    ///
    /// An existing file is replaced only by a complete result. After a stop or an error, what was written is kept
    /// beside it instead.
    pub fn with(path: Option<&Path>, work: impl FnOnce(&mut Output) -> Result<Exit>) -> Result<Exit> {
        let path = path.unwrap_or(Path::new("-"));
        let unwritable = |cause| Failure::io(format_args!("-o: cannot write {}", path.display()), &cause);
        let (writer, place) = open(path).map_err(unwritable)?;
        let style = terminal::style(place == Place::Terminal);
        let mut output = Output { writer: BufWriter::new(writer), place, skips_flushes: false, style };

        let mut result = work(&mut output);
        progress::clear();
        // A reader that has gone must not turn a "no" into exit code 0.
        if let Err(cause) = output.writer.flush()
            && cause.kind() != io::ErrorKind::BrokenPipe
        {
            result = result.and(Err(cause.into()));
        }
        drop(output);
        let settled = scratch::settle(match result {
            Ok(exit) if exit.is_stop() => Ending::Stopped,
            Ok(_) => Ending::Complete,
            Err(_) => Ending::Failed,
        });
        let exit = result?;
        settled.map_err(unwritable)?;
        Ok(exit)
    }

    /// As [`Self::with`], for a result that may be a picture.
    pub fn drawing(args: &OutputArgs, work: impl FnOnce(&mut Output) -> Result<Exit>) -> Result<Exit> {
        Output::with(args.path.as_deref(), |out| {
            out.style = args.styled(out.style());
            work(out)
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.place == Place::Terminal
    }

    pub fn style(&self) -> Style {
        self.style.clone()
    }

    /// For lines that come by the million. A scratch file has no reader yet, so it can do without a write for each.
    pub fn expect_many_lines(&mut self) {
        self.skips_flushes = self.place == Place::Scratch;
    }

    /// Writes a report, and gives the exit code of its answer.
    pub fn report(&mut self, report: &Report, format: Format) -> Result<Exit> {
        for warning in report.write(format, &self.style(), &mut *self)? {
            terminal::note(warning);
        }
        Ok(Exit::of_answer(report.answer()))
    }
}

fn open(path: &Path) -> io::Result<(Box<dyn Write>, Place)> {
    if path == Path::new("-") {
        let place = if io::stdout().is_terminal() { Place::Terminal } else { Place::Stream };
        return Ok((Box::new(io::stdout()), place));
    }
    let Ok(existing) = fs::metadata(path) else {
        if path.file_name().is_none() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("that names a folder"));
        }
        return Ok((Box::new(scratch::create(std::path::absolute(path)?, None)?), Place::Scratch));
    };
    if let Some(stream) = standard_stream(&existing) {
        return Ok((stream, Place::Stream));
    }
    let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc");
    let file = OpenOptions::new().write(true).append(is_descriptor).open(path)?;
    // None of these can be replaced.
    if is_descriptor || !existing.is_file() {
        return Ok((Box::new(file), Place::Stream));
    }
    Ok((Box::new(scratch::create(fs::canonicalize(path)?, Some(existing.permissions()))?), Place::Scratch))
}

/// Standard output or error, if it is this file, as it is for `/dev/stdout`. Writing through the shell's own handle
/// keeps what others write before and after.
#[cfg(unix)]
fn standard_stream(file: &Metadata) -> Option<Box<dyn Write>> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    for stream in [io::stdout().as_fd(), io::stderr().as_fd()] {
        let stream = fs::File::from(stream.try_clone_to_owned().ok()?);
        if stream.metadata().is_ok_and(|open| (open.dev(), open.ino()) == (file.dev(), file.ino())) {
            return Some(Box::new(stream));
        }
    }
    None
}

#[cfg(not(unix))]
fn standard_stream(_file: &Metadata) -> Option<Box<dyn Write>> {
    None
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal() {
            progress::clear();
        }
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.skips_flushes { Ok(()) } else { self.writer.flush() }
    }
}
