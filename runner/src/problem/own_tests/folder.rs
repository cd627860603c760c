//! A folder of `NAME.in`, each with its `NAME.out` or `NAME.ans`.

use std::path::{Path, PathBuf};

use gridiff_reader::Judge;

use crate::files::{file_name, list_folder, read_text_file, write_new_file};

/// What online-judge-tools and atcoder-cli call it.
const NAMES: [&str; 2] = ["test", "tests"];
const MOST_BYTES: u64 = 64 << 20;

pub(crate) struct TestFiles {
    pub(super) input: PathBuf,
    output: Option<PathBuf>,
}

impl TestFiles {
    pub(crate) fn list(folder: &Path) -> anyhow::Result<Vec<Self>> {
        let mut tests = Vec::new();
        for input in list_folder(folder)? {
            if input.extension().is_some_and(|extension| extension == "in") && input.is_file() {
                let output = ["out", "ans"].map(|extension| input.with_extension(extension));
                tests.push(Self { output: output.into_iter().find(|path| path.is_file()), input });
            }
        }
        Ok(tests)
    }

    /// Only the tools name an output `.out`.
    pub(super) fn is_a_tools(&self) -> bool {
        self.output.as_ref().is_some_and(|path| file_name(path).ends_with(".out"))
    }

    pub(crate) fn read(&self) -> anyhow::Result<(String, Option<String>)> {
        let output = self.output.as_ref().map(|path| read_text_file(path, MOST_BYTES)).transpose()?;
        Ok((read_text_file(&self.input, MOST_BYTES)?, output))
    }
}

pub(super) fn is_named_so(folder: &Path) -> bool {
    NAMES.contains(&&*file_name(folder))
}

/// A tool's folder within this one, if it has tests.
pub(super) fn within(folder: &Path) -> Option<PathBuf> {
    let has_tests = |path: &PathBuf| TestFiles::list(path).is_ok_and(|tests| !tests.is_empty());
    NAMES.map(|name| folder.join(name)).into_iter().find(has_tests)
}

pub(super) fn has_tools_tests(folder: &Path) -> bool {
    TestFiles::list(folder).is_ok_and(|tests| tests.iter().any(TestFiles::is_a_tools))
}

/// atcoder-cli leaves a file in the contest's folder, which is two above the tests.
pub(super) fn judge_of(folder: &Path) -> Option<Judge> {
    let is_of_atcoder = folder.ancestors().take(3).any(|above| above.join("contest.acc.json").is_file());
    if is_of_atcoder { Some(Judge::AtCoder) } else { None }
}

/// Under the first name that is free, or that has this test. Returns the input's path.
pub(super) fn add_test(folder: &Path, input: &str, output: Option<&str>) -> anyhow::Result<PathBuf> {
    let is_free_or_same = |path: &Path| match std::fs::read(path) {
        Ok(present) => present == input.as_bytes(),
        Err(_) => !path.exists() && !path.with_extension("out").exists(),
    };
    let mut paths = (1_u64..).map(|number| folder.join(format!("gridiff-{number}.in")));
    let path = paths.find(|path| is_free_or_same(path)).expect("the numbers do not end");
    // An output without its input is an error to online-judge-tools.
    write_new_file(&path, input)?;
    if let Some(output) = output
        && !path.with_extension("out").exists()
    {
        write_new_file(&path.with_extension("out"), format!("{output}\n"))?;
    }
    Ok(path)
}
