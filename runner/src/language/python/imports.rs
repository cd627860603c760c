//! What a Python source imports, and which of that are the user's own modules.

use std::path::{Path, PathBuf};

use crate::language::common::companions::{Companion, follow_imports};
use crate::language::common::source::Source;
use crate::language::common::tokens::Tokens;
use crate::language::driver;

/// The user's own modules that the source imports, directly or through each other.
pub(super) fn modules(source: &Source) -> anyhow::Result<Vec<Companion>> {
    follow_imports(source, &[&source.folder], |importer| {
        let names = imported_names(&importer.text);
        names.iter().flat_map(|name| module_paths(name, &importer.folder, &source.folder)).collect()
    })
}

/// The dotted names that a text may import. In `from a import b`, `b` may be a module too.
pub(super) fn imported_names(text: &str) -> Vec<String> {
    let mut tokens = driver::python::with_braces(text);
    // These only spread a statement over several lines.
    tokens.retain(|&token| !matches!(token, "(" | ")" | "\\"));
    let statements = tokens.split(|&token| matches!(token, ";" | ":" | "{" | "}"));
    statements.flat_map(names_imported_by).collect()
}

fn names_imported_by(statement: Tokens) -> Vec<String> {
    let Some(keyword) = statement.iter().position(|&token| token == "import") else { return vec![] };
    let prefix = match &statement[..keyword] {
        [] => String::new(),
        ["from", package @ ..] if package.ends_with(&["."]) => package.concat(),
        ["from", package @ ..] => package.concat() + ".",
        _ => return vec![],
    };
    let mut names = Vec::new();
    for item in statement[keyword + 1..].split(|&token| token == ",") {
        let ([name @ .., "as", _] | name) = item;
        names.push(prefix.clone() + &name.concat());
    }
    names
}

/// The files under `root` that a dotted name in the folder `here` may mean, with the packages on the way.
fn module_paths(name: &str, here: &Path, root: &Path) -> Vec<PathBuf> {
    let parts = name.trim_start_matches('.');
    let start = match name.len() - parts.len() {
        0 => Some(root),
        leading_dots => here.ancestors().nth(leading_dots - 1),
    };
    let Some(start) = start.filter(|start| start.starts_with(root)) else { return vec![] };
    let mut path = start.to_path_buf();
    let mut paths = Vec::new();
    for part in parts.split('.').take_while(|part| !part.is_empty() && !part.contains('/')) {
        path.push(part);
        paths.extend([path.with_extension("py"), path.join("__init__.py")]);
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modules_are_followed_through_packages_relative_imports_and_circles() {
        let (_folder, source) = Source::among(&[
            ("my.py", "import sys\nfrom lib.util import same"),
            ("lib/__init__.py", ""),
            ("lib/util.py", "  from .deep import inner"),
            ("lib/deep/inner.py", "from .. import util\nimport my, zero"),
            ("zero.py", ""),
            ("unused.py", ""),
        ]);
        let paths: Vec<_> = modules(&source).unwrap().into_iter().map(|module| module.path).collect();
        assert_eq!(paths, ["lib/__init__.py", "lib/util.py", "lib/deep/inner.py", "zero.py"].map(Path::new));
    }

    #[test]
    fn an_import_is_found_however_it_is_laid_out() {
        let finds_module = |text: &str| {
            let (_folder, source) = Source::among(&[("my.py", text), ("lib/util.py", "")]);
            !modules(&source).unwrap().is_empty()
        };
        let imports = [
            "from lib import (\n    other,  # it's one (of two\n    util as tools,\n)",
            "from lib \\\n    import other, \\\r\n    util",
            "import sys, \\\n    lib.util",
            "import sys; from lib import util",
            "try: import lib.util\nexcept ImportError: pass",
            "def fail(error):\n    raise ValueError from error\n    import lib.util",
        ];
        let missed: Vec<_> = imports.into_iter().filter(|text| !finds_module(text)).collect();
        assert_eq!(missed, [""; 0]);
        assert!(!finds_module("from lib import other as util\nutil"));
    }
}
