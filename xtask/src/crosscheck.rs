//! `cargo xtask crosscheck`.

use gridiff_harness::BUILTINS;

use crate::Status;
use crate::progress::Progress;
use crate::store::Store;

/// Check symmetries, embeddings and routes on random grids up to full size
#[derive(clap::Args)]
pub(crate) struct Crosscheck {
    /// Grids for each puzzle. One in 500 is of full size, and one in 10 of middle size
    #[arg(long, default_value = "20000", value_name = "N")]
    grids: u64,
    /// The first grid's seed; each further grid takes the next
    #[arg(long, default_value = "0", value_name = "N")]
    seed: u64,
}

impl Crosscheck {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        for builtin in BUILTINS {
            let (lineup, progress) = (store.lineup(builtin)?, Progress::new(self.grids, "grids"));
            for (done, seed) in (0..self.grids).map(|done| (done, self.seed.wrapping_add(done))) {
                let side = match seed {
                    _ if seed.is_multiple_of(500) => 2 * lineup.puzzle.shape.rows.end(),
                    _ if seed.is_multiple_of(10) => 80,
                    _ => 12,
                };
                if let Err(complaint) = lineup.crosscheck(seed, side) {
                    println!(
                        "{}: {complaint}To see it: {}",
                        builtin.name,
                        store.command(&format!("crosscheck --seed {seed} --grids 1"))
                    );
                    return Ok(Status::Faulty);
                }
                progress.show(done + 1, builtin.name);
            }
            drop(progress);
            println!("{}: {} grids pass.", builtin.name, self.grids);
        }
        Ok(Status::Clean)
    }
}
