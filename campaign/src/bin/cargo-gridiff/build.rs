//! Builds a crate's fuzz targets, with only the code under test instrumented.
//!
//! Counting the edges of the harness would take most of a fuzzer's time, and lead it to inputs that are new only to
//! the harness. The flags stand in the profile, where they can differ from package to package. So the harness and
//! libFuzzer are also compiled once, for all three builds.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::Context;
use gridiff_campaign::fuzz::rust_flags;
use gridiff_campaign::{Build, Sanitizer, tools};

use crate::metadata::{Metadata, Package};

pub(crate) struct Builder {
    fuzz_folder: PathBuf,
    target_folder: PathBuf,
    host: String,
    targets: Vec<String>,
    /// The packages that are not under test, each with its level of optimization.
    support: Vec<(String, u8)>,
    /// The builds that this process has made.
    built: Mutex<BTreeSet<Build>>,
}

/// The packages that the tests name themselves, and those of the user's own that these use.
pub(crate) fn named_packages<'a>(metadata: &'a Metadata, fuzz_crate: &'a Package) -> Vec<&'a Package> {
    let mut named = metadata.dependencies_of(fuzz_crate);
    named.retain(|package| !package.is_machinery());
    let below = metadata.closure(named.clone());
    let is_own = |package: &&Package| package.source.is_none() && !package.name.starts_with("gridiff-");
    named.extend(metadata.packages.iter().filter(is_own).filter(|package| below.contains(&*package.id)));
    named
}

fn optimization(name: &str) -> u8 {
    match name {
        "gridiff-harness" | "gridiff-puzzles" | "gridiff-reference" | "libfuzzer-sys" | "arbitrary" => 2,
        "getrandom" | "nojson" | "rustix" | "tempfile" => 0,
        _ => 1,
    }
}

impl Builder {
    pub(crate) fn new(
        metadata: &Metadata,
        fuzz_crate: &Package,
        targets: Vec<String>,
    ) -> anyhow::Result<Self> {
        let machinery =
            metadata.closure(metadata.packages.iter().filter(|package| package.is_machinery()).collect());
        let named = named_packages(metadata, fuzz_crate);
        let mut support = Vec::new();
        for package in &metadata.packages {
            if machinery.contains(&*package.id) && !named.iter().any(|named| named.id == package.id) {
                support.push((format!("{}@{}", package.name, package.version), optimization(&package.name)));
            }
        }
        Ok(Self {
            fuzz_folder: fuzz_crate.folder().into(),
            target_folder: metadata.target_directory.join("gridiff"),
            host: tools::host()?,
            targets,
            support,
            built: Mutex::default(),
        })
    }

    /// Where it is once it has been built.
    pub(crate) fn program(&self, target: &str, build: Build) -> PathBuf {
        self.target_folder.join(format!("{build:?}").to_lowercase()).join(target)
    }

    /// Builds all targets, once for each run of this program.
    pub(crate) fn build(&self, build: Build, is_quiet: bool) -> anyhow::Result<()> {
        let mut built = self.built.lock().expect("no panic while locked");
        if built.contains(&build) {
            return Ok(());
        }
        if !is_quiet {
            eprintln!("Building the fuzz targets {}.", build.purpose());
        }
        // Every build leaves its programs in one place, from which no other shard's may be taken by mistake.
        fs::create_dir_all(self.program("", build))
            .with_context(|| format!("cannot make {}", self.target_folder.display()))?;
        let lock = File::create(self.target_folder.join("lock"))?;
        lock.lock()?;
        tools::build(&mut self.cargo(build)?, is_quiet)
            .context("cannot build the fuzz targets; if `cargo test` builds, run `cargo gridiff init`")?;
        for target in &self.targets {
            replace_by_link(
                &self.program(target, build),
                &self.target_folder.join(&self.host).join("release").join(target),
            )?;
        }
        built.insert(build);
        Ok(())
    }

    fn cargo(&self, build: Build) -> anyhow::Result<Command> {
        let flags = match build {
            Build::Plain => rust_flags(Sanitizer::None, &self.host),
            Build::Sanitized => rust_flags(Sanitizer::Address, &self.host),
            Build::Coverage => vec!["-Cinstrument-coverage", "--cfg", "fuzzing", "-Cdebug-assertions"],
        };
        let mut settings = vec![
            format!("rustflags={}", serde_json::to_string(&flags)?),
            "build-override.rustflags=[]".into(),
            "debug='line-tables-only'".into(),
            // A panic is a failure like any other, and the search goes on.
            "panic='unwind'".into(),
        ];
        for (package, level) in &self.support {
            for setting in ["rustflags=[]".into(), "debug=false".into(), format!("opt-level={level}")] {
                settings.push(format!("package.'{package}'.{setting}"));
            }
        }
        let mut cargo = tools::cargo_in(&self.fuzz_folder);
        // Stable Rust has both the sanitizer and flags in profiles, but only behind this switch.
        cargo.env("RUSTC_BOOTSTRAP", "1").args([
            "build",
            "-Zprofile-rustflags",
            "--release",
            "--target",
            &self.host,
        ]);
        cargo.arg("--target-dir").arg(&self.target_folder);
        cargo.args(settings.iter().map(|setting| format!("--config=profile.release.{setting}")));
        cargo.args(self.targets.iter().map(|target| format!("--bin={target}")));
        Ok(cargo)
    }
}

/// A process that runs the old program goes on with that.
fn replace_by_link(path: &Path, original: &Path) -> anyhow::Result<()> {
    let folder = tempfile::tempdir_in(path.with_file_name(""))?;
    let link = folder.path().join("link");
    fs::hard_link(original, &link)
        .and_then(|()| fs::rename(&link, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
