//! A user's source file.

use std::path::{Path, PathBuf};

use super::tokens::{Syntax, offset_in};
use crate::files::{file_name, read_text_file};

const MOST_SOURCE_BYTES: u64 = 16 << 20;

pub(crate) struct Source {
    /// The file's name, without its folder.
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    /// Without a byte order mark. Compilers get this text and not the file, since each of them takes UTF-8.
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        let text = read_text_file(path, MOST_SOURCE_BYTES)?;
        let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();
        Ok(Self { name: file_name(path), folder, text })
    }

    /// Fails if bytes that are no UTF-8 stand outside the comments, where replacing them would change the program.
    pub(crate) fn ensure_code_is_intact(&self, syntax: &Syntax) -> anyhow::Result<()> {
        let is_garbled = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        if !is_garbled(&self.text) || str::from_utf8(&std::fs::read(self.path())?).is_ok() {
            return Ok(());
        }
        let Some(token) = syntax.tokens(&self.text).into_iter().find(|token| is_garbled(token)) else {
            return Ok(());
        };
        let line = 1 + self.text[..offset_in(&self.text, token).unwrap_or(0)].matches('\n').count();
        anyhow::bail!(
            "{}: line {line}: its encoding is not UTF-8, but CP949 or the like; save the file as UTF-8",
            self.name
        )
    }

    /// The file's absolute path.
    pub(crate) fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    /// The error of a compiler that got the source as the file `saved_as`, with the user's name for the file.
    pub(crate) fn named_in(&self, error: &anyhow::Error, saved_as: &str) -> anyhow::Error {
        let message = format!("{error:#}");
        anyhow::Error::msg(message.replace(&format!("\n{saved_as}:"), &format!("\n{}:", self.name)))
    }
}

#[cfg(test)]
impl Source {
    /// Writes the files into a new folder, and reads the first.
    pub(crate) fn among(files: &[(&str, &str)]) -> (tempfile::TempDir, Self) {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            gridiff_harness::files::write_file(&folder.path().join(name), text).unwrap();
        }
        let (first, _) = files[0];
        let source = Self::read(&folder.path().join(first)).unwrap();
        (folder, source)
    }
}
