//! From a statement to a puzzle file, each part of which has the sentence that it came from.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridiff_reader::{Doubt, Judge, Judging, MOST_STATEMENT_BYTES, Markup, Reading, TakesAnyCase};

use super::contents::{PuzzleFile, StatedSample};
use super::draft::Draft;
use super::kattis::{Package, no_statement, statement_in};
use super::keys::{LetterCase, PuzzleKeys, Setting, Symbol, Time, Whitespace, value_of};
use crate::files::read_text_file;
use crate::problem::answers::RightAnswers;
use crate::problem::given::{Given, Meanwhile};
use crate::problem::guesses::GuessedKey;
use crate::problem::loaded::Problem;
use crate::problem::order::ListOrder;

/// The puzzle file of a statement.
pub struct StatementDraft {
    pub(super) file: PuzzleFile,
}

impl StatementDraft {
    /// Reads a statement. `reference` is the trusted solution's path from the folder of the puzzle file.
    pub fn read(statement: &Path, reference: Option<&str>) -> anyhow::Result<Self> {
        Ok(Self::of(&reading_of(statement)?, reference))
    }

    /// Like [`read`](Self::read), for the text that the file at `statement` has.
    pub fn of_text(text: &str, statement: &Path, reference: Option<&str>) -> anyhow::Result<Self> {
        Ok(Self::of(&Reading::of_statement(text, Markup::of(statement).unwrap_or(Markup::None))?, reference))
    }

    pub(super) fn of(reading: &Reading, reference: Option<&str>) -> Self {
        let mut keys = PuzzleKeys {
            reference: reference.map(|path| Setting::plain(path.into())),
            ..PuzzleKeys::default()
        };
        keys.set_judging(&reading.judging);
        keys.set_comparison(&reading.judging, reading.is_function);
        keys.set_answers(&reading.judging);
        keys.set_guessed_keys(&reading.judging, reading.is_function);
        keys.set_doubts(reading);

        let mut samples = Vec::new();
        for sample in &reading.samples {
            samples.push(StatedSample {
                input: Setting::plain(sample.input.clone()),
                output: sample.output.clone(),
            });
        }
        Self { file: PuzzleFile { spec: Setting::plain(reading.spec()), keys, samples } }
    }

    /// The constraints that were not understood.
    pub fn unread(&self) -> Vec<&str> {
        self.file.keys.unread.iter().map(String::as_str).collect()
    }

    /// Sentences on the guesses that may let an illegal input through.
    pub fn assumed(&self) -> Vec<&str> {
        self.file.keys.assumed.iter().map(String::as_str).collect()
    }

    /// The lines of the schema that may rule out a legal input.
    pub fn guessed_limits(&self) -> Vec<&str> {
        self.file.keys.guessed_limits.iter().map(String::as_str).collect()
    }

    /// How many samples it has. The schema reads them all.
    pub fn samples(&self) -> usize {
        self.file.samples.len()
    }

    /// Its text, and each line of its schema with the sentence that it came from.
    pub fn draft(&self) -> Draft {
        Draft::of(&self.file, &[])
    }

    /// The problem that the draft would describe as the file at `path`. That holds the reference to the samples.
    /// If the reference meets them but for their blanks, the draft no longer says that blanks count.
    pub fn load(&mut self, path: &Path, reference: &Path) -> anyhow::Result<Problem> {
        self.load_with(path, &Given::with_reference(reference), &drop)
    }

    fn load_with(&mut self, path: &Path, given: &Given, meanwhile: Meanwhile) -> anyhow::Result<Problem> {
        let loaded = self.file.to_problem(path, given, meanwhile);
        if loaded.is_ok() || self.file.keys.whitespace.is_none() {
            return loaded;
        }
        let whitespace = self.file.keys.whitespace.take();
        let without_blanks = self.file.to_problem(path, given, &drop);
        if without_blanks.is_err() {
            self.file.keys.whitespace = whitespace;
        }
        without_blanks
    }
}

/// A package's folder stands for its statement.
fn file_of(statement: &Path) -> PathBuf {
    statement_in(statement).unwrap_or_else(|| statement.into())
}

