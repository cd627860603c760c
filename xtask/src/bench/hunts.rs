//! `gridiff hunt` against the shell loop that it replaces, in grids per second.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::ensure;

use super::hunt_report::report_of;
use super::options::Bench;
use super::peers;
use crate::tools;

/// `$1` rounds of generator, brute force (`$5`) and solution (the rest), as contestants write it.
const SHELL_LOOP: &str = r#"
rounds=$1 python=$2 generator=$3 puzzle=$4 brute=$5; shift 5
for seed in $(seq "$rounds"); do
    "$python" "$generator" "$puzzle" "$seed" > in.txt
    "$brute" < in.txt > right.txt
    "$@" < in.txt > mine.txt
    diff -w right.txt mine.txt || exit
done"#;

const LOOP_ROUNDS: u32 = 100;

/// Grids of the size that the loop runs, so that like is compared with like.
const HUNT: &[&str] = &["--seed", "1", "--time", "5s", "--max-cells", "36", "--no-sanitizers"];

pub(super) fn run(bench: &Bench, scratch: &Path) -> anyhow::Result<()> {
    let own = |name: &str| tools::checkout().join("cli/tests/programs").join(name);
    let mut programs =
        vec![("dream", own("dream.cpp")), ("dream", own("dream.py")), ("dream", own("Main.java"))];
    programs.extend(
        bench
            .hunted
            .iter()
            .map(|path| anyhow::Ok((peers::puzzle_of(path)?.name, std::path::absolute(path)?)))
            .collect::<Result<Vec<_>, _>>()?,
    );
    // `python3` may be a version manager's script, which takes longer to start than Python itself.
    let python = tools::output(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    println!("\n| Program | Shell loop, grids/s | `hunt`, grids/s | Ratio |\n|---|--:|--:|--:|");
    for (puzzle, source) in programs {
        let mut shell = Command::new("bash");
        shell
            .args(["-c", SHELL_LOOP, "loop", &LOOP_ROUNDS.to_string()])
            .arg(&python)
            .arg(peers::sources().join("generator.py"))
            .arg(puzzle);
        shell
            .arg(peers::compile(&peers::sources().join(format!("{puzzle}.cpp")), scratch)?)
            .args(by_hand(&source, &python, scratch)?);
        let started = Instant::now();
        tools::output(shell.current_dir(scratch))?;
        let looped = f64::from(LOOP_ROUNDS) / started.elapsed().as_secs_f64();

        let mut hunt = Command::new(scratch.join("bin/gridiff"));
        let report = report_of(hunt.args(["hunt", puzzle]).arg(&source).args(HUNT))?;
        ensure!(report.verdict == "none-found", "{} is not right", source.display());
        let hunted = report.rate();
        println!("| {} | {looped:.1} | {hunted:.0} | {:.0}x |", tools::file_name(&source), hunted / looped);
    }
    Ok(())
}

/// The command with which the loop runs a solution.
fn by_hand(source: &Path, python: &str, scratch: &Path) -> anyhow::Result<Vec<PathBuf>> {
    match source.extension().and_then(|extension| extension.to_str()) {
        Some("py") => Ok(vec![python.into(), source.into()]),
        Some("java") => {
            ensure!(tools::file_name(source) == "Main.java", "a Java program must be Main.java");
            tools::output(Command::new("javac").arg("-d").arg(scratch).arg(source))?;
            Ok(vec!["java".into(), "Main".into()])
        }
        _ => Ok(vec![peers::compile(source, scratch)?]),
    }
}
