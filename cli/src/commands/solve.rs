//! `gridiff solve`.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::Context;
use gridiff_harness::check::RunMode;
use gridiff_harness::draw::Picture;
use gridiff_harness::input::Sizes;
use gridiff_puzzles::builtin;

/// Print the answer to an input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridiff solve dream dream.in
  gridiff solve 5827 --route < gravity.in")]
pub(crate) struct SolveCommand {
    #[arg(help = crate::locate::SELF_CONTAINED_HELP)]
    puzzle: String,
    /// The input in the judge's format [default: standard input]
    file: Option<PathBuf>,
    /// Ask the naive reference instead of the optimized solver
    #[arg(long)]
    reference: bool,
    /// After the answer, draw the grid and a best route
    #[arg(long)]
    route: bool,
}

impl SolveCommand {
    /// Recognises `solve PUZZLE [FILE]` without clap, whose set-up takes as long as a search.
    pub(crate) fn plain() -> Option<Self> {
        let mut words = std::env::args_os().skip(1);
        if words.next()? != "solve" {
            return None;
        }
        let puzzle = words.next()?.into_string().ok()?;
        let file = words.next();
        if builtin(&puzzle).is_none() || words.next().is_some() {
            return None;
        }
        if let Some(file) = &file
            && (file.is_empty() || file.as_encoded_bytes().starts_with(b"-"))
        {
            return None;
        }
        Some(Self { puzzle, file: file.map(Into::into), reference: false, route: false })
    }

    pub(crate) fn run(self) -> anyhow::Result<()> {
        if !self.reference
            && !self.route
            && let Some(builtin) = builtin(&self.puzzle)
        {
            let answer = builtin.solve(self.open()?).with_context(|| self.source())?;
            return crate::print(&format!("{answer}\n"));
        }
        self.run_without_optimized_solver()
    }

    /// Asks the reference, or finds a route.
    fn run_without_optimized_solver(&self) -> anyhow::Result<()> {
        let problem = crate::locate::self_contained_problem(&self.puzzle)?;
        problem.ensure_has_reference()?;
        let puzzle = &problem.puzzle;
        let sizes = if builtin(&self.puzzle).is_some() { Sizes::Oversized } else { Sizes::Judge };
        let source = self.open()?;
        let case = crate::signals::uncaught(|| problem.read(source, sizes)).with_context(|| self.source())?;
        let pictures = match &case.input {
            Some(input) if self.route => Picture::of_each(puzzle, input, |_| true),
            _ => vec![],
        };
        let answer = match pictures.first().and_then(Picture::route) {
            Some(route) => route.answer.to_string(),
            None => puzzle
                .expected(&case.text, RunMode::Confirmed)
                .map_err(crate::blame::unusable)
                .with_context(|| self.source())?,
        };
        let mut out = format!("{answer}\n");
        for picture in &pictures {
            out += &format!("\n{}", picture.text_with_steps(usize::MAX));
        }
        crate::print(&out)
    }

    fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|path| path.as_os_str() != "-")
    }

    fn source(&self) -> String {
        match self.path() {
            Some(path) => path.display().to_string(),
            None => "standard input".into(),
        }
    }

    fn open(&self) -> anyhow::Result<Box<dyn Read>> {
        Ok(match self.path() {
            Some(path) => Box::new(File::open(path).with_context(|| self.source())?),
            None => Box::new(io::stdin().lock()),
        })
    }
}
