//! `cargo xtask repro`.

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::bail;
use gridiff_harness::draw::Picture;
use gridiff_puzzles::histories::{History, Target};

use crate::args::{Sanitizer, target_named};
use crate::artifact::is_artifact;
use crate::case::StoredCase;
use crate::replay::{Build, Replayer};
use crate::specimen::Specimen;
use crate::store::Store;
use crate::{Status, snapshot, specimen_file};

/// Draw a case's grid and route, and give each solver's answer
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask repro dream/sample\n  cargo xtask repro fuzz/artifacts/dream/crash-0a1b"
)]
pub(crate) struct Repro {
    /// A case's name, an artifact, a grid file or a history file
    #[arg(value_name = "CASE | FILE")]
    what: PathBuf,
    /// The puzzle, or an artifact's target, where neither the folder nor the text tells
    #[arg(long, value_parser = target_named)]
    puzzle: Option<Target>,
    /// Whether to try a sanitizer [default: if the case needs one, or an artifact does not fail without]
    #[arg(long, short)]
    sanitizer: Option<Sanitizer>,
}

impl Repro {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        let specimens = match self.what.exists() {
            true => specimen_file::load(&self.what, self.puzzle)?,
            false => vec![stored(store, &self.what, self.puzzle)?],
        };
        let tries_sanitizer = match self.sanitizer {
            Some(sanitizer) => sanitizer == Sanitizer::Address,
            None => specimens[0].needs_sanitizer || self.what.exists() && is_artifact(&self.what),
        };
        let mut passed = None;
        for build in [Build::Plain].into_iter().chain(tries_sanitizer.then_some(Build::Sanitized)) {
            for specimen in &specimens {
                let replayer = Replayer::new(store, specimen.builtin, build)?;
                if let Some(failing) = specimen.examine(&replayer)? {
                    // An artifact has inputs that only came with it; a history that was written down is shown whole.
                    let is_whole = failing.history == specimen.history && !is_artifact(&self.what);
                    let isolated = if is_whole { None } else { Some(replayer.isolate(failing.clone())?) };
                    if !show(&replayer, &isolated.as_ref().unwrap_or(&failing).history)? {
                        println!(
                            "\nThis run passed, but the one before it failed: {}.",
                            failing.failure.detail
                        );
                    }
                    return Ok(Status::Faulty);
                }
                passed = Some((replayer, specimen));
            }
        }
        match passed {
            Some((replayer, specimen)) if specimens.len() == 1 => {
                // The other inputs of an artifact of grids are only its first, embedded or turned.
                let first = History::new(specimen.history.feeds.iter().take(1).cloned());
                let is_of_grids = is_artifact(&self.what) && replayer.set.as_grid(&first).is_some();
                Ok(Status::faulty_if(show(&replayer, if is_of_grids { &first } else { &specimen.history })?))
            }
            _ => {
                println!("All parsers agree on this text.");
                Ok(Status::Clean)
            }
        }
    }
}

/// A case by its name, with or without puzzle and group before it.
fn stored(store: &Store, name: &Path, target: Option<Target>) -> anyhow::Result<Specimen> {
    let (name, puzzle) = (name.to_string_lossy(), target.and_then(|target| target.builtin));
    let mut cases = StoredCase::all(store)?;
    cases.retain(|case| {
        let names = [case.id(), format!("{}/{}", case.builtin.name, case.name), case.name.clone()];
        names.contains(&name.to_string()) && puzzle.is_none_or(|puzzle| puzzle.name == case.builtin.name)
    });
    match &cases[..] {
        [] => bail!("`{name}` is neither a file nor a case in corpus/"),
        [case] => case.specimen(),
        _ => bail!("`{name}` may be {}", cases.iter().map(|case| case.id()).collect::<Vec<_>>().join(" or ")),
    }
}

/// Returns whether any solver is wrong.
fn show(replayer: &Replayer, history: &History) -> anyhow::Result<bool> {
    const MOST_STEPS: usize = 40;
    let set = &replayer.set;
    println!("{}", set.describe(history));
    let grid = set.as_grid(history);
    if let Some(grid) = &grid {
        match grid.window() {
            None => {
                let input = set.puzzle.schema.input_with(grid.clone());
                for picture in input.iter().flat_map(|input| Picture::of_each(&set.puzzle, input, |_| true)) {
                    println!("{}", picture.text_with_steps(MOST_STEPS));
                }
            }
            Some(_) => println!("{}\n", snapshot::route_text(grid, set.puzzle.route(grid).as_ref())),
        }
    }
    let expected = snapshot::answers(set, history);
    let width = set.names().map(str::len).fold("reference".len(), usize::max);
    println!("{:width$}  {expected}", "reference");
    let failures = replayer.run_each(history)?;
    for (name, failure) in set.names().zip(&failures) {
        match failure {
            None => println!("{name:width$}  {expected}"),
            Some(failure) if grid.is_some() && !failure.printed.is_empty() => {
                println!("{name:width$}  {}  <- wrong", failure.printed)
            }
            Some(failure) => println!("{name:width$}  {}  <- wrong", failure.detail),
        }
    }
    if replayer.build() == Build::Sanitized {
        println!("\nThis ran under AddressSanitizer.");
    }
    Ok(failures.iter().any(Option::is_some))
}
