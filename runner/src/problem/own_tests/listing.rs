//! Tests, wherever a tool has put them.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use gridiff_reader::Judge;

use super::cph::{self, CphFile};
use super::folder::{self, TestFiles};
use crate::files::{file_name, with_unix_lines};

/// The tests in one folder or file, and what else the tool knows of their problem.
pub struct OwnTests {
    pub(in crate::problem) name: String,
    /// The shortest first.
    pub(in crate::problem) tests: Vec<OwnTest>,
    pub(in crate::problem) judge: Option<Judge>,
    pub(in crate::problem) time_limit_ms: Option<u64>,
    pub(in crate::problem) memory_limit_mb: Option<u64>,
}

pub(in crate::problem) struct OwnTest {
    /// Where it is, for a message.
    pub(super) place: String,
    /// Whether it is kept as the tools keep theirs.
    pub(super) is_a_tools: bool,
    pub(in crate::problem) input: String,
    pub(in crate::problem) output: Option<String>,
}

impl OwnTests {
    /// Whether the path is named as a file of cph.
    pub fn is_cph_file(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == cph::EXTENSION)
    }

    /// Whether a tool would run a test that is added here.
    pub fn are_at(path: &Path) -> bool {
        Self::is_cph_file(path) && path.is_file() || folder::has_tools_tests(path)
    }

    /// Whether the folder has such tests, or a tool's folder of them.
    pub(in crate::problem) fn are_in(path: &Path) -> bool {
        folder::has_tools_tests(path) || folder::within(path).is_some()
    }

    /// Reads cph's file, a folder of tests, or the folder that has one.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let mut own = if Self::is_cph_file(path) { Self::of_cph(path)? } else { Self::of_folder(path)? };
        // A tool has an empty test where the user is yet to type one.
        own.tests.retain(|test| !test.input.trim().is_empty());
        for test in &mut own.tests {
            test.input = with_unix_lines(test.input.trim_end());
            test.output =
                test.output.as_deref().filter(|output| !output.trim().is_empty()).map(with_unix_lines);
        }
        own.tests.sort_by_key(|test| test.input.len());
        Ok(own)
    }

    fn of_folder(path: &Path) -> anyhow::Result<Self> {
        let folder = folder::within(path).unwrap_or(path.into());
        let mut tests = Vec::new();
        for files in TestFiles::list(&folder)? {
            let (input, output) = files.read()?;
            let place = files.input.display().to_string();
            tests.push(OwnTest { place, is_a_tools: files.is_a_tools(), input, output });
        }
        ensure!(
            !tests.is_empty(),
            "{} has no test, such as 1.in with 1.out, and none of a problem folder's programs",
            path.display()
        );
        let canonical = folder.canonicalize()?;
        let problem = if folder::is_named_so(&canonical) { canonical.parent() } else { None };
        Ok(Self {
            name: file_name(problem.unwrap_or(&canonical)),
            judge: folder::judge_of(&canonical),
            tests,
            time_limit_ms: None,
            memory_limit_mb: None,
        })
    }

    fn of_cph(path: &Path) -> anyhow::Result<Self> {
        let file = CphFile::read(path)?;
        let mut tests = Vec::new();
        for (number, test) in (1..).zip(file.tests) {
            let place = format!("{}, test {number}", path.display());
            tests.push(OwnTest { place, is_a_tools: true, input: test.input, output: Some(test.output) });
        }
        Ok(Self {
            name: file.name,
            tests,
            judge: Judge::marked_in(&file.url).map(|(judge, _)| judge),
            time_limit_ms: file.time_limit.filter(|&milliseconds| milliseconds > 0),
            memory_limit_mb: file.memory_limit.filter(|&megabytes| megabytes > 0),
        })
    }

    /// Where tools keep tests in this folder and for this solution, if they have any.
    pub fn places_beside(folder: &Path, solution: Option<&Path>) -> Vec<PathBuf> {
        folder::within(folder).into_iter().chain(solution.and_then(cph::file_of)).collect()
    }

    /// Adds a test where a tool runs it, and says where that is. Without its output, the tool only shows the solution's.
    pub fn add_to(path: &Path, input: &str, output: Option<&str>) -> anyhow::Result<PathBuf> {
        if Self::is_cph_file(path) {
            cph::add_test(path, input, output)?;
            return Ok(path.into());
        }
        folder::add_test(path, input, output)
    }
}
