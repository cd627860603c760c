//! `cargo gridiff init`, which builds nothing. `.ci/library` and `.ci/own-crate` run the other commands.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

const TESTS: &str =
    "use gridiff_harness::Diff;\nuse helper::naive;\n\npub fn two_sum() -> Diff<'static> {}\n";

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn own_crate() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let manifest = "[package]\nname = \"own\"\nedition = \"2021\"\n\n[dev-dependencies]\n\
                    gridiff-harness = { git = \"https://example.org/gridiff\", tag = \"v1\", features = [\"derive\"] }\n\
                    helper = { package = \"slow-things\", version = \"2\" }\ncriterion = \"0.5\"\n\
                    [patch.crates-io]\nslow-things = { path = \"vendor/slow\" }\n";
    write(&folder.path().join("Cargo.toml"), manifest);
    write(&folder.path().join("src/lib.rs"), "");
    write(&folder.path().join("tests/diff.rs"), TESTS);
    folder
}

fn gridiff(folder: &Path, args: &[&str], status: i32) -> String {
    // A name with a hyphen does not get through the shell script that starts rustc, so `env!` would not find it.
    let mut command = Command::new(std::env::var_os("CARGO_BIN_EXE_cargo-gridiff").unwrap());
    let output =
        command.arg("gridiff").args(args).current_dir(folder).assert().code(status).get_output().clone();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn the_fuzz_crate_gets_each_diff_and_what_the_tests_use() {
    let own = own_crate();
    let read = |path| fs::read_to_string(own.path().join(path)).unwrap();
    assert!(gridiff(own.path(), &["fuzz"], 2).contains("`cargo gridiff init` writes them"));
    gridiff(&own.path().join("src"), &["init", "--workflow"], 0);
    let manifest: toml::Table = read("fuzz/Cargo.toml").parse().unwrap();
    let wanted = toml::toml! {
        libfuzzer-sys = { version = "0.4.13" }
        own = { path = ".." }
        helper = { package = "slow-things", version = "2" }
        gridiff-harness = { git = "https://example.org/gridiff", tag = "v1", features = ["derive"], default-features = false }
    };
    assert_eq!(manifest["dependencies"].as_table(), Some(&wanted));
    assert_eq!(manifest["patch"]["crates-io"]["slow-things"]["path"].as_str(), Some("../vendor/slow"));
    assert_eq!(manifest["bin"][0]["name"].as_str(), Some("two-sum"));
    assert!(read("fuzz/fuzz_targets/two-sum.rs").contains("fuzz_target!(diff::two_sum())"));
    let install = "cargo install --locked --git https://example.org/gridiff --tag v1 gridiff-campaign\n";
    assert!(read(".github/workflows/gridiff.yml").contains(install));
}

#[test]
fn a_later_run_tells_what_has_changed_in_the_tests() {
    let own = own_crate();
    let tests = own.path().join("tests/diff.rs");
    gridiff(own.path(), &["init"], 0);
    write(&tests, &format!("use criterion::black_box;\n{TESTS}"));
    assert!(gridiff(own.path(), &["init"], 0).contains("The fuzz crate now depends on criterion."));

    write(&tests, &TESTS.replace("two_sum", "pair_sum"));
    let said = gridiff(own.path(), &["init"], 2);
    assert!(said.contains("two-sum.rs fuzzes `two_sum`, which is gone"), "{said}");
    assert!(own.path().join("fuzz/fuzz_targets/pair-sum.rs").exists());
}

#[test]
fn a_second_run_only_adds_and_nothing_of_the_users_is_replaced() {
    let own = own_crate();
    let manifest = own.path().join("fuzz/Cargo.toml");
    let by_hand =
        "# Mine.\n[package]\nname = \"mine\"\n\n[dependencies]\nlibfuzzer-sys = \"0.4\" # This too.\n";
    write(&manifest, by_hand);
    gridiff(own.path(), &["init"], 0);
    let first = fs::read_to_string(&manifest).unwrap();
    assert!(first.starts_with(by_hand) && first.contains("two-sum"));
    assert!(gridiff(own.path(), &["init"], 0).contains("`two_sum` has the target"));
    assert_eq!(fs::read_to_string(&manifest).unwrap(), first);

    let taken = own.path().join("fuzz/fuzz_targets/sort.rs");
    write(&taken, "// Mine.");
    write(&own.path().join("tests/diff.rs"), &format!("{TESTS}pub fn sort() -> Diff<'static> {{}}"));
    assert!(gridiff(own.path(), &["init"], 2).contains("sort.rs"));
    assert_eq!(fs::read_to_string(taken).unwrap(), "// Mine.");
}
