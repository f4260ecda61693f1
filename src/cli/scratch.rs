//! The hidden file that holds a result until it is complete. A signal may come at any moment, so there is one, behind
//! a lock.

use std::fs::{File, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::cli::terminal;

struct Scratch {
    file: NamedTempFile,
    target: PathBuf,
}

static SCRATCH: Mutex<Option<Scratch>> = Mutex::new(None);

#[derive(Clone, Copy)]
pub enum Ending {
    Complete,
    /// The result is well formed, but is not the whole answer.
    Stopped,
    /// The result may break off anywhere.
    Failed,
}

/// Creates the file beside `target`, which has to be absolute.
pub fn create(target: PathBuf, permissions: Option<Permissions>) -> io::Result<File> {
    let mut scratch = lock();
    let folder = target.parent().unwrap_or(Path::new("."));
    // The error of a missing folder would otherwise name the hidden file.
    folder.metadata()?;
    let file = tempfile::Builder::new().prefix(".queens-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    let handle = file.as_file().try_clone()?;
    *scratch = Some(Scratch { file, target });
    Ok(handle)
}

/// Gives the file its final name, if there is one. An existing file is replaced only by a complete result.
pub fn settle(ending: Ending) -> io::Result<()> {
    let mut scratch = lock();
    scratch.take().map_or(Ok(()), |scratch| scratch.settle(ending))
}

pub fn abandon_and_exit(code: u8) -> ! {
    // The lock is never released, so no other file is begun.
    let mut scratch = lock();
    if let Some(scratch) = scratch.take() {
        let _ = scratch.settle(Ending::Failed);
    }
    std::process::exit(code.into())
}

fn lock() -> MutexGuard<'static, Option<Scratch>> {
    SCRATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Scratch {
    fn settle(mut self, ending: Ending) -> io::Result<()> {
        let takes_target = match ending {
            Ending::Complete => true,
            Ending::Stopped => !self.target.exists(),
            Ending::Failed => false,
        };
        // A full disk may show only now, as on NFS.
        let mut result = self.file.as_file().sync_all();
        if takes_target && result.is_ok() {
            match self.file.persist(&self.target) {
                Ok(_) => return Ok(()),
                Err(failure) => (self.file, result) = (failure.file, Err(failure.error)),
            }
        }
        if self.file.as_file().metadata()?.len() > 0 {
            let partial = unused_name(&self.target);
            self.file.persist(&partial)?;
            terminal::note(format_args!("the result is not complete, so it is in {}", partial.display()));
        }
        result
    }
}

fn unused_name(target: &Path) -> PathBuf {
    let mut name = target.as_os_str().to_owned();
    name.push(".partial");
    let (mut unused, mut number) = (PathBuf::from(&name), 1);
    while unused.exists() {
        number += 1;
        let mut numbered = name.clone();
        numbered.push(number.to_string());
        unused = numbered.into();
    }
    unused
}
