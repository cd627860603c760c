//! Python, with CPython or PyPy, under a fork server.

use std::fs;
use std::path::{Path, PathBuf};

use super::common::build::{Build, HAS_SERVERS};
use super::common::cache;
use super::common::companions::{Companion, follow_imports};
use super::common::crash_report::{CrashReport, from_last_line_with, is_raised_on_purpose, number_after};
use super::common::language::{BuildRequest, Language, Recipe, is_one_of};
use super::common::runtime::{Allowance, Runtime};
use super::common::source::Source;
use super::common::tool::{Tool, is_on_path};
use super::driver;
use crate::process::{Launch, capture};
use gridiff_reader::Judge;

pub(super) const PYTHON: Language = Language {
    name: "Python",
    claims: |extension, _| is_one_of(extension, &["py"]),
    runtimes: &[CPYTHON, PYPY],
    syntax: driver::python::SYNTAX,
    build,
    build_sanitized: None,
    has_driver: true,
    read_crash,
    companions: |source, _| modules(source),
    recipe: |_| {
        Some(Recipe {
            main_class: None,
            file: "main.py".into(),
            build: "true".into(),
            run: "python3 \"$here/main.py\"".into(),
            crash_line: Some(r"^Traceback \(most recent call last\)|^SyntaxError"),
        })
    },
};

const CPYTHON: Runtime = Runtime { commands: &["python"], ..Runtime::INTERPRETER };
const PYPY: Runtime = Runtime { commands: &["pypy"], memory: Allowance { times: 2, plus: 128 }, ..CPYTHON };

const FORK_SERVER: &str = include_str!("../../shims/fork_server.py");
const SERVER_SCRIPT: &str = "__server__.py";

/// A module of the server, with its text.
const LEAK_CHECK: (&str, &str) = ("gridiff_leaks.py", include_str!("../../shims/gridiff_leaks.py"));

/// The name of the source's copy. The user's own name, such as `queue.py`, might hide a standard module.
const SCRIPT: &str = "__solution__.py";

/// The script that calls a function-style solution.
const CALLER: &str = "__caller__.py";

/// Checks the syntax, and prints the path of the interpreter itself: a version manager's shim is slow to start.
const PROBE: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec'); print(sys.executable)";

fn build(&BuildRequest { source, options, .. }: &BuildRequest) -> anyhow::Result<Build> {
    let needs_pypy = source
        .text
        .lines()
        .any(|line| line.starts_with("import pypyjit") || line.starts_with("from __pypy__"));
    let interpreter =
        options.interpreter.as_deref().or((needs_pypy && is_on_path("pypy3")).then_some("pypy3"));
    let python = interpreter.map_or_else(|| Tool::find("PYTHON", &["python3", "python"]), Tool::named)?;
    let folder = copy_to_cache(source, &[])?;
    // The probe runs in the user's folder, where a shim looks for the version to use.
    // -I keeps that folder off the module path.
    let (is_valid, printed) = capture(
        python.0.command().args(["-I", "-Wignore", "-c", PROBE]).arg(folder.join(SCRIPT)).arg(&source.name),
    )?;
    anyhow::ensure!(is_valid, "\n{printed}");

    let (script, server_flags) = match &options.call {
        Some(call) => {
            let caller = driver::python::script(&source.text, SCRIPT, call)?;
            let folder = copy_to_cache(source, &[(CALLER, &caller), driver::python::MODULE])?;
            (folder.join(CALLER), Some("--import"))
        }
        None => (folder.join(SCRIPT), None),
    };
    let runtime = if PYPY.is_named_in(&python.path().to_string_lossy()) { PYPY } else { CPYTHON };
    // A wrapper or flags of the user's own choice must stay.
    let may_skip_shim = interpreter.is_none() && python.0.words.len() == 1;
    let launch =
        printed.lines().last().filter(|_| may_skip_shim).map_or(python.0, |itself| Launch::new([itself]));
    let mut launch =
        launch.env("PYTHONDONTWRITEBYTECODE", "1").env("PYTHONHASHSEED", "0").env("PYTHONUTF8", "1");
    if options.judge == Some(Judge::AtCoder) {
        launch = launch.env("PYTHONINTMAXSTRDIGITS", "0");
    }
    let server =
        launch.clone().args([script.with_file_name(SERVER_SCRIPT)]).args(server_flags).args([&script]);
    Ok(Build {
        traced_as: SCRIPT.into(),
        server: HAS_SERVERS.then_some(server),
        ..Build::new(&source.name, runtime, launch.args([script]))
    })
}

/// Returns the folder with the source, its modules, the fork server and the `further` files.
fn copy_to_cache(source: &Source, further: &[(&str, &str)]) -> anyhow::Result<PathBuf> {
    let modules = modules(source);
    let mut files = vec![(Path::new(SCRIPT), &*source.text), (Path::new(SERVER_SCRIPT), FORK_SERVER)];
    files.extend(further.iter().chain([&LEAK_CHECK]).map(|&(name, text)| (Path::new(name), text)));
    files.extend(modules.iter().map(|module| (&*module.path, &*module.text)));
    cache::get_or_make(&[&format!("{files:?}")], |folder| {
        for (path, text) in &files {
            fs::create_dir_all(folder.join(path.parent().unwrap_or(path)))?;
            fs::write(folder.join(path), without_coding_line(text))?;
        }
        Ok(())
    })
}

