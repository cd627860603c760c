//! Times whole processes against each other.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use gridiff_harness::input::Random;

use crate::tools;

/// A command line.
pub(super) type Contender = Vec<PathBuf>;

#[derive(Clone, Default)]
pub(super) struct Measure {
    pub(super) millis: f64,
    pub(super) megabytes: f64,
    pub(super) answer: String,
}

pub(super) fn median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

pub(super) struct Stopwatch(pub(super) PathBuf);

impl Stopwatch {
    fn once(&self, contender: &Contender, input: &Path) -> anyhow::Result<Measure> {
        // cargo sets a library path, which would slow every dynamically linked peer's start.
        let printed = tools::output(
            Command::new(&self.0).args(contender).env_remove("LD_LIBRARY_PATH").stdin(File::open(input)?),
        )?;
        let mut words = printed.split_whitespace().rev();
        let mut number = || {
            words.next().and_then(|word| word.parse::<f64>().ok()).context("the stopwatch printed no time")
        };
        let kilobytes = number()?;
        let nanos = number()?;
        Ok(Measure { millis: nanos / 1e6, megabytes: kilobytes / 1024.0, answer: words.collect() })
    }

    /// Each contender's median run. Every round has an order of its own: a run leaves the caches
    /// warm or cold for the next.
    pub(super) fn race(
        &self,
        contenders: &[Contender],
        input: &Path,
        rounds: usize,
    ) -> anyhow::Result<Vec<Measure>> {
        let mut runs = vec![Vec::new(); contenders.len()];
        let mut random = Random::new(0);
        for _ in 0..rounds {
            let mut waiting: Vec<_> = (0..contenders.len()).collect();
            while !waiting.is_empty() {
                let index = waiting.swap_remove(random.below(waiting.len()));
                runs[index].push(self.once(&contenders[index], input)?);
            }
        }
        let median = |mut runs: Vec<Measure>| {
            ensure!(
                runs.iter().all(|run| run.answer == runs[0].answer),
                "answers vary on {}",
                input.display()
            );
            runs.sort_by(|one, other| one.millis.total_cmp(&other.millis));
            Ok(runs.swap_remove(runs.len() / 2))
        };
        runs.into_iter().map(median).collect()
    }
}
