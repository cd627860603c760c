//! Builds the fuzz targets as cargo-fuzz would, so that a night need not wait for its installation, and
//! `cargo fuzz run` shares the build with the sanitizer. `.ci/canary` checks that it does.

use std::path::{Path, PathBuf};
use std::process::Command;

use gridiff_campaign::fuzz::rust_flags;
use gridiff_campaign::{Build, Sanitizer};

use crate::tools;

/// The folder of a checkout's targets in one build.
pub(crate) fn binaries(checkout: &Path, sanitizer: Sanitizer) -> anyhow::Result<PathBuf> {
    Ok(target_folder(checkout, sanitizer).join(tools::host()?).join("release"))
}

/// Builds all targets of a checkout, and returns their folder.
pub(crate) fn build(checkout: &Path, sanitizer: Sanitizer, is_quiet: bool) -> anyhow::Result<PathBuf> {
    // libFuzzer is written in C++.
    if std::env::var_os("CXX").is_none() {
        tools::output(Command::new(tools::checkout().join(".ci/install")).arg("g++"))?;
    }
    if !is_quiet {
        eprintln!("Building the fuzz targets {}.", Build::from(sanitizer).purpose());
    }
    let host = tools::host()?;
    let mut flags = rust_flags(sanitizer, &host).join(" ");
    if let Ok(users) = std::env::var("RUSTFLAGS") {
        flags = format!("{flags} {users}");
    }
    let mut cargo = tools::cargo_in(checkout);
    cargo.env("RUSTFLAGS", flags).env_remove("CARGO_ENCODED_RUSTFLAGS");
    // Naming the target keeps the flags from build scripts.
    cargo.args(["build", "--manifest-path=fuzz/Cargo.toml", "--bins", "--release", "--target", &host]);
    cargo.args(["--config", "profile.release.debug=\"line-tables-only\""]);
    tools::build(cargo.arg("--target-dir").arg(target_folder(checkout, sanitizer)), is_quiet)?;
    binaries(checkout, sanitizer)
}

/// One for each sanitizer, since a change of flags would rebuild everything.
fn target_folder(checkout: &Path, sanitizer: Sanitizer) -> PathBuf {
    match sanitizer {
        Sanitizer::None => checkout.join("fuzz/target/no-sanitizer"),
        Sanitizer::Address => checkout.join("fuzz/target"),
    }
}
