//! A source file as people save it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use encoding_rs::{EUC_KR, UTF_8};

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
        let context = || format!("cannot read {}", path.display());
        ensure!(
            fs::metadata(path).with_context(context)?.len() <= MAX_SOURCE_BYTES,
            "{} is larger than 16 MB",
            path.display()
        );
        let bytes = fs::read(path).with_context(context)?;
        let text = decode(&bytes);
        let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();
        Ok(Self { name: path.file_name().unwrap_or_default().to_string_lossy().into(), folder, text })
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

    /// The files that it names, and so on, where `named` lists the paths that one line may mean.
    pub(crate) fn companions(&self, named: &dyn Fn(&Source, &str) -> Vec<PathBuf>) -> Vec<Source> {
        let mut seen = BTreeSet::from_iter(self.folder.join(&self.name).canonicalize());
        let mut neighbours = |source: &Source| -> Vec<Source> {
            let paths = source.text.lines().flat_map(|line| named(source, line.trim()));
            let new = paths.filter(|path| path.canonicalize().is_ok_and(|path| seen.insert(path)));
            new.filter_map(|path| Source::read(&path).ok()).collect()
        };
        let (mut found, mut next) = (neighbours(self), 0);
        while let Some(source) = found.get(next) {
            let more = neighbours(source);
            found.extend(more);
            next += 1;
        }
        found
    }
}

/// UTF-8, or what a BOM says, or else CP949 as Korean Windows saves. In any other code page that last
/// guess spoils only comments and strings.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { EUC_KR };
    encoding.decode(bytes).0.into()
}
