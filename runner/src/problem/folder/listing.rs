//! A problem folder's files, by what they are for.

use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use crate::files::{file_name, list_folder, read_text_file};
use crate::language::is_c_or_cpp;

#[derive(Default)]
pub(super) struct FolderListing {
    /// The accepted ones, with those first that answer soonest.
    pub(super) solutions: Vec<PathBuf>,
    /// The texts of the fixed tests.
    pub(super) fixed: Vec<String>,
    pub(super) answered: Vec<AnsweredTest>,
    /// The generators that take a seed.
    pub(super) seeded: Vec<PathBuf>,
    /// Those that write a single input.
    pub(super) unseeded: Vec<PathBuf>,
    pub(super) validator: Option<PathBuf>,
    pub(super) checker: Option<PathBuf>,
}

/// A fixed test that has an output beside it.
pub(super) struct AnsweredTest {
    pub(super) input: PathBuf,
    pub(super) output: PathBuf,
}

impl FolderListing {
    pub(super) fn of(folder: &Path, metadata: &Metadata) -> anyhow::Result<Self> {
        let mut files = list_folder(folder)?;
        files.retain(|path| path.is_file() && !is_output(&file_name(path)));
        let named = |is_wanted: fn(&str) -> bool| -> Vec<PathBuf> {
            files.iter().filter(|path| is_wanted(&file_name(path))).cloned().collect()
        };

        let mut listing = Self {
            solutions: named(is_solution),
            checker: named(|name| name == "checker.cpp").pop(),
            ..Self::default()
        };
        listing.solutions.sort_by_key(|path| !is_c_or_cpp(path));
        if metadata.output_only {
            listing.fixed.push(String::new());
            return Ok(listing);
        }

        for input in named(is_input) {
            listing.fixed.push(read_test(&input)?);
            let output = input.with_file_name(file_name(&input).replacen(".in", ".out", 1));
            if output != input && output.is_file() {
                listing.answered.push(AnsweredTest { input, output });
            }
        }
        listing.seeded = named(|name| name.starts_with("generator"));
        listing.unseeded = named(|name| name.starts_with("singlegen"));
        listing.validator = named(|name| name == "validator.cpp").pop();
        Ok(listing)
    }
}

/// Whether the folder has more of a problem than tests in files of the usual names.
pub(crate) fn is_one(folder: &Path) -> bool {
    const STARTS: [&str; 7] =
        ["correct", "generator", "singlegen", "testcase", "validator.cpp", "checker.cpp", "metadata.yaml"];
    let has_mark =
        |path: &PathBuf| STARTS.iter().any(|start| file_name(path).starts_with(start)) && path.is_file();
    // Loading it tells why it cannot be listed.
    list_folder(folder).map_or(true, |paths| paths.iter().any(has_mark))
}

pub(crate) fn has_solution(folder: &Path) -> bool {
    list_folder(folder).is_ok_and(|paths| paths.iter().any(|path| is_solution(&file_name(path))))
}

fn is_solution(name: &str) -> bool {
    name.starts_with("correct")
}

fn is_input(name: &str) -> bool {
    name.starts_with("testcase") || name.ends_with(".in") || name.contains(".in.")
}

fn is_output(name: &str) -> bool {
    name.ends_with(".out") || name.contains(".out.")
}

pub(super) fn read_test(path: &Path) -> anyhow::Result<String> {
    Ok(read_text_file(path, u64::MAX)?.replace("\r\n", "\n"))
}
