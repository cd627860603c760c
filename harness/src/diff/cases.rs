//! The folder of a problem's cases. Each is `NAME.in`, with the reference's answer in `NAME.ans` and an insta
//! snapshot of both in `NAME.snap`.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::check::{Case, Puzzle, Verdict};
use crate::files::{list_folder, write_new_file};
use crate::input::Sizes;

pub(super) struct StoredCase {
    /// That of its `.in` file.
    pub(super) path: PathBuf,
    pub(super) case: Case,
    /// A user may add an input without one.
    pub(super) answer: Option<String>,
}

/// By name. A folder that does not exist has none.
pub(super) fn load(folder: &Path, puzzle: &Puzzle) -> Result<Vec<StoredCase>, String> {
    let mut paths = list_folder(folder).map_err(|error| error.to_string())?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    let read = |path: PathBuf| {
        let file = File::open(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let input =
            puzzle.read(file, Sizes::Judge).map_err(|error| format!("{}: {error}", path.display()))?;
        let answer = match fs::read_to_string(path.with_extension("ans")) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            answer => Some(
                answer.map_err(|error| format!("cannot read the answer to {}: {error}", path.display()))?,
            ),
        };
        Ok(StoredCase { path, case: puzzle.case(input), answer })
    };
    paths.into_iter().map(read).collect()
}

/// What a case's snapshot holds.
pub(super) fn snapshot(text: &str, answer: &str) -> String {
    format!("input:\n{text}\nanswer:\n{answer}").trim_end().into()
}

/// Returns the path of the `.in` file. The name follows from the text, so no other case is ever replaced.
pub(super) fn save(folder: &Path, verdict: Verdict, text: &str, answer: &str) -> io::Result<PathBuf> {
    let name = format!("{}-{}", verdict.name(), &sha1_smol::Sha1::from(text).digest().to_string()[..8]);
    // insta itself cannot write the snapshot of a red test, which stops before it.
    let snapshot = format!("---\nsource: {name}.in\n---\n{}\n", snapshot(text, answer));

    // The input comes last, since it makes the case.
    for (extension, content) in [("ans", &*format!("{answer}\n")), ("snap", &snapshot), ("in", text)] {
        match write_new_file(&folder.join(format!("{name}.{extension}")), content) {
            // The user's own answer or snapshot stays.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            written => written?,
        }
    }
    Ok(folder.join(format!("{name}.in")))
}
