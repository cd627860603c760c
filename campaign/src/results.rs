//! What the results of `fuzz` and `verify` share: a version, a lock, and never being overwritten.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::tools;

pub const VERSION: u32 = 1;

pub fn load<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    let json: serde_json::Value =
        serde_json::from_slice(&tools::read(path)?).with_context(|| path.display().to_string())?;
    let version = &json["version"];
    ensure!(version == VERSION, "{} has version {version}; this gridiff reads {VERSION}", path.display());
    serde_json::from_value(json).with_context(|| path.display().to_string())
}

pub fn save(path: &Path, result: &impl Serialize) -> anyhow::Result<()> {
    tools::write(path, serde_json::to_string_pretty(result)? + "\n")
}

/// The earlier result at the path, if it is to be continued. Any other moves to `earlier/`.
pub fn resume<T: DeserializeOwned>(
    path: &Path,
    is_continued: impl Fn(&T) -> bool,
) -> anyhow::Result<Option<T>> {
    if !path.exists() {
        return Ok(None);
    }
    let earlier = load(path)?;
    if is_continued(&earlier) {
        return Ok(Some(earlier));
    }
    let folder = path.with_file_name("earlier");
    let mut numbered =
        (1..u64::MAX).map(|number| folder.join(format!("{number}-{}", tools::file_name(path))));
    let kept = numbered.find(|path| !path.exists()).context("numbers do not run out")?;
    fs::create_dir_all(&folder)
        .and_then(|()| fs::rename(path, &kept))
        .with_context(|| format!("cannot write {}", kept.display()))?;
    Ok(None)
}

/// Keeps a second process off the result. The system lifts the lock however this one ends.
pub fn lock(path: &Path) -> anyhow::Result<File> {
    let lock = path.with_file_name(format!(".{}.lock", tools::file_name(path)));
    let file = fs::create_dir_all(lock.with_file_name("")).and_then(|()| File::create(&lock));
    let file = file.with_context(|| format!("cannot write {}", lock.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!("another process is working on {}", path.display()),
        Err(TryLockError::Error(error)) => {
            Err(error).with_context(|| format!("cannot lock {}", lock.display()))
        }
    }
}
