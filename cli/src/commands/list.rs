//! `gridiff list`.

use std::fmt::{self, Write};

use gridiff_harness::check::Puzzle;
use gridiff_puzzles::BUILTINS;

/// List the built-in puzzles, or one puzzle's generator styles and known mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridiff list\n  gridiff list dream")]
pub(crate) struct ListCommand {
    /// A puzzle to describe
    puzzle: Option<String>,
}

impl ListCommand {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut out = String::new();
        match &self.puzzle {
            Some(argument) => describe(&mut out, &crate::locate::self_contained_problem(argument)?.puzzle)?,
            None => list_builtins(&mut out)?,
        }
        crate::print(&out)
    }
}

fn list_builtins(out: &mut String) -> fmt::Result {
    writeln!(out, "{:9}{:7}{:11}{:14}TITLE", "NAME", "BOJ", "LARGEST", "LIMITS")?;
    for builtin in BUILTINS {
        let shape = builtin.grid_shape();
        let largest = format!("{}x{}", shape.rows.end(), shape.cols.end());
        let limits = format!("{} s, {} MB", builtin.limits.time.as_secs_f64(), builtin.limits.memory_mb);
        writeln!(out, "{:9}{:<7}{largest:11}{limits:14}{}", builtin.name, builtin.boj, builtin.title)?;
    }
    Ok(())
}

fn describe(out: &mut String, puzzle: &Puzzle) -> fmt::Result {
    writeln!(out, "Styles:")?;
    for style in puzzle.styles() {
        writeln!(out, "  {:11}{}", style.name, style.about)?;
    }
    if !puzzle.expertise.mistakes.is_empty() {
        writeln!(out, "\nKnown mistakes:")?;
        for mistake in puzzle.expertise.mistakes {
            let note = if mistake.disputed { " (disputed)" } else { "" };
            writeln!(out, "  {}{note}\n      {}", mistake.name, mistake.sentence)?;
        }
    }
    Ok(())
}