fn reading_of(statement: &Path) -> anyhow::Result<Reading> {
    let statement = &file_of(statement);
    ensure!(!statement.is_dir(), "{}: {}", statement.display(), no_statement());
    let text = read_text_file(statement, MOST_STATEMENT_BYTES)?;
    let package = Package::around(statement);
    let samples = package.as_ref().map(Package::samples).transpose()?.unwrap_or_default();
    let mut reading =
        Reading::of_statement_with(&text, Markup::of(statement).unwrap_or(Markup::None), samples)
            .with_context(|| statement.display().to_string())?;
    if let Some(package) = package {
        package
            .complete(&mut reading.judging)
            .with_context(|| format!("the package of {}", statement.display()))?;
    }
    Ok(reading)
}

/// Reads a statement, and builds the programs that the user has given.
pub(crate) fn load(statement: &Path, given: &Given, meanwhile: Meanwhile) -> anyhow::Result<Problem> {
    let mut reading = reading_of(statement)?;
    if let Some(judge) = given.judge {
        reading.judging.judge = Some((judge, String::new()));
    }
    let mut problem = StatementDraft::of(&reading, None).load_with(statement, given, meanwhile)?;
    // Nobody has checked this reading, and a promise may hide anywhere in the prose.
    problem.puzzle.lacks_promises = true;
    problem.sources.statement = Some(file_of(statement));

    Ok(problem)
}

impl PuzzleKeys {
    fn set_judging(&mut self, judging: &Judging) {
        self.judge = Some(match &judging.judge {
            Some((judge, sentence)) => Setting::stated(*judge, sentence),
            None => Setting::guessed(Judge::Other, "no judge's marks were found"),
        });
        if value_of(&self.judge) == Some(Judge::Baekjoon)
            && let Some(((), sentence)) = &judging.has_no_extra_time
        {
            self.extra_time = Some(Setting::stated(false, sentence));
        }
        if let Some((time, sentence)) = &judging.time_limit {
            self.time_limit = Some(Setting::stated(Time::Seconds(time.as_secs_f64()), sentence));
        }
        if let Some((files, sentence)) = &judging.files {
            self.files = Some(Setting::stated(files.clone(), sentence));
        }
        const UNREAD: &str = "no limit was read";
        let environment = self.environment();
        self.memory_limit = Some(match &judging.memory_limit_mb {
            Some((megabytes, sentence)) => Setting::stated(*megabytes, sentence),
            // Only where it cannot be too low.
            None if judging.mentions_limits => {
                Setting::guessed(Judge::Other.environment().limits.memory_mb, UNREAD)
            }
            None => Setting::guessed(environment.limits.memory_mb, UNREAD),
        });
        if !judging.mentions_limits {
            self.take_standing_limits();
        }
    }

    fn set_comparison(&mut self, judging: &Judging, is_function: bool) {
        if let Some((places, sentence)) = &judging.tolerance {
            let error = 1.0 / 10_f64.powf(f64::from(*places));
            self.tolerance = Some(Setting::stated(error, sentence));
        }
        if let Some((is_nested, sentence)) = &judging.any_order {
            let order = if *is_nested {
                ListOrder::AnyNested
            } else if judging.has_test_cases.is_some() {
                ListOrder::AnyValues
            } else {
                ListOrder::Any
            };
            self.order = Some(Setting::stated(order, sentence));
        }
        if let Some(((), sentence)) = &judging.in_place {
            self.in_place = Some(Setting::stated(true, sentence));
        }
        if is_function {
            return;
        }
        if let Some(((), sentence)) = &judging.has_test_cases {
            self.test_cases = Some(Setting::stated(true, sentence));
        }
        if self.tolerance.is_some() && judging.is_error_absolute {
            self.absolute_error = Some(Setting::guessed(true, "no relative error is allowed"));
        }
        if let Some(((), sentence)) = &judging.ignores_case {
            self.letter_case = Some(Setting::stated(LetterCase::Any, sentence));
        }
        if judging.has_layout {
            self.whitespace =
                Some(Setting::guessed(Whitespace::Lines, "a sample's output is laid out with blanks"));
        }
    }

    fn set_answers(&mut self, judging: &Judging) {
        let Some(((), sentence)) = &judging.has_several_answers else {
            self.answers = Some(Setting::guessed(RightAnswers::One, "nothing says that several are right"));
            return;
        };
        self.answers = Some(Setting::stated(RightAnswers::Several, sentence));
        let denials = judging.no_answer.iter().map(|&denial| Symbol::Text(denial.into())).collect();
        self.no_answer = Some(Setting::guessed(denials, "the lines that say that there is none"));
        if let Some(((), sentence)) = &judging.has_optimum_first {
            self.optimum_first = Some(Setting::stated(true, sentence));
        }
    }

