//! `gridiff list`.

use std::fmt::Write;

use gridiff_puzzles::BUILTINS;

/// List the built-in puzzles, or one puzzle's generator styles and known mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridiff list\n  gridiff list dream")]
pub(crate) struct List {
    /// A puzzle to describe
    puzzle: Option<String>,
}

impl List {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut out = String::new();
        let Some(argument) = self.puzzle else {
            writeln!(out, "{:9}{:7}{:11}{:14}TITLE", "NAME", "BOJ", "LARGEST", "LIMITS")?;
            for builtin in BUILTINS {
                let shape = builtin.grid_shape();
                let largest = format!("{}x{}", shape.rows.end(), shape.cols.end());
                let limits =
                    format!("{} s, {} MB", builtin.limits.time.as_secs_f64(), builtin.limits.memory_mb);
                writeln!(
                    out,
                    "{:9}{:<7}{largest:11}{limits:14}{}",
                    builtin.name, builtin.boj, builtin.title
                )?;
            }
            return crate::print(&out);
        };
        let puzzle = crate::locate::self_contained_problem(&argument)?.puzzle;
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
        crate::print(&out)
    }
}
