//! A solution in a package, and the verdict that it is filed under.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use gridiff_harness::check::{Failure, Puzzle, Verdict};

use super::format::PackageFormat;
use super::wrap::PackedSource;

/// The verdicts that judges tell apart, from the mildest on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rejection {
    NoOutput,
    WrongAnswer,
    /// A faster machine would let the run pass.
    MaybeTooSlow,
    TimeLimit,
    MemoryLimit,
    RunTimeError,
}

impl Rejection {
    /// `None` if the verdict is left to chance.
    fn of(failure: &Failure, format: PackageFormat) -> Option<Self> {
        Some(match failure.verdict {
            Verdict::BadOutput if format == PackageFormat::Domjudge && failure.printed.is_empty() => {
                Self::NoOutput
            }
            Verdict::WrongAnswer | Verdict::BadOutput => Self::WrongAnswer,
            Verdict::Timeout if failure.is_marginal() => Self::MaybeTooSlow,
            Verdict::Timeout => Self::TimeLimit,
            Verdict::Memory if format == PackageFormat::Polygon => Self::MemoryLimit,
            Verdict::Memory | Verdict::Crash => Self::RunTimeError,
            Verdict::Flaky => return None,
        })
    }

    fn folder(self, format: PackageFormat) -> &'static str {
        match (self, format) {
            (Self::NoOutput, _) => "no_output",
            (Self::WrongAnswer, PackageFormat::Polygon) => "wrong-answer",
            (Self::WrongAnswer, _) => "wrong_answer",
            (Self::MaybeTooSlow | Self::TimeLimit, PackageFormat::Polygon) => "time-limit-exceeded",
            (Self::MaybeTooSlow | Self::TimeLimit, _) => "time_limit_exceeded",
            (Self::MemoryLimit, _) => "memory-limit-exceeded",
            (Self::RunTimeError, PackageFormat::Polygon) => "runtime-error",
            (Self::RunTimeError, _) => "run_time_error",
        }
    }
}

/// The folder whose meaning holds for a solution with these rejections, in the order of the tests.
fn folder_for(rejections: &[Rejection], format: PackageFormat) -> Option<&'static str> {
    let mut folders = rejections.iter().map(|rejection| rejection.folder(format));
    let first = folders.next()?;
    match format {
        // A judge reports the first failed test, and the format allows no graver failure on a later one.
        PackageFormat::Legacy | PackageFormat::Domjudge => {
            let gravest = *rejections.iter().max()?;
            let is_first = gravest.folder(format) == first || gravest == Rejection::WrongAnswer;
            if is_first && gravest != Rejection::MaybeTooSlow { Some(first) } else { None }
        }
        // A folder speaks for all tests.
        PackageFormat::Icpc2025 | PackageFormat::Polygon => {
            Some(if folders.all(|folder| folder == first) { first } else { "rejected" })
        }
    }
}

/// A wrong solution's source, and how it fails.
pub struct WrongSolution {
    pub(super) path: PathBuf,
    /// The verdict, as the format names its folder.
    pub(super) folder: &'static str,
}

impl WrongSolution {
    /// Takes its failures on the tests, in their order.
    ///
    /// # Errors
    ///
    /// If it cannot be a submission in a package of this format.
    pub fn new(
        path: &Path,
        failures: &[&Failure],
        puzzle: &Puzzle,
        format: PackageFormat,
    ) -> anyhow::Result<Self> {
        let refusal = |cause: &str| format!("{} cannot go into a package: {cause}", path.display());
        let rejections: Vec<_> =
            failures.iter().filter_map(|failure| Rejection::of(failure, format)).collect();
        let is_sure = rejections.iter().any(|&rejection| rejection != Rejection::MaybeTooSlow);
        ensure!(is_sure, refusal("no test is sure to reject it"));
        let source = PackedSource::read(path, &[])?;
        ensure!(
            !puzzle.files.as_ref().is_some_and(|(input, _)| source.main.text.contains(input)),
            refusal("it names the contest's input file, and a package's judge has only standard input")
        );
        let Some(folder) = folder_for(&rejections, format) else {
            bail!(refusal("it fails in several ways, which only --format 2025-09 has a folder for"));
        };
        Ok(Self { path: path.into(), folder })
    }
}

#[cfg(test)]
mod tests {
    use super::PackageFormat::{Domjudge, Icpc2025, Legacy, Polygon};
    use super::Rejection::{MaybeTooSlow, MemoryLimit, NoOutput, RunTimeError, TimeLimit, WrongAnswer};
    use super::folder_for;

    #[test]
    fn a_folder_means_what_its_format_says() {
        for (format, rejections, folder) in [
            (Legacy, &[WrongAnswer, WrongAnswer][..], Some("wrong_answer")),
            (Legacy, &[WrongAnswer, RunTimeError], None),
            (Legacy, &[WrongAnswer, MaybeTooSlow], None),
            (Legacy, &[MaybeTooSlow, WrongAnswer], None),
            (Legacy, &[MaybeTooSlow, TimeLimit, WrongAnswer], Some("time_limit_exceeded")),
            (Legacy, &[RunTimeError, WrongAnswer], Some("run_time_error")),
            (Domjudge, &[NoOutput, WrongAnswer], Some("no_output")),
            (Icpc2025, &[WrongAnswer, MaybeTooSlow], Some("rejected")),
            (Icpc2025, &[MaybeTooSlow, TimeLimit], Some("time_limit_exceeded")),
            (Polygon, &[MemoryLimit], Some("memory-limit-exceeded")),
            (Polygon, &[RunTimeError], Some("runtime-error")),
        ] {
            assert_eq!(folder_for(rejections, format), folder, "{format:?}");
        }
    }
}
