//! `gridiff new`.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::ensure;
use gridiff_harness::files::write_new_file;
use gridiff_runner::problem::{
    Draft, Drafted, Problem, StatementDraft, draft_from_samples, draft_from_tests,
};

use crate::locate::GivenArgs;
use crate::{blame, pasteable};

/// A longer line of a draft pushes its reason to the right.
const MOST_COLUMN_WIDTH: usize = 48;
const MOST_ANSWER_LINES: usize = 8;

/// Draft a puzzle file for any problem, or the skeleton of a checker or a validator
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridiff new tomato.toml --statement tomato.md --reference brute.py
  gridiff new tomato.toml --sample sample.in --reference brute.py
  gridiff hunt tomato.toml my.cpp
  gridiff new checker.py --checker-for tomato.md")]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub(crate) struct NewCommand {
    /// The file to write
    file: PathBuf,
    /// The statement: Markdown, TeX, a saved page, text copied from a browser, or a Kattis package
    #[arg(long, group = "source")]
    statement: Option<PathBuf>,
    /// A sample input, or a function's arguments as JSON; more samples give better guesses
    #[arg(long, num_args = 1.., value_name = "SAMPLE.in", requires = "reference", group = "source")]
    sample: Vec<PathBuf>,
    /// A folder of tests, or a .prob file
    #[arg(long, group = "source")]
    tests: Option<PathBuf>,
    /// Write a Python function that is to judge an output, with this problem's names
    #[arg(long, value_name = "PROBLEM", group = "source", conflicts_with = "reference")]
    checker_for: Option<String>,
    /// The same for a function that is to rule inputs out
    #[arg(long, value_name = "PROBLEM", group = "source", conflicts_with = "reference")]
    validator_for: Option<String>,
    /// A solution that you trust, however slow
    #[arg(long, value_name = "BRUTE")]
    reference: Option<PathBuf>,
}

