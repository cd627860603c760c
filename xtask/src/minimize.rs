//! `cargo xtask minimize`: failures in, one small stored case for each bug out.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use gridiff_harness::{
    Builtin, Check, Checker, Disagreement, Effort, Failure, Input, Minimal, Shrunk, Verdict,
};
use serde::{Deserialize, Serialize};

use crate::isolate::SURVIVED;
use crate::snapshot::Snapshot;
use crate::store::{REGRESSIONS, Store};
use crate::suspect::{Suspect, puzzle_named, text_complaint};
use crate::{Status, fuzz, tools};

/// Enough to prove a Dream grid of 11 cells, or a Gravity grid of 13, the smallest.
const SEARCH_RUNS: u64 = 2_500_000;

/// Shrink a failure, and store it as a case with a snapshot test that is red until the bug is fixed
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask minimize\n  cargo xtask minimize fuzz/artifacts/dream/crash-0a1b --name slide-at-edge"
)]
pub(crate) struct Minimize {
    /// The failing input [default: everything in fuzz/artifacts/]
    #[arg(value_name = "ARTIFACT | GRID_FILE")]
    file: Option<PathBuf>,
    /// The puzzle, where neither the folder nor the text tells
    #[arg(long, value_parser = puzzle_named)]
    puzzle: Option<&'static Builtin>,
    /// The new case's name [default: its verdict and a digest]
    #[arg(long, requires = "file")]
    name: Option<String>,
}

/// One bug, stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Find {
    /// The case's id, or the path of a raw input.
    pub(crate) case: String,
    pub(crate) verdict: String,
    /// The input and both answers.
    pub(crate) description: String,
    pub(crate) minimal: String,
    /// How many of the given files showed it.
    pub(crate) artifacts: usize,
    pub(crate) repro: String,
}

impl Minimize {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        let is_plain =
            |name: &String| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        ensure!(self.name.as_ref().is_none_or(is_plain), "--name takes letters, digits and hyphens");
        let all = || {
            fuzz::targets().into_iter().flat_map(|target| tools::entries(&store.artifacts(target))).collect()
        };
        let files = self.file.map_or_else(all, |file| vec![file]);
        let (finds, passing) = minimize(store, &files, self.puzzle, self.name.as_deref())?;
        match (&files[..], &passing[..]) {
            ([], _) => println!("There are no artifacts in {}.", tools::shown(&store.artifacts(""))),
            (_, []) => {}
            (_, [file]) => println!(
                "{} does not fail: every solver agrees. Nothing was written for it.",
                tools::shown(file)
            ),
            _ => println!(
                "{} files do not fail: every solver agrees. Nothing was written for them.",
                passing.len()
            ),
        }
        finds.iter().for_each(|find| println!("{find}"));
        Ok(Status::faulty_if(!finds.is_empty()))
    }
}

impl Find {
    /// A bug in shared code shows in several solvers, or in several shards, and shrinks to the same case.
    pub(crate) fn add_to(self, finds: &mut Vec<Self>) {
        match finds.iter_mut().find(|earlier| earlier.case == self.case) {
            Some(earlier) => earlier.artifacts += self.artifacts,
            None => finds.push(self),
        }
    }
}

impl std::fmt::Display for Find {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { case, verdict, description, minimal, artifacts, repro } = self;
        let size = if minimal == Minimal::Proved.name() { "the smallest possible" } else { "shrunk" };
        writeln!(f, "{case}: {verdict}, {size}, from {artifacts} file(s)\n{}", description.trim_end())?;
        write!(f, "Its test is red until this is fixed. To see it: {repro}")
    }
}

/// Stores one case for each solver and kind of failure. Also returns the files that do not fail.
pub(crate) fn minimize(
    store: &Store,
    files: &[PathBuf],
    puzzle: Option<&'static Builtin>,
    name: Option<&str>,
) -> anyhow::Result<(Vec<Find>, Vec<PathBuf>)> {
    let mut bugs: BTreeMap<_, (&Builtin, Vec<Disagreement>, Vec<PathBuf>)> = BTreeMap::new();
    let (mut texts, mut passing, mut isolated) = (Vec::new(), Vec::new(), BTreeMap::new());
    for file in files {
        match Suspect::load(store, file, puzzle)? {
            Suspect::Text(bytes) if text_complaint(&bytes).is_some() => texts.push(bytes),
            Suspect::Text(_) => passing.push(file.clone()),
            Suspect::Grids(builtin, grids) => {
                let lineup = match isolated.entry(builtin.name) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(slot) => slot.insert(store.isolated(builtin)?),
                };
                match grids.iter().find_map(|grid| lineup.diff(grid, Default::default()).err()) {
                    None => passing.push(file.clone()),
                    Some(found) => {
                        let kind = (builtin.name, found.solver.clone(), kind_of(&found.fault.failure));
                        let (_, seen, paths) = bugs.entry(kind).or_insert((builtin, vec![], vec![]));
                        seen.push(*found);
                        paths.push(file.clone());
                    }
                }
            }
        }
    }
    let mut finds: Vec<Find> = Vec::new();
    for (builtin, seen, paths) in bugs.into_values() {
        match store_grid(store, builtin, seen, name)? {
            Some(find) => find.add_to(&mut finds),
            None => passing.extend(paths),
        }
    }
    finds.extend(store_text(store, texts)?);
    Ok((finds, passing))
}

