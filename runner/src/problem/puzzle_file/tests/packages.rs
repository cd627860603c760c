//! What a package takes from its problem.

use std::sync::atomic::AtomicBool;

use gridiff_harness::search::Selection;

use super::{of_file, saying};
use crate::{NamedTest, Package, PackageFormat, Submissions};

fn uuid(name: &str, seed: u64, format: PackageFormat) -> String {
    let file = format!("version = 2\nname = '{name}'\ninput = \"A B\\n0 <= A, B <= 1000\"");
    let problem = of_file(&file, saying("0")).unwrap();
    let interrupted = AtomicBool::new(false);
    let selection = Selection::start(&problem.puzzle, None, seed, &interrupted).unwrap();
    let mut tests = Vec::new();
    for (index, test) in selection.tests.iter().enumerate() {
        tests.push(NamedTest { name: index.to_string(), test, description: String::new() });
    }
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("package");
    Package::new(format, &problem, &tests, &Submissions::default()).unwrap().write(&folder).unwrap();
    let metadata = std::fs::read_to_string(folder.join("problem.yaml")).unwrap();
    metadata.lines().find(|line| line.starts_with("uuid")).unwrap().into()
}

#[test]
fn the_uuid_follows_the_problem_and_not_the_seed() {
    let first = uuid("A sum", 1, PackageFormat::Legacy);
    assert_eq!(first, uuid("A sum", 2, PackageFormat::Icpc2025));
    assert_ne!(first, uuid("Another", 1, PackageFormat::Legacy));
}
