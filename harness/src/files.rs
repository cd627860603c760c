//! Listing and writing files. Each error names its path.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A path's last part, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// The same without its extension.
pub fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The visible entries of a folder, by name; none if it does not exist.
pub fn list_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let failed = |error| with_path(error, "cannot read the folder", folder);
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(vec![]),
        entries => entries.map_err(failed)?,
    };
    let mut paths = Vec::new();
    for entry in entries {
        let path = entry.map_err(failed)?.path();
        if !file_name(&path).starts_with('.') {
            paths.push(path);
        }
    }
    paths.sort_unstable();
    Ok(paths)
}

/// Writes a file whole or not at all, and makes its folder.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let written = draft(path, bytes.as_ref()).and_then(|draft| Ok(draft.persist(path)?));
    written.map(drop).map_err(|error| with_path(error, "cannot write", path))
}

/// Like [`write_file`], but refuses with [`ErrorKind::AlreadyExists`] to replace a file that holds anything else.
pub fn write_new_file(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    if fs::read(path).is_ok_and(|present| present == bytes.as_ref()) {
        return Ok(());
    }
    let written = draft(path, bytes.as_ref()).and_then(|draft| Ok(draft.persist_noclobber(path)?));
    written.map(drop).map_err(|error| with_path(error, "cannot write", path))
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made like any other file, since a temporary one would be readable by its owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn with_path(error: io::Error, what: &str, path: &Path) -> io::Error {
    io::Error::new(error.kind(), format!("{what} {}: {error}", path.display()))
}
