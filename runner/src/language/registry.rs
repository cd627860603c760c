//! The table of languages, and every question that is answered by looking through it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::c::{C, CPP};
use super::common::build::{Build, BuildOptions};
use super::common::companions::Companion;
use super::common::crash_report::CrashReport;
use super::common::entry_point::NothingToCall;
use super::common::language::{BuildRequest, Language};
use super::common::runtime::Runtime;
use super::common::source::Source;
use super::common::tool::locate;
use super::go::GO;
use super::java::JAVA;
use super::javascript::JAVASCRIPT;
use super::kotlin::KOTLIN;
use super::plain;
use super::python::PYTHON;
use super::rust::RUST;
use super::typescript::TYPESCRIPT;

/// Where two languages claim a file or recognize a crash, the earlier one wins.
const LANGUAGES: &[Language] = &[PYTHON, KOTLIN, JAVA, RUST, C, CPP, TYPESCRIPT, JAVASCRIPT, GO];

impl Language {
    /// The language that the file's extension tells.
    pub(crate) fn of(path: &Path) -> Option<&'static Self> {
        language_for(path, None)
    }
}

fn language_for(path: &Path, interpreter: Option<&str>) -> Option<&'static Language> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    LANGUAGES.iter().find(|language| (language.claims)(&extension, interpreter))
}

/// The runtime that a command line or a `#!` line names. Of several, the one with the largest allowance.
fn runtime_in(line: &str) -> Option<Runtime> {
    let all = LANGUAGES.iter().flat_map(|language| language.runtimes).chain([&Runtime::INTERPRETER]);
    let mut named: Vec<_> = all.filter(|runtime| runtime.is_named_in(line)).collect();
    // A Python script can be a command by itself, as in `./my.py`.
    if line.trim_end().ends_with(".py") {
        named.push(PYTHON.usual_runtime());
    }
    named.into_iter().max_by_key(|runtime| (runtime.time, runtime.memory)).copied()
}

/// A shell command, with the allowance of any interpreter that it names.
pub(crate) fn build_command(command: &str) -> Build {
    plain::command(command, runtime_in)
}

/// Builds a source file, or takes an executable as it is. `memory_mb` gives the memory limit for a runtime.
pub(crate) fn build_file(
    path: &Path,
    options: &BuildOptions,
    memory_mb: impl Fn(&Runtime) -> u64,
) -> anyhow::Result<Build> {
    let interpreter = options.interpreter.as_deref();
    let context = || format!("cannot build {}", path.display());
    if let Some(language) = language_for(path, interpreter) {
        if options.call().is_some() && !language.has_driver {
            bail!(NothingToCall(format!(
                "{} is in {}, but the puzzle calls a function, which works only in {}",
                path.display(),
                language.name,
                names(|language| language.has_driver)
            )));
        }
        let memory_mb = memory_mb(language.usual_runtime());
        return from_source(path, |source| {
            ensure_all_code_is_intact(source, language, &options.includes)?;
            let build =
                (language.build)(&BuildRequest { source, options, memory_mb }).with_context(context)?;
            Ok(Build { is_driven: options.call().is_some(), ..build })
        });
    }
    if let Some(interpreter) = interpreter {
        return from_source(path, |source| {
            plain::script(source, interpreter, runtime_in).with_context(context)
        });
    }
    ensure!(path.exists(), "{} does not exist", path.display());
    // With an absolute path, PATH is not searched.
    if locate(std::path::absolute(path)?).is_some() {
        return plain::executable(path, runtime_in);
    }
    bail!(
        "{} is neither an executable nor source in a known language ({}); use --interpreter or --cmd",
        path.display(),
        names(|_| true)
    )
}

/// Checks the source, and those of its companions that can be found from its own folder.
fn ensure_all_code_is_intact(
    source: &Source,
    language: &Language,
    includes: &[PathBuf],
) -> anyhow::Result<()> {
    source.ensure_code_is_intact(&language.syntax)?;
    for companion in (language.companions)(source, includes)? {
        let path = source.folder.join(&companion.path);
        if path.is_file() {
            Source::read(&path)?.ensure_code_is_intact(&language.syntax)?;
        }
    }
    Ok(())
}

/// The names of some of the languages, as a list for a message.
fn names(is_wanted: impl Fn(&Language) -> bool) -> String {
    let mut names: Vec<_> =
        LANGUAGES.iter().filter(|language| is_wanted(language)).map(|language| language.name).collect();
    names.sort_unstable();
    names.join(", ")
}