    fn set_guessed_keys(&mut self, judging: &Judging, is_function: bool) {
        if judging.any_order.is_some() && !is_function {
            self.guessed_keys.push(GuessedKey::Order);
        }
        if self.time_limit.is_none() {
            self.guessed_keys.push(GuessedKey::TimeLimit);
        }
        if judging.tolerance.is_none() && judging.has_decimals && !is_function {
            self.guessed_keys.push(GuessedKey::Tolerance);
        }
        let takes_any_case = self.environment().takes_any_case;
        if takes_any_case == TakesAnyCase::Often
            && judging.ignores_case.is_none()
            && judging.has_verdict_words
        {
            self.guessed_keys.push(GuessedKey::LetterCase);
        }
    }

    fn set_doubts(&mut self, reading: &Reading) {
        let sentences = |doubts: &[Doubt]| doubts.iter().map(|doubt| doubt.sentence.clone()).collect();
        self.unread = sentences(&reading.unread);
        self.assumed = sentences(&reading.assumed);
        for doubt in reading.unread.iter().chain(&reading.assumed) {
            if !doubt.kept_if.is_empty() {
                self.kept_if.entry(doubt.sentence.clone()).or_default().extend_from_slice(&doubt.kept_if);
            }
        }
        self.guessed_limits.clone_from(&reading.guessed_limits);
        if let Some(promise) = reading.unread.iter().find(|doubt| doubt.is_on_the_answer()) {
            let denials =
                reading.judging.never_printed.iter().map(|&denial| Symbol::Text(denial.into())).collect();
            self.never_prints = Some(Setting::stated(denials, &promise.sentence));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::StatementDraft;
    use crate::problem::puzzle_file::parse::parse;

    const STATEMENT: &str = "## Constraints\n\n- $1 \\le N \\le 50$\n- $2 \\le A_i \\le 1000$\n- No two wheels touch.\n\n\
        ## Input\n\n> $N$\n>\n> $A_1$ $\\dots$ $A_N$\n\n\
        ## Output\n\nPrint the mean. An absolute or relative error of at most $10^{-6}$ is allowed.\n\n\
        ```input1\n2\n73 911\n```\n\n```output1\n492.0\n```\n";

    fn read(text: &str) -> StatementDraft {
        StatementDraft::of_text(text, Path::new("s.md"), None).unwrap()
    }

    #[test]
    fn the_files_that_usaco_names_are_the_contests() {
        let text = "INPUT FORMAT (file herd.in):\nThe first line contains N (1≤N≤9).\n\
                    OUTPUT FORMAT (file herd.out):\nPrint the answer.\nSAMPLE INPUT:\n3\nSAMPLE OUTPUT:\n2\n";
        let draft = StatementDraft::of_text(text, Path::new("s.txt"), None).unwrap().draft().text;
        assert!(draft.contains("\nfiles = [\"herd.in\", \"herd.out\"]"), "{draft}");
    }

    #[test]
    fn its_draft_has_the_sentences_as_comments_and_parses_back_to_the_same_contents() {
        let read = read(STATEMENT);
        let text = read.draft().text;
        for part in [
            "version = 2\n# reference = \"brute.py\"\n",
            "\n# time_limit = 2  # no limit was read\nmemory_limit = 1024  # ",
            "\ntolerance = 1e-6  # An absolute",
            "\n\ninput = '''\nN\nA[N]\n\n1 <= N <= 50    // 1 ≤ N ≤ 50\n",
            "\nunread = [\n  \"No two wheels touch.\",\n]\nkept_if.\"No two wheels touch.\" = [\"single\"]\n",
            "\n\n[[sample]]\ninput = '''\n2\n73 911\n'''\n",
        ] {
            assert!(text.contains(part), "{part}: {text}");
        }
        assert_eq!(parse(&text).unwrap(), read.file);
    }

    #[test]
    fn an_error_cites_the_sentence() {
        let mut read = read(STATEMENT);
        read.file.keys.tolerance.as_mut().unwrap().value = 2.0;
        let error = read.load(Path::new("s.md"), Path::new("brute.py")).err().unwrap();
        let error = format!("{error:#}");
        assert!(error.starts_with("s.md: \"An absolute or relative error"), "{error}");
        assert!(error.ends_with("\": expected an error below 1, such as 1e-6"), "{error}");
    }
}
