//! The arrows between the crates, as ARCHITECTURE.md draws them.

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