/// The build with address and undefined-behaviour sanitizers, if the file's language has them.
pub(crate) fn build_sanitized(
    path: &Path,
    options: &BuildOptions,
    memory_mb: impl Fn(&Runtime) -> u64,
) -> anyhow::Result<Option<Build>> {
    let Some(language) = language_for(path, options.interpreter.as_deref()) else { return Ok(None) };
    let Some(build) = language.build_sanitized else { return Ok(None) };
    let memory_mb = memory_mb(language.usual_runtime());
    from_source(path, |source| build(&BuildRequest { source, options, memory_mb })).map(Some)
}

/// Reads the file and builds it. The build keeps the text, which reports refer to.
fn from_source(path: &Path, build: impl FnOnce(&Source) -> anyhow::Result<Build>) -> anyhow::Result<Build> {
    let source = Source::read(path)?;
    let built = build(&source)?;
    Ok(Build { source: source.text, ..built })
}

/// The uncaught exception, panic or failed assertion that standard error tells of.
/// Every language is tried, since a command or an executable may be written in any.
pub(crate) fn read_crash(stderr: &str, build: &Build) -> Option<CrashReport> {
    LANGUAGES.iter().find_map(|language| (language.read_crash)(stderr, build))
}

/// The user's further files that a source needs, from its own folder or from one of `includes`.
pub(crate) fn companions(source: &Source, includes: &[PathBuf]) -> anyhow::Result<Vec<Companion>> {
    match Language::of(&source.path()) {
        Some(language) => (language.companions)(source, includes),
        None => Ok(vec![]),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use gridiff_harness::check::Limits;

    use super::*;

    const JUDGE: Limits = Limits { time: Duration::from_secs(2), memory_mb: 100 };

    #[test]
    fn the_extension_and_the_interpreter_choose_the_language() {
        for (file, interpreter, name) in [
            ("a.c", None, Some("C")),
            ("a.C", None, Some("C++")),
            ("a.CPP", None, Some("C++")),
            ("a.py", Some("pypy3"), Some("Python")),
            ("a.mjs", None, Some("JavaScript")),
            ("a", Some("/opt/node --jitless"), Some("JavaScript")),
            ("a.js", Some("deno run"), None),
            ("a.java", Some("java"), None),
            ("a.out", None, None),
        ] {
            assert_eq!(
                language_for(file.as_ref(), interpreter).map(|language| language.name),
                name,
                "{file}"
            );
        }
    }

    #[test]
    fn a_file_gets_the_allowance_of_its_language() {
        for (file, seconds, memory_mb) in [
            ("a.c", 2, 100),
            ("a.cc", 2, 100),
            ("a.rs", 2, 116),
            ("a.java", 5, 216),
            ("a.kt", 5, 216),
            ("a.go", 4, 612),
            ("a.py", 8, 232),
            ("a.js", 8, 200),
        ] {
            let allowed = Language::of(file.as_ref()).unwrap().allowed(JUDGE);
            assert_eq!((allowed.time.as_secs(), allowed.memory_mb), (seconds, memory_mb), "{file}");
        }
    }

    #[test]
    fn a_command_gets_the_largest_allowance_that_it_names() {
        for (command, seconds, memory_mb) in [
            ("./pythonic", 2, 100),
            ("java Main", 5, 216),
            ("kotlin MainKt", 5, 216),
            ("./node my.js", 8, 200),
            ("./my.py", 8, 232),
            ("/usr/bin/ruby3.1 my.rb | java Main", 8, 232),
            ("pypy3 my.py", 8, 328),
        ] {
            let allowed = build_command(command).runtime.allowed(JUDGE);
            assert_eq!((allowed.time.as_secs(), allowed.memory_mb), (seconds, memory_mb), "{command}");
        }
    }

    #[test]
    fn running_out_of_memory_is_recognized_in_each_language() {
        let is_out_of_memory =
            |stderr| read_crash(stderr, &Build::recorded("my", "")).unwrap().is_out_of_memory;
        for stderr in [
            "Traceback (most recent call last):\n  File \"my\", line 1, in <module>\nMemoryError\n",
            "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n",
            "terminate called after throwing an instance of 'std::bad_alloc'\n  what():  std::bad_alloc\n",
            "memory allocation of 80000000000 bytes failed\n",
            "fatal error: runtime: out of memory\n\ngoroutine 1 [running]:\n",
        ] {
            assert!(is_out_of_memory(stderr), "{stderr}");
        }
        assert!(!is_out_of_memory("thread 'main' has overflowed its stack\n"));
    }
}
