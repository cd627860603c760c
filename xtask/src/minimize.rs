//! `cargo xtask minimize`: failures in, one small stored case for each bug out.

use std::path::PathBuf;

use anyhow::ensure;
use gridiff_puzzles::histories::Target;

use crate::args::{Sanitizer, is_plain_name, target_named};
use crate::store::Store;
use crate::triage::{Findings, Triage};
use crate::{Status, tools};

/// Shrink a failure, and store it as a case with a snapshot test that is red until the bug is fixed
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask minimize\n  cargo xtask minimize fuzz/artifacts/dream/crash-0a1b --name slide-at-edge"
)]
pub(crate) struct Minimize {
    /// The failing input [default: everything in fuzz/artifacts/]
    #[arg(value_name = "ARTIFACT | GRID_FILE | HISTORY_FILE")]
    file: Option<PathBuf>,
    /// The puzzle, or an artifact's target, where neither the folder nor the text tells
    #[arg(long, value_parser = target_named)]
    puzzle: Option<Target>,
    /// The new case's name [default: its verdict and a digest]
    #[arg(long, requires = "file")]
    name: Option<String>,
    /// Whether to try a sanitizer [default: only if an artifact does not fail without]
    #[arg(long, short)]
    sanitizer: Option<Sanitizer>,
}

impl Minimize {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        ensure!(self.name.as_deref().is_none_or(is_plain_name), "--name takes letters, digits and hyphens");
        let mut triage = Triage::new(store);
        (triage.target, triage.sanitizer) = (self.puzzle, self.sanitizer);
        (triage.name, triage.reuses_cases) = (self.name.as_deref(), self.file.is_none());
        let folders =
            Target::all().map(|target| target.to_string()).chain(["verify".into(), "crosscheck".into()]);
        let all = || tools::list_folders(folders.map(|folder| store.artifacts(&folder)));
        let files: Vec<_> = self.file.map_or_else(all, |file| Ok(vec![file]))?;
        let mut triaged = triage.run(&files)?;
        match (&files[..], &std::mem::take(&mut triaged.passing)[..]) {
            ([], _) => println!("There are no artifacts in {}.", tools::shown(&store.artifacts(""))),
            (_, []) => {}
            (_, [file]) => {
                println!(
                    "{} does not fail: every solver agrees. Nothing was written for it.",
                    tools::shown(file)
                )
            }
            (_, passing) => {
                println!(
                    "{} files do not fail: every solver agrees. Nothing was written for them.",
                    passing.len()
                )
            }
        }
        let findings = Findings::new(store, triaged, |_| true);
        if !findings.is_empty() {
            println!("{findings}{}", findings.summary());
        }
        Ok(Status::faulty_if(!findings.is_empty()))
    }
}
