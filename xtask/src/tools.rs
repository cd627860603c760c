//! Files and child processes, with errors that say which.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, ensure};
use gridiff_harness::files;
pub(crate) use gridiff_harness::files::file_name;

/// The top of the checkout.
pub(crate) fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}

pub(crate) fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(checkout());
    command
}

/// Runs a command whose errors go to the terminal, and returns its output.
pub(crate) fn output(command: &mut Command) -> anyhow::Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().into())
}

/// Builds `ROOT/bin/gridiff` from a checkout, as a user's `cargo install` does.
pub(crate) fn install(checkout: &Path, root: &Path) -> anyhow::Result<()> {
    eprintln!("Building gridiff for release.");
    output(
        cargo()
            .current_dir(checkout)
            .args(["install", "--quiet", "--locked", "--path", "cli", "--root"])
            .arg(root),
    )
    .map(drop)
}

pub(crate) fn host() -> anyhow::Result<String> {
    output(Command::new("rustc").args(["--print", "host-tuple"]))
}

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    Ok(files::write_file(path, bytes)?)
}

pub(crate) fn list_folder(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    Ok(files::list_folder(folder)?)
}

pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn read_text(path: &Path) -> anyhow::Result<String> {
    String::from_utf8(read(path)?).with_context(|| format!("{} is not text", path.display()))
}

/// The path as short as the current folder allows.
pub(crate) fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// The words as a shell takes them.
pub(crate) fn command_line(words: &[&str]) -> String {
    shlex::Quoter::new()
        .allow_nul(true)
        .join(words.iter().copied())
        .expect("only a nul byte cannot be quoted")
}

/// The name that libFuzzer gives a file with these bytes.
pub(crate) fn sha1(bytes: impl AsRef<[u8]>) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

pub(crate) fn is_sha1(text: &str) -> bool {
    text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// One digest of these files, and of all under these folders.
fn digest(paths: &[PathBuf]) -> anyhow::Result<String> {
    let each =
        |path: &PathBuf| fs::read(path).map_or_else(|_| digest(&list_folder(path)?), |bytes| Ok(sha1(bytes)));
    paths.iter().map(each).collect::<anyhow::Result<String>>().map(sha1)
}

/// The entries of all these folders.
pub(crate) fn list_folders(folders: impl IntoIterator<Item = PathBuf>) -> anyhow::Result<Vec<PathBuf>> {
    let lists = folders.into_iter().map(|folder| list_folder(&folder));
    Ok(lists.collect::<anyhow::Result<Vec<_>>>()?.concat())
}

/// The commit that is checked out. A digest of the changes on top of it, or without git of the sources,
/// follows a `+`.
pub(crate) fn commit() -> anyhow::Result<String> {
    let git = |args: &[&str]| {
        let output = Command::new("git").args(args).current_dir(checkout()).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_string())
    };
    Ok(match (git(&["rev-parse", "HEAD"]), git(&["diff", "HEAD"]).filter(|diff| !diff.is_empty())) {
        (None, _) => format!(
            "unknown+{}",
            &digest(&["harness", "puzzles", "reference", "solvers"].map(|name| checkout().join(name)))?[..8]
        ),
        (Some(commit), None) => commit,
        (Some(commit), Some(diff)) => format!("{commit}+{}", &sha1(diff)[..8]),
    })
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A flag that Ctrl-C sets. A second Ctrl-C ends the process.
pub(crate) fn interrupt_flag() -> anyhow::Result<Arc<AtomicBool>> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, flag.clone())?;
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag)
}