/// What all failures of one bug share. For a panic, that is its place in the source.
fn kind_of(failure: &Failure) -> String {
    match (failure.verdict, failure.detail.split_once("panic at ")) {
        (_, Some((_, rest))) => rest.split(": ").next().unwrap_or(rest).into(),
        // Which limit a runaway loop meets first is chance.
        (Verdict::Timeout | Verdict::Memory, _) => "runaway".into(),
        (verdict, _) => format!("{} {}", verdict.name(), failure.signature),
    }
}

/// `None` if the failure does not show again.
fn store_grid(
    store: &Store,
    builtin: &'static Builtin,
    seen: Vec<Disagreement>,
    name: Option<&str>,
) -> anyhow::Result<Option<Find>> {
    let artifacts = seen.len();
    let smallest = seen.into_iter().min_by_key(|seen| seen.fault.case.input.as_ref().map(Input::cells));
    let Disagreement { solver, fault } = smallest.context("a bug has a failure")?;
    // In this process a run is a hundred times faster, but only a wrong answer or a panic is survived.
    let is_harmless = fault.failure.verdict == Verdict::WrongAnswer
        || gridiff_runner::exit_status(&fault.failure) == Some(SURVIVED);
    let lineup = if is_harmless { store.lineup(builtin)? } else { store.isolated(builtin)? };
    let checker =
        Checker::new(&lineup.puzzle, lineup.solver(&solver).context("the lineup is the same each time")?);
    let effort =
        Effort { search_time: Some(std::time::Duration::from_secs(20)), ..Effort::of_runs(SEARCH_RUNS) };
    let shrunk = checker.shrink(fault.case, effort).and_then(|shrunk| {
        match checker.confirming().check(shrunk.fault.case) {
            Check::Fault(fault) => Some(Shrunk { fault, minimal: shrunk.minimal }),
            Check::Pass | Check::Unusable(_) => None,
        }
    });
    let Some(shrunk) = shrunk else { return Ok(None) };
    let (text, verdict) = (&shrunk.fault.case.text, shrunk.fault.failure.verdict.name());

    let holds_text = |path: &PathBuf| tools::read(path).is_ok_and(|stored| stored == text.as_bytes());
    let case = match store.cases().into_iter().find(|case| {
        case.builtin.name == builtin.name && case.group != crate::store::COVERAGE && holds_text(&case.path)
    }) {
        Some(case) => case,
        None => {
            let case = store.case(
                builtin,
                REGRESSIONS,
                name.unwrap_or(&format!("{verdict}-{}", &tools::sha1(text)[..8])),
            );
            ensure!(
                !case.path.exists(),
                "{} holds another grid; choose another --name",
                tools::shown(&case.path)
            );
            case.save(text)?;
            case
        }
    };
    Snapshot::of(&case)?.map(|snapshot| snapshot.save(store)).transpose()?;
    Ok(Some(Find {
        case: case.id(),
        verdict: verdict.into(),
        minimal: shrunk.minimal.name().into(),
        artifacts,
        repro: store.command(&format!("repro {}", case.id())),
        description: Disagreement { solver, fault: shrunk.fault }.to_string(),
    }))
}

/// Raw text is no grid, so it only loses bytes. The shortest becomes a seed, which the tests replay.
fn store_text(store: &Store, texts: Vec<Vec<u8>>) -> anyhow::Result<Option<Find>> {
    let artifacts = texts.len();
    let Some(mut bytes) = texts.into_iter().min_by_key(Vec::len) else { return Ok(None) };
    for width in (0..=bytes.len().max(1).ilog2()).rev().map(|power| 1 << power) {
        for start in (0..bytes.len()).rev() {
            let shorter =
                [&bytes[..start.min(bytes.len())], bytes.get(start + width..).unwrap_or_default()].concat();
            if text_complaint(&shorter).is_some() {
                bytes = shorter;
            }
        }
    }
    let path = store.path(format!("fuzz/seeds/parse/{}", tools::sha1(&bytes)));
    tools::write(&path, &bytes)?;
    Ok(Some(Find {
        case: tools::shown(&path),
        verdict: "parsers-disagree".into(),
        description: text_complaint(&bytes).unwrap_or_default(),
        minimal: Minimal::Local.name().into(),
        artifacts,
        repro: store.command(&format!("repro {}", tools::shown(&path))),
    }))
}
