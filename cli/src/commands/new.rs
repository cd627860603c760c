//! `gridiff new`.

use std::fmt::Write;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridiff_harness::{Rigor, Sizes, Sketch};
use gridiff_runner::{Problem, draft, write_new_file};

use crate::blame;

/// Draft a puzzle file for any grid problem from a sample input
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
        let read = |path: &PathBuf| {
            (|| anyhow::Ok(Sketch::clean(File::open(path)?)?))().with_context(|| path.display().to_string())
        };
        let samples = self.sample.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
        let sketch = Sketch::infer(&samples.iter().map(String::as_str).collect::<Vec<_>>());
        let sketch = sketch.with_context(|| {
            format!(
                "{}: no grid was recognised: sizes must stand above rows of equal length",
                self.sample[0].display()
            )
        })?;
        let draft = draft(&sketch, &relative(&self.reference, &self.file)?.to_string_lossy());
        write_new_file(&self.file, &draft.text)?;

        let mut out =
            format!("Wrote {}. Check these guesses against the statement:\n\n", self.file.display());
        let width = draft.guesses.iter().map(|guess| guess.0.chars().count()).max().unwrap_or(0);
        for (line, doubt) in &draft.guesses {
            writeln!(out, "  {line:width$}  {doubt}")?;
        }
        crate::print(&blame::printable(&out))?;

        crate::signals::catch()?;
        let problem = Problem::load(&self.file)?;
        let case = problem.read(samples[0].as_bytes(), Sizes::Judge)?;
        let answer = problem.puzzle.expected(&case.text, Rigor::Confirmed).map_err(blame::unusable)?;
        let answer = blame::excerpt(&answer, 8).replace('\n', " / ");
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
