//! Commands that a user can paste into a shell.

use std::path::Path;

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
fn own_arguments() -> impl Iterator<Item = String> {
    std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned())
}

/// This very command.
fn again() -> String {
    let mut words = vec!["gridiff".to_string()];
    words.extend(own_arguments().map(word));
    words.join(" ")
}

/// This very command, with the flag in place of any earlier value that it had.
pub(crate) fn again_with(flag: &str, value: &str) -> String {
    let mut words = vec!["gridiff".to_string()];
    let mut arguments = own_arguments();
    while let Some(argument) = arguments.next() {
        if argument == flag {
            let _earlier_value = arguments.next();
        } else if !argument.starts_with(&format!("{flag}=")) {
            words.push(word(argument));
        }
    }
    // After `--`, it would be no flag.
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.insert(end, format!("{flag} {}", word(value)));
    words.join(" ")
}

/// Opens the file in the user's editor, and then runs this command again.
pub(crate) fn edit_and_repeat(file: &Path) -> String {
    format!("${{EDITOR:-vi}} {} && {}", path(file), again())
}

/// Drafts a puzzle file beside the statement, under a name that is still free.
pub(crate) fn draft_statement(statement: &Path, reference: Option<&Path>) -> String {
    let mut file = statement.with_extension("toml");
    let mut number = 1;
    while file.exists() {
        number += 1;
        file = statement.with_extension(format!("{number}.toml"));
    }
    let mut command = format!("gridiff new {} --statement {}", path(&file), path(statement));
    if let Some(reference) = reference {
        command += &format!(" --reference {}", path(reference));
    }
    command
}
