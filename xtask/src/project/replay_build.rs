//! The builds of `replay`. It needs neither cargo-fuzz nor a C++ compiler, so a stored case that needs the sanitizer
//! asks nothing more of the machine that runs the tests.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use gridiff_campaign::Build;

use crate::tools;

/// Builds it, once for each run of xtask.
pub(super) fn program(build: Build) -> anyhow::Result<PathBuf> {
    static BUILT: Mutex<BTreeMap<Build, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(program) = built.get(&build) {
        return Ok(program.clone());
    }
    eprintln!("Building the solvers {}.", build.purpose());
    let flag = if build == Build::Sanitized { "-Zsanitizer=address" } else { "-Cinstrument-coverage" };
    let folder = tools::checkout().join("target/replay").join(format!("{build:?}").to_lowercase());
    let host = tools::host()?;
    let mut cargo = tools::cargo();
    cargo.args(["build", "--package=gridiff-replay", "--profile=replay", "--target", &host]);
    // `--cfg fuzzing` has .cargo/instrument-solvers leave the harness and the reference alone.
    cargo.arg("--target-dir").arg(&folder).env("RUSTFLAGS", format!("--cfg fuzzing {flag}"));
    tools::build(cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").env_remove("CARGO_PRIMARY_PACKAGE"), true)?;
    let program = folder.join(host).join("replay/replay");
    built.insert(build, program.clone());
    Ok(program)
}
