//! What Cargo cannot hold of ARCHITECTURE.md: which crates a manifest may name, and that no files form a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const MAY_USE: &[(&str, &[&str])] = &[
    ("reference", &[]),
    ("solvers", &[]),
    ("corpus", &[]),
    ("derive", &[]),
    ("harness", &["derive"]),
    ("campaign", &["harness"]),
    ("puzzles", &["harness", "reference", "solvers"]),
    ("reader", &["harness"]),
    ("runner", &["harness", "reader"]),
    ("cli", &["corpus", "harness", "puzzles", "reader", "runner"]),
    // None of these may use the corpus, or each new case would rebuild them.
    ("fuzz", &["harness", "puzzles"]),
    ("runner/fuzz", &["harness", "runner"]),
    ("replay", &["harness", "puzzles"]),
    ("xtask", &["campaign", "harness", "puzzles"]),
];

/// The rooms of each crate that has some. A room may use only those before it.
const ROOMS: &[(&str, &[&str])] = &[
    (
        "harness",
        &["files.rs", "input", "check", "draw", "search", "history", "values", "worker", "diff", "lib.rs"],
    ),
    ("puzzles", &["builtin", "histories", "lib.rs"]),
    ("reader", &["judge.rs", "blocks.rs", "infer", "statement", "lib.rs"]),
    ("runner", &["files.rs", "process", "language", "program", "problem", "package", "lib.rs"]),
];

fn folder_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

fn imports(name: &str) -> BTreeMap<String, BTreeSet<String>> {
    crate::imports::graph(&folder_of(name).join("src"))
}

fn dependencies(name: &str) -> Vec<String> {
    let manifest: toml::Table =
        std::fs::read_to_string(folder_of(name).join("Cargo.toml")).unwrap().parse().unwrap();
    match manifest.get("dependencies").and_then(toml::Value::as_table) {
        Some(table) => table.keys().cloned().collect(),
        None => vec![],
    }
}

#[test]
fn each_crate_uses_only_the_crates_below_it() {
    for (name, allowed) in MAY_USE {
        for used in dependencies(name).iter().filter_map(|used| used.strip_prefix("gridiff-")) {
            assert!(allowed.contains(&used), "{name} may not use {used}");
        }
    }
}

#[test]
fn the_reference_uses_nothing_at_all() {
    assert_eq!(dependencies("reference"), Vec::<String>::new());
}

#[test]
fn each_room_uses_only_the_rooms_before_it() {
    for (name, rooms) in ROOMS {
        let place = |file: &str| {
            let place = rooms.iter().position(|&room| file.split('/').next() == Some(room));
            place.unwrap_or_else(|| panic!("{name}/src/{file} is in no room"))
        };
        for (file, used) in imports(name) {
            for used in used {
                assert!(place(&used) <= place(&file), "{name}/src/{file} may not use {used}");
            }
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    for name in ["harness", "campaign", "puzzles", "reader", "runner", "cli", "xtask"] {
        // A file that uses none of the rest, or that none of the rest uses, is on no circle.
        let mut rest = imports(name);
        while let Some(free) = rest.keys().find(|&file| {
            rest[file].iter().all(|used| !rest.contains_key(used))
                || rest.values().all(|used| !used.contains(file))
        }) {
            rest.remove(&free.clone());
        }
        assert!(rest.is_empty(), "{name} has a circle among {:?}", rest.keys());
    }
}
