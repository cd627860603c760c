//! What Cargo says of a crate.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gridiff_campaign::tools;
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Metadata {
    pub(crate) packages: Vec<Package>,
    pub(crate) target_directory: PathBuf,
    pub(crate) workspace_root: PathBuf,
    resolve: Option<Resolve>,
}

#[derive(Deserialize)]
pub(crate) struct Package {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) edition: String,
    /// `None` for one that is named by its path.
    pub(crate) source: Option<String>,
    pub(crate) manifest_path: PathBuf,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) targets: Vec<CargoTarget>,
}

#[derive(Deserialize)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    pub(crate) rename: Option<String>,
    pub(crate) kind: Option<String>,
    pub(crate) req: String,
    pub(crate) source: Option<String>,
    pub(crate) path: Option<PathBuf>,
    pub(crate) features: Vec<String>,
    pub(crate) uses_default_features: bool,
}

#[derive(Deserialize)]
pub(crate) struct CargoTarget {
    pub(crate) name: String,
    pub(crate) kind: Vec<String>,
    pub(crate) src_path: PathBuf,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    dependencies: Vec<String>,
}

/// The folder of the crate that the current folder is in, or of the one around its `fuzz/`.
pub(crate) fn crate_root() -> anyhow::Result<PathBuf> {
    let here = std::env::current_dir()?;
    let is_crate = |folder: &&Path| {
        let is_fuzz_crate = folder.ends_with("fuzz") && folder.with_file_name("Cargo.toml").exists();
        folder.join("Cargo.toml").exists() && !is_fuzz_crate
    };
    Ok(here.ancestors().find(is_crate).with_context(|| format!("{} is in no crate", here.display()))?.into())
}

impl Metadata {
    /// Of the crate in that folder, without what it depends on.
    pub(crate) fn alone(folder: &Path) -> anyhow::Result<Self> {
        Self::ask(folder, &["--no-deps"])
    }

    pub(crate) fn with_dependencies(folder: &Path) -> anyhow::Result<Self> {
        Self::ask(folder, &["--filter-platform", &tools::host()?])
    }

    fn ask(folder: &Path, args: &[&str]) -> anyhow::Result<Self> {
        let json =
            tools::output(tools::cargo_in(folder).args(["metadata", "--format-version=1"]).args(args))?;
        serde_json::from_str(&json).context("Cargo's metadata is not understood")
    }

    pub(crate) fn package_in(&self, folder: &Path) -> anyhow::Result<&Package> {
        let found = self.packages.iter().find(|package| package.folder() == folder);
        found.with_context(|| {
            format!("{} is a workspace and no crate; go to the crate that has the tests", folder.display())
        })
    }

    pub(crate) fn dependencies_of(&self, package: &Package) -> Vec<&Package> {
        let node = self.resolve.iter().flat_map(|resolve| &resolve.nodes).find(|node| node.id == package.id);
        self.packages
            .iter()
            .filter(|other| node.is_some_and(|node| node.dependencies.contains(&other.id)))
            .collect()
    }

    /// The ids of these packages and of all that they depend on.
    pub(crate) fn closure<'a>(&'a self, mut open: Vec<&'a Package>) -> BTreeSet<&'a str> {
        let mut ids = BTreeSet::new();
        while let Some(package) = open.pop() {
            if ids.insert(package.id.as_str()) {
                open.extend(self.dependencies_of(package));
            }
        }
        ids
    }
}

impl Package {
    pub(crate) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// Whether it is gridiff's or the fuzzer's, and so never under test.
    pub(crate) fn is_machinery(&self) -> bool {
        ["gridiff-harness", "gridiff-puzzles", "gridiff-corpus", "libfuzzer-sys", "arbitrary"]
            .contains(&&*self.name)
    }

    pub(crate) fn targets_of(&self, kind: &str) -> impl Iterator<Item = &CargoTarget> {
        self.targets.iter().filter(move |target| target.kind.iter().any(|own| own == kind))
    }

    pub(crate) fn library(&self) -> Option<&CargoTarget> {
        self.targets_of("lib").chain(self.targets_of("rlib")).next()
    }
}
