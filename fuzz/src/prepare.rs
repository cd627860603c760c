//! Gives a plain `cargo fuzz run` the corpus and the limits that `cargo xtask fuzz` would.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use gridiff_harness::files::write_file;
use gridiff_puzzles::histories::{Bytes, Target};

use crate::{Fuzzer, give_up};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus");

impl Fuzzer {
    /// Seeds the default corpus, and starts this program again with default flags: libFuzzer takes flags from
    /// nowhere else. The user's own come later, and so win.
    pub(crate) fn restart_with_defaults(&self) {
        if env::var_os(Target::PREPARED_VARIABLE).is_some() {
            return;
        }
        let args: Vec<_> = env::args_os().skip(1).collect();
        let default_corpus = Path::new("fuzz/corpus").join(self.target.to_string());
        if let Some(corpus) = args.iter().map(PathBuf::from).find(|arg| arg.ends_with(&default_corpus)) {
            self.sow(&corpus)
                .unwrap_or_else(|error| give_up(&format!("cannot seed {}: {error}", corpus.display())));
        }
        // libFuzzer cuts a file that it is asked to run or minimize to `-max_len`.
        let has_file = args.iter().any(|arg| Path::new(arg).is_file());
        let max_len = (!has_file).then(|| format!("-max_len={}", self.target.max_len()));
        let error = env::current_exe().map_or_else(
            |error| error,
            |program| {
                Command::new(program)
                    .args(Target::LIMITS)
                    .args(max_len)
                    .args(args)
                    .env(Target::PREPARED_VARIABLE, "1")
                    .exec()
            },
        );
        give_up(&format!("cannot start again with the default limits: {error}"))
    }

    fn sow(&self, corpus: &Path) -> io::Result<()> {
        for seed in self.seeds()? {
            let path = corpus.join(sha1_smol::Sha1::from(&seed).digest().to_string());
            if !path.exists() {
                write_file(&path, seed)?;
            }
        }
        Ok(())
    }

    fn seeds(&self) -> io::Result<Vec<Vec<u8>>> {
        let mut seeds = Vec::new();
        for set in &self.sets {
            let puzzle = set.builtin.to_puzzle_in(Path::new(CORPUS))?;
            let grids: Vec<_> = puzzle.stored.iter().map(|input| input.all_grids()[0].clone()).collect();
            seeds.extend(self.target.seeds(set, &grids));
        }
        if self.target.bytes == Bytes::Text {
            for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/seeds/parse"))? {
                seeds.push(fs::read(entry?.path())?);
            }
        }
        Ok(seeds)
    }
}
