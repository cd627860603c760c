//! Scratch folders, which do not pile up even if gridiff is killed.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Once;

use tempfile::TempDir;

/// Starts each folder's name, by which a later gridiff knows one that was abandoned.
const PREFIX: &str = "gridiff-desk-";

/// This file is locked for as long as the folder's maker lives. It gets its name only once it is locked.
const LOCK: &str = "in-use";

/// Memory is much faster than a disk at thousands of small files a second.
const IN_MEMORY: &str = "/dev/shm";

/// A folder that is removed with the value, or else by a later gridiff.
#[derive(Debug)]
pub(super) struct ScratchDir {
    folder: TempDir,
    _lock: File,
}

/// Says where a temporary file could not be made, since the system's message does not.
pub(super) fn blame_temp_dir(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    io::Error::other(format!(
        "cannot write in the temporary folder {} ({}); set TMPDIR to another",
        folder.display(),
        error.kind()
    ))
}

impl ScratchDir {
    /// In memory, unless the user has chosen a place or the system has none there.
    pub(super) fn new() -> io::Result<Self> {
        if std::env::var_os("TMPDIR").is_some() {
            return Self::on_disk();
        }
        match make_folder(Path::new(IN_MEMORY)) {
            Ok(folder) => Self::locking(folder),
            Err(_) => Self::on_disk(),
        }
    }

    /// For more than a container's few megabytes of shared memory would hold.
    pub(super) fn on_disk() -> io::Result<Self> {
        let folder = make_folder(&std::env::temp_dir()).map_err(blame_temp_dir)?;
        Self::locking(folder)
    }

    /// Whether a scratch folder may have this name.
    pub(super) fn is_named(name: &OsStr) -> bool {
        name.to_string_lossy().starts_with(PREFIX)
    }

    fn locking(folder: TempDir) -> io::Result<Self> {
        let draft = tempfile::NamedTempFile::new_in(folder.path())?;
        let name = match draft.as_file().try_lock() {
            Ok(()) => LOCK,
            // On a file system without locks the folder is never taken for abandoned.
            Err(_) => "unlocked",
        };
        Ok(Self { _lock: draft.persist(folder.path().join(name))?, folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// The first call also removes what earlier processes have left.
fn make_folder(parent: &Path) -> io::Result<TempDir> {
    static TIDY: Once = Once::new();
    TIDY.call_once(|| {
        remove_abandoned(Path::new(IN_MEMORY));
        remove_abandoned(&std::env::temp_dir());
    });
    tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)
}

/// Tidying up is a courtesy, so a folder that cannot be removed stays.
fn remove_abandoned(parent: &Path) {
    let Ok(entries) = fs::read_dir(parent) else { return };
    for entry in entries.flatten() {
        if is_our_folder(&entry) && is_abandoned(&entry.path()) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}

fn is_our_folder(entry: &fs::DirEntry) -> bool {
    if !ScratchDir::is_named(&entry.file_name()) {
        return false;
    }
    let user = rustix::process::geteuid().as_raw();
    entry.metadata().is_ok_and(|metadata| metadata.is_dir() && metadata.uid() == user)
}

fn is_abandoned(folder: &Path) -> bool {
    File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
}
