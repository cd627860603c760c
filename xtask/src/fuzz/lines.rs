//! Which of the solvers' lines the fuzzers' corpus reaches.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Context;
use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::Target;
use serde::{Deserialize, Serialize};

use crate::replay::{Build, Care, Replayer};
use crate::store::Store;
use crate::tools;

const SOURCES: &str = "solvers/src";

/// By file under `solvers/src`.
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
    /// Replays the targets' corpora. `only` limits `parse` to one puzzle.
    pub(super) fn measure(
        store: &Store,
        targets: &[Target],
        only: Option<&'static Builtin>,
    ) -> anyhow::Result<Self> {
        let (mut merge, mut export) = (llvm_tool("llvm-profdata")?, llvm_tool("llvm-cov")?);
        let (program, profiles) = (Build::Coverage.program()?, tempfile::tempdir()?);
        eprintln!("Replaying the corpus for line coverage.");
        for &target in targets {
            for builtin in target.puzzles(only) {
                let replayer = Replayer::counting_lines(store, builtin, profiles.path())?;
                for path in tools::list_folder(&store.corpus(target))? {
                    if let Some(bytes) = super::seeds::read_if_present(&path)? {
                        replayer.run(&target.decode(&replayer.set, &bytes), Care::Hasty)?;
                    }
                }
            }
        }
        let merged = profiles.path().join("merged");
        tools::output(
            merge
                .args(["merge", "--sparse"])
                .args(tools::list_folder(profiles.path())?)
                .arg("--output")
                .arg(&merged),
        )?;
        export.args(["export", "--format=lcov", "--instr-profile"]).arg(merged).arg(program);
        Self::of_lcov(&tools::output(export.arg(tools::checkout().join(SOURCES)))?)
    }

    fn of_lcov(lcov: &str) -> anyhow::Result<Self> {
        let mut files = BTreeMap::new();
        for record in lcov.split("SF:").skip(1) {
            let Some((_, name)) =
                record.lines().next().and_then(|path| path.rsplit_once(&format!("{SOURCES}/")))
            else {
                continue;
            };
            let file: &mut FileCoverage = files.entry(name.to_string()).or_default();
            for (line, count) in record.lines().filter_map(|line| line.strip_prefix("DA:")?.split_once(',')) {
                file.lines += 1;
                if count == "0" {
                    file.not_reached.push(line.parse().context("llvm-cov gave no line number")?);
                }
            }
        }
        anyhow::ensure!(!files.is_empty(), "llvm-cov knows no file of {SOURCES}");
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

/// Nothing if nothing was measured, and otherwise a table and a blank line.
impl fmt::Display for LineCoverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return Ok(());
        }
        let (entered, others): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|(_, file)| file.not_reached.len() < file.lines);
        writeln!(f, "{SOURCES:20}{:>14}  lines not reached", "lines reached")?;
        for (name, FileCoverage { lines, not_reached }) in entered {
            let range = |run: &[u32]| match run {
                [first, .., last] => format!("{first}-{last}"),
                _ => run[0].to_string(),
            };
            let ranges: Vec<_> = not_reached.chunk_by(|line, next| line + 1 == *next).map(range).collect();
            let line = format!(
                "{name:20}{:>14}  {}",
                format!("{} of {lines}", lines - not_reached.len()),
                ranges.join(", ")
            );
            writeln!(f, "{}", line.trim_end())?;
        }
        if !others.is_empty() {
            writeln!(
                f,
                "Not entered: {}",
                others.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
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
            LineCoverage::of_lcov(&format!(
                "SF:/a/solvers/src/wall.rs\n{lines}end_of_record\nSF:/a/solvers/src/keys.rs\nDA:1,0\n"
            ))
            .unwrap()
        };
        let mut coverage = lcov([0, 0, 0, 0, 7]);
        coverage.absorb(lcov([0, 0, 2, 0, 0]));
        let told = coverage.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(told.ends_with("wall.rs 2 of 5 3-4, 9 Not entered: keys.rs"), "{told}");
    }
}
