//! Gives a plain `cargo fuzz run` the corpus that `cargo xtask fuzz` would.

use std::path::Path;
use std::{fs, io};

use gridiff_harness::files::{list_folder, write_file};
use gridiff_puzzles::histories::{Bytes, SolverSet, Target};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus");
const PARSE_SEEDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/seeds/parse");

/// Adds the seeds that the corpus lacks.
pub(crate) fn sow<'a>(
    corpus: &Path,
    target: Target,
    sets: impl Iterator<Item = &'a SolverSet>,
) -> io::Result<()> {
    let mut seeds = Vec::new();
    for set in sets {
        let puzzle = set.builtin.to_puzzle_in(Path::new(CORPUS))?;
        let grids: Vec<_> = puzzle.stored.iter().map(|input| input.all_grids()[0].clone()).collect();
        seeds.extend(target.seeds(set, &grids));
    }
    if target.bytes == Bytes::Text {
        for path in list_folder(Path::new(PARSE_SEEDS))? {
            seeds.push(fs::read(path)?);
        }
    }
    for seed in seeds {
        let path = corpus.join(sha1_smol::Sha1::from(&seed).digest().to_string());
        if !path.exists() {
            write_file(&path, seed)?;
        }
    }
    Ok(())
}
