//! `cargo xtask distill`.

use std::collections::BTreeMap;
use std::fs;

use anyhow::ensure;
use gridiff_puzzles::histories::{Bytes, History, Target};

use super::{engine, seeds};
use crate::args::{Sanitizer, target_named};
use crate::case::StoredCase;
use crate::specimen::Specimen;
use crate::store::{COVERAGE, Store};
use crate::{Status, tools};

/// Replace the committed coverage cases by the few inputs of fuzz/corpus/ that reach all its edges
#[derive(clap::Args)]
pub(crate) struct Distill {
    /// One puzzle, or `parse` [default: all]
    #[arg(value_parser = target_named)]
    target: Option<Target>,
    /// The build with which to measure coverage
    #[arg(long, short, default_value = "none")]
    sanitizer: Sanitizer,
}

impl Distill {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        let has_cases = |target: &Target| matches!(target.bytes, Bytes::Grid | Bytes::Text);
        ensure!(
            self.target.as_ref().is_none_or(has_cases),
            "that target starts from the generator, not from cases"
        );
        let binaries = super::build::build(tools::checkout(), self.sanitizer)?;
        for target in
            self.target.map_or_else(|| Target::all().filter(has_cases).collect(), |target| vec![target])
        {
            let corpus = store.corpus(target);
            ensure!(
                !tools::list_folder(&corpus)?.is_empty(),
                "{} is empty; fuzz first",
                tools::shown(&corpus)
            );
            seeds::sow(store, target)?;
            let (kept, artifacts) = (tempfile::tempdir()?, tempfile::tempdir()?);
            let mut merge = engine::command(
                &binaries.join(target.to_string()),
                seeds::weed(store, target)?,
                artifacts.path(),
            );
            // Without hit counts, an input stays only for an edge of its own.
            merge.args(["-set_cover_merge=1", "-use_counters=0"]).arg(kept.path()).arg(corpus);
            let (ended_well, pulse) = engine::run(&mut merge, |_| true)?;
            ensure!(ended_well, "libFuzzer could not merge:\n{}", pulse.tail.join("\n"));
            let inputs = tools::list_folder(kept.path())?
                .iter()
                .map(|path| tools::read(path))
                .collect::<anyhow::Result<Vec<_>>>()?;
            replace(store, target, &inputs)?;
            println!("{target}: {} inputs", inputs.len());
        }
        Ok(Status::Clean)
    }
}

/// Writes the new inputs before it removes the old ones.
fn replace(store: &Store, target: Target, inputs: &[Vec<u8>]) -> anyhow::Result<()> {
    let Some(builtin) = target.builtin else {
        // The seeds of `parse` may include regressions, so they only ever grow.
        return inputs.iter().try_for_each(|bytes| {
            tools::write(&store.path("fuzz/seeds/parse").join(tools::sha1(bytes)), bytes)
        });
    };
    let (set, mut old) = (store.solver_set(builtin)?, StoredCase::all(store)?);
    old.retain(|case| case.builtin.name == builtin.name && case.group == COVERAGE);
    // The bare grid is enough: every stored case is replayed across the edges of words and vectors.
    let grids = inputs.iter().map(|bytes| target.decode(&set, bytes).feeds.swap_remove(0));
    let named: BTreeMap<_, _> = grids.map(|grid| (tools::sha1(grid.text())[..8].to_string(), grid)).collect();
    for (name, grid) in named {
        if old.extract_if(.., |old| old.name == name).count() == 0 {
            StoredCase::create(store, COVERAGE, &name, &Specimen::new(builtin, History::new([grid])))?;
        }
    }
    Ok(old.iter().try_for_each(|case| {
        fs::remove_file(&case.path).and_then(|()| fs::remove_file(case.path.with_extension("ans")))
    })?)
}
