//! A source file as people save it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files::{file_name, read_text_file};

const MAX_SOURCE_BYTES: u64 = 16 << 20;

pub(crate) struct Source {
    /// The file's name, without its folder.
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    /// In UTF-8 without a BOM, which every compiler takes.
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        let text = read_text_file(path, MAX_SOURCE_BYTES)?;
        let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();
        Ok(Self { name: file_name(path), folder, text })
    }

    /// The string literals that look like the names of data files.
    pub(crate) fn quoted_file_names(&self) -> BTreeSet<String> {
        let is_file_name = |piece: &&str| {
            piece.rsplit_once('.').is_some_and(|(stem, extension)| {
                let is_plain = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
                ["in", "inp", "out", "txt"].contains(&&*extension.to_lowercase())
                    && !stem.is_empty()
                    && stem.chars().all(is_plain)
            })
        };
        self.text
            .split(['"', '\''])
            .map(|piece| piece.trim_start_matches("./"))
            .filter(is_file_name)
            .take(16)
            .map(Into::into)
            .collect()
    }
}
