//! A copy of the checkout with real bugs in its solvers.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::{fs, io};

use anyhow::Context;
use gridiff_campaign::ROOT_VARIABLE;

use super::list::{self, BUG_VARIABLE, Bug};
use crate::tools;

/// What builds and fuzzers leave in a checkout.
const NOT_SOURCES: [&str; 7] =
    [".git", "target", "fuzz/target", "fuzz/corpus", "fuzz/artifacts", "fuzz/campaign", "mutants.out"];

/// What the commands read and write under `--root`.
const STORED: [&str; 3] = ["corpus", "fuzz/seeds", "xtask/tests/snapshots"];

pub(super) struct Scratch {
    folder: PathBuf,
}

impl Scratch {
    /// Copies the checkout into `target/bugs/`. The copy's own builds stay from one run to the next.
    pub(super) fn new(bugs: &[Bug]) -> anyhow::Result<Self> {
        let scratch = Self { folder: tools::checkout().join("target/bugs") };
        let edited = list::edited_sources(bugs, &tools::checkout().join("solvers/src"))?;
        let edited: Vec<_> =
            edited.into_iter().map(|(file, text)| (Path::new("solvers/src").join(file), text)).collect();
        mirror(tools::checkout(), &scratch.checkout(), Path::new(""), &edited)?;
        Ok(scratch)
    }

    fn checkout(&self) -> PathBuf {
        self.folder.join("checkout")
    }

    /// A folder with the committed cases and no corpus, as a fresh clone has it.
    pub(super) fn fresh_root(&self, name: &str) -> anyhow::Result<PathBuf> {
        let root = self.folder.join("roots").join(name);
        remove(&root)?;
        for stored in STORED {
            mirror(tools::checkout(), &root, Path::new(stored), &[])?;
        }
        Ok(root)
    }

    /// Runs cargo in the copy, on the files under `root`, with a bug switched on or none.
    pub(super) fn cargo(&self, args: &[&str], root: &Path, bug: Option<&Bug>) -> anyhow::Result<Output> {
        let mut cargo = tools::cargo();
        cargo
            .args(args)
            .current_dir(self.checkout())
            .env_remove("CARGO_TARGET_DIR")
            .env("INSTA_UPDATE", "no");
        cargo.env(ROOT_VARIABLE, root).env(BUG_VARIABLE, bug.map_or("", |bug| &bug.name));
        cargo.output().context("cannot start cargo")
    }
}

fn remove(path: &Path) -> anyhow::Result<()> {
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    if removed.is_err() && !path.exists() {
        return Ok(());
    }
    removed.with_context(|| format!("cannot remove {}", path.display()))
}

fn names_in_either(one: &Path, other: &Path) -> io::Result<BTreeSet<OsString>> {
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(one)?.chain(fs::read_dir(other)?) {
        names.insert(entry?.file_name());
    }
    Ok(names)
}

/// Makes one file or folder under `to` equal to that under `from`, but for the edited files. What is already
/// equal keeps its time, so that Cargo does not build it again.
fn mirror(from: &Path, to: &Path, relative: &Path, edited: &[(PathBuf, String)]) -> anyhow::Result<()> {
    let source = from.join(relative);
    let copy = to.join(relative);
    if NOT_SOURCES.iter().any(|skipped| relative == Path::new(skipped)) {
        return Ok(());
    }
    if !source.exists() {
        return remove(&copy);
    }
    let failed = || format!("cannot copy {}", source.display());
    if source.is_dir() {
        fs::create_dir_all(&copy).with_context(failed)?;
        for name in names_in_either(&source, &copy).with_context(failed)? {
            mirror(from, to, &relative.join(name), edited)?;
        }
        return Ok(());
    }
    let bytes = match edited.iter().find(|(path, _)| path == relative) {
        Some((_, text)) => text.clone().into_bytes(),
        None => tools::read(&source)?,
    };
    if !fs::read(&copy).is_ok_and(|present| present == bytes) {
        fs::write(&copy, bytes).with_context(failed)?;
        let permissions = source.metadata().with_context(failed)?.permissions();
        fs::set_permissions(&copy, permissions).with_context(failed)?;
    }
    Ok(())
}
