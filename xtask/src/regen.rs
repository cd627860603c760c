//! `cargo xtask regen`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Context;
use gridiff_puzzles::histories::Target;

use crate::case::StoredCase;
use crate::snapshot::Snapshot;
use crate::store::Store;
use crate::{Status, tools};

/// Rewrite the snapshots and the fuzz targets. No `.ans` file is touched, and a wrong answer stops it
#[derive(clap::Args)]
pub(crate) struct Regen {
    /// Write nothing; fail if a file is stale, missing or orphaned
    #[arg(long)]
    check: bool,
}

impl Regen {
    pub(crate) fn run(self, store: &Store) -> anyhow::Result<Status> {
        let mut wanted = if store.is_checkout() { fuzz_targets()? } else { BTreeMap::new() };
        let mut wrong = 0;
        for case in StoredCase::all(store)? {
            match case.verify(store).and_then(|()| Snapshot::of(&case)) {
                Ok(snapshot) => {
                    wanted.extend(snapshot.map(|snapshot| (snapshot.path(store), snapshot.file())))
                }
                Err(error) => {
                    println!("{}: {}", case.id(), format!("{error:#}").trim_end());
                    wrong += 1;
                }
            }
        }
        if wrong > 0 {
            println!("{wrong} case(s) are wrong, so nothing was written.");
            return Ok(Status::Faulty);
        }
        let is_snapshot =
            |path: &PathBuf| [".snap", ".snap.new"].iter().any(|end| tools::file_name(path).ends_with(end));
        let mut orphans = tools::list_folder(&store.snapshots())?;
        orphans.retain(|path| is_snapshot(path) && !wanted.contains_key(path));
        let total = wanted.len();
        wanted.retain(|path, text| tools::read(path).ok().as_deref() != Some(text.as_bytes()));
        for (path, text) in &wanted {
            println!("{} {}", if self.check { "stale:" } else { "wrote" }, tools::shown(path));
            if !self.check {
                tools::write(path, text)?;
            }
        }
        for path in &orphans {
            println!("{} {}", if self.check { "orphan:" } else { "removed" }, tools::shown(path));
            if !self.check {
                std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        let is_stale = self.check && wanted.len() + orphans.len() > 0;
        match is_stale {
            true => println!("To mend this: {}", store.command(&["regen"])),
            false => println!("{total} generated files are up to date."),
        }
        Ok(Status::faulty_if(is_stale))
    }
}

/// cargo-fuzz finds targets only by their `[[bin]]` tables, so these follow the registry.
fn fuzz_targets() -> anyhow::Result<BTreeMap<PathBuf, String>> {
    let folder = tools::checkout().join("fuzz");
    let manifest = tools::read_text(&folder.join("Cargo.toml"))?;
    let by_hand = manifest.split("\n[[bin]]").next().unwrap_or_default();
    let table = |name| {
        format!(
            "\n[[bin]]\nname = \"{name}\"\npath = \"fuzz_targets/{name}.rs\"\ntest = false\ndoc = false\n"
        )
    };
    let tables: String = Target::all().map(table).collect();
    let source = "//! Written by `cargo xtask regen`.\n\n#![no_main]\n\ngridiff_harness::fuzz_target!(gridiff_fuzz::Fuzzer::new(env!(\"CARGO_BIN_NAME\")));\n";
    let sources =
        Target::all().map(|target| (folder.join(format!("fuzz_targets/{target}.rs")), source.into()));
    Ok(sources.chain([(folder.join("Cargo.toml"), format!("{by_hand}{tables}"))]).collect())
}