impl NewCommand {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        ensure!(!self.file.exists(), "{} exists; remove it, or choose another name", self.file.display());
        let named = self.reference.as_deref().map(|reference| self.name_in_file(reference)).transpose()?;
        crate::signals::catch()?;
        if let Some(statement) = &self.statement {
            return self.draft_statement(statement, named.as_deref());
        }
        if let Some(tests) = &self.tests {
            return self.draft_tests(tests, named.as_deref());
        }
        if let Some(problem) = &self.checker_for {
            return self.write_skeleton(problem, "checker", Problem::checker_skeleton);
        }
        if let Some(problem) = &self.validator_for {
            return self.write_skeleton(problem, "validator", Problem::validator_skeleton);
        }
        let (Some(reference), Some(named)) = (&self.reference, &named) else {
            unreachable!("--sample requires --reference")
        };
        self.draft_samples(reference, named)
    }

    /// How the puzzle file names the reference.
    fn name_in_file(&self, reference: &Path) -> anyhow::Result<String> {
        ensure!(reference.is_file(), "{} does not exist", reference.display());
        Ok(relative(reference, &self.file)?.to_string_lossy().into_owned())
    }

    fn draft_statement(&self, statement: &Path, named: Option<&str>) -> anyhow::Result<()> {
        let mut read = StatementDraft::read(statement, named)?;
        // The file is written either way, since editing it is how a misreading is put right.
        let loaded = self.reference.as_deref().map(|reference| read.load(&self.file, reference)).transpose();
        let draft = read.draft();
        self.write(&draft)?;

        let mut out = format!("Wrote {}:\n\n{}", self.file.display(), table(&draft));
        write_list(&mut out, "Not understood, so an input may break it", &read.unread())?;
        write_list(&mut out, "Assumed", &read.assumed())?;
        write_list(&mut out, "Limits that are only guessed", &read.guessed_limits())?;
        crate::print(&blame::printable(&out))?;

        let samples = match read.samples() {
            1 => "the sample".into(),
            count => format!("the {count} samples"),
        };
        let outcome = match loaded? {
            Some(problem) if problem.has_reference_answered_samples() => {
                ", and the reference gives the right output"
            }
            Some(_) => ", and the reference gives the output of those that it finishes",
            None => "",
        };
        let flag = if self.reference.is_some() { "" } else { " --reference TRUSTED" };
        crate::print(&format!(
            "\nIt reads {samples}{outcome}.\nNext: gridiff hunt {} SOLUTION{flag}\n",
            pasteable::path(&self.file)
        ))
    }

    fn write_skeleton(
        &self,
        argument: &str,
        helper: &str,
        skeleton: fn(&Problem) -> String,
    ) -> anyhow::Result<()> {
        let is_python = self.file.extension().is_some_and(|extension| extension == "py");
        ensure!(is_python, "{}: the skeleton is Python, so its name must end with .py", self.file.display());
        let argument = crate::locate::with_piped_statement(argument.into())?;
        let text = skeleton(&crate::locate::problem(&argument, &GivenArgs::default(), &drop)?);
        write_new_file(&self.file, &text)?;
        let file = pasteable::path(&self.file);
        crate::print(&blame::printable(&format!(
            "Wrote {file}:\n\n{text}\nNext: finish it, and add --{helper} {file} to the hunt.\n"
        )))
    }

    fn draft_tests(&self, tests: &Path, named: Option<&str>) -> anyhow::Result<()> {
        let draft = draft_from_tests(tests, named)?;
        self.write(&draft)?;
        crate::print(&blame::printable(&format!(
            "Wrote {file}. Check these guesses against the statement:\n\n{}\nNext: gridiff hunt {file} SOLUTION\n",
            table(&draft),
            file = pasteable::path(&self.file)
        )))
    }

    fn draft_samples(&self, reference: &Path, named: &str) -> anyhow::Result<()> {
        let Drafted { draft, notes, answer, .. } =
            draft_from_samples(&self.file, &self.sample, reference, named)?;
        // A reference that fails on the sample shows that the sample was misread, or that it is no reference.
        if answer.is_ok() {
            self.write(&draft)?;
        }
        let outcome = if answer.is_ok() { "Wrote" } else { "Did not write" };

        let mut out: String = notes.iter().map(|note| format!("{note}\n")).collect();
        writeln!(out, "{outcome} {}. Check these guesses against the statement:\n", self.file.display())?;
        crate::print(&blame::printable(&(out + &table(&draft))))?;

        let answer = answer.map_err(blame::unusable)?;
        let answer = blame::excerpt(&answer, MOST_ANSWER_LINES).replace('\n', " / ");
        if answer.is_empty() {
            Problem::load(&self.file)?.ensure_reference_answers()?;
        }
        crate::print(&format!(
            "\nOn the sample, the reference prints: {answer}\nNext: gridiff hunt {} SOLUTION\n",
            pasteable::path(&self.file)
        ))
    }

    fn write(&self, draft: &Draft) -> anyhow::Result<()> {
        ensure!(
            !gridiff_runner::interrupt_flag().load(Ordering::Relaxed),
            "interrupted; nothing was written"
        );
        Ok(write_new_file(&self.file, &draft.text)?)
    }
}

/// An empty list gets no heading either.
fn write_list(out: &mut String, heading: &str, sentences: &[&str]) -> fmt::Result {
    if sentences.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{heading}:")?;
    for sentence in sentences {
        writeln!(out, "  - {sentence}")?;
    }
    Ok(())
}

/// Each line of the draft beside the reason for it.
fn table(draft: &Draft) -> String {
    let longest = draft.guesses.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0);
    let width = longest.min(MOST_COLUMN_WIDTH);
    let mut table = String::new();
    for (line, reason) in &draft.guesses {
        table += format!("  {line:width$}  {reason}").trim_end();
        table.push('\n');
    }
    table
}

/// The way to `target` from the folder of `file`, so that the two can move together.
fn relative(target: &Path, file: &Path) -> anyhow::Result<PathBuf> {
    let folder = std::path::absolute(file)?.parent().map(Path::to_path_buf).unwrap_or_default();
    let folder = folder.canonicalize().unwrap_or(folder);
    let target = target.canonicalize()?;
    let shared = target.iter().zip(&folder).take_while(|(one, other)| one == other).count();
    let mut way = PathBuf::new();
    for _ in folder.iter().skip(shared) {
        way.push("..");
    }
    way.extend(target.iter().skip(shared));
    Ok(way)
}
