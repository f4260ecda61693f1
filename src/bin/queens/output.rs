//! Where results go. A file is written beside its target and renamed into place when it is complete.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use queens::{Format, Report, Style};
use tempfile::TempPath;

use crate::exit::{Exit, Failure, Result};
use crate::{interrupt, progress, terminal};

pub struct Output {
    writer: BufWriter<Box<dyn Write>>,
    /// The scratch file and its target.
    rename: Option<(TempPath, PathBuf)>,
    is_terminal: bool,
    is_empty: bool,
}

impl Output {
    /// Opens the output, so that a bad path fails before any work; runs `work`; and closes it.
    ///
    /// An existing file is replaced only by a complete result. After a stop or an error, what was written is kept
    /// beside it instead.
    pub fn with(path: Option<&Path>, work: impl FnOnce(&mut Output) -> Result<Exit>) -> Result<Exit> {
        let mut output = match path.filter(|&path| path != Path::new("-")) {
            Some(path) => Self::file(path)
                .map_err(|cause| Failure::io(format_args!("-o: cannot write {}", path.display()), &cause))?,
            None => Self::new(Box::new(io::stdout()), None, io::stdout().is_terminal()),
        };
        let result = work(&mut output);
        progress::clear();
        // If this fails, the scratch file is dropped and so deleted.
        let flushed = output.writer.flush();
        let Some((scratch, target)) = output.rename.filter(|_| flushed.is_ok()) else {
            // A reader that has gone must not turn a "no" into exit code 0.
            return match flushed {
                Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => result.and(Err(cause.into())),
                _ => result,
            };
        };
        let target = match &result {
            Ok(exit) if !exit.is_stop() || !target.exists() => target,
            _ if output.is_empty => return result,
            _ => {
                let partial = unused_name(&target);
                terminal::note(format_args!("the result is not complete, so it is in {}", partial.display()));
                partial
            }
        };
        drop(output.writer);
        File::open(&scratch)?.sync_all()?;
        scratch
            .persist(&target)
            .map_err(|failure| Failure::io(format_args!("cannot write {}", target.display()), &failure.error))?;
        result
    }

    fn new(writer: Box<dyn Write>, rename: Option<(TempPath, PathBuf)>, is_terminal: bool) -> Self {
        Output { writer: BufWriter::new(writer), rename, is_terminal, is_empty: true }
    }

    fn file(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            let file = OpenOptions::new().write(true).open(path)?;
            if !existing.is_file() {
                // A device or a pipe cannot be replaced.
                return Ok(Self::new(Box::new(file), None, false));
            }
        } else if path.file_name().is_none() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("that names a folder"));
        }
        let target = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(Path::new("."));
        fs::metadata(folder)?;
        let (file, scratch) =
            tempfile::Builder::new().prefix(".queens-").make_in(folder, |path| File::create_new(path))?.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        interrupt::remove_on_abort(scratch.to_path_buf());
        Ok(Self::new(Box::new(file), Some((scratch, target)), false))
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn style(&self) -> Style {
        terminal::style(self.is_terminal)
    }

    /// Writes a report, and gives the exit code of its answer.
    pub fn report(&mut self, report: &Report, format: Format) -> Result<Exit> {
        for warning in report.write(format, &self.style(), &mut *self)? {
            terminal::note(warning);
        }
        Ok(Exit::of_answer(report.answer()))
    }
}

fn unused_name(target: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = target.as_os_str().to_owned();
        name.push(if number == 1 { ".partial".to_owned() } else { format!(".partial{number}") });
        PathBuf::from(name)
    };
    (1..).map(numbered).find(|name| !name.exists()).unwrap_or_else(|| numbered(1))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            progress::clear();
        }
        self.is_empty &= bytes.is_empty();
        self.writer.write(bytes)
    }

    /// Shows a reader what there is so far. A scratch file has no reader yet.
    fn flush(&mut self) -> io::Result<()> {
        if self.rename.is_some() { Ok(()) } else { self.writer.flush() }
    }
}
