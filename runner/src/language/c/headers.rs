//! The headers that a source includes beside the standard ones: the user's own, and the judges' libraries.

use std::path::PathBuf;

use crate::language::common::companions::{Companion, follow_imports};
use crate::language::common::source::Source;

/// The start of a missing header's name, and the command that installs it.
const LIBRARIES: [(&str, &str); 5] = [
    ("atcoder/", "git clone https://github.com/atcoder/ac-library ~/ac-library"),
    ("boost/", "sudo apt install libboost-dev"),
    ("Eigen/", "sudo apt install libeigen3-dev && export CXXFLAGS=-I/usr/include/eigen3"),
    ("gmp", "sudo apt install libgmp-dev && export CXXFLAGS='-lgmpxx -lgmp'"),
    ("testlib.h", "curl -O https://raw.githubusercontent.com/MikeMirzayanov/testlib/master/testlib.h"),
];

/// The user's own headers that the source includes, directly or through each other.
pub(super) fn headers(source: &Source, includes: &[PathBuf]) -> anyhow::Result<Vec<Companion>> {
    let mut roots = vec![source.folder.as_path()];
    roots.extend(includes.iter().map(PathBuf::as_path));
    follow_imports(source, &roots, |includer| {
        let mut paths = Vec::new();
        for name in includer.text.lines().filter_map(included_name) {
            paths.push(includer.folder.join(name));
            paths.extend(roots.iter().map(|root| root.join(name)));
        }
        paths
    })
}

/// `None` also for a standard header such as `<queue>`, whose name the user's executable may have.
fn included_name(line: &str) -> Option<&str> {
    let operand = line.trim().strip_prefix('#')?.trim().strip_prefix("include")?.trim();
    let name = operand.split(['"', '<', '>']).nth(1)?;
    let is_standard = operand.starts_with('<') && !name.contains(['.', '/']);
    if is_standard { None } else { Some(name) }
}

/// The folder that has the AtCoder Library: the source's own or one above it, or an `ac-library` in one of these or in
/// the home folder.
pub(super) fn atcoder_library(source: &Source) -> Option<PathBuf> {
    if !source.text.contains("atcoder/") {
        return None;
    }
    let home = std::env::home_dir();
    let places = source.folder.ancestors().chain(home.as_deref());
    let mut folders = places.flat_map(|place| [place.to_path_buf(), place.join("ac-library")]);
    folders.find(|folder| folder.join("atcoder/all").is_file())
}

/// The compiler's error, and the command that installs a library if it tells of a missing one.
pub(super) fn with_installation(error: anyhow::Error) -> anyhow::Error {
    let message = format!("{error:#}");
    for (header, command) in LIBRARIES {
        // As GCC and Clang put it.
        let is_missing =
            ["", "'"].iter().any(|quote| message.contains(&format!("fatal error: {quote}{header}")));
        if is_missing {
            return anyhow::anyhow!("{message}\nThis installs the library: {command}");
        }
    }
    error
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_the_name_of_a_standard_header_is_not_that_header() {
        let (_folder, source) = Source::among(&[("queue.cpp", "#include <queue>"), ("queue", "\x7fELF")]);
        assert!(headers(&source, &[]).unwrap().is_empty());
    }

    #[test]
    fn headers_are_followed_through_include_folders_and_circles() {
        let (folder, source) = Source::among(&[
            ("my.c", "#include <stdio.h>\n # include \"sub/near.h\""),
            ("sub/near.h", "#include \"beside.h\"\n#include <far.h>"),
            ("sub/beside.h", "#include \"near.h\""),
            ("inc/far.h", ""),
            ("unused.h", ""),
        ]);
        let found = headers(&source, &[folder.path().join("inc")]).unwrap();
        let paths: Vec<_> = found.into_iter().map(|header| header.path).collect();
        assert_eq!(paths, ["sub/near.h", "sub/beside.h", "far.h"].map(PathBuf::from));
    }

    #[test]
    fn the_atcoder_library_is_found_beside_the_source_and_above_it() {
        for (library, folder) in [("abc/a/atcoder/all", "abc/a"), ("ac-library/atcoder/all", "ac-library")] {
            let (top, source) = Source::among(&[("abc/a/my.cpp", "#include <atcoder/dsu>"), (library, "")]);
            assert_eq!(atcoder_library(&source), Some(top.path().join(folder)));
        }
    }
}
