//! All that gridiff needs to know about a language.

use std::path::PathBuf;

use gridiff_harness::check::Limits;

use super::build::{Build, BuildOptions};
use super::companions::Companion;
use super::crash_report::CrashReport;
use super::runtime::Runtime;
use super::source::Source;
use super::tokens::Syntax;

pub(crate) type BuildFn = fn(&BuildRequest) -> anyhow::Result<Build>;

/// One row of the table of languages.
pub(crate) struct Language {
    pub(crate) name: &'static str,
    /// Whether a file with this extension is in the language, given the user's `--interpreter`, if any.
    pub(crate) claims: fn(extension: &str, interpreter: Option<&str>) -> bool,
    /// What can run its programs. The first is the usual one.
    pub(crate) runtimes: &'static [Runtime],
    /// Tells its comments from its code.
    pub(crate) syntax: Syntax,
    pub(crate) build: BuildFn,
    /// Builds with the address and undefined-behaviour sanitizers, if the language has them.
    pub(crate) build_sanitized: Option<BuildFn>,
    /// Whether its builds honour [`BuildOptions::call`].
    pub(crate) has_driver: bool,
    /// Finds this language's report of an uncaught exception, a panic or a failed assertion.
    pub(crate) read_crash: fn(stderr: &str, &Build) -> Option<CrashReport>,
    /// The user's further files that a source needs, from its own folder or from one of `includes`.
    pub(crate) companions: fn(&Source, includes: &[PathBuf]) -> anyhow::Result<Vec<Companion>>,
    /// `None` if the source cannot go into a package.
    pub(crate) recipe: fn(&Source) -> Option<Recipe>,
}

impl Language {
    pub(crate) fn usual_runtime(&self) -> &Runtime {
        &self.runtimes[0]
    }

    /// The judge's limits with the allowance of the language's usual runtime.
    pub(crate) fn allowed(&self, limits: Limits) -> Limits {
        self.usual_runtime().allowed(limits)
    }

    /// How to build and run the source in a package, if that is possible.
    pub(crate) fn recipe(&self, source: &Source) -> Option<Recipe> {
        (self.recipe)(source)
    }
}

/// What a language is asked to build.
pub(crate) struct BuildRequest<'a> {
    pub(crate) source: &'a Source,
    pub(crate) options: &'a BuildOptions,
    /// The program's memory limit, for a runtime that must be told the size of its heap.
    pub(crate) memory_mb: u64,
}

/// How to build and run a source on a machine without gridiff, as a package's scripts do.
pub(crate) struct Recipe {
    /// The name under which to save the source.
    pub(crate) file: String,
    /// A shell command that runs in the source's folder.
    pub(crate) build: String,
    /// A shell command, in which `$here` is the source's folder.
    pub(crate) run: String,
    /// An extended regular expression for the line on standard error that tells of a crash, where the exit
    /// status does not.
    pub(crate) crash_line: Option<&'static str>,
    /// The class to start, where the file's name does not tell it.
    pub(crate) main_class: Option<String>,
}

impl Recipe {
    /// For a `build` command that makes an executable named `program`.
    pub(crate) fn compiled(file: &str, build: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            build: build.into(),
            run: "\"$here/program\"".into(),
            crash_line: None,
            main_class: None,
        }
    }
}

/// Whether the extension is one of the known ones, in either case.
pub(crate) fn is_one_of(extension: &str, known: &[&str]) -> bool {
    known.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
