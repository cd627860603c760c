//! The builds of the worker.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::tools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Build {
    /// xtask itself.
    Plain,
    /// With AddressSanitizer.
    Sanitized,
    /// Counts the lines that run.
    Coverage,
}

impl Build {
    fn folder(self) -> PathBuf {
        tools::checkout().join("target/replay").join(format!("{self:?}").to_lowercase())
    }

    /// Builds the `replay` program, once for each run of xtask. It needs neither cargo-fuzz nor a C++ compiler,
    /// so a stored case that needs the sanitizer asks nothing more of the machine that runs the tests.
    pub(crate) fn program(self) -> anyhow::Result<PathBuf> {
        static BUILT: Mutex<Vec<(Build, PathBuf)>> = Mutex::new(Vec::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, program)) = built.iter().find(|(build, _)| *build == self) {
            return Ok(program.clone());
        }
        let (purpose, flag) = match self {
            Self::Plain => return Ok(std::env::current_exe()?),
            Self::Sanitized => ("with AddressSanitizer", "-Zsanitizer=address"),
            Self::Coverage => ("for line coverage", "-Cinstrument-coverage"),
        };
        eprintln!("Building the solvers {purpose}.");
        let (host, mut cargo) = (tools::host()?, tools::cargo());
        cargo.args(["build", "--quiet", "--package=gridiff-replay", "--profile=replay", "--target", &host]);
        // `--cfg fuzzing` has .cargo/instrument-solvers leave the harness and the reference alone.
        cargo.arg("--target-dir").arg(self.folder()).env("RUSTFLAGS", format!("--cfg fuzzing {flag}"));
        tools::output(cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").env_remove("CARGO_PRIMARY_PACKAGE"))?;
        let program = self.folder().join(host).join("replay/replay");
        built.push((self, program.clone()));
        Ok(program)
    }
}
