//! `cargo xtask merge`.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use serde::de::DeserializeOwned;

use crate::fuzz::Record;
use crate::shard::Shard;
use crate::verify::Proof;
use crate::{Status, results, tools};

/// Join the results of all shards of `verify` or of `fuzz`, or show an unsharded run's again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask merge fuzz/campaign/verify-*-of-8.json")]
pub(crate) struct Merge {
    /// One result for each shard
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also write the joined result here, as JSON
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The commit that the shards must be from [default: the checkout's, with its uncommitted changes]
    #[arg(long, value_name = "HASH")]
    commit: Option<String>,
}

impl Merge {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let is_proof = results::load::<serde_json::Value>(&self.files[0])?.get("next_chunk").is_some();
        let (report, is_faulty, json) = if is_proof {
            let proof = Proof::merged(self.shards(|proof: &Proof| {
                (proof.plan.commit.clone(), proof.plan.clone(), proof.shard, proof.finished)
            })?);
            let (report, is_faulty) = proof.report()?;
            (report, is_faulty, serde_json::to_string_pretty(&proof)?)
        } else {
            let record = Record::merged(self.shards(|record: &Record| {
                (record.plan.commit.clone(), record.plan.clone(), record.shard, record.finished)
            })?);
            (record.to_string(), !record.findings.is_empty(), serde_json::to_string_pretty(&record)?)
        };
        println!("{report}");
        self.out.map(|path| gridiff_harness::files::write_new_file(&path, json + "\n")).transpose()?;
        Ok(Status::faulty_if(is_faulty))
    }

    /// The results, if they are exactly the finished shards of one plan.
    fn shards<T: DeserializeOwned, P: PartialEq>(
        &self,
        facts: impl Fn(&T) -> (String, P, Shard, bool),
    ) -> anyhow::Result<Vec<T>> {
        let all = self.files.iter().map(|path| results::load(path)).collect::<anyhow::Result<Vec<T>>>()?;
        let ((commit, plan, Shard { count, .. }, _), first) = (facts(&all[0]), self.files[0].display());
        let mut seen = Vec::new();
        for ((its_commit, its_plan, shard, is_finished), path) in
            all.iter().map(&facts).zip(self.files.iter().map(|path| path.display()))
        {
            ensure!(its_commit == commit, "{path} is from commit {its_commit}, but {first} is from {commit}");
            ensure!(its_plan == plan && shard.count == count, "{path} is from another job than {first}");
            ensure!(is_finished, "{path}: shard {shard} is not finished");
            ensure!(!seen.contains(&shard.index), "{path}: shard {shard} is given twice");
            seen.push(shard.index);
        }
        if let Some(index) = (1..=count).find(|index| !seen.contains(index)) {
            bail!("shard {index}/{count} is missing ({} in all)", count as usize - seen.len());
        }
        self.check_commit(&commit, count)?;
        Ok(all)
    }

    /// Shards that an earlier run left behind, because this one never started, must not pass for this one's.
    fn check_commit(&self, commit: &str, shards: u32) -> anyhow::Result<()> {
        let wanted = self.commit.clone().map_or_else(tools::commit, Ok)?;
        let is_abbreviated = self.commit.is_some()
            && wanted.len() >= 4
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
