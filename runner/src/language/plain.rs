//! Programs whose language gridiff does not know: shell commands, executables and interpreted scripts.

use std::fs::File;
use std::path::Path;

use super::common::build::{Build, HAS_SERVERS};
use super::common::native;
use super::common::runtime::Runtime;
use super::common::source::Source;
use super::common::tool::Tool;
use crate::files::{file_name, read_start};
use crate::process::Launch;

/// Guesses the runtime from a command line or a `#!` line.
type RuntimeIn = fn(&str) -> Option<Runtime>;

pub(super) fn command(command: &str, runtime_in: RuntimeIn) -> Build {
    let launch = leaving_no_bytecode(Launch::new(["/bin/sh", "-c", command]));
    Build { is_command: true, ..Build::new(command, runtime_in(command).unwrap_or(Runtime::NATIVE), launch) }
}

/// A source that the interpreter runs as it is.
pub(super) fn script(source: &Source, interpreter: &str, runtime_in: RuntimeIn) -> anyhow::Result<Build> {
    let launch = Tool::named(interpreter)?.0.args([source.path()]);
    let runtime = runtime_in(interpreter).unwrap_or(Runtime::INTERPRETER);
    Ok(Build { script: Some(source.path()), ..Build::new(&source.name, runtime, launch) })
}

/// An executable gets the fork server preloaded. One that is statically linked ignores that, does not come up
/// as a server, and is then started afresh for each run.
pub(super) fn executable(path: &Path, runtime_in: RuntimeIn) -> anyhow::Result<Build> {
    let start = read_start(File::open(path)?, 200)?;
    let text = String::from_utf8_lossy(&start);
    let runtime = text.lines().next().filter(|line| line.starts_with("#!")).and_then(runtime_in);
    let absolute = std::path::absolute(path)?;
    let fresh = leaving_no_bytecode(Launch::new([&absolute]));
    let script = text.starts_with("#!").then_some(absolute);
    let library = (HAS_SERVERS && start.starts_with(b"\x7fELF")).then(native::server_library).flatten();
    let server = library.map(|library| fresh.clone().env("LD_PRELOAD", library));
    Ok(Build { server, script, ..Build::new(&file_name(path), runtime.unwrap_or(Runtime::NATIVE), fresh) })
}

/// The program may start Python, which would write `__pycache__` into the user's folder.
fn leaving_no_bytecode(launch: Launch) -> Launch {
    launch.env("PYTHONDONTWRITEBYTECODE", "1")
}
