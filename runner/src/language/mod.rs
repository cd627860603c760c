//! From a user's file or command to something that can be launched.

mod cache;
mod companions;
pub(crate) mod crash_report;
mod flags;
mod java;
mod kind;
mod native;
mod python;
pub(crate) mod sanitizer;
mod script;
pub(crate) mod source;
mod tool;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use gridiff_harness::Limits;

pub(crate) use self::companions::companions;
pub(crate) use self::kind::{Language, Recipe, is_c_or_cpp};
use self::native::Dialect;
pub(crate) use self::source::Source;
pub(crate) use self::tool::is_on_path;
use crate::process::Launch;

/// What runs a program, as far as limits and error messages care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Runtime {
    Native,
    Rust,
    /// Python, or any interpreter that is not listed.
    Interpreter,
    PyPy,
    Node,
    Java,
}

impl Runtime {
    /// The judge's limits with Baekjoon's allowance for a slower language.
    pub(crate) fn allowance(self, Limits { time, memory_mb }: Limits) -> Limits {
        let ((times, more_seconds), (memory_times, more_mb)) = match self {
            Self::Native => ((1, 0), (1, 0)),
            Self::Rust => ((1, 0), (1, 16)),
            Self::Java => ((2, 1), (2, 16)),
            Self::Interpreter => ((3, 2), (2, 32)),
            Self::PyPy => ((3, 2), (2, 128)),
            Self::Node => ((3, 2), (2, 0)),
        };
        Limits {
            time: times * time + Duration::from_secs(more_seconds),
            memory_mb: memory_times * memory_mb + more_mb,
        }
    }

    pub(crate) fn of(language: Language) -> Self {
        match language {
            Language::C | Language::Cpp => Self::Native,
            Language::Rust => Self::Rust,
            Language::Java => Self::Java,
            Language::Python => Self::Interpreter,
        }
    }

    /// Whether its server runs the program in its own process, which then holds more than a fresh one.
    pub(crate) fn is_served_in_process(self) -> bool {
        matches!(self, Self::Java | Self::Node)
    }

    fn of_interpreter(command: &str) -> Self {
        Some(Self::named_in(command)).filter(|&runtime| runtime != Self::Native).unwrap_or(Self::Interpreter)
    }

    /// A guess from a command line or a `#!` line.
    fn named_in(line: &str) -> Self {
        const INTERPRETERS: &[&str] = &["python", "deno", "bun", "ruby", "perl", "php", "lua"];
        let is_named = |prefixes: &[&str]| {
            let programs = line.split_whitespace().filter_map(|word| word.rsplit('/').next());
            programs
                .map(|name| name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.'))
                .any(|name| prefixes.contains(&name))
        };
        match () {
            () if is_named(&["pypy"]) => Self::PyPy,
            () if is_named(&["node", "nodejs"]) => Self::Node,
            () if is_named(INTERPRETERS) || line.trim_end().ends_with(".py") => Self::Interpreter,
            () if is_named(&["java", "kotlin"]) => Self::Java,
            () => Self::Native,
        }
    }
}

/// How to build.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Runs the source with this command, such as `pypy3` or `node`.
    pub interpreter: Option<String>,
    /// Further folders of C and C++ headers.
    pub(crate) includes: Vec<PathBuf>,
    /// For a program whose build takes far longer than its runs, as with testlib.
    pub(crate) is_unoptimized: bool,
    /// Defines `BOJ` beside `ONLINE_JUDGE`.
    pub(crate) defines_boj: bool,
    /// The flag of the C or C++ standard to try first.
    pub(crate) standard: Option<&'static str>,
}

/// A program that is ready to run.
pub(crate) struct Build {
    /// The user's name for it.
    pub(crate) name: String,
    /// The file name that its stack traces use.
    pub(crate) traced_as: String,
    pub(crate) runtime: Runtime,
    pub(crate) fresh: Launch,
    /// The same program under a fork server or in a warm virtual machine.
    pub(crate) server: Option<Launch>,
    /// The data files that its source names.
    pub(crate) file_names: BTreeSet<String>,
    /// Empty for a command or an executable.
    pub(crate) source: String,
}

impl Build {
    fn plain(name: &str, runtime: Runtime, fresh: Launch) -> Self {
        Self {
            name: name.into(),
            traced_as: name.into(),
            runtime,
            fresh,
            server: None,
            file_names: BTreeSet::new(),
            source: String::new(),
        }
    }

    fn with_source(self, source: Source) -> Self {
        Self { file_names: source.quoted_file_names(), source: source.text, ..self }
    }

    /// The line with that number, from 1.
    pub(crate) fn source_line(&self, number: u32) -> &str {
        self.source.lines().nth((number as usize).saturating_sub(1)).unwrap_or_default()
    }

    pub(crate) fn of_command(command: &str) -> Self {
        Self::plain(
            command,
            Runtime::named_in(command),
            Launch::new(["/bin/sh", "-c", command]).env("PYTHONDONTWRITEBYTECODE", "1"),
        )
    }

    /// `memory_mb` gives the memory limit for a runtime.
    pub(crate) fn of_file(
        path: &Path,
        options: &BuildOptions,
        memory_mb: impl Fn(Runtime) -> u64,
    ) -> anyhow::Result<Self> {
        let from_source = |build: &dyn Fn(&Source) -> anyhow::Result<Self>| {
            let source = Source::read(path)?;
            let built = build(&source).with_context(|| format!("cannot build {}", path.display()))?;
            Ok(built.with_source(source))
        };
        match (Language::of(path), options.interpreter.as_deref(), Dialect::of(path)) {
            (Some(Language::Python), interpreter, _) => {
                from_source(&|source| python::build(source, interpreter))
            }
            (_, Some(interpreter), _) => from_source(&|source| script::build(source, interpreter)),
            (Some(Language::Java), ..) => {
                from_source(&|source| java::build(source, memory_mb(Runtime::Java)))
            }
            (Some(Language::Rust), ..) => from_source(&native::rust),
            (.., Some(dialect)) => from_source(&|source| dialect.build(source, options, false)),
            _ if path
                .extension()
                .is_some_and(|extension| ["js", "cjs", "mjs"].iter().any(|known| extension == *known)) =>
            {
                from_source(&|source| script::build(source, "node"))
            }
            _ if tool::is_executable(path) => native::executable(path),
            _ if !path.exists() => bail!("{} does not exist", path.display()),
            _ => bail!(
                "{} is neither an executable nor C, C++, Python, Java, JavaScript or Rust source; use --interpreter or --cmd",
                path.display()
            ),
        }
    }

    /// The build with address and undefined-behaviour sanitizers, if the file is C or C++.
    pub(crate) fn sanitized(path: &Path, options: &BuildOptions) -> anyhow::Result<Option<Self>> {
        let Some(dialect) = Dialect::of(path).filter(|_| options.interpreter.is_none()) else {
            return Ok(None);
        };
        let source = Source::read(path)?;
        Ok(Some(dialect.build(&source, options, true)?.with_source(source)))
    }
}

/// Servers rest on `/proc` and on forking without `exec`, which is sound only on Linux.
const HAS_SERVERS: bool = cfg!(target_os = "linux");
