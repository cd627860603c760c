//! Files and child processes, with errors that say which.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, ensure};
use gridiff_harness::files;
pub use gridiff_harness::files::file_name;

/// Cargo, to be run in that folder.
pub fn cargo_in(folder: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder);
    command
}

/// Runs a build. If it `is_quiet`, what Cargo says is shown only when it fails.
pub fn build(cargo: &mut Command, is_quiet: bool) -> anyhow::Result<()> {
    let errors = if is_quiet { Stdio::piped() } else { Stdio::inherit() };
    let output =
        cargo.args(is_quiet.then_some("--quiet")).stderr(errors).output().context("cannot start cargo")?;
    ensure!(
        output.status.success(),
        "the build has failed\n{}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(())
}

/// Runs a command whose errors go to the terminal, and returns its output.
pub fn output(command: &mut Command) -> anyhow::Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().into())
}

pub fn host() -> anyhow::Result<String> {
    output(Command::new("rustc").args(["--print", "host-tuple"]))
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    Ok(files::write_file(path, bytes)?)
}

pub fn list_folder(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    Ok(files::list_folder(folder)?)
}

pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> anyhow::Result<String> {
    String::from_utf8(read(path)?).with_context(|| format!("{} is not text", path.display()))
}

/// The path as short as the current folder allows.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// The words as a shell takes them.
pub fn command_line(words: &[&str]) -> String {
    shlex::Quoter::new()
        .allow_nul(true)
        .join(words.iter().copied())
        .expect("only a nul byte cannot be quoted")
}

/// The name that libFuzzer gives a file with these bytes.
pub fn sha1(bytes: impl AsRef<[u8]>) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

pub fn is_sha1(text: &str) -> bool {
    text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Whether the name is safe as that of a file.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-')
}

/// The entries of all these folders.
pub fn list_folders(folders: impl IntoIterator<Item = PathBuf>) -> anyhow::Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for folder in folders {
        entries.extend(list_folder(&folder)?);
    }
    Ok(entries)
}

/// insta's files in a folder, and those that wait for a review.
pub fn snapshots_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = list_folder(folder)?;
    files.retain(|path| [".snap", ".snap.new"].iter().any(|end| file_name(path).ends_with(end)));
    Ok(files)
}

/// This Rust file, or all such under this folder.
pub fn rust_files(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if path.is_dir() {
        for entry in list_folder(path)? {
            files.extend(rust_files(&entry)?);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        files.push(path.into());
    }
    Ok(files)
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A flag that Ctrl-C sets. A second Ctrl-C ends the process.
pub fn interrupt_flag() -> anyhow::Result<Arc<AtomicBool>> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, flag.clone())?;
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag)
}
