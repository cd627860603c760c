//! The user's further files that a source needs, such as headers and modules.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use super::source::Source;

pub(crate) struct Companion {
    /// Relative to the root folder that has it; absolute if none does.
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

impl Companion {
    fn new(Source { name, folder, text }: Source, roots: &[&Path]) -> Self {
        let relative = roots.iter().filter_map(|root| folder.strip_prefix(root).ok());
        let shortest = relative.min_by_key(|path| path.components().count());
        Self { path: shortest.unwrap_or(&folder).join(name), text }
    }
}

/// The files that a source names, those that these name, and so on.
///
/// `named_by` returns the paths that a file's imports may mean. Those that are no files are ignored.
pub(crate) fn follow_imports(
    source: &Source,
    roots: &[&Path],
    named_by: impl Fn(&Source) -> Vec<PathBuf>,
) -> anyhow::Result<Vec<Companion>> {
    let mut seen = BTreeSet::new();
    // A source that came through a pipe has no real path, and nothing can import it.
    if let Ok(itself) = source.path().canonicalize() {
        seen.insert(itself);
    }
    let mut pending = VecDeque::from(named_by(source));
    let mut companions = Vec::new();
    while let Some(path) = pending.pop_front() {
        if !path.is_file() {
            continue;
        }
        let is_new = seen.insert(path.canonicalize()?);
        if is_new {
            let import = Source::read(&path)?;
            pending.extend(named_by(&import));
            companions.push(Companion::new(import, roots));
        }
    }
    Ok(companions)
}
