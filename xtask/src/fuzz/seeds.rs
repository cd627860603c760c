//! The fuzzers' working corpus, and the artifacts that leave it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gridiff_harness::{Random, builtin};

use crate::store::Store;
use crate::tools;

pub(super) fn corpus(store: &Store, target: &str) -> PathBuf {
    store.path("fuzz/corpus").join(target)
}

/// Adds the stored cases and a few generated grids to a target's corpus.
pub(super) fn sow(store: &Store, target: &str) -> anyhow::Result<()> {
    const GENERATED: usize = 32;
    let mut seeds = Vec::new();
    if let Some(builtin) = builtin(target) {
        let (lineup, mut random) = (store.lineup(builtin)?, Random::new(0));
        let stored =
            store.cases().into_iter().filter(|case| case.builtin.name == target).map(|case| case.grid());
        let mut grids = stored.collect::<anyhow::Result<Vec<_>>>()?;
        grids.extend(
            (0..GENERATED)
                .filter_map(|_| Some(lineup.puzzle.generate_up_to(12, &mut random)?.grids()[0].clone())),
        );
        seeds.extend(grids.iter().filter_map(|grid| lineup.encode(grid)));
    } else {
        let cases = store
            .cases()
            .into_iter()
            .filter(|case| case.group != crate::store::COVERAGE)
            .map(|case| case.path);
        seeds =
            cases.chain(store.parse_seeds()).map(|path| tools::read(&path)).collect::<anyhow::Result<_>>()?;
    }
    let mut missing = seeds
        .iter()
        .map(|bytes| (corpus(store, target).join(tools::sha1(bytes)), bytes))
        .filter(|(path, _)| !path.exists());
    missing.try_for_each(|(path, bytes)| tools::write(&path, bytes))
}

/// Whether libFuzzer was cut short while it wrote the file, whose name ends in the digest of the whole.
fn is_torn(path: &Path, bytes: &[u8]) -> bool {
    let name = tools::file_name(path);
    let digest = name.rsplit('-').next().unwrap_or_default();
    tools::is_sha1(digest) && digest != tools::sha1(bytes)
}

/// Removes the corpus files that a kill or a full disk left half written.
pub(super) fn weed(store: &Store, target: &str) {
    for path in tools::entries(&corpus(store, target)) {
        // Another shard's libFuzzer may remove a file at any time.
        if fs::read(&path).is_ok_and(|bytes| is_torn(&path, &bytes)) {
            _ = fs::remove_file(&path);
        }
    }
}

/// Moves a staged artifact to `fuzz/artifacts/`, or drops it if it is torn or not wanted. Returns its name if it is kept.
pub(super) fn adopt(
    store: &Store,
    target: &str,
    staged: &Path,
    is_wanted: bool,
) -> anyhow::Result<Option<String>> {
    let bytes = tools::read(staged)?;
    // A failing input in the corpus would end every later slice as it starts, so it must move out.
    let in_corpus = corpus(store, target).join(tools::sha1(&bytes));
    let name = Some(tools::file_name(staged))
        .filter(|_| (is_wanted || in_corpus.exists()) && !is_torn(staged, &bytes));
    if let Some(name) = &name {
        tools::write(&store.artifacts(target).join(name), &bytes)?;
        _ = fs::remove_file(in_corpus);
    }
    fs::remove_file(staged).with_context(|| format!("cannot remove {}", staged.display()))?;
    Ok(name)
}
