//! `cargo xtask crosscheck`.

use gridiff_puzzles::histories::History;
use gridiff_puzzles::{BUILTINS, Builtin};

use crate::Status;
use crate::progress::Progress;
use crate::replay::{Build, Care, Replayer};
use crate::store::Store;
use crate::triage::Triage;

/// Check symmetries, embeddings and routes on random grids up to full size
#[derive(clap::Args)]
pub(crate) struct Crosscheck {
    /// One puzzle [default: all]
    #[arg(value_parser = crate::args::puzzle_named)]
    puzzle: Option<&'static Builtin>,
    /// Grids for each puzzle. One in 500 is of full size, and one in 10 of middle size
    #[arg(long, default_value = "20000", value_name = "N")]
    grids: u64,
    /// The first grid's seed; each further grid takes the next
    #[arg(long, default_value = "0", value_name = "N")]
    seed: u64,
}

impl Crosscheck {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        let mut failed = Vec::new();
        for builtin in self.puzzle.map_or(BUILTINS.to_vec(), |puzzle| vec![puzzle]) {
            match self.first_failure(&Replayer::new(store, builtin, Build::Plain)?)? {
                None => println!("{}: {} grids pass.", builtin.name, self.grids),
                Some((seed, history)) => {
                    println!("{}: the grid of seed {seed} fails.", builtin.name);
                    failed.push((builtin, history));
                }
            }
        }
        let findings = Triage::of_failures(store, "crosscheck", failed)?;
        if !findings.is_empty() {
            println!("\n{findings}{}", findings.summary());
        }
        Ok(Status::faulty_if(!findings.is_empty()))
    }

    fn first_failure(&self, replayer: &Replayer) -> anyhow::Result<Option<(u64, History)>> {
        let (set, progress) = (&replayer.set, Progress::new(self.grids, "grids"));
        for (done, seed) in (0..self.grids).map(|done| (done, self.seed.wrapping_add(done))) {
            let side = match seed {
                _ if seed.is_multiple_of(500) => 2 * set.builtin.grid_shape().rows.end(),
                _ if seed.is_multiple_of(10) => 80,
                _ => 12,
            };
            let relatives = set.crosscheck_history(seed, side);
            let grid = History::new(relatives.feeds.iter().take(1).cloned());
            for (history, care) in [(grid, Care::Audited), (relatives, Care::Quick)] {
                if replayer.run(&history, care)?.is_some() {
                    return Ok(Some((seed, history)));
                }
            }
            progress.show(done + 1, set.builtin.name);
        }
        Ok(None)
    }
}
