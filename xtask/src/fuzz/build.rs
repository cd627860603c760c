//! Builds the fuzz targets as cargo-fuzz would, so that a night need not wait for its installation.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

use crate::args::Sanitizer;
use crate::tools;

/// The folder of a checkout's targets in one build.
pub(crate) fn binaries(checkout: &Path, sanitizer: Sanitizer) -> anyhow::Result<PathBuf> {
    Ok(target_folder(checkout, sanitizer).join(tools::host()?).join("release"))
}

/// Builds all targets of a checkout, with Cargo's progress on the terminal. Returns their folder.
pub(crate) fn build(checkout: &Path, sanitizer: Sanitizer) -> anyhow::Result<PathBuf> {
    // libFuzzer is written in C++.
    if std::env::var_os("CXX").is_none() {
        tools::output(Command::new(tools::checkout().join(".ci/install")).arg("g++"))?;
    }
    let purpose = match sanitizer {
        Sanitizer::None => "without a sanitizer",
        Sanitizer::Address => "with AddressSanitizer",
    };
    eprintln!("Building the fuzz targets {purpose}.");
    tools::output(&mut cargo_build(checkout, sanitizer)?)?;
    binaries(checkout, sanitizer)
}

/// The same beside a campaign, whose progress has the terminal.
pub(super) fn build_quietly(sanitizer: Sanitizer) -> anyhow::Result<()> {
    let output =
        cargo_build(tools::checkout(), sanitizer)?.arg("--quiet").output().context("cannot start cargo")?;
    ensure!(
        output.status.success(),
        "the fuzz targets do not build:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

/// One for each sanitizer, since a change of flags would rebuild everything.
fn target_folder(checkout: &Path, sanitizer: Sanitizer) -> PathBuf {
    match sanitizer {
        Sanitizer::None => checkout.join("fuzz/target/no-sanitizer"),
        Sanitizer::Address => checkout.join("fuzz/target"),
    }
}

fn cargo_build(checkout: &Path, sanitizer: Sanitizer) -> anyhow::Result<Command> {
    let host = tools::host()?;
    let mut flags = rust_flags(sanitizer, &host).join(" ");
    if let Ok(users) = std::env::var("RUSTFLAGS") {
        flags = format!("{flags} {users}");
    }
    let mut cargo = tools::cargo();
    cargo.current_dir(checkout).env("RUSTFLAGS", flags).env_remove("CARGO_ENCODED_RUSTFLAGS");
    // Naming the target keeps the flags from build scripts.
    cargo.args(["build", "--manifest-path=fuzz/Cargo.toml", "--bins", "--release", "--target", &host]);
    cargo.args(["--config", "profile.release.debug=\"line-tables-only\""]);
    cargo.arg("--target-dir").arg(target_folder(checkout, sanitizer));
    Ok(cargo)
}

/// With the sanitizer, these are the flags of `cargo fuzz run` 0.13 in its order, so that the two share one build.
/// `.ci/canary` checks that they do.
fn rust_flags(sanitizer: Sanitizer, host: &str) -> Vec<&'static str> {
    let is_sanitized = sanitizer == Sanitizer::Address;
    let mut flags = vec![
        "-Cpasses=sancov-module",
        "-Cllvm-args=-sanitizer-coverage-level=4",
        "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
        "-Cllvm-args=-sanitizer-coverage-pc-table",
    ];
    if is_sanitized {
        flags.push("-Cllvm-args=-sanitizer-coverage-trace-compares");
    }
    flags.extend(["--cfg", "fuzzing", "-Cllvm-args=-simplifycfg-branch-fold-threshold=0"]);
    if is_sanitized {
        flags.push("-Zsanitizer=address");
    }
    if host.contains("-linux-") {
        flags.push("-Cllvm-args=-sanitizer-coverage-stack-depth");
    }
    flags.extend(["-Cdebug-assertions", "-Ccodegen-units=1"]);
    flags
}
