//! The libraries that judges supply to Python.

use super::imports::imported_names;
use crate::language::common::build::Installation;
use crate::language::common::source::Source;
use crate::language::common::tool::is_on_path;
use crate::process::Launch;

/// The modules that judges supply, each with its package.
const LIBRARIES: [(&str, &str); 17] = [
    ("atcoder", "ac-library-python"),
    ("bitarray", "bitarray"),
    ("gmpy2", "gmpy2"),
    ("more_itertools", "more-itertools"),
    ("mpmath", "mpmath"),
    ("networkx", "networkx"),
    ("numba", "numba"),
    ("numpy", "numpy"),
    ("ortools", "ortools"),
    ("pandas", "pandas"),
    ("pulp", "PuLP"),
    ("scipy", "scipy"),
    ("shapely", "shapely"),
    ("sklearn", "scikit-learn"),
    ("sortedcontainers", "sortedcontainers"),
    ("sympy", "sympy"),
    ("z3", "z3-solver"),
];
const PYPY_MODULES: [&str; 2] = ["pypyjit", "__pypy__"];

/// An indented import is one that the program can do without.
pub(super) fn needs_pypy(source: &Source) -> bool {
    let mut lines =
        source.text.lines().filter(|line| line.starts_with("import ") || line.starts_with("from "));
    lines.any(|line| imported_names(line).iter().any(|name| PYPY_MODULES.contains(&top_module(name))))
}

pub(super) fn top_module(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}

/// The dotted names in these libraries that it imports.
pub(super) fn imported_libraries(source: &Source) -> Vec<String> {
    let mut names = imported_names(&source.text);
    names.retain(|name| LIBRARIES.iter().any(|&(module, _)| module == top_module(name)));
    names
}

/// `imported` are its [`imported_libraries`].
pub(super) fn installation(source: &Source, imported: &[String], python: &Launch) -> Option<Installation> {
    if needs_pypy(source) && !is_on_path("pypy3") {
        return Some(Installation { modules: PYPY_MODULES.into(), command: "sudo apt install pypy3".into() });
    }
    let is_imported = |(module, _): &(&str, &str)| imported.iter().any(|name| top_module(name) == *module);
    let (modules, packages): (Vec<_>, Vec<_>) = LIBRARIES.into_iter().filter(is_imported).unzip();
    let python = shlex::try_quote(python.words[0].to_str()?).ok()?;
    Some(Installation { modules, command: format!("{python} -m pip install {}", packages.join(" ")) })
}
