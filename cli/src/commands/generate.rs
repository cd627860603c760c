//! `gridiff gen`.

use std::io::IsTerminal;

use anyhow::{Context, bail, ensure};
use gridiff_harness::check::{Puzzle, Unusable};
use gridiff_harness::input::{Input, Random, Style};
use gridiff_runner::problem::Problem;

use crate::locate::GivenArgs;

const DEFAULT_SIDE: usize = 8;
const TRIES: usize = 1000;

/// Print a random valid input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridiff gen dream --seed 1
  gridiff gen gravity --rows 500 --cols 500 --style zigzag > big.in")]
pub(crate) struct GenCommand {
    #[arg(value_name = "PROBLEM", help = crate::locate::HELP)]
    puzzle: String,
    /// The same seed gives the same input on every machine [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The number of rows [default: random, up to about 8]
    #[arg(long, value_name = "R", requires = "cols")]
    rows: Option<usize>,
    /// The number of columns
    #[arg(long, value_name = "C", requires = "rows")]
    cols: Option<usize>,
    /// About how long arrays are [default: random, up to about 8]
    #[arg(long, value_name = "N", conflicts_with_all = ["rows", "style"])]
    length: Option<usize>,
    /// How to fill the grid; `gridiff list PUZZLE` has the choices
    #[arg(long, default_value = Style::MIXED)]
    style: String,
    #[command(flatten)]
    given: GivenArgs,
}

impl GenCommand {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let seed = self.seed.unwrap_or_else(super::fresh_seed);
        let argument = crate::locate::with_piped_statement(self.puzzle.clone())?;
        let problem = crate::locate::problem(&argument, &self.given, &drop)?.seeded(seed);
        let is_vouched =
            problem.generator.is_some() && self.takes_any_input() || problem.first_doubt().is_none();
        if !is_vouched {
            for sentence in problem.unread() {
                eprintln!(
                    "note: the input may break what was not understood: {}",
                    crate::blame::printable(sentence)
                );
            }
        }
        let Problem { puzzle, tests, generator, .. } = problem;
        let style = self.style_of(&puzzle)?;
        if self.seed.is_none() && std::io::stderr().is_terminal() {
            eprintln!("--seed {seed}");
        }
        let text = match (generator, tests) {
            (Some(generator), _) if self.takes_any_input() => {
                generator.generate(seed.try_into().context("--seed: a generator takes one below 2^32")?)?
            }
            (_, Some(tests)) if self.takes_any_input() => tests.generate(0)?,
            _ => self.generate(&puzzle, style, seed)?,
        };
        crate::print(&text)
    }

    fn size(&self) -> Option<(usize, usize)> {
        self.rows.zip(self.cols)
    }

    /// Whether no flag asks for what a problem's own generator cannot be told.
    fn takes_any_input(&self) -> bool {
        self.size().is_none() && self.length.is_none() && self.style == Style::MIXED
    }

    fn style_of(&self, puzzle: &Puzzle) -> anyhow::Result<Style> {
        let styles = puzzle.styles();
        if let Some(style) = styles.iter().find(|style| style.name == self.style) {
            return Ok(*style);
        }
        let names: Vec<_> = styles.iter().map(|style| style.name).collect();
        bail!("{} has no style `{}`; it has {}", puzzle.name, self.style, names.join(", "))
    }

    /// Tries until an input keeps the puzzle's promises.
    fn generate(&self, puzzle: &Puzzle, style: Style, seed: u64) -> anyhow::Result<String> {
        if let Some(size) = self.size() {
            check_size(puzzle, size)?;
        }
        let mut random = Random::new(seed);
        let mut obstacle = "that size has no room for all that the constraints ask".to_string();
        for _ in 0..TRIES {
            let input = match (self.size(), self.length) {
                (Some(size), _) => puzzle.generate(style, size, &mut random),
                (None, Some(length)) => puzzle.generate_long(length, &mut random),
                (None, None) => puzzle.generate_in(style, DEFAULT_SIDE, &mut random),
            };
            let Some(input) = input else { continue };
            let text = puzzle.write(&input);
            match puzzle.check_promises(&text) {
                Ok(()) => return Ok(text),
                Err(Unusable::Excluded(objection)) => {
                    obstacle = format!("each broke a promise; try another --style ({objection})")
                }
                Err(unusable) => return Err(crate::blame::unusable(unusable)),
            }
        }
        bail!("{TRIES} tries gave no input of {}: {obstacle}", puzzle.name)
    }
}

fn check_size(puzzle: &Puzzle, (rows, cols): (usize, usize)) -> anyhow::Result<()> {
    let schema = puzzle.narrowest_schema();
    let shape =
        schema.grid_shape().with_context(|| format!("--rows and --cols: {} has no grid", puzzle.name))?;
    for (name, len, allowed) in [("rows", rows, &shape.rows), ("cols", cols, &shape.cols)] {
        ensure!(
            allowed.contains(&len),
            "--{name} {len}: {} allows {} to {}",
            puzzle.name,
            allowed.start(),
            allowed.end()
        );
    }
    ensure!(!shape.square || rows == cols, "the grids of {} are square", puzzle.name);
    let values = schema.least_elements_with(rows, cols);
    let most = Input::MOST_VALUES;
    ensure!(values <= most, "such an input has {values} cells and list entries; the limit is {most}");
    Ok(())
}
