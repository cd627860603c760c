//! JavaScript, in a warm Node.js.

use std::path::{Path, PathBuf};

use super::common::build::{Build, Call, HAS_SERVERS};
use super::common::cache;
use super::common::crash_report::{CrashReport, first_own_line, is_raised_on_purpose};
use super::common::language::{BuildRequest, Language, Recipe, is_one_of};
use super::common::runtime::{Allowance, Runtime};
use super::common::source::Source;
use super::common::text_file::{TextFile, write_all};
use super::common::tool::Tool;
use super::driver;
use crate::files::file_name;
use crate::process::{Launch, capture};

pub(super) const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    // With another interpreter, such as Deno, the file is run as any other script is.
    claims: |extension, interpreter| match interpreter {
        Some(interpreter) => NODE.is_named_in(interpreter),
        None => is_one_of(extension, &["js", "cjs", "mjs"]),
    },
    runtimes: &[NODE],
    syntax: driver::javascript::SYNTAX,
    build,
    build_sanitized: None,
    has_driver: true,
    read_crash,
    companions: |_, _| Ok(vec![]),
    recipe: |_| {
        Some(Recipe {
            main_class: None,
            file: "main.js".into(),
            build: "true".into(),
            run: "node \"$here/main.js\"".into(),
            crash_line: Some(r"^Node\.js v[0-9]"),
        })
    },
};

pub(super) const NODE: Runtime = Runtime {
    commands: &["node", "nodejs"],
    time: Allowance { times: 3, plus: 2 },
    memory: Allowance { times: 2, plus: 0 },
    is_native: false,
    is_served_in_process: true,
};

const SERVER: TextFile = TextFile { name: "host.cjs", text: include_str!("../../shims/node_host.js") };

/// The file runs where it is, so that it finds the user's modules.
fn build(request: &BuildRequest) -> anyhow::Result<Build> {
    build_script(request, request.source, &request.source.path())
}

/// `plain` is the request's source as JavaScript, which the file at `path` holds.
pub(super) fn build_script(request: &BuildRequest, plain: &Source, path: &Path) -> anyhow::Result<Build> {
    let &BuildRequest { source, options, .. } = request;
    let tool = Tool::named(options.interpreter.as_deref().unwrap_or("node"))?;
    let script = match options.call() {
        Some(call) => caller(plain, source, call, &tool.launch)?,
        None => path.into(),
    };
    // A command such as `env TZ=UTC node` does not take Node.js's flags after its first word.
    let is_node_itself = NODE.is_named_in(&tool.path().to_string_lossy());
    let mut node = tool.launch;
    if is_node_itself {
        // In KB, as judges set it. The user's own flags come later, and so win.
        node.words.insert(1, "--stack-size=65536".into());
    }
    let arguments = options.environment().node_arguments;
    let mut build = Build::new(&source.name, NODE, node.clone().args([&script]).args(arguments));
    if options.call().is_none() {
        build.traced_as = file_name(path);
    }
    if HAS_SERVERS && is_node_itself {
        build.server = Some(server(node, &script)?.args(arguments));
    }
    Ok(build)
}

fn server(node: Launch, script: &Path) -> anyhow::Result<Launch> {
    let folder = cache::get_or_make(&[SERVER.text], |folder| Ok(write_all(&[SERVER], folder)?))?;
    Ok(node.args(["--experimental-vm-modules", "--no-warnings"]).args([&folder.join(SERVER.name), script]))
}

/// The script that calls a function-style solution, once it has checked the syntax and the packages.
fn caller(plain: &Source, typed: &Source, call: &Call, node: &Launch) -> anyhow::Result<PathBuf> {
    let text = driver::javascript::script(&plain.text, &typed.text, &typed.path(), call)?;
    let caller = TextFile { name: "caller.cjs", text: &text };
    let module = driver::javascript::MODULE;
    let folder =
        cache::get_or_make(&[caller.text, module.text], |folder| Ok(write_all(&[module, caller], folder)?))?;
    let path = folder.join(caller.name);
    capture(node.command().arg(&path).arg("--check"))?.into_output()?;
    Ok(path)
}

/// The report is a line such as `TypeError: ...`, and then the frames, innermost first.
fn read_crash(stderr: &str, build: &Build) -> Option<CrashReport> {
    let (heading, frames) = stderr.split_once("\n    at ")?;
    let message = heading.lines().rfind(|line| first_word(line).ends_with("Error"))?;
    let exception = first_word(message);
    let line = first_own_line(frames, build);
    if message.contains("Maximum call stack size exceeded") {
        return Some(CrashReport::of_stack_overflow(message, line));
    }
    Some(CrashReport {
        is_deliberate: is_raised_on_purpose(exception, "throw", build.code_at(line)),
        ..CrashReport::at_line(exception, message, line)
    })
}

fn first_word(line: &str) -> &str {
    line.split([':', ' ']).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_told_from_the_source_line_that_node_quotes() {
        let stderr = "/home/my.js:2
TypeError.prototype = rows.length;
                           ^

TypeError: Cannot read properties of null (reading 'length')
    at Object.<anonymous> (/home/my.js:2:6)
    at Module._compile (node:internal/modules/cjs/loader:1521:14)\n";
        let build = Build::recorded("my.js", "");
        assert_eq!(
            read_crash(stderr, &build).unwrap().describe(&build),
            "my.js:2: TypeError: Cannot read properties of null (reading 'length')"
        );
    }
}
