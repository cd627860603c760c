//! Python, with CPython or PyPy, under a fork server.

mod helper;
mod imports;
mod libraries;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

pub(crate) use self::helper::helper_function;
use self::imports::modules;
use self::libraries::{imported_libraries, installation, needs_pypy, top_module};
use super::common::build::{Build, BuildOptions, HAS_SERVERS, Role};
use super::common::cache;
use super::common::crash_report::{CrashReport, from_last_line_with, is_raised_on_purpose, number_after};
use super::common::language::{BuildRequest, Language, Recipe, is_one_of};
use super::common::runtime::{Allowance, Runtime};
use super::common::source::Source;
use super::common::text_file::TextFile;
use super::common::tool::{Tool, is_on_path};
use super::driver;
use crate::process::{Launch, capture};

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

const FORK_SERVER: TextFile =
    TextFile { name: "__server__.py", text: include_str!("../../../shims/fork_server.py") };

/// A module of the server.
const LEAK_CHECK: TextFile =
    TextFile { name: "gridiff_leaks.py", text: include_str!("../../../shims/gridiff_leaks.py") };

const DRAWS: TextFile =
    TextFile { name: "gridiff_draws.py", text: include_str!("../../../shims/draws/draws.py") };
const HELPER: TextFile =
    TextFile { name: "gridiff_helper.py", text: include_str!("../../../shims/helper.py") };

/// Python looks for the declaration of an encoding in this many lines.
const DECLARING_LINES: usize = 2;

/// The name of the source's copy. The user's own name, such as `queue.py`, might hide a standard module.
const SCRIPT: &str = "__solution__.py";

/// The name of the script that runs a source which is no whole program.
const CALLER: &str = "__caller__.py";

/// Checks the syntax, and prints the path of the interpreter itself: a version manager's shim is slow to start.
const PROBE: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec'); print(sys.executable)";

fn build(&BuildRequest { source, options, .. }: &BuildRequest) -> anyhow::Result<Build> {
    let interpreter = chosen_interpreter(source, options);
    let python = match interpreter {
        Some(command) => Tool::named(command)?,
        None => Tool::find("PYTHON", &["python3", "python"])?,
    };
    let copy = copy_to_cache(source, &[], None)?.join(SCRIPT);
    let probed = probe(&python, &copy, &source.name)?;

    let runtime = if PYPY.is_named_in(&python.path().to_string_lossy()) { PYPY } else { CPYTHON };

    let mut launch = python.launch;
    // A wrapper or flags of the user's own choice must stay.
    let may_skip_shim = interpreter.is_none() && launch.words.len() == 1;
    if may_skip_shim && let Some(itself) = probed.lines().last() {
        launch = Launch::new([itself]);
    }
    launch = launch.env("PYTHONDONTWRITEBYTECODE", "1").env("PYTHONHASHSEED", "0").env("PYTHONUTF8", "1");
    // A fork would lose numpy's threads, and their start counts as CPU time.
    launch = launch.env("OPENBLAS_NUM_THREADS", "1").env("OMP_NUM_THREADS", "1");
    if options.environment().has_long_integers {
        launch = launch.env("PYTHONINTMAXSTRDIGITS", "0");
    }

    let libraries = imported_libraries(source);
    let uses_numba = libraries.iter().any(|name| top_module(name) == "numba");
    let script = if uses_numba && options.environment().prepares_python {
        copy_to_cache(source, &[], Some(&Tool { launch: launch.clone() }))?.join(SCRIPT)
    } else {
        caller_for(source, &options.role)?.unwrap_or(copy)
    };
    let mut build = Build::new(&source.name, runtime, launch.clone().args([&script]));
    build.traced_as = SCRIPT.into();
    build.installation = installation(source, &libraries, &launch);
    if HAS_SERVERS {
        let mut server = launch.args([script.with_file_name(FORK_SERVER.name)]);
        server = server.env("GRIDIFF_IMPORTS", libraries.join(" "));
        if options.call().is_some() {
            server = server.args(["--import"]);
        }
        build.server = Some(server.args([&script]));
    }
    Ok(build)
}

/// The interpreter that the user names, or that the source needs. `None` for the usual one.
fn chosen_interpreter<'a>(source: &Source, options: &'a BuildOptions) -> Option<&'a str> {
    if let Some(interpreter) = &options.interpreter {
        return Some(interpreter);
    }
    if needs_pypy(source) && is_on_path("pypy3") { Some("pypy3") } else { None }
}

/// Runs [`PROBE`] on the copy of the source with that name, and returns what it prints.
fn probe(python: &Tool, copy: &Path, name: &str) -> anyhow::Result<String> {
    // It runs in the user's folder, where a shim looks for the version to use.
    // -I keeps that folder off the module path.
    let mut command = python.launch.command();
    command.args(["-I", "-Wignore", "-c", PROBE]).arg(copy).arg(name);
    capture(&mut command)?.into_output()
}

