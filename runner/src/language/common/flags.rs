//! The user's compiler flags, and the header folders that they name.

use std::path::PathBuf;

use anyhow::Context;

const FOLDER_OPTIONS: [&str; 4] = ["-I", "-iquote", "-isystem", "-idirafter"];
const FOLDER_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

#[derive(Debug, Default)]
pub(crate) struct Flags {
    /// With absolute header folders, since the compiler runs in the cache.
    pub(crate) words: Vec<String>,
    pub(crate) header_folders: Vec<PathBuf>,
}

impl Flags {
    /// From a variable such as `CXXFLAGS`, and from the compilers' own search paths.
    pub(crate) fn of(variable: &str) -> anyhow::Result<Self> {
        let mut flags = Self::default();
        let mut words = words_of(variable)?.into_iter();
        while let Some(word) = words.next() {
            match split_folder_option(&word) {
                Some((option, "")) => flags.add_folder(option, words.next().unwrap_or_default().into()),
                Some((option, folder)) => flags.add_folder(option, folder.into()),
                None => flags.words.push(word),
            }
        }
        for paths in FOLDER_VARIABLES.iter().filter_map(std::env::var_os) {
            for folder in std::env::split_paths(&paths) {
                flags.add_folder("-idirafter", folder);
            }
        }
        Ok(flags)
    }

    fn add_folder(&mut self, option: &str, folder: PathBuf) {
        if let Ok(folder) = std::path::absolute(folder) {
            self.words.extend([option.into(), folder.to_string_lossy().into()]);
            self.header_folders.push(folder);
        }
    }
}

/// The option that a word starts with, and the folder after it. That is empty if it is the next word.
fn split_folder_option(word: &str) -> Option<(&str, &str)> {
    let option = FOLDER_OPTIONS.iter().find(|option| word.starts_with(**option))?;
    Some(word.split_at(option.len()))
}

/// The words of an environment variable.
pub(crate) fn words_of(variable: &str) -> anyhow::Result<Vec<String>> {
    let value = std::env::var_os(variable).unwrap_or_default();
    shlex::split(&value.to_string_lossy()).with_context(|| format!("{variable} has an unclosed quote"))
}
