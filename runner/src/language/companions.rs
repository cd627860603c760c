//! The user's own headers and Python modules that a source needs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::language::Language;
use crate::language::source::Source;

pub(crate) struct Companion {
    /// From the source's folder, or from the include folder that has it.
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

/// The files that a source names, those that these name, and so on.
pub(crate) fn companions(source: &Source, includes: &[PathBuf]) -> Vec<Companion> {
    let is_python = Language::of(source.name.as_ref()) == Some(Language::Python);
    let roots: Vec<&Path> = [&source.folder].into_iter().chain(includes).map(|root| &**root).collect();
    let mut seen = BTreeSet::from_iter(source.folder.join(&source.name).canonicalize());
    let mut neighbours = |from: &Source| -> Vec<Source> {
        let named = |line| match is_python {
            true => modules(line, &from.folder, &source.folder),
            false => headers(line, &from.folder, &roots),
        };
        let paths = from.text.lines().map(str::trim).flat_map(named);
        let new = paths.filter(|path| path.canonicalize().is_ok_and(|path| seen.insert(path)));
        new.filter_map(|path| Source::read(&path).ok()).collect()
    };
    let (mut found, mut next) = (neighbours(source), 0);
    while let Some(from) = found.get(next) {
        found.extend(neighbours(from));
        next += 1;
    }
    let companion = |Source { name, folder, text }| {
        let within = roots.iter().filter_map(|root| folder.strip_prefix(root).ok());
        let nearest = within.min_by_key(|path| path.components().count());
        Companion { path: nearest.unwrap_or(&folder).join(name), text }
    };
    found.into_iter().map(companion).collect()
}

/// The paths that an `#include` in the folder `here` may mean.
fn headers(line: &str, here: &Path, roots: &[&Path]) -> Vec<PathBuf> {
    let directive = line.strip_prefix('#').and_then(|line| line.trim().strip_prefix("include"));
    let name = directive.and_then(|rest| rest.split(['"', '<', '>']).nth(1));
    name.into_iter()
        .flat_map(|name| [&here].into_iter().chain(roots).map(move |root| root.join(name)))
        .collect()
}

/// The paths that an import in the folder `here` may mean, with the packages on the way.
fn modules(line: &str, here: &Path, root: &Path) -> Vec<PathBuf> {
    let mut words = line.split([' ', '\t', ',', '(', ')', ';']).filter(|word| !word.is_empty());
    let dotted: Vec<String> = match words.next() {
        Some("import") => words.map(Into::into).collect(),
        Some("from") => {
            let package = words.next().unwrap_or_default();
            let dot = if package.ends_with('.') { "" } else { "." };
            words.map(|name| format!("{package}{dot}{name}")).collect()
        }
        _ => vec![],
    };
    let mut paths = Vec::new();
    for name in dotted {
        let parts = name.trim_start_matches('.');
        let start = match name.len() - parts.len() {
            0 => Some(root),
            dots => here.ancestors().nth(dots - 1),
        };
        let Some(mut path) = start.filter(|start| start.starts_with(root)).map(Path::to_path_buf) else {
            continue;
        };
        for part in parts.split('.').take_while(|part| !part.is_empty() && !part.contains('/')) {
            path.push(part);
            paths.extend([path.with_extension("py"), path.join("__init__.py")]);
        }
    }
    paths
}
