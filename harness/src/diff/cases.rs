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
    let mut cases = Vec::new();
    for path in list_folder(folder).map_err(|error| error.to_string())? {
        if path.extension().is_some_and(|extension| extension == "in") {
            cases.push(read(path, puzzle)?);
        }
    }
    Ok(cases)
}

fn read(path: PathBuf, puzzle: &Puzzle) -> Result<StoredCase, String> {
    let file = File::open(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let input = puzzle.read(file, Sizes::Judge).map_err(|error| format!("{}: {error}", path.display()))?;
    let answer = match fs::read_to_string(path.with_extension("ans")) {
        Ok(answer) => Some(answer),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(format!("cannot read the answer to {}: {error}", path.display())),
    };
    Ok(StoredCase { path, case: puzzle.case(input), answer })
}

/// What a case's snapshot holds.
pub(super) fn snapshot(text: &str, answer: &str) -> String {
    format!("input:\n{text}\nanswer:\n{answer}").trim_end().into()
}

/// Returns the path of the `.in` file. The name follows from the text, so no other case is ever replaced.
pub(super) fn save(folder: &Path, verdict: Verdict, text: &str, answer: &str) -> io::Result<PathBuf> {
    let digest = sha1_smol::Sha1::from(text).digest().to_string();
    let name = format!("{}-{}", verdict.name(), &digest[..8]);
    // insta itself cannot write the snapshot of a red test, which stops before it.
    let snapshot = format!("---\nsource: {name}.in\n---\n{}\n", snapshot(text, answer));

    let answer = format!("{answer}\n");

    // The input comes last, since it makes the case.
    for (extension, content) in [("ans", answer.as_str()), ("snap", &snapshot), ("in", text)] {
        match write_new_file(&folder.join(format!("{name}.{extension}")), content) {
            // The user's own answer or snapshot stays.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            written => written?,
        }
    }
    Ok(folder.join(format!("{name}.in")))
}
