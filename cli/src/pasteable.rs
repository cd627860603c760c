//! Commands that a user can paste into a shell.

use std::fmt;
use std::path::{Path, PathBuf};

use gridiff_runner::problem::{Description, is_kept_statement};

/// A word of the user's, which stays one word whatever it holds.
fn word(text: impl AsRef<Path>) -> String {
    let text = text.as_ref().to_string_lossy();
    shlex::Quoter::new().allow_nul(true).quote(&text).expect("only a NUL is refused").into()
}

/// A path that no program takes for a flag.
pub(crate) fn path(path: &Path) -> String {
    if path.to_string_lossy().starts_with('-') { word(Path::new(".").join(path)) } else { word(path) }
}

/// The words of this very command, after the program's name.
pub(crate) struct ThisCommand(Vec<String>);

impl ThisCommand {
    /// With this problem in place of the one that was `given`, or of a pipe.
    pub(crate) fn with_problem(given: &str, problem: &str) -> Self {
        let words = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
        Self(words.map(|word| if word == "-" || word == given { problem.into() } else { word }).collect())
    }

    /// With the flag in place of any earlier value that it had.
    pub(crate) fn with(self, flag: &str, value: &str) -> Self {
        let mut words = Vec::new();
        let mut arguments = self.0.into_iter();
        while let Some(argument) = arguments.next() {
            if argument == flag {
                let _earlier_value = arguments.next();
            } else if !argument.starts_with(&format!("{flag}=")) {
                words.push(argument);
            }
        }
        // After `--`, it would be no flag.
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end..end, [flag.into(), value.into()]);
        Self(words)
    }

    /// Opens the file in the user's editor first.
    pub(crate) fn after_editing(&self, file: &Path) -> String {
        format!("${{EDITOR:-vi}} {} && {self}", path(file))
    }
}

impl fmt::Display for ThisCommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("gridiff")?;
        for argument in &self.0 {
            write!(f, " {}", word(argument))?;
        }
        Ok(())
    }
}

/// The path, with a number before its extension if it is taken.
pub(crate) fn free_path(wanted: &Path) -> PathBuf {
    let extension = wanted.extension().unwrap_or_default().to_string_lossy();
    let mut file = wanted.to_path_buf();
    let mut number = 1;
    while file.exists() {
        number += 1;
        file = wanted.with_extension(format!("{number}.{extension}"));
    }
    file
}

/// The command that drafts a puzzle file.
pub(crate) struct Drafting {
    pub(crate) command: String,
    /// It goes beside a statement of the user's.
    pub(crate) file: PathBuf,
}

impl Drafting {
    /// `None` unless the source is a statement or tests.
    pub(crate) fn of(source: &Path, description: Description, reference: Option<&Path>) -> Option<Self> {
        let (flag, is_beside) = match description {
            Description::Statement => ("--statement", !is_kept_statement(source)),
            Description::Tests => ("--tests", false),
            Description::PuzzleFile | Description::Folder | Description::Generator => return None,
        };
        let file = free_path(&if is_beside { source.with_extension("toml") } else { "problem.toml".into() });
        let mut command = format!("gridiff new {} {flag} {}", path(&file), path(source));
        if let Some(reference) = reference {
            command += &format!(" --reference {}", path(reference));
        }
        Some(Self { command, file })
    }
}

/// Writes the skeleton of a "checker" or a "validator".
pub(crate) fn skeleton(helper: &str, problem: &Path) -> String {
    let file = free_path(&Path::new(helper).with_extension("py"));
    format!("gridiff new {} --{helper}-for {}", path(&file), path(problem))
}
