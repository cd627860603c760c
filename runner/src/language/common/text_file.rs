//! The files that go into a build's folder.

use std::path::Path;
use std::{fs, io};

/// A file that is yet to be written, such as a driver or a server from `shims/`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextFile<'a> {
    pub(crate) name: &'a str,
    pub(crate) text: &'a str,
}

pub(crate) fn write_all(files: &[TextFile], folder: &Path) -> io::Result<()> {
    for file in files {
        let path = folder.join(file.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, file.text)?;
    }
    Ok(())
}
