//! Programs whose language gridiff does not know: shell commands, executables and interpreted scripts.

use std::fs::File;
use std::path::Path;

use super::common::build::{Build, HAS_SERVERS};
use super::common::crash_report::first_line;
use super::common::native::{self, Shim};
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
    let launch = Tool::named(interpreter)?.launch.args([source.path()]);
    let runtime = runtime_in(interpreter).unwrap_or(Runtime::INTERPRETER);
    Ok(Build { script: Some(source.path()), ..Build::new(&source.name, runtime, launch) })
}

/// An executable gets the fork server preloaded. One that is statically linked ignores that, does not come up
/// as a server, and is then started afresh for each run.
pub(super) fn executable(path: &Path, runtime_in: RuntimeIn) -> anyhow::Result<Build> {
    /// Enough for a `#!` line.
    const START_BYTES: u64 = 200;
    let start = read_start(File::open(path)?, START_BYTES)?;
    let absolute = std::path::absolute(path)?;
    let fresh = leaving_no_bytecode(Launch::new([&absolute]));
    let mut build = Build::new(&file_name(path), Runtime::NATIVE, fresh);
    if start.starts_with(b"#!") {
        let text = String::from_utf8_lossy(&start);
        build.runtime = runtime_in(first_line(&text)).unwrap_or(Runtime::NATIVE);
        build.script = Some(absolute);
    } else if HAS_SERVERS && start.starts_with(b"\x7fELF") {
        match native::server_library() {
            Ok(library) => build.server = Some(build.fresh.clone().env("LD_PRELOAD", library)),
            Err(error) => build.notes.push(Shim::ForkServer.note_on_lack(&error)),
        }
    }
    Ok(build)
}

/// The program may start Python, which would write `__pycache__` into the user's folder.
fn leaving_no_bytecode(launch: Launch) -> Launch {
    launch.env("PYTHONDONTWRITEBYTECODE", "1")
}
