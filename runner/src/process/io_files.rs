//! The file names under which a program may read its input and write its output.

use std::collections::BTreeSet;

use super::mirror::Mirror;

/// The files that a work folder offers a program, beside the standard streams.
#[derive(Clone, Debug, Default)]
pub(crate) struct IoFiles {
    /// Names under which the input can be opened.
    pub(super) inputs: BTreeSet<String>,
    /// Names that may be meant for the input. They get copies, since the program may as well write to them.
    pub(super) possible_inputs: BTreeSet<String>,
    /// The file that counts as the output if it is written.
    pub(super) output: Option<String>,
    /// Names that count as the output if nothing is printed.
    pub(super) possible_outputs: BTreeSet<String>,
    /// The user's own files, for a shell command.
    pub(crate) mirror: Option<Mirror>,
}

impl IoFiles {
    /// For a program whose source quotes these file names, in a contest with this input and output file.
    pub(crate) fn new(quoted: &BTreeSet<String>, contest: Option<(String, String)>) -> Self {
        let (input, output) = contest.unzip();
        let mut files = Self { output, ..Self::default() };
        for name in input.into_iter().chain(["input.txt".into()]) {
            if !files.is_contest_output(&name) {
                files.inputs.insert(name);
            }
        }
        for name in quoted.iter().cloned().chain(["output.txt".into()]) {
            if files.inputs.contains(&name) || files.is_contest_output(&name) {
                continue;
            }
            if is_output_name(&name) {
                files.possible_outputs.insert(name);
            } else {
                files.possible_inputs.insert(name);
            }
        }
        files
    }

    /// Only what the real judge offers: the contest's files, if it has any.
    pub(crate) fn as_on_the_judge(contest: Option<(String, String)>) -> Self {
        let (input, output) = contest.unzip();
        Self { inputs: input.into_iter().collect(), output, ..Self::default() }
    }

    fn is_contest_output(&self, name: &str) -> bool {
        self.output.as_deref() == Some(name)
    }

    pub(super) fn names(&self) -> Vec<&String> {
        let sets = [&self.inputs, &self.possible_inputs, &self.possible_outputs];
        sets.into_iter().flatten().chain(&self.output).collect()
    }
}

/// The string literals in source code that look like the names of data files.
pub(crate) fn quoted_file_names(source: &str) -> BTreeSet<String> {
    const MOST_NAMES: usize = 16;
    let pieces = source.split(['"', '\'']).map(|piece| piece.trim_start_matches("./"));
    pieces.filter(|piece| is_data_file_name(piece)).take(MOST_NAMES).map(Into::into).collect()
}

fn is_data_file_name(name: &str) -> bool {
    let Some((stem, extension)) = name.rsplit_once('.') else { return false };
    let is_plain =
        !stem.is_empty() && stem.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    is_plain && ["in", "inp", "out", "txt"].contains(&&*extension.to_lowercase())
}

pub(crate) fn is_output_name(name: &str) -> bool {
    match name.to_lowercase().rsplit_once('.') {
        Some((stem, "txt")) => stem.starts_with("out") || stem.ends_with("out"),
        Some((_, extension)) => extension == "out",
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_names_are_sorted_into_inputs_and_outputs() {
        let source =
            r#"open("./layout.in"); open('ans.OUT'); open("dream.in"); "../up.txt"; "a b.txt"; "my.h""#;
        let files = IoFiles::new(&quoted_file_names(source), Some(("dream.in".into(), "dream.out".into())));
        assert_eq!(Vec::from_iter(&files.inputs), ["dream.in", "input.txt"]);
        assert_eq!(Vec::from_iter(&files.possible_inputs), ["layout.in"]);
        assert_eq!(Vec::from_iter(&files.possible_outputs), ["ans.OUT", "output.txt"]);
    }
}
