//! The programs against which ours are measured: sources of our own, and earlier commits.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use gridiff_puzzles::{BUILTINS, Builtin};

use crate::tools;

pub(super) fn sources() -> PathBuf {
    tools::checkout().join("xtask/bench")
}

pub(super) fn puzzle_of(path: &Path) -> anyhow::Result<&'static Builtin> {
    let name = tools::file_name(path);
    BUILTINS
        .iter()
        .copied()
        .find(|builtin| name.contains(builtin.name))
        .with_context(|| format!("{name} names no puzzle"))
}

pub(super) fn compile(source: &Path, folder: &Path) -> anyhow::Result<PathBuf> {
    let binary = folder.join(tools::sha1(tools::read(source)?));
    if !binary.exists() {
        tools::output(Command::new("g++").args(["-O2", "-w", "-o"]).arg(&binary).arg(source))?;
    }
    Ok(binary)
}

/// Clones the commit outside the checkout, under which it would take on today's Cargo settings.
/// Returns its hash.
pub(super) fn check_out(commit: &str, folder: &Path) -> anyhow::Result<String> {
    let git =
        |folder: &Path, args: &[&str]| tools::output(Command::new("git").current_dir(folder).args(args));
    let hash = git(
        tools::checkout(),
        &["rev-parse", "--verify", "--end-of-options", &format!("{commit}^{{commit}}")],
    )?;
    git(tools::checkout(), &["clone", "--quiet", "--no-checkout", ".", &folder.display().to_string()])?;
    git(folder, &["checkout", "--quiet", &hash])?;
    Ok(hash)
}
