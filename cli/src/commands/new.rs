//! `gridiff new`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::ensure;
use gridiff_runner::problem::{Drafted, draft_from_samples};
use gridiff_runner::write_new_file;

use crate::blame;

/// Draft a puzzle file for any problem from a sample input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridiff new tomato.toml --sample sample.in --reference brute.py
  gridiff hunt tomato.toml my.cpp")]
pub(crate) struct New {
    /// The puzzle file to write
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    /// A sample input; more samples give better guesses
    #[arg(long, required = true, num_args = 1.., value_name = "SAMPLE.in")]
    sample: Vec<PathBuf>,
    /// A solution that you trust, however slow
    #[arg(long, value_name = "BRUTE")]
    reference: PathBuf,
}

impl New {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        ensure!(!self.file.exists(), "{} exists; remove it, or choose another name", self.file.display());
        ensure!(self.reference.is_file(), "{} does not exist", self.reference.display());
        crate::signals::catch()?;
        let named = relative(&self.reference, &self.file)?;
        let Drafted { draft, notes, answer, .. } =
            draft_from_samples(&self.file, &self.sample, &self.reference, &named.to_string_lossy())?;
        ensure!(
            !gridiff_runner::interrupt_flag().load(Ordering::Relaxed),
            "interrupted; nothing was written"
        );
        // A reference that fails on the sample shows that the sample was misread, or that it is no reference.
        let outcome = if answer.is_ok() { "Wrote" } else { "Did not write" };
        answer.is_ok().then(|| write_new_file(&self.file, &draft.text)).transpose()?;

        let mut out: String = notes.iter().map(|note| format!("{note}\n")).collect();
        writeln!(out, "{outcome} {}. Check these guesses against the statement:\n", self.file.display())?;
        let width = draft.guesses.iter().map(|guess| guess.0.chars().count()).max().unwrap_or(0);
        for (line, doubt) in &draft.guesses {
            writeln!(out, "{}", format!("  {line:width$}  {doubt}").trim_end())?;
        }
        crate::print(&blame::printable(&out))?;

        let answer = blame::excerpt(&answer.map_err(blame::unusable)?, 8).replace('\n', " / ");
        crate::print(&format!(
            "\nOn the sample, the reference prints: {answer}\nNext: gridiff hunt {} SOLUTION\n",
            self.file.display()
        ))
    }
}

/// The way to `target` from the folder of `file`, so that the two can move together.
fn relative(target: &Path, file: &Path) -> anyhow::Result<PathBuf> {
    let folder = std::path::absolute(file)?.parent().map(Path::to_path_buf).unwrap_or_default();
    let (target, folder) = (target.canonicalize()?, folder.canonicalize().unwrap_or(folder));
    let shared = target.iter().zip(&folder).take_while(|(one, other)| one == other).count();
    Ok(folder.iter().skip(shared).map(|_| "..".as_ref()).chain(target.iter().skip(shared)).collect())
}
