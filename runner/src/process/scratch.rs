//! Scratch folders, which do not pile up even if gridiff is killed.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Once;

use tempfile::TempDir;

/// Released versions use the same prefix, so that each version tidies up after the others.
const PREFIX: &str = "gridiff-desk-";

/// This file is locked for as long as the folder's maker lives. It gets its name only once it is locked.
const LOCK: &str = "in-use";

/// Memory is much faster than a disk at thousands of small files a second.
const IN_MEMORY: &str = "/dev/shm";

/// A folder that is removed with the value, or else by a later gridiff.
#[derive(Debug)]
pub(super) struct Scratch {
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

impl Scratch {
    pub(super) fn new() -> io::Result<Self> {
        Self::preferably_in(std::env::var_os("TMPDIR").is_none().then(|| IN_MEMORY.into()))
    }

    /// For more than a container's few megabytes of shared memory would hold.
    pub(super) fn on_disk() -> io::Result<Self> {
        Self::preferably_in(None)
    }

    /// Whether a scratch folder may have this name.
    pub(super) fn is_named(name: &OsStr) -> bool {
        name.to_string_lossy().starts_with(PREFIX)
    }

    fn preferably_in(in_memory: Option<PathBuf>) -> io::Result<Self> {
        static TIDY: Once = Once::new();
        TIDY.call_once(|| {
            remove_abandoned(Path::new(IN_MEMORY));
            remove_abandoned(&std::env::temp_dir());
        });
        let make = |parent: PathBuf| tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent);
        let folder = in_memory.and_then(|parent| make(parent).ok());
        let folder = folder.map_or_else(|| make(std::env::temp_dir()), Ok).map_err(blame_temp_dir)?;
        let draft = tempfile::NamedTempFile::new_in(folder.path())?;
        // On a file system without locks the folder is never taken for abandoned.
        let name = if draft.as_file().try_lock().is_ok() { LOCK } else { "unlocked" };
        Ok(Self { _lock: draft.persist(folder.path().join(name))?, folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Tidying up is a courtesy, so a folder that cannot be removed stays.
fn remove_abandoned(parent: &Path) {
    let is_ours = |entry: &fs::DirEntry| {
        Scratch::is_named(&entry.file_name())
            && entry
                .metadata()
                .is_ok_and(|folder| folder.is_dir() && folder.uid() == rustix::process::geteuid().as_raw())
    };
    for folder in fs::read_dir(parent).into_iter().flatten().flatten().filter(is_ours) {
        if File::open(folder.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            _ = fs::remove_dir_all(folder.path());
        }
    }
}
