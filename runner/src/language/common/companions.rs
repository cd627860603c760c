//! The user's further files that a source needs, such as headers and modules.

use std::collections::BTreeSet;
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
/// `named_by` gets a trimmed line and the folder of its file, and returns the paths that the line may mean.
/// Paths that do not exist are ignored.
pub(crate) fn follow_imports(
    source: &Source,
    roots: &[&Path],
    named_by: impl Fn(&str, &Path) -> Vec<PathBuf>,
) -> Vec<Companion> {
    let mut seen = BTreeSet::new();
    if let Ok(itself) = source.path().canonicalize() {
        seen.insert(itself);
    }
    let mut found = read_new_imports(source, &named_by, &mut seen);
    let mut next = 0;
    while let Some(importer) = found.get(next) {
        let imports = read_new_imports(importer, &named_by, &mut seen);
        found.extend(imports);
        next += 1;
    }
    found.into_iter().map(|source| Companion::new(source, roots)).collect()
}

/// Reads the files that one source names and that are not yet `seen`, and adds their real paths to that.
fn read_new_imports(
    importer: &Source,
    named_by: impl Fn(&str, &Path) -> Vec<PathBuf>,
    seen: &mut BTreeSet<PathBuf>,
) -> Vec<Source> {
    let mut imports = Vec::new();
    for line in importer.text.lines() {
        for path in named_by(line.trim(), &importer.folder) {
            let Ok(real) = path.canonicalize() else { continue };
            let is_new = seen.insert(real);
            if is_new && let Ok(import) = Source::read(&path) {
                imports.push(import);
            }
        }
    }
    imports
}
