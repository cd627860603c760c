//! `cargo xtask crosscheck`.

use anyhow::anyhow;
use gridiff_campaign::{Build, Progress, Solvers, Specimen, Status};
use gridiff_harness::check::RunMode;
use gridiff_harness::history::History;
use gridiff_harness::worker::Care;
use gridiff_puzzles::Builtin;

use crate::args::one_or_all;

use crate::failures;
use crate::project::Checkout;

/// The reference judges all, and is audited.
const AUDITED: Care = Care { mode: RunMode::Confirmed, ..Care::QUICK };

const FULL_SIZE_EVERY: u64 = 500;
const MIDDLE_SIZE_EVERY: u64 = 10;
const MIDDLE_SIDE: usize = 80;
const SMALL_SIDE: usize = 12;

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
    pub(crate) fn run(self, checkout: &Checkout) -> anyhow::Result<Status> {
        let mut failed = Vec::new();
        for builtin in one_or_all(self.puzzle) {
            match self.first_failure(checkout, builtin)? {
                None => println!("{}: {} grids pass.", builtin.name, self.grids),
                Some((seed, history)) => {
                    println!("{}: the grid of seed {seed} fails.", builtin.name);
                    failed.push(Specimen::new(builtin.name, history));
                }
            }
        }
        let findings = failures::triage(checkout, "crosscheck", &failed)?;
        if !findings.is_empty() {
            println!("\n{findings}{}", findings.summary());
        }
        Ok(Status::faulty_if(!findings.is_empty()))
    }

    fn first_failure(
        &self,
        checkout: &Checkout,
        builtin: &Builtin,
    ) -> anyhow::Result<Option<(u64, History)>> {
        let diff = checkout.solver_set(builtin)?.into_diff();
        let replayer = diff.replayer(checkout.launch(builtin.name, Build::Plain)?);
        let progress = Progress::new(self.grids, "grids");
        for done in 0..self.grids {
            let seed = self.seed.wrapping_add(done);
            let relatives = diff.suite().crosscheck_history(seed, longest_side(builtin, seed));
            let grid = History::new(relatives.feeds.first().cloned());
            for (history, care) in [(grid, AUDITED), (relatives, Care::QUICK)] {
                if replayer.run(&history, care).map_err(|error| anyhow!(error))?.is_some() {
                    return Ok(Some((seed, history)));
                }
            }
            progress.show(done + 1, builtin.name);
        }
        Ok(None)
    }
}

fn longest_side(builtin: &Builtin, seed: u64) -> usize {
    if seed.is_multiple_of(FULL_SIZE_EVERY) {
        2 * builtin.grid_shape().rows.end()
    } else if seed.is_multiple_of(MIDDLE_SIZE_EVERY) {
        MIDDLE_SIDE
    } else {
        SMALL_SIDE
    }
}
