//! Where a project's files lie, and how its commands are typed.

use std::path::{Path, PathBuf};

use crate::{commit, tools};

pub const ROOT_VARIABLE: &str = "GRIDIFF_ROOT";

#[derive(Clone)]
pub struct Workspace {
    /// What follows `cargo` on its command lines.
    pub tool: &'static str,
    /// The top of its sources.
    pub checkout: PathBuf,
    /// Under `checkout`, what stands for the commit where there is no git.
    pub sources: &'static [&'static str],
    /// A scratch folder that is laid out like the checkout, and takes its cases and fuzzers' files.
    pub root: Option<PathBuf>,
    /// A known mistake that has been added to the solvers, with the variable that names it.
    pub plant: Option<(&'static str, String)>,
}

impl Workspace {
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        let root = self.root.as_deref().unwrap_or(&self.checkout);
        std::path::absolute(root).unwrap_or(root.into()).join(relative)
    }

    pub fn results(&self, name: &str) -> PathBuf {
        self.path("fuzz/campaign").join(name)
    }

    pub fn artifacts(&self, target: &str) -> PathBuf {
        self.path("fuzz/artifacts").join(target)
    }

    /// A target's working corpus.
    pub fn corpus(&self, target: &str) -> PathBuf {
        self.path("fuzz/corpus").join(target)
    }

    pub fn planted(&self) -> Option<String> {
        Some(self.plant.as_ref()?.1.clone())
    }

    /// The commit that is checked out, and after a `+` a digest of what is not committed.
    pub fn commit(&self) -> anyhow::Result<String> {
        commit::of(&self.checkout, self.sources)
    }

    /// A command line that works on these files.
    pub fn command(&self, words: &[&str]) -> String {
        let root = self.root.as_ref().map(|root| root.display().to_string());
        let mut all = vec!["cargo", self.tool];
        all.extend(words);
        if let Some(root) = &root {
            all.extend(["--root", root]);
        }
        if let Some((_, plant)) = &self.plant {
            all.extend(["--plant", plant]);
        }
        tools::command_line(&all)
    }

    /// One that has libFuzzer run an artifact of a target.
    pub(crate) fn fuzzer_command(&self, target: &str, artifact: &str) -> String {
        let command = tools::command_line(&["cargo", "fuzz", "run", target, artifact]);
        match &self.plant {
            Some((variable, plant)) => format!("{variable}={} {command}", tools::command_line(&[plant])),
            None => command,
        }
    }
}
