//! `merge`: the results, the corpora and the cases of shards become one.

use std::path::{Component, Path, PathBuf};

use anyhow::{bail, ensure};
use gridiff_harness::files::write_new_file;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::shard::Shard;
use crate::status::Status;
use crate::triage::Findings;
use crate::workspace::Workspace;
use crate::{results, tools};

/// Join the results, corpora and new cases of all shards, or show an unsharded run's result again
#[derive(clap::Args)]
pub struct Merge {
    /// One result for each shard, such as fuzz/campaign/fuzz-*-of-8.json
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Also write the joined result here, as JSON
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The commit that the shards must be from [default: the checkout's, with its uncommitted changes]
    #[arg(long, value_name = "HASH")]
    commit: Option<String>,
}

/// The result of a job that can be cut into shards.
pub trait Shardable: Serialize + DeserializeOwned {
    fn commit(&self) -> &str;

    fn shard(&self) -> Shard;

    fn is_finished(&self) -> bool;

    fn has_plan_of(&self, other: &Self) -> bool;

    fn findings(&self) -> &Findings;

    /// The targets whose corpora it has grown.
    fn targets(&self) -> &[String];

    /// Joins all shards of one plan.
    fn merged(shards: Vec<Self>) -> Self;

    /// The report, and whether anything is wrong.
    fn report(&self) -> anyhow::Result<(String, Status)>;
}

impl Merge {
    pub fn run<T: Shardable>(self, workspace: &Workspace) -> anyhow::Result<Status> {
        let mut shards = Vec::new();
        for path in &self.files {
            shards.push(results::load::<T>(path)?);
        }
        self.check_shards(&shards)?;
        self.check_commit(workspace, shards[0].commit(), shards[0].shard().count)?;
        let mut inputs = 0;
        for (path, shard) in self.files.iter().zip(&shards) {
            inputs += take_in(workspace, path, shard)?;
        }
        let whole = T::merged(shards);
        let (report, status) = whole.report()?;
        println!("{report}");
        if inputs > 0 {
            println!(
                "{} has gained {inputs} inputs from the shards.",
                tools::shown(&workspace.path("fuzz/corpus"))
            );
        }
        if let Some(path) = &self.out {
            write_new_file(path, serde_json::to_string_pretty(&whole)? + "\n")?;
        }
        Ok(status)
    }

    /// Fails unless they are exactly the finished shards of one plan.
    fn check_shards<T: Shardable>(&self, shards: &[T]) -> anyhow::Result<()> {
        let first = self.files[0].display();
        let commit = shards[0].commit();
        let count = shards[0].shard().count;
        let mut seen = Vec::new();
        for (result, path) in shards.iter().zip(&self.files) {
            let path = path.display();
            let shard = result.shard();
            ensure!(
                result.commit() == commit,
                "{path} is from commit {}, but {first} is from {commit}",
                result.commit()
            );
            ensure!(
                result.has_plan_of(&shards[0]) && shard.count == count,
                "{path} is from another job than {first}"
            );
            ensure!(result.is_finished(), "{path}: shard {shard} is not finished");
            ensure!(!seen.contains(&shard.index), "{path}: shard {shard} is given twice");
            seen.push(shard.index);
        }
        if let Some(index) = (1..=count).find(|index| !seen.contains(index)) {
            bail!("shard {index}/{count} is missing ({} in all)", count as usize - seen.len());
        }
        Ok(())
    }

    /// Shards that an earlier run left behind, because this one never started, must not pass for this one's.
    fn check_commit(&self, workspace: &Workspace, commit: &str, shards: u32) -> anyhow::Result<()> {
        const SHORTEST_HASH: usize = 4;
        let wanted = match &self.commit {
            Some(given) => given.clone(),
            None => workspace.commit()?,
        };
        let is_abbreviated = self.commit.is_some()
            && wanted.len() >= SHORTEST_HASH
            && commit.starts_with(&wanted)
            && !commit.contains('+');
        if commit == wanted || is_abbreviated {
            return Ok(());
        }
        ensure!(
            shards == 1 && self.commit.is_none(),
            "these results are from commit {commit}, not {wanted}; run the shards again, or add --commit {commit}"
        );
        println!("This result is from commit {commit}, but the checkout is at {wanted}.\n");
        Ok(())
    }
}

/// Copies what a shard has left around its result, in `ROOT/fuzz/campaign/`. Returns how many inputs the corpus gains.
fn take_in(workspace: &Workspace, result: &Path, shard: &impl Shardable) -> anyhow::Result<usize> {
    let result = std::path::absolute(result)?;
    if !result.with_file_name("").ends_with("fuzz/campaign") {
        return Ok(0);
    }
    let Some(root) = result.ancestors().nth(3) else { return Ok(0) };
    let copy = |relative: &Path| {
        let stays_inside = relative.components().all(|part| matches!(part, Component::Normal(_)));
        let is_new = stays_inside && root.join(relative).is_file() && !workspace.path(relative).exists();
        if is_new {
            tools::write(&workspace.path(relative), tools::read(&root.join(relative))?)?;
        }
        anyhow::Ok(is_new)
    };
    for file in shard.findings().files() {
        copy(file.as_ref())?;
    }
    let mut inputs = 0;
    for target in shard.targets() {
        let corpus = Path::new("fuzz/corpus").join(target);
        for input in tools::list_folder(&root.join(&corpus))? {
            inputs += usize::from(copy(&corpus.join(tools::file_name(&input)))?);
        }
    }
    Ok(inputs)
}
