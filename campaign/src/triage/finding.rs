//! A report's entries: one for each bug, and the failures that could not be made cases.

use std::fmt;
use std::path::{Path, PathBuf};

use gridiff_harness::search::Minimal;
use serde::{Deserialize, Serialize};

use super::bug::Symptom;
use crate::artifact::{folders, records_failure};
use crate::project::Project;
use crate::tools;

/// One bug, stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// The case's id.
    pub case: String,
    pub(super) verdict: String,
    /// The input and both answers.
    pub description: String,
    pub(super) minimal: String,
    /// How many of the given files showed it.
    pub(super) artifacts: usize,
    pub(super) repro: String,
    /// Whether the case was stored by this run.
    #[serde(default)]
    pub(super) new: bool,
    #[serde(default)]
    pub(super) symptom: Option<Symptom>,
    /// Other ways in which the same bug seems to show, each with a command.
    #[serde(default)]
    pub(super) also: Vec<String>,
    /// Those of the case, from the root on, and the one that makes it a case last.
    #[serde(default)]
    pub(super) files: Vec<String>,
}

/// What the files came to.
#[derive(Default)]
pub struct Triaged {
    pub(super) finds: Vec<Finding>,
    pub(super) reference_failures: Vec<String>,
    /// Files that have failed, here or in the run that wrote them, but not reliably.
    pub(super) unreproduced: Vec<PathBuf>,
    /// The other files that do not fail.
    pub(crate) passing: Vec<PathBuf>,
}

/// All that a run has found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    pub finds: Vec<Finding>,
    /// Each with its shrunk input. Without an answer, it can be no case.
    reference_failures: Vec<String>,
    /// Stored cases that fail although nothing else was found, each with its failure.
    pub(crate) red_cases: Vec<String>,
    /// Artifacts that failed only in the run that wrote them.
    pub unreproduced: Vec<String>,
    /// For each of them, a command that runs it again.
    retries: Vec<String>,
}

impl Finding {
    fn may_be_bug_of(&self, other: &Self) -> bool {
        match (&self.symptom, &other.symptom) {
            _ if self.case == other.case => true,
            (Some(one), Some(other)) => one.may_be_bug_of(other),
            _ => false,
        }
    }

    /// Shards shrink one bug to cases of their own.
    pub(super) fn add_to(self, finds: &mut Vec<Self>) {
        let Some(earlier) = finds.iter_mut().find(|earlier| earlier.may_be_bug_of(&self)) else {
            return finds.push(self);
        };
        earlier.artifacts += self.artifacts;
        earlier.new |= self.new;
        let other_case = format!("{}. To see it: {}", self.case, self.repro);
        if earlier.case != self.case && !earlier.also.contains(&other_case) {
            earlier.also.push(other_case);
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { case, verdict, description, minimal, artifacts, repro, new, also, .. } = self;
        let size = if minimal == Minimal::Proved.name() { "the smallest possible" } else { "shrunk" };
        writeln!(f, "{case}: {verdict}, {size}, from {artifacts} file(s)\n{}", description.trim_end())?;
        let age = if *new { "This case is new, and its" } else { "This case was already stored, and its" };
        write!(f, "{age} test is red until the bug is fixed. To see it: {repro}")?;
        for other in also {
            write!(f, "\n  Perhaps the same bug, in {other}")?;
        }
        Ok(())
    }
}

impl Triaged {
    /// `is_own` tells the artifacts that this run wrote, which cannot pass because of a fix.
    pub fn into_findings(self, project: &dyn Project, is_own: impl Fn(&Path) -> bool) -> Findings {
        let own = self.passing.into_iter().filter(|file| records_failure(file) && is_own(file));
        let files: Vec<_> = self.unreproduced.into_iter().chain(own).collect();
        Findings {
            finds: self.finds,
            reference_failures: self.reference_failures,
            red_cases: Vec::new(),
            unreproduced: files.iter().map(|file| tools::shown(file)).collect(),
            retries: files.iter().map(|file| retry(project, file)).collect(),
        }
    }
}

fn retry(project: &dyn Project, artifact: &Path) -> String {
    let shown = tools::shown(artifact);
    match folders(artifact).first() {
        Some(folder) if project.targets(Some(folder)).is_ok() => {
            project.workspace().fuzzer_command(folder, &shown)
        }
        _ => project.workspace().command(&["repro", &shown]),
    }
}

impl Findings {
    pub fn absorb(&mut self, other: Self) {
        for find in other.finds {
            find.add_to(&mut self.finds);
        }
        for (own, others) in
            [(&mut self.reference_failures, other.reference_failures), (&mut self.red_cases, other.red_cases)]
        {
            own.extend(others);
            own.sort();
            own.dedup();
        }
        self.unreproduced.extend(other.unreproduced);
        self.retries.extend(other.retries);
    }

    /// A case that a campaign stored before it was interrupted is still new at its end.
    pub(crate) fn following(mut self, earlier: &Self) -> Self {
        for find in &mut self.finds {
            find.new |= earlier.finds.iter().any(|earlier| earlier.new && earlier.case == find.case);
        }
        self
    }

    /// Those of the cases, from the root on.
    pub(crate) fn files(&self) -> impl Iterator<Item = &String> {
        self.finds.iter().flat_map(|find| &find.files)
    }

    pub fn is_empty(&self) -> bool {
        self.finds.is_empty() && self.others().iter().all(|(entries, _)| entries.is_empty())
    }

    /// The entries that are no finds, and what a summary calls them.
    fn others(&self) -> [(&[String], &str); 3] {
        [
            (&self.reference_failures, "failure(s) of a reference"),
            (&self.red_cases, "red stored case(s)"),
            (&self.unreproduced, "failure(s) not reproduced"),
        ]
    }

    /// One line, such as `2 find(s), 1 new.`
    pub fn summary(&self) -> String {
        let new = self.finds.iter().filter(|find| find.new).count();
        let mut summary = format!("{} find(s), {new} new", self.finds.len());
        for (entries, name) in self.others() {
            if !entries.is_empty() {
                summary += &format!(", and {} {name}", entries.len());
            }
        }
        summary + "."
    }
}

/// Each entry is followed by a blank line.
impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST_SHOWN: usize = 5;
        for find in &self.finds {
            writeln!(f, "{find}\n")?;
        }
        for failure in &self.reference_failures {
            writeln!(
                f,
                "{}\nWithout an answer this can be no case. Mend the reference, or narrow the inputs.\n",
                failure.trim_end()
            )?;
        }
        for case in &self.red_cases {
            writeln!(f, "{}\n", case.trim_end())?;
        }
        if self.unreproduced.is_empty() {
            return Ok(());
        }
        writeln!(f, "These failed once and could not be reproduced, so they are kept, but have no test:")?;
        for (index, artifact) in self.unreproduced.iter().enumerate().take(MOST_SHOWN) {
            writeln!(f, "  {artifact}")?;
            if let Some(retry) = self.retries.get(index) {
                writeln!(f, "    To try it again: {retry}")?;
            }
        }
        if self.unreproduced.len() > MOST_SHOWN {
            writeln!(f, "  ... and {} more", self.unreproduced.len() - MOST_SHOWN)?;
        }
        writeln!(f, "If their bug has been fixed since, delete them.\n")
    }
}
