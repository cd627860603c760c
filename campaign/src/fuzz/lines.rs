//! Which of the solvers' lines the fuzzers' corpus reaches.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use gridiff_harness::worker::questions::Cover;
use serde::{Deserialize, Serialize};

use super::corpus;
use crate::doors::Doors;
use crate::project::{Build, Project, Target};
use crate::tools;

/// By file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct LineCoverage(BTreeMap<String, FileCoverage>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct FileCoverage {
    /// Those that have code.
    lines: usize,
    not_reached: Vec<u32>,
}

/// One of the toolchain's own LLVM programs, since only that version reads its profiles.
fn llvm_tool(name: &str) -> anyhow::Result<Command> {
    let libraries = PathBuf::from(tools::output(Command::new("rustc").args(["--print", "target-libdir"]))?);
    let program = libraries.with_file_name("bin").join(name);
    if !program.exists() {
        eprintln!("Installing the toolchain's llvm-tools, for line coverage.");
        tools::output(Command::new("rustup").args(["component", "add", "llvm-tools"]))?;
    }
    Ok(Command::new(program))
}

impl LineCoverage {
    /// Replays the targets' corpora.
    pub(super) fn measure(project: &dyn Project, targets: &[Target]) -> anyhow::Result<Self> {
        let mut merge = llvm_tool("llvm-profdata")?;
        let mut export = llvm_tool("llvm-cov")?;
        let profiles = tempfile::tempdir()?;
        let doors = Doors::default();
        let mut programs = BTreeSet::new();
        eprintln!("Replaying the corpus for line coverage.");
        for target in targets {
            let specimens = corpus::specimens(project, target)?;
            for diff in &target.diffs {
                let workers = project.launch(diff, Build::Coverage)?;
                let workers = workers.with_env("LLVM_PROFILE_FILE", profiles.path().join("%p.profraw"));
                programs.insert(workers.program.clone());
                let own = specimens.iter().filter(|specimen| specimen.diff == *diff);
                let histories = own.map(|specimen| specimen.history.clone()).collect();
                doors.ask(project, diff, &Cover { workers, histories })?;
            }
        }
        let counts = tools::list_folder(profiles.path())?;
        ensure!(!counts.is_empty(), "the corpus is empty");
        let merged = profiles.path().join("merged");
        tools::output(merge.args(["merge", "--sparse"]).args(counts).arg("--output").arg(&merged))?;
        export.args(["export", "--format=lcov", "--instr-profile"]).arg(merged);
        for program in programs {
            export.arg("--object").arg(program);
        }
        Self::of_lcov(&tools::output(&mut export)?, &project.sources())
    }

    fn of_lcov(lcov: &str, sources: &[(PathBuf, String)]) -> anyhow::Result<Self> {
        let mut files = BTreeMap::new();
        for record in lcov.split("SF:").skip(1) {
            let path = Path::new(record.lines().next().unwrap_or_default());
            let name = |(folder, prefix): &(PathBuf, String)| {
                Some(format!("{prefix}{}", path.strip_prefix(folder).ok()?.display()))
            };
            let Some(name) = sources.iter().find_map(name) else { continue };
            let file: &mut FileCoverage = files.entry(name).or_default();
            for (line, count) in record.lines().filter_map(|line| line.strip_prefix("DA:")?.split_once(',')) {
                file.lines += 1;
                if count == "0" {
                    file.not_reached.push(line.parse().context("llvm-cov gave no line number")?);
                }
            }
        }
        ensure!(!files.is_empty(), "llvm-cov knows no file of the code under test");
        Ok(Self(files))
    }

    /// A line counts as reached if either reached it.
    pub(super) fn absorb(&mut self, other: Self) {
        for (name, other) in other.0 {
            let file = self.0.entry(name).or_insert(other.clone());
            file.not_reached.retain(|line| other.not_reached.contains(line));
        }
    }
}

/// The first few of a list. The JSON has all.
fn shortened(mut items: Vec<String>) -> String {
    const MOST: usize = 24;
    if items.len() > MOST {
        let more = format!("and {} more", items.len() - MOST);
        items.truncate(MOST);
        items.push(more);
    }
    items.join(", ")
}

fn ranges(lines: &[u32]) -> Vec<String> {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    lines.chunk_by(|line, next| line + 1 == *next).map(range).collect()
}

/// Nothing if nothing was measured, and otherwise a table and a blank line.
impl fmt::Display for LineCoverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return Ok(());
        }
        let (entered, others): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|(_, file)| file.not_reached.len() < file.lines);
        let width = entered.iter().map(|(name, _)| name.len()).fold(20, usize::max);
        writeln!(f, "{:width$}{:>14}  lines not reached", "file", "lines reached")?;
        for (name, FileCoverage { lines, not_reached }) in entered {
            let reached = format!("{} of {lines}", lines - not_reached.len());
            writeln!(
                f,
                "{}",
                format!("{name:width$}{reached:>14}  {}", shortened(ranges(not_reached))).trim_end()
            )?;
        }
        if !others.is_empty() {
            writeln!(
                f,
                "Not entered: {}",
                shortened(others.into_iter().map(|(name, _)| name.clone()).collect())
            )?;
        }
        writeln!(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_add_up_and_missed_lines_are_told_as_ranges() {
        let lcov = |counts: [u8; 5]| {
            let lines: String = counts
                .iter()
                .zip([3, 4, 5, 9, 10])
                .map(|(count, line)| format!("DA:{line},{count}\n"))
                .collect();
            let others = "SF:/a/solvers/src/keys.rs\nDA:1,0\nSF:/a/tests/diff.rs\nDA:1,0\n";
            let lcov = format!("SF:/a/solvers/src/wall.rs\n{lines}end_of_record\n{others}");
            LineCoverage::of_lcov(&lcov, &[("/a/solvers/src".into(), String::new())]).unwrap()
        };
        let mut coverage = lcov([0, 0, 0, 0, 7]);
        coverage.absorb(lcov([0, 0, 2, 0, 0]));
        let told = coverage.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(told.ends_with("wall.rs 2 of 5 3-4, 9 Not entered: keys.rs"), "{told}");
    }
}
