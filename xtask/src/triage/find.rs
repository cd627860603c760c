//! A report's entries: one for each bug, and the failures that could not be reproduced.

use std::fmt;
use std::path::{Path, PathBuf};

use gridiff_harness::check::Verdict;
use gridiff_harness::search::Minimal;
use gridiff_puzzles::histories::{PLANT_VARIABLE, SolverSet, Target};
use serde::{Deserialize, Serialize};

use super::bug::Symptom;
use super::sighting::Sighting;
use crate::artifact::records_failure;
use crate::case::StoredCase;
use crate::store::Store;
use crate::tools;

/// The hexadecimal digits that end the name of a case for which none was given.
const DIGEST_LEN: usize = 8;

/// One bug, stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Finding {
    /// The case's id.
    pub(crate) case: String,
    pub(super) verdict: String,
    /// The input and both answers.
    pub(crate) description: String,
    pub(super) minimal: String,
    /// How many of the given files showed it.
    pub(super) artifacts: usize,
    pub(super) repro: String,
    /// Whether the case was stored by this run.
    #[serde(default)]
    pub(crate) new: bool,
    #[serde(default)]
    pub(super) symptom: Option<Symptom>,
    /// Other ways in which the same bug seems to show, each with a command.
    #[serde(default)]
    pub(super) also: Vec<String>,
}

/// What the files came to.
#[derive(Default)]
pub(crate) struct Triaged {
    pub(crate) finds: Vec<Finding>,
    /// Files that have failed, here or in the run that wrote them, but not reliably.
    pub(crate) unreproduced: Vec<PathBuf>,
    /// The other files that do not fail.
    pub(crate) passing: Vec<PathBuf>,
}

/// All that a run has found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Findings {
    pub(crate) finds: Vec<Finding>,
    /// Artifacts that failed only in the run that wrote them.
    pub(crate) unreproduced: Vec<String>,
    /// For each of them, a command that runs it again.
    retries: Vec<String>,
}

fn verdict_name(sighting: &Sighting) -> &'static str {
    match sighting.failing.failure.verdict {
        Verdict::BadOutput => "parsers-disagree",
        verdict => verdict.name(),
    }
}

/// The verdict and a digest.
pub(super) fn made_name(sighting: &Sighting) -> String {
    let feeds = sighting.failing.history.feeds.iter();
    let bytes = feeds.flat_map(|feed| {
        let arrival = (!feed.cuts().is_empty() || feed.times() > 1)
            .then(|| format!("{:?}{}", feed.cuts(), feed.times()));
        [feed.text(), arrival.unwrap_or_default().as_bytes()].concat()
    });
    format!("{}-{}", verdict_name(sighting), &tools::sha1(bytes.collect::<Vec<_>>())[..DIGEST_LEN])
}

pub(super) fn is_made_name(name: &str) -> bool {
    name.rsplit_once('-')
        .is_some_and(|(_, end)| end.len() == DIGEST_LEN && end.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

impl Finding {
    /// `others` has a sighting of each of the bug's symptoms, and a file that shows it.
    pub(super) fn new(
        store: &Store,
        case: &StoredCase,
        sighting: &Sighting,
        others: &[(Sighting, PathBuf)],
    ) -> Self {
        let (failing, mut told) =
            (&sighting.failing, vec![(sighting.builtin.name, sighting.symptom().signature)]);
        let mut also = Vec::new();
        for (other, file) in others {
            let (puzzle, signature) = (other.builtin.name, other.symptom().signature);
            if !told.contains(&(puzzle, signature.clone())) {
                let command = store.command(&["repro", &tools::shown(file), "--puzzle", puzzle]);
                also.push(format!("{puzzle}: {}. To see it: {command}", other.failing.failure.detail));
                told.push((puzzle, signature));
            }
        }
        Self {
            case: case.id(),
            verdict: verdict_name(sighting).into(),
            description: format!(
                "{}, on:\n{}",
                failing.failure.detail,
                SolverSet::new(case.builtin).describe(&failing.history)
            ),
            minimal: failing.minimal.name().into(),
            artifacts: 1,
            repro: store.command(&["repro", &case.id()]),
            new: true,
            symptom: Some(sighting.symptom()),
            also,
        }
    }

    /// Shards shrink one bug to cases of their own.
    pub(super) fn add_to(self, finds: &mut Vec<Self>) {
        let is_same = |earlier: &&mut Self| {
            earlier.case == self.case
                || earlier
                    .symptom
                    .as_ref()
                    .zip(self.symptom.as_ref())
                    .is_some_and(|(one, other)| one.may_be_bug_of(other))
        };
        let Some(earlier) = finds.iter_mut().find(is_same) else { return finds.push(self) };
        (earlier.artifacts, earlier.new) = (earlier.artifacts + self.artifacts, earlier.new || self.new);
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
        also.iter().try_for_each(|other| write!(f, "\n  Perhaps the same bug, in {other}"))
    }
}

impl Findings {
    /// `is_own` tells the artifacts that this run wrote, which cannot pass because of a fix.
    pub(crate) fn new(store: &Store, triaged: Triaged, is_own: impl Fn(&Path) -> bool) -> Self {
        let own = triaged.passing.into_iter().filter(|file| records_failure(file) && is_own(file));
        let files: Vec<_> = triaged.unreproduced.into_iter().chain(own).collect();
        Self {
            finds: triaged.finds,
            unreproduced: files.iter().map(|file| tools::shown(file)).collect(),
            retries: files.iter().map(|file| retry(store, file)).collect(),
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.finds.into_iter().for_each(|find| find.add_to(&mut self.finds));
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

    pub(crate) fn is_empty(&self) -> bool {
        self.finds.is_empty() && self.unreproduced.is_empty()
    }

    /// One line, such as `2 find(s), 1 new.`
    pub(crate) fn summary(&self) -> String {
        let new = self.finds.iter().filter(|find| find.new).count();
        let unreproduced = match self.unreproduced.len() {
            0 => String::new(),
            count => format!(", and {count} failure(s) not reproduced"),
        };
        format!("{} find(s), {new} new{unreproduced}.", self.finds.len())
    }
}

fn retry(store: &Store, artifact: &Path) -> String {
    let (folder, shown) =
        (artifact.parent().map(tools::file_name).unwrap_or_default(), tools::shown(artifact));
    if Target::named(&folder).is_none() {
        return store.command(&["repro", &shown]);
    }
    let plant =
        store.plant.iter().map(|plant| format!("{PLANT_VARIABLE}={} ", tools::command_line(&[plant])));
    plant.chain([tools::command_line(&["cargo", "fuzz", "run", &folder, &shown])]).collect()
}

/// Each entry is followed by a blank line.
impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST_SHOWN: usize = 5;
        self.finds.iter().try_for_each(|find| writeln!(f, "{find}\n"))?;
        if self.unreproduced.is_empty() {
            return Ok(());
        }
        writeln!(f, "These failed once and could not be reproduced, so they are kept, but have no test:")?;
        for (index, artifact) in self.unreproduced.iter().enumerate().take(MOST_SHOWN) {
            writeln!(f, "  {artifact}")?;
            self.retries.get(index).map_or(Ok(()), |retry| writeln!(f, "    To try it again: {retry}"))?;
        }
        if self.unreproduced.len() > MOST_SHOWN {
            writeln!(f, "  ... and {} more", self.unreproduced.len() - MOST_SHOWN)?;
        }
        writeln!(f, "If their bug has been fixed since, delete them.\n")
    }
}