/// The script that runs the source, in a folder of the cache. A whole program needs none.
fn caller_for(source: &Source, role: &Role) -> anyhow::Result<Option<PathBuf>> {
    let beside = format!("__file__.removesuffix('{CALLER}') + '{SCRIPT}'");
    let (text, module) = match role {
        Role::Program => return Ok(None),
        Role::Function(call) => (driver::python::script(&source.text, SCRIPT, call)?, driver::python::MODULE),
        Role::Generator => {
            let run = format!("runpy.run_path({beside}, run_name='__main__')");
            (format!("import gridiff_draws, runpy\ngridiff_draws.intercept()\n{run}\n"), DRAWS)
        }
        Role::Helper(function) => (
            format!("import gridiff_helper, __solution__\ngridiff_helper.call(__solution__.{function})\n"),
            HELPER,
        ),
    };
    let folder = copy_to_cache(source, &[TextFile { name: CALLER, text: &text }, module], None)?;
    Ok(Some(folder.join(CALLER)))
}

/// Returns the folder with the source, its modules, the fork server and the `further` files. The `preparer` runs the
/// source there once, as AtCoder does.
fn copy_to_cache(source: &Source, further: &[TextFile], preparer: Option<&Tool>) -> anyhow::Result<PathBuf> {
    let modules = modules(source)?;
    let mut files = vec![(Path::new(SCRIPT), &*source.text)];
    for file in [FORK_SERVER, LEAK_CHECK].iter().chain(further) {
        files.push((Path::new(file.name), file.text));
    }
    for module in &modules {
        files.push((&module.path, &module.text));
    }
    cache::get_or_make(&[&format!("{files:?} {:?}", preparer.map(Tool::identity))], |folder| {
        for (path, text) in &files {
            fs::create_dir_all(folder.join(path.parent().unwrap_or(path)))?;
            fs::write(folder.join(path), without_coding_line(text))?;
        }
        if let Some(python) = preparer {
            // Most programs fail here for lack of input, which the judge ignores too. A missing library must not be cached.
            python
                .run(folder, ["-c", "import numba"])
                .context("this installs numba: python3 -m pip install numba")?;
            _ = python.run(folder, [SCRIPT, "ONLINE_JUDGE"]);
        }
        Ok(())
    })
}

/// Blanks the declaration of an encoding in a text that has been recoded, and so is UTF-8 by now.
/// That is a text in which bytes were replaced, or one that was UTF-16.
fn without_coding_line(text: &str) -> String {
    let has_replaced_bytes = text.contains(char::REPLACEMENT_CHARACTER);
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for line in lines.iter_mut().take(DECLARING_LINES) {
        let Some(encoding) = declared_encoding(line) else { continue };
        if has_replaced_bytes || is_utf_16(encoding) {
            *line = "#\n";
        }
    }
    lines.concat()
}

/// The name in a comment such as `# -*- coding: cp949 -*-`, as PEP 263 reads it.
fn declared_encoding(line: &str) -> Option<&str> {
    let comment = line.trim_start().strip_prefix('#')?;
    let value = comment.split("coding").skip(1).find_map(|rest| rest.strip_prefix([':', '=']))?;
    let ends_name = |letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter);
    value.trim_start().split(ends_name).next()
}

fn is_utf_16(encoding: &str) -> bool {
    let name = encoding.replace(['-', '_'], "").to_lowercase();
    matches!(&*name, "utf16" | "utf16le" | "utf16be" | "u16")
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
        assert!(!is_one_bug("KeyError: 3"));
        assert!(is_one_bug("RecursionError: maximum recursion depth exceeded"));
    }

    #[test]
    fn an_exception_is_deliberate_only_on_the_line_that_raises_it() {
        let source = "rows = int(input())\nif rows > 9: raise ValueError('rows')";
        assert!(!crash("ValueError: invalid literal", 1, source).is_deliberate);
        assert!(crash("ValueError: rows", 2, source).is_deliberate);
        assert!(crash("AssertionError", 1, source).is_deliberate);
    }

    #[test]
    fn a_module_that_cannot_be_read_is_named() {
        let (folder, source) = Source::among(&[("my.py", "import table")]);
        fs::File::create(folder.path().join("table.py")).unwrap().set_len(17 << 20).unwrap();
        let error = copy_to_cache(&source, &[], None).unwrap_err();
        assert!(format!("{error:#}").contains("table.py: it is larger than"), "{error:#}");
    }

    #[test]
    fn a_declared_encoding_is_dropped_only_from_a_recoded_text() {
        assert_eq!(
            without_coding_line("#!python\n# coding: cp949\n# \u{fffd}\n"),
            "#!python\n#\n# \u{fffd}\n"
        );
        assert_eq!(without_coding_line("# coding: latin-1\n'é'\n"), "# coding: latin-1\n'é'\n");
        for declaration in
            ["# coding: utf-16", "# -*- coding: UTF_16LE -*-", "# vim: set fileencoding=utf16 :"]
        {
            assert_eq!(without_coding_line(&format!("{declaration}\n'é'\n")), "#\n'é'\n", "{declaration}");
        }
    }

    #[test]
    fn a_16_that_is_not_that_of_utf_16_drops_no_declaration() {
        for text in ["# coding: latin-1\n# Problem 1697\n'é'\n", "# coding: iso-8859-16\n'é'\n"] {
            assert_eq!(without_coding_line(text), text);
        }
    }
}
