//! Helpers for programs in machine code, which get a fork server linked in or preloaded.

use std::fs;
use std::path::{Path, PathBuf};

use super::build::{Build, HAS_SERVERS};
use super::cache;
use super::runtime::Runtime;
use super::source::Source;
use super::tool::Tool;
use crate::process::Launch;

pub(crate) const FORK_SERVER: &str = include_str!("../../../shims/fork_server.c");

pub(crate) const PERSISTENT_MODE: &str = include_str!("../../../shims/persistent.c");

const SERVER_OBJECT: &str = "server.o";

pub(crate) fn c_compiler() -> anyhow::Result<Tool> {
    Tool::find("CC", &["gcc", "cc", "clang"])
}

/// Puts the fork server into the folder, and returns the name of the object file to link.
/// If that fails, the program does without a server.
pub(crate) fn add_server_object(compiler: &Tool, folder: &Path) -> Option<&'static str> {
    let object = compile_shim(compiler, FORK_SERVER, "-c").ok()?;
    fs::copy(object, folder.join(SERVER_OBJECT)).ok()?;
    Some(SERVER_OBJECT)
}

/// The static link with the persistent mode added. Unchanged if the C library is not a recent glibc.
pub(crate) fn with_persistent_mode(link: Tool, compiler: &Tool) -> Tool {
    match compile_shim(compiler, PERSISTENT_MODE, "-c") {
        Ok(object) => link.with_args([object]).with_args(["-Wl,--wrap=_exit"]),
        Err(_) => link,
    }
}

/// The fork server as a library that can be preloaded into a ready executable.
pub(crate) fn server_library() -> Option<PathBuf> {
    compile_shim(&c_compiler().ok()?, FORK_SERVER, "-shared").ok()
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
pub(crate) fn save_source(source: &Source, text: &str, folder: &Path) -> std::io::Result<String> {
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
