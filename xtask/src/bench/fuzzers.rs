//! The `dream` target's executions a second, against those of an earlier commit.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use gridiff_campaign::Sanitizer;
use gridiff_campaign::fuzz::engine;
use gridiff_puzzles::builtin;
use gridiff_puzzles::histories::Target;

use super::peers;
use super::stopwatch::median;
use crate::project::{self, Checkout, fuzz_build};
use crate::tools;

const ROUNDS: usize = 5;

pub(super) fn run(commit: &str, seed: u64) -> anyhow::Result<()> {
    let (target, scratch) =
        (Target::of_grids(builtin("dream").context("it is built in")?), tempfile::tempdir()?);
    let earlier = scratch.path().join("earlier");
    peers::check_out(commit, &earlier)?;
    let build = |sanitizer| {
        let folders = [
            fuzz_build::build(&earlier, sanitizer, false)?,
            fuzz_build::build(tools::checkout(), sanitizer, false)?,
        ];
        anyhow::Ok(folders.map(|folder| folder.join(target.to_string())))
    };
    let builds =
        [("No sanitizer", build(Sanitizer::None)?), ("AddressSanitizer", build(Sanitizer::Address)?)];
    let rate = |program: &Path, args: &[String]| {
        let mut command = Command::new(program);
        engine::add_defaults(&mut command, Some(target.max_len()), scratch.path());
        let started = Instant::now();
        let ended = engine::run(command.arg(format!("-seed={seed}")).args(args), |_| Ok(true))?;
        ensure!(ended.is_well, "{} failed:\n{}", program.display(), ended.pulse.tail());
        Ok((ended.pulse.executions, started.elapsed().as_secs_f64()))
    };

    // The earlier fuzzer grows the corpus, so that it is not one that suits today's.
    let corpus = scratch.path().join("corpus");
    for seed in project::seeds_of(&Checkout::at(tools::checkout())?, target)? {
        tools::write(&corpus.join(tools::sha1(&seed)), seed)?;
    }
    rate(&builds[0].1[0], &["-max_total_time=30".into(), corpus.display().to_string()])?;
    let files: Vec<_> = tools::list_folder(&corpus)?.iter().map(|path| path.display().to_string()).collect();
    let fuzzing = |program: &Path| {
        let found = tempfile::tempdir()?;
        let folders = [found.path(), &corpus].map(|folder| folder.display().to_string());
        rate(program, &[&["-max_total_time=10".into()], &folders[..]].concat())
            .map(|(runs, seconds)| runs as f64 / seconds)
    };
    let replaying = |program: &Path| {
        const RUNS: usize = 20;
        rate(program, &[&[format!("-runs={RUNS}")], &files[..]].concat())
            .map(|(_, seconds)| (RUNS * files.len()) as f64 / seconds)
    };

    println!("Executions a second of `dream` on one core, from one corpus of {} inputs.\n", files.len());
    println!("| Build | Work | {commit} | Now | Ratio |\n|---|---|--:|--:|--:|");
    for (build, programs) in &builds {
        for (work, measure) in
            [("fuzzing", &fuzzing as &dyn Fn(&Path) -> anyhow::Result<f64>), ("replaying", &replaying)]
        {
            let mut rates = [vec![], vec![]];
            for side in (0..ROUNDS).flat_map(|_| [0, 1]) {
                rates[side].push(measure(&programs[side])?);
            }
            let [before, now] = rates.map(median);
            println!("| {build} | {work} | {before:.0} | {now:.0} | {:.2}x |", now / before);
        }
    }
    Ok(())
}
