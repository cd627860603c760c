//! `cargo xtask distill`.

use std::fs;

use anyhow::ensure;
use gridiff_harness::builtin;

use super::engine::{self, Sanitizer};
use super::seeds;
use crate::store::{COVERAGE, Store};
use crate::{Status, tools};

/// Replace the committed coverage cases by the few inputs of fuzz/corpus/ that reach all its edges
#[derive(clap::Args)]
pub(crate) struct Distill {
    /// One target [default: all]
    #[arg(value_parser = super::target_named)]
    target: Option<&'static str>,
    /// The build with which to measure coverage
    #[arg(long, short, default_value = "none")]
    sanitizer: Sanitizer,
}

impl Distill {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        let binaries = engine::build(self.sanitizer)?;
        for target in self.target.map_or_else(super::targets, |target| vec![target]) {
            let corpus = seeds::corpus(store, target);
            ensure!(!tools::entries(&corpus).is_empty(), "{} is empty; fuzz first", tools::shown(&corpus));
            seeds::sow(store, target)?;
            let (kept, artifacts) = (tempfile::tempdir()?, tempfile::tempdir()?);
            let mut merge = engine::command(&binaries.join(target), artifacts.path());
            // Without hit counts, an input stays only for an edge of its own.
            merge.args(["-set_cover_merge=1", "-use_counters=0"]).arg(kept.path()).arg(corpus);
            let (ended_well, pulse) = engine::run(&mut merge, |_| true)?;
            ensure!(ended_well, "libFuzzer could not merge:\n{}", pulse.tail.join("\n"));
            let inputs = tools::entries(kept.path())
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
fn replace(store: &Store, target: &str, inputs: &[Vec<u8>]) -> anyhow::Result<()> {
    let Some(builtin) = builtin(target) else {
        // The seeds of `parse` include its regressions, so they only ever grow.
        return inputs.iter().try_for_each(|bytes| {
            tools::write(&store.path("fuzz/seeds/parse").join(tools::sha1(bytes)), bytes)
        });
    };
    let (lineup, mut old) = (store.lineup(builtin)?, store.cases());
    old.retain(|case| case.builtin.name == target && case.group == COVERAGE);
    for bytes in inputs {
        // The bare grid is enough: every stored case is replayed across the edges of words and vectors.
        let [grid, _] = lineup.decode(bytes);
        let text = lineup.puzzle.write(&grid.into());
        let case = store.case(builtin, COVERAGE, &tools::sha1(&text)[..8]);
        case.save(&text)?;
        old.retain(|old| old.path != case.path);
    }
    Ok(old.iter().try_for_each(|case| {
        fs::remove_file(&case.path).and_then(|()| fs::remove_file(case.path.with_extension("ans")))
    })?)
}
