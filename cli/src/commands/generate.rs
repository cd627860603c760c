//! `gridiff gen`.

use std::io::IsTerminal;

use anyhow::{Context, ensure};
use gridiff_harness::{Puzzle, Random};

/// Print a random valid input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridiff gen dream --seed 1
  gridiff gen gravity --rows 500 --cols 500 --style zigzag > big.in")]
pub(crate) struct Gen {
    /// A name from `gridiff list`, or its BOJ number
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
    /// How to fill the grid; `gridiff list PUZZLE` has the choices
    #[arg(long, default_value = "mixed")]
    style: String,
}

impl Gen {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        const DEFAULT_SIDE: usize = 8;
        const TRIES: usize = 1000;

        let puzzle = crate::locate::puzzle(&self.puzzle)?;
        let styles = puzzle.styles();
        let style = *styles.iter().find(|style| style.name == self.style).with_context(|| {
            let names: Vec<_> = styles.iter().map(|style| style.name).collect();
            format!("{} has no style `{}`; it has {}", puzzle.name, self.style, names.join(", "))
        })?;
        let size = self.rows.zip(self.cols);
        size.map(|size| check_size(&puzzle, size)).transpose()?;
        let seed = self.seed.unwrap_or_else(super::fresh_seed);
        if self.seed.is_none() && std::io::stderr().is_terminal() {
            eprintln!("--seed {seed}");
        }
        let mut random = Random::new(seed);
        let input = (0..TRIES).find_map(|_| match size {
            Some(size) => puzzle.generate(style, size, &mut random),
            None => puzzle.generate_in(style, DEFAULT_SIDE, &mut random),
        });
        let input = input
            .with_context(|| format!("a {} grid of that size has no room for its tiles", puzzle.name))?;
        crate::print(&puzzle.write(&input))
    }
}

fn check_size(puzzle: &Puzzle, (rows, cols): (usize, usize)) -> anyhow::Result<()> {
    for (name, len, allowed) in [("rows", rows, &puzzle.shape.rows), ("cols", cols, &puzzle.shape.cols)] {
        ensure!(
            allowed.contains(&len),
            "--{name} {len}: {} allows {} to {}",
            puzzle.name,
            allowed.start(),
            allowed.end()
        );
    }
    ensure!(!puzzle.shape.square || rows == cols, "the grids of {} are square", puzzle.name);
    Ok(())
}
