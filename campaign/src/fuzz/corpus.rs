//! The fuzzers' working corpus, and the artifacts that leave it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::project::{Project, Specimen, Target};
use crate::tools;
use crate::workspace::Workspace;

/// Adds the seeds that a target's corpus lacks.
pub fn sow(project: &dyn Project, target: &Target) -> anyhow::Result<()> {
    for bytes in project.seeds(target)? {
        let path = project.workspace().corpus(&target.name).join(tools::sha1(&bytes));
        if !path.exists() {
            tools::write(&path, bytes)?;
        }
    }
    Ok(())
}

/// What the files of a target's corpus stand for.
pub(crate) fn specimens(project: &dyn Project, target: &Target) -> anyhow::Result<Vec<Specimen>> {
    let mut inputs = Vec::new();
    for path in files(project.workspace(), &target.name)? {
        inputs.extend(read_if_present(&path)?);
    }
    project.decode(target, &inputs)
}

fn files(workspace: &Workspace, target: &str) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = tools::list_folder(&workspace.corpus(target))?;
    files.retain(|path| !path.is_dir());
    Ok(files)
}

/// Another job's libFuzzer may remove a corpus file at any time.
fn read_if_present(path: &Path) -> anyhow::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn remove_if_present(path: &Path) -> anyhow::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}

/// Whether libFuzzer was cut short while it wrote the file, whose name ends in the digest of the whole.
fn is_torn(path: &Path, bytes: &[u8]) -> bool {
    let name = tools::file_name(path);
    let digest = name.rsplit('-').next().unwrap_or_default();
    tools::is_sha1(digest) && digest != tools::sha1(bytes)
}

/// Removes the corpus files that a kill or a full disk left half written, and returns the length of the longest other.
pub fn weed(workspace: &Workspace, target: &str) -> anyhow::Result<usize> {
    let mut longest = 0;
    for path in files(workspace, target)? {
        match read_if_present(&path)? {
            Some(bytes) if is_torn(&path, &bytes) => remove_if_present(&path)?,
            Some(bytes) => longest = longest.max(bytes.len()),
            None => {}
        }
    }
    Ok(longest)
}

/// Moves a staged artifact to `fuzz/artifacts/`, or drops it if it is torn or not wanted. Returns its name if it is
/// kept.
pub(super) fn adopt(
    workspace: &Workspace,
    target: &str,
    staged: &Path,
    is_wanted: bool,
) -> anyhow::Result<Option<String>> {
    let bytes = tools::read(staged)?;
    let digest = tools::sha1(&bytes);
    // A failing input in the corpus would end every later slice as it starts, so it must move out.
    let mut in_corpus = files(workspace, target)?;
    in_corpus.retain(|path| match tools::file_name(path) {
        name if tools::is_sha1(&name) => name == digest,
        _ => fs::read(path).is_ok_and(|named_by_hand| named_by_hand == bytes),
    });
    let mut kept = None;
    if (is_wanted || !in_corpus.is_empty()) && !is_torn(staged, &bytes) {
        let name = tools::file_name(staged);
        tools::write(&workspace.artifacts(target).join(&name), &bytes)?;
        for path in in_corpus {
            remove_if_present(&path)?;
        }
        kept = Some(name);
    }
    remove_if_present(staged)?;
    Ok(kept)
}
