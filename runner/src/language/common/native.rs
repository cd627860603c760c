//! Helpers for programs in machine code, which get a fork server linked in or preloaded.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::build::{Build, HAS_SERVERS};
use super::cache;
use super::runtime::Runtime;
use super::source::Source;
use super::tool::Tool;
use crate::process::Launch;

pub(crate) const FORK_SERVER: &str = include_str!("../../../shims/fork_server.c");

pub(crate) const PERSISTENT_MODE: &str = include_str!("../../../shims/persistent.c");

const SERVER_OBJECT: &str = "server.o";

/// Holds a build's note on a shim that it lacks, which must still be given when the build comes from the cache.
const NOTE_FILE: &str = "shim-note.txt";

/// C code of ours that makes runs quicker. A program can do without it.
#[derive(Clone, Copy)]
pub(crate) enum Shim {
    ForkServer,
    /// It needs a recent glibc.
    PersistentMode,
}

impl Shim {
    pub(crate) fn note_on_lack(self, error: &anyhow::Error) -> String {
        const MOST_CAUSE_LINES: usize = 3;
        let name = match self {
            Self::ForkServer => "fork server",
            Self::PersistentMode => "persistent mode",
        };
        let cause = format!("{error:#}");
        let lines: Vec<_> = cause.trim().lines().take(MOST_CAUSE_LINES).collect();
        format!("Runs were slower than they could be, since the {name} was not built: {}", lines.join("\n"))
    }

    /// Leaves the note in a build's folder for [`linked`]. The first one stays.
    pub(crate) fn record_lack(self, error: &anyhow::Error, folder: &Path) -> io::Result<()> {
        let file = folder.join(NOTE_FILE);
        if !HAS_SERVERS || file.exists() {
            return Ok(());
        }
        fs::write(file, self.note_on_lack(error))
    }
}

pub(crate) fn c_compiler() -> anyhow::Result<Tool> {
    Tool::find("CC", &["gcc", "cc", "clang"])
}

/// Puts the fork server into the folder, and returns the name of the object file to link.
pub(crate) fn add_server_object(compiler: &Tool, folder: &Path) -> anyhow::Result<&'static str> {
    let object = compile_shim(compiler, FORK_SERVER, "-c")?;
    fs::copy(object, folder.join(SERVER_OBJECT))?;
    Ok(SERVER_OBJECT)
}

/// The static link with the persistent mode added.
pub(crate) fn with_persistent_mode(link: &Tool, compiler: &Tool) -> anyhow::Result<Tool> {
    let object = compile_shim(compiler, PERSISTENT_MODE, "-c")?;
    Ok(link.with_args([object]).with_args(["-Wl,--wrap=_exit"]))
}

/// The fork server as a library that can be preloaded into a ready executable.
pub(crate) fn server_library() -> anyhow::Result<PathBuf> {
    compile_shim(&c_compiler()?, FORK_SERVER, "-shared")
}

/// All builds share the result.
fn compile_shim(compiler: &Tool, text: &str, kind_flag: &str) -> anyhow::Result<PathBuf> {
    anyhow::ensure!(HAS_SERVERS, "fork servers need Linux");
    let folder = cache::get_or_make(&[&compiler.identity(), text, kind_flag], |folder| {
        fs::write(folder.join("shim.c"), text)?;
        compiler.run(folder, ["-O1", "-fPIC", "-x", "c", "shim.c", kind_flag, "-o", "shim.o"])
    })?;
    Ok(folder.join("shim.o"))
}

/// Saves the text under the source's own name, so that the compiler's messages speak of it.
/// Returns a path that the compiler cannot take for an option.
pub(crate) fn save_source(source: &Source, text: &str, folder: &Path) -> io::Result<String> {
    fs::write(folder.join(&source.name), text)?;
    Ok(if source.name.starts_with(['-', '@']) { format!("./{}", source.name) } else { source.name.clone() })
}

/// The build of the executable `program` in the folder. It is its own server if [`add_server_object`] succeeded.
pub(crate) fn linked(source: &Source, runtime: Runtime, folder: &Path) -> Build {
    let fresh = Launch::new([folder.join("program")]).env("RUST_BACKTRACE", "0");
    let mut build = Build::new(&source.name, runtime, fresh);
    if folder.join(SERVER_OBJECT).exists() {
        build.server = Some(build.fresh.clone());
    }
    // Most builds have no such file.
    build.notes.extend(fs::read_to_string(folder.join(NOTE_FILE)).ok());
    build
}

/// Tries each choice until one succeeds. If all fail, the first one's error is the one to show.
pub(crate) fn first_success<T>(
    choices: &[T],
    attempt: impl Fn(&T) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let Err(first_error) = attempt(&choices[0]) else { return Ok(()) };
    for choice in &choices[1..] {
        if attempt(choice).is_ok() {
            return Ok(());
        }
    }
    Err(first_error)
}
