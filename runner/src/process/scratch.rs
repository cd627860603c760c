//! Scratch folders, which do not pile up even if gridiff is killed.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Once;

use tempfile::TempDir;

/// A folder's name is this and so many random characters. By that a later gridiff tells it from the user's own.
const PREFIX: &str = "gridiff-scratch-";
const RANDOM_CHARACTERS: usize = 13;

/// Memory is much faster than a disk at thousands of small files a second.
const IN_MEMORY: &str = "/dev/shm";

/// A folder that is removed with the value, or else by a later gridiff.
///
/// It is locked for as long as its maker lives. The lock is on the folder itself: a lock file would be missing if the
/// maker were killed while it made or removed the folder.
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
        match Self::within(Path::new(IN_MEMORY)) {
            Ok(scratch) => Ok(scratch),
            Err(_) => Self::on_disk(),
        }
    }

    /// For more than a container's few megabytes of shared memory would hold.
    pub(super) fn on_disk() -> io::Result<Self> {
        Self::within(&std::env::temp_dir()).map_err(blame_temp_dir)
    }

    /// Whether a scratch folder may have this name.
    pub(super) fn is_named(name: &OsStr) -> bool {
        let name = name.to_string_lossy();
        let Some(random) = name.strip_prefix(PREFIX) else { return false };
        random.len() == RANDOM_CHARACTERS && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }

    /// The first call also removes what earlier processes have left.
    fn within(parent: &Path) -> io::Result<Self> {
        static TIDY: Once = Once::new();
        TIDY.call_once(|| {
            remove_abandoned(Path::new(IN_MEMORY));
            remove_abandoned(&std::env::temp_dir());
        });
        loop {
            let folder = make_folder(parent)?;
            if let Some(lock) = claim(folder.path())? {
                return Ok(Self { folder, _lock: lock });
            }
        }
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn make_folder(parent: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS).tempdir_in(parent)
}

/// Locks a new folder, unless another gridiff was quicker and took it for abandoned.
fn claim(folder: &Path) -> io::Result<Option<File>> {
    let lock = match File::open(folder) {
        Ok(lock) => lock,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
    };
    // Any other error means a file system without locks, where no folder is ever taken for abandoned.
    if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) || !folder.try_exists()? {
        return Ok(None);
    }
    Ok(Some(lock))
}

/// Tidying up is a courtesy, so a folder that cannot be removed stays.
fn remove_abandoned(parent: &Path) {
    let Ok(entries) = fs::read_dir(parent) else { return };
    for entry in entries.flatten() {
        if !is_our_folder(&entry) {
            continue;
        }
        let Ok(lock) = File::open(entry.path()) else { continue };
        if lock.try_lock().is_ok() {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_removed_wherever_its_maker_was_killed() {
        let parent = TempDir::new().unwrap();
        let just_made = make_folder(parent.path()).unwrap().keep();
        let in_use = make_folder(parent.path()).unwrap().keep();
        fs::write(in_use.join("input"), "1\n").unwrap();

        remove_abandoned(parent.path());
        assert!(!just_made.exists());
        assert!(!in_use.exists());
    }

    #[test]
    fn a_living_makers_folder_stays_and_so_do_the_users() {
        let parent = TempDir::new().unwrap();
        let living = ScratchDir::within(parent.path()).unwrap();
        let users = ["gridiff-scratch-notes", "gridiff-scratch-2026-01-31-am"];
        for name in users {
            fs::create_dir(parent.path().join(name)).unwrap();
        }

        remove_abandoned(parent.path());
        assert!(living.path().exists());
        for name in users {
            assert!(parent.path().join(name).exists(), "{name}");
        }
    }

    #[test]
    fn a_folder_that_another_gridiff_removes_is_not_claimed() {
        let parent = TempDir::new().unwrap();
        let folder = make_folder(parent.path()).unwrap().keep();
        let others_lock = File::open(&folder).unwrap();
        others_lock.try_lock().unwrap();
        assert!(claim(&folder).unwrap().is_none());

        fs::remove_dir(&folder).unwrap();
        assert!(claim(&folder).unwrap().is_none());
    }
}
