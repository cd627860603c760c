//! The fuzzers' working corpus, and the artifacts that leave it.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Context;
use gridiff_puzzles::histories::{Bytes, Target};

use crate::case::StoredCase;
use crate::store::Store;
use crate::tools;

/// What a target's corpus starts with: the stored cases, and some generated inputs.
pub(crate) fn seeds(store: &Store, target: Target) -> anyhow::Result<Vec<Vec<u8>>> {
    let mut seeds = Vec::new();
    for builtin in target.puzzles(None) {
        let cases = StoredCase::all(store)?.into_iter().filter(|case| case.builtin.name == builtin.name);
        let grids = cases.filter_map(|case| case.grid().transpose()).collect::<anyhow::Result<Vec<_>>>()?;
        seeds.extend(target.seeds(&store.solver_set(builtin)?, &grids));
    }
    if target.bytes == Bytes::Text {
        store.parse_seeds()?.iter().try_for_each(|path| tools::read(path).map(|bytes| seeds.push(bytes)))?;
    }
    Ok(seeds)
}

/// Adds the seeds that a target's corpus lacks.
pub(super) fn sow(store: &Store, target: Target) -> anyhow::Result<()> {
    let seeds = seeds(store, target)?;
    let mut missing = seeds
        .iter()
        .map(|bytes| (store.corpus(target).join(tools::sha1(bytes)), bytes))
        .filter(|(path, _)| !path.exists());
    missing.try_for_each(|(path, bytes)| tools::write(&path, bytes))
}

/// Another job's libFuzzer may remove a corpus file at any time.
pub(super) fn read_if_present(path: &Path) -> anyhow::Result<Option<Vec<u8>>> {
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

/// Removes the corpus files that a kill or a full disk left half written, and returns the `-max_len` for the
/// rest. libFuzzer cuts a longer file short, and what then failed could not be found in the corpus.
pub(super) fn weed(store: &Store, target: Target) -> anyhow::Result<usize> {
    let mut max_len = target.max_len();
    for path in tools::list_folder(&store.corpus(target))?.iter().filter(|path| !path.is_dir()) {
        match read_if_present(path)? {
            Some(bytes) if is_torn(path, &bytes) => remove_if_present(path)?,
            bytes => max_len = max_len.max(bytes.map_or(0, |bytes| bytes.len())),
        }
    }
    Ok(max_len)
}

/// Moves a staged artifact to `fuzz/artifacts/`, or drops it if it is torn or not wanted. Returns its name if it is kept.
pub(super) fn adopt(
    store: &Store,
    target: Target,
    staged: &Path,
    is_wanted: bool,
) -> anyhow::Result<Option<String>> {
    let bytes = tools::read(staged)?;
    // A failing input in the corpus would end every later slice as it starts, so it must move out.
    let (digest, mut in_corpus) = (tools::sha1(&bytes), tools::list_folder(&store.corpus(target))?);
    in_corpus.retain(|path| match tools::file_name(path) {
        name if tools::is_sha1(&name) => name == digest,
        _ => fs::read(path).is_ok_and(|named_by_hand| named_by_hand == bytes),
    });
    let name = Some(tools::file_name(staged))
        .filter(|_| (is_wanted || !in_corpus.is_empty()) && !is_torn(staged, &bytes));
    if let Some(name) = &name {
        tools::write(&store.artifacts(&target.to_string()).join(name), &bytes)?;
        in_corpus.iter().try_for_each(|path| remove_if_present(path))?;
    }
    remove_if_present(staged)?;
    Ok(name)
}
