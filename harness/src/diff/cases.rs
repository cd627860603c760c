//! The folder of a problem's cases. Each is `NAME.in`, with the reference's answer in `NAME.ans` and an insta
//! snapshot of both in `NAME.snap`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::check::{Case, Puzzle, Verdict};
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
    let mut paths = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => vec![],
        entries => entries
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(|error| format!("cannot read {}: {error}", folder.display()))?,
    };
    paths.retain(|path: &PathBuf| path.extension().is_some_and(|extension| extension == "in"));
    paths.sort();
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
    fs::create_dir_all(folder)?;
    // The input comes last, since it makes the case.
    for (extension, content) in [("ans", &*format!("{answer}\n")), ("snap", &snapshot), ("in", text)] {
        write_unless_present(&folder.join(format!("{name}.{extension}")), content)?;
    }
    Ok(folder.join(format!("{name}.in")))
}

/// Tests run side by side, and none may see half a file.
fn write_unless_present(path: &Path, content: &str) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    let draft =
        path.with_extension(format!("{}-{:?}.draft", std::process::id(), std::thread::current().id()));
    File::create(&draft)?.write_all(content.as_bytes())?;
    fs::rename(draft, path)
}
