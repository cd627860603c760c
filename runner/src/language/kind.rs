//! The languages that are built from source.

use std::path::Path;

use gridiff_harness::Limits;

use super::java::Entry;
use super::{Runtime, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    /// By the file's extension, in either case. Only `.C` differs from `.c`, as it does for gcc.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        match &*extension.to_lowercase() {
            "c" if extension == "c" => Some(Self::C),
            "c" | "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    /// The judge's limits with this language's allowance.
    pub(crate) fn allowed(self, limits: Limits) -> Limits {
        Runtime::of(self).allowance(limits)
    }

    /// How to build and run the source in a package, if that is possible.
    pub(crate) fn recipe(self, source: &Source) -> Option<Recipe> {
        const COMPILED: &str = "\"$here/program\"";
        let recipe =
            |file: &str, build, run: &str| Some(Recipe { file: file.into(), build, run: run.into() });
        match self {
            Self::Cpp => recipe("main.cpp", "c++ -O2 -std=gnu++2a -I. -o program main.cpp", COMPILED),
            Self::C => recipe("main.c", "cc -O2 -I. -o program main.c -lm", COMPILED),
            Self::Rust => recipe("main.rs", "rustc -O --edition 2021 -o program main.rs", COMPILED),
            Self::Python => recipe("main.py", "true", "python3 \"$here/main.py\""),
            Self::Java => {
                let Entry { file, main, .. } = Entry::of(source);
                let run = format!("java -cp \"$here\" {}", shlex::try_quote(&main.unwrap_or_default()).ok()?);
                recipe(&file, "javac -encoding UTF-8 -d . ./*.java", &run)
            }
        }
    }
}

/// How to build and run a source on a machine without gridiff, as a package's scripts do.
pub(crate) struct Recipe {
    /// The name under which to save the source.
    pub(crate) file: String,
    /// A shell command, for the source's folder.
    pub(crate) build: &'static str,
    /// A shell command, in which `$here` is the source's folder.
    pub(crate) run: String,
}

pub(crate) fn is_c_or_cpp(path: &Path) -> bool {
    matches!(Language::of(path), Some(Language::C | Language::Cpp))
}
