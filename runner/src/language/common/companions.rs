//! The user's further files that a source needs, such as headers and modules.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::source::Source;

pub(crate) struct Companion {
    /// Relative to the root folder that has it; absolute if none does.
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

/// The files that a source names, those that these name, and so on.
///
/// `named_by` gets a trimmed line and the folder of its file, and returns the paths that the line may mean.
/// Paths that do not exist are ignored.
pub(crate) fn follow_imports(
    source: &Source,
    roots: &[&Path],
    named_by: impl Fn(&str, &Path) -> Vec<PathBuf>,
) -> Vec<Companion> {
    let mut seen = BTreeSet::from_iter(source.path().canonicalize());
    let mut new_imports = |from: &Source| -> Vec<Source> {
        let paths = from.text.lines().flat_map(|line| named_by(line.trim(), &from.folder));
        let new = paths.filter(|path| path.canonicalize().is_ok_and(|path| seen.insert(path)));
        new.filter_map(|path| Source::read(&path).ok()).collect()
    };
    let (mut found, mut next) = (new_imports(source), 0);
    while let Some(from) = found.get(next) {
        found.extend(new_imports(from));
        next += 1;
    }
    let companion = |Source { name, folder, text }| {
        let relative = roots.iter().filter_map(|root| folder.strip_prefix(root).ok());
        let shortest = relative.min_by_key(|path| path.components().count());
        Companion { path: shortest.unwrap_or(&folder).join(name), text }
    };
    found.into_iter().map(companion).collect()
}
