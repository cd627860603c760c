//! `cargo xtask distill`.

use std::collections::BTreeMap;
use std::fs;

use anyhow::ensure;
use gridiff_campaign::fuzz::{corpus, engine};
use gridiff_campaign::{Cases, Fuzzers, Sanitizer, Specimen, Status};
use gridiff_harness::history::History;
use gridiff_puzzles::histories::{Bytes, Target};

use crate::args::target_named;
use crate::project::{self, COVERAGE, Checkout};
use crate::tools;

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
    pub(crate) fn run(self, checkout: &Checkout) -> anyhow::Result<Status> {
        let has_cases = |target: &Target| matches!(target.bytes, Bytes::Grid | Bytes::Text);
        ensure!(
            self.target.as_ref().is_none_or(has_cases),
            "that target starts from the generator, not from cases"
        );
        checkout.build_fuzzers(self.sanitizer, false)?;
        let targets = match self.target {
            Some(target) => vec![target],
            None => Target::all().filter(has_cases).collect(),
        };
        for target in targets {
            let inputs = self.cover(checkout, target)?;
            replace(checkout, target, &inputs)?;
            println!("{target}: {} inputs", inputs.len());
        }
        Ok(Status::Clean)
    }

    /// Few inputs that reach all the edges of the target's corpus.
    fn cover(&self, checkout: &Checkout, target: Target) -> anyhow::Result<Vec<Vec<u8>>> {
        let described = project::described(target, None);
        let folder = checkout.workspace.corpus(&described.name);
        ensure!(!tools::list_folder(&folder)?.is_empty(), "{} is empty; fuzz first", tools::shown(&folder));
        corpus::sow(checkout, &described)?;
        let max_len = target.max_len().max(corpus::weed(&checkout.workspace, &described.name)?);
        let kept = tempfile::tempdir()?;
        let artifacts = tempfile::tempdir()?;
        let mut merge = checkout.fuzzer(&described, self.sanitizer)?;
        engine::add_defaults(&mut merge, Some(max_len), artifacts.path());
        // Without hit counts, an input stays only for an edge of its own.
        merge.args(["-set_cover_merge=1", "-use_counters=0"]).arg(kept.path()).arg(folder);
        let ended = engine::run(&mut merge, |_| Ok(true))?;
        ensure!(ended.is_well, "libFuzzer could not merge:\n{}", ended.pulse.tail());
        tools::list_folder(kept.path())?.iter().map(|path| tools::read(path)).collect()
    }
}

/// Writes the new inputs before it removes the old ones.
fn replace(checkout: &Checkout, target: Target, inputs: &[Vec<u8>]) -> anyhow::Result<()> {
    let Some(builtin) = target.builtin else {
        // The seeds of `parse` may include regressions, so they only ever grow.
        for bytes in inputs {
            tools::write(&checkout.workspace.path("fuzz/seeds/parse").join(tools::sha1(bytes)), bytes)?;
        }
        return Ok(());
    };
    let set = checkout.solver_set(builtin)?;
    // The bare grid is enough: every stored case is replayed across the edges of words and vectors.
    let mut named = BTreeMap::new();
    for bytes in inputs {
        let grid = History::new([target.decode(&set, bytes).feeds.swap_remove(0)]);
        named.insert(grid.digest(), grid);
    }
    let mut old = checkout.cases()?;
    old.retain(|case| case.diff == builtin.name && case.is_for_coverage);
    for (name, grid) in &named {
        if !old.iter().any(|case| case.name == *name) {
            project::create_in(checkout, COVERAGE, name, &Specimen::new(builtin.name, grid.clone()))?;
        }
    }
    for case in old.iter().filter(|case| !named.contains_key(&case.name)) {
        fs::remove_file(&case.path)?;
        fs::remove_file(case.path.with_extension("ans"))?;
    }
    Ok(())
}
