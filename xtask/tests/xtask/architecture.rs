//! The arrows between the crates and between their rooms, as ARCHITECTURE.md draws them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const MAY_USE: &[(&str, &[&str])] = &[
    ("reference", &[]),
    ("solvers", &[]),
    ("corpus", &[]),
    ("harness", &["corpus", "reference", "solvers"]),
    ("runner", &["harness"]),
    ("cli", &["harness", "runner"]),
    ("fuzz", &["harness"]),
    ("replay", &["harness"]),
];

/// Each room of a crate, with the rooms that it may use.
type Rooms = &'static [(&'static str, &'static [&'static str])];

const ROOMS: [(&str, Rooms); 2] = [
    (
        "harness",
        &[
            ("input", &[]),
            ("check", &["input"]),
            ("draw", &["input", "check"]),
            ("search", &["input", "check"]),
            ("builtin", &["input", "check", "search"]),
            ("differential", &["input", "check", "search", "builtin"]),
            ("diff", &["input", "check", "search", "builtin"]),
            ("compat", &["input", "check", "draw", "search", "builtin", "differential"]),
            ("lib.rs", &[]),
        ],
    ),
    (
        "runner",
        &[
            ("files.rs", &[]),
            ("judge.rs", &[]),
            ("process", &["files.rs"]),
            ("language", &["files.rs", "judge.rs", "process"]),
            ("program", &["files.rs", "process", "language"]),
            ("statement", &["judge.rs"]),
            ("problem", &["files.rs", "judge.rs", "process", "language", "program", "statement"]),
            ("package", &["files.rs", "language", "program", "statement", "problem"]),
            ("compat.rs", &["files.rs", "problem", "package"]),
            ("lib.rs", &[]),
        ],
    ),
];

fn imports(folder: &str) -> BTreeMap<String, BTreeSet<String>> {
    crate::imports::graph(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder).join("src"))
}

fn dependencies(folder: &str) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder).join("Cargo.toml");
    let manifest: toml::Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
    manifest
        .get("dependencies")
        .and_then(toml::Value::as_table)
        .into_iter()
        .flat_map(|table| table.keys().cloned())
        .collect()
}

#[test]
fn each_crate_uses_only_the_crates_below_it() {
    for (folder, allowed) in MAY_USE {
        for used in dependencies(folder).iter().filter_map(|name| name.strip_prefix("gridiff-")) {
            assert!(allowed.contains(&used), "{folder} may not use {used}");
        }
    }
}

#[test]
fn the_reference_uses_nothing_at_all() {
    assert_eq!(dependencies("reference"), Vec::<String>::new());
}

#[test]
fn each_room_uses_only_the_rooms_below_it() {
    let room = |file: &str| file.split('/').next().unwrap().to_string();
    for (folder, rooms) in ROOMS {
        for (file, used) in imports(folder) {
            let known = rooms.iter().find(|known| known.0 == room(&file));
            let (own, allowed) = known.unwrap_or_else(|| panic!("{folder}/src/{file} is in no room"));
            for used in used.iter().filter(|used| room(used) != *own) {
                assert!(allowed.contains(&&*room(used)), "{folder}/src/{file} may not use {used}");
            }
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    for (folder, _) in ROOMS {
        // A file that uses none of the rest, or that none of the rest uses, is on no circle.
        let mut rest = imports(folder);
        while let Some(free) = rest.keys().find(|&file| {
            rest[file].iter().all(|used| !rest.contains_key(used))
                || rest.values().all(|used| !used.contains(file))
        }) {
            rest.remove(&free.clone());
        }
        assert!(rest.is_empty(), "{folder} has a circle among {:?}", rest.keys());
    }
}
