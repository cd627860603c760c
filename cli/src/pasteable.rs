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

/// This very command, with the flag in place of any earlier value that it had.
pub(crate) fn again(flag: Option<(&str, &str)>) -> String {
    let (mut words, mut arguments) = (vec!["gridiff".to_string()], std::env::args_os().skip(1));
    while let Some(argument) = arguments.next() {
        let argument = argument.to_string_lossy();
        match flag {
            Some((name, _)) if argument == name => _ = arguments.next(),
            Some((name, _)) if argument.starts_with(&format!("{name}=")) => {}
            _ => words.push(word(&*argument)),
        }
    }
    if let Some((name, value)) = flag {
        // After `--`, it would be no flag.
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.insert(end, format!("{name} {}", word(value)));
    }
    words.join(" ")
}

/// Opens the file in the user's editor, and then runs this command again.
pub(crate) fn edit_and_repeat(file: &Path) -> String {
    format!("${{EDITOR:-vi}} {} && {}", path(file), again(None))
}

/// Drafts a puzzle file beside the statement, under a name that is still free.
pub(crate) fn draft_statement(statement: &Path, reference: Option<&Path>) -> String {
    let numbered = (2..).map(|number| statement.with_extension(format!("{number}.toml")));
    let mut files = std::iter::once(statement.with_extension("toml")).chain(numbered);
    let file = files.find(|file| !file.exists()).expect("the numbers do not end");
    let mut command = format!("gridiff new {} --statement {}", path(&file), path(statement));
    if let Some(reference) = reference {
        command += &format!(" --reference {}", path(reference));
    }
    command
}