/// A text that has been recoded is UTF-8 by now, whatever encoding its first two lines declare.
fn without_coding_line(text: &str) -> String {
    let declares_utf_16 = text.lines().take(2).any(|line| line.contains("16"));
    if !text.contains(char::REPLACEMENT_CHARACTER) && !declares_utf_16 {
        return text.into();
    }
    let is_declaration =
        |index: usize, line: &str| index < 2 && line.trim_start().starts_with('#') && line.contains("coding");
    text.split_inclusive('\n')
        .enumerate()
        .map(|(index, line)| if is_declaration(index, line) { "#\n" } else { line })
        .collect()
}

/// The user's own modules that the source imports, directly or through each other.
fn modules(source: &Source) -> Vec<Companion> {
    follow_imports(source, &[&source.folder], |line, here| {
        imported_names(line).iter().flat_map(|name| module_paths(name, here, &source.folder)).collect()
    })
}

/// The dotted names that a line may import. In `from a import b`, `b` may be a module too.
fn imported_names(line: &str) -> Vec<String> {
    let mut words = line.split([' ', '\t', ',', '(', ')', ';']).filter(|word| !word.is_empty());
    match words.next() {
        Some("import") => words.map(Into::into).collect(),
        Some("from") => {
            let package = words.next().unwrap_or_default();
            let dot = if package.ends_with('.') { "" } else { "." };
            words.map(|name| format!("{package}{dot}{name}")).collect()
        }
        _ => vec![],
    }
}

/// The files under `root` that a dotted name in the folder `here` may mean, with the packages on the way.
fn module_paths(name: &str, here: &Path, root: &Path) -> Vec<PathBuf> {
    let parts = name.trim_start_matches('.');
    let start = match name.len() - parts.len() {
        0 => Some(root),
        leading_dots => here.ancestors().nth(leading_dots - 1),
    };
    let Some(start) = start.filter(|start| start.starts_with(root)) else { return vec![] };
    let (mut path, mut paths) = (start.to_path_buf(), Vec::new());
    for part in parts.split('.').take_while(|part| !part.is_empty() && !part.contains('/')) {
        path.push(part);
        paths.extend([path.with_extension("py"), path.join("__init__.py")]);
    }
    paths
}

/// A traceback has its frames indented, innermost last, and then a line such as `IndexError: ...`.
fn read_crash(stderr: &str, build: &Build) -> Option<CrashReport> {
    let traceback = from_last_line_with(stderr, "Traceback (most recent call last)")?;
    let message = traceback.lines().skip(1).find(|line| !line.starts_with(' '))?;
    let exception = message.split(':').next()?;
    let own_frame = format!("{}\", line ", build.traced_as);
    let line = from_last_line_with(traceback, &own_frame).and_then(|frame| number_after(frame, &own_frame));
    if exception == "RecursionError" {
        return Some(CrashReport::of_stack_overflow(message, line));
    }
    Some(CrashReport {
        is_out_of_memory: exception.ends_with("MemoryError"),
        is_deliberate: is_raised_on_purpose(exception, "raise", build.code_at(line)),
        ..CrashReport::at_line(exception, message, line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const INDEX_ERROR: &str = r#"Traceback (most recent call last):
  File "/cache/my.py", line 3, in <module>
    at([])
  File "/cache/my.py", line 2, in at
    return heapq.heappop(row)
  File "/usr/lib/python3/heapq.py", line 9, in heappop
    return heap[0]
           ~~~~^^^
IndexError: list index out of range
"#;

    fn crash(exception: &str, line: u32, source: &str) -> CrashReport {
        let stderr = format!(
            "Traceback (most recent call last):\n  File \"my.py\", line {line}, in <module>\n{exception}\n"
        );
        read_crash(&stderr, &Build::recorded("my.py", source)).unwrap()
    }

    #[test]
    fn a_traceback_names_the_innermost_line_of_the_users_file() {
        let build = Build::recorded("my.py", "");
        let report = read_crash(INDEX_ERROR, &build).unwrap();
        assert_eq!(report.describe(&build), "my.py:2: IndexError: list index out of range");
    }

    #[test]
    fn lines_tell_bugs_apart_except_in_a_recursion() {
        let is_one_bug = |exception| crash(exception, 1, "").signature == crash(exception, 2, "").signature;
        assert!(!is_one_bug("KeyError: 3") && is_one_bug("RecursionError: maximum recursion depth exceeded"));
    }

    #[test]
    fn an_exception_is_deliberate_only_on_the_line_that_raises_it() {
        let source = "rows = int(input())\nif rows > 9: raise ValueError('rows')";
        assert!(!crash("ValueError: invalid literal", 1, source).is_deliberate);
        assert!(crash("ValueError: rows", 2, source).is_deliberate);
        assert!(crash("AssertionError", 1, source).is_deliberate);
    }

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
        let paths: Vec<_> = modules(&source).into_iter().map(|module| module.path).collect();
        assert_eq!(paths, ["lib/__init__.py", "lib/util.py", "lib/deep/inner.py", "zero.py"].map(Path::new));
    }

    #[test]
    fn a_declared_encoding_is_dropped_only_from_a_recoded_text() {
        assert_eq!(
            without_coding_line("#!python\n# coding: cp949\n# \u{fffd}\n"),
            "#!python\n#\n# \u{fffd}\n"
        );
        assert_eq!(without_coding_line("# coding: latin-1\n'é'\n"), "# coding: latin-1\n'é'\n");
    }
}
