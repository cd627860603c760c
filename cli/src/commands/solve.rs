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
pub(crate) struct Solve {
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

impl Solve {
    /// Recognises `solve PUZZLE [FILE]` without clap, whose set-up takes as long as a search.
    pub(crate) fn plain() -> Option<Self> {
        let mut words = std::env::args_os().skip(1);
        let (command, puzzle, file) = (words.next()?, words.next()?.into_string().ok()?, words.next());
        let is_plain = command == "solve" && builtin(&puzzle).is_some() && words.next().is_none();
        let is_flag =
            file.as_ref().is_some_and(|file| file.is_empty() || file.as_encoded_bytes().starts_with(b"-"));
        (is_plain && !is_flag).then(|| Self {
            puzzle,
            file: file.map(Into::into),
            reference: false,
            route: false,
        })
    }

    pub(crate) fn run(self) -> anyhow::Result<()> {
        if let Some(builtin) = builtin(&self.puzzle).filter(|_| !self.reference && !self.route) {
            let answer = builtin.solve(self.open()?).with_context(|| self.source())?;
            return crate::print(&format!("{answer}\n"));
        }
        let problem = crate::locate::self_contained_problem(&self.puzzle)?;
        let (puzzle, sizes) =
            (&problem.puzzle, builtin(&self.puzzle).map_or(Sizes::Judge, |_| Sizes::Oversized));
        let source = self.open()?;
        let case = crate::signals::uncaught(|| problem.read(source, sizes)).with_context(|| self.source())?;
        let pictures =
            case.input.as_ref().map_or(vec![], |input| Picture::of_each(puzzle, input, |_| self.route));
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
        self.path().map_or("standard input".into(), |path| path.display().to_string())
    }

    fn open(&self) -> anyhow::Result<Box<dyn Read>> {
        Ok(match self.path() {
            Some(path) => Box::new(File::open(path).with_context(|| self.source())?),
            None => Box::new(io::stdin().lock()),
        })
    }
}
