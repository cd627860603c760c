//! `cargo gridiff init`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gridiff_campaign::{Status, tools};
use gridiff_harness::files::write_new_file;
use toml::Table;

use crate::manifest::{FuzzManifest, git_source, relative};
use crate::metadata::{Dependency, Metadata, Package};
use crate::scan;

const IGNORED: &str = "/artifacts\n/campaign\n/corpus\n/coverage\n/target\n";
const WORKFLOW: &str = include_str!("workflow.yml");

/// Write a fuzz target for each `pub fn NAME() -> Diff` in the crate's tests. Nothing that is there is changed
#[derive(clap::Args)]
pub(crate) struct Init {
    /// Also write a GitHub workflow that fuzzes each night
    #[arg(long)]
    workflow: bool,
}

/// A function that makes a `Diff`.
struct Found {
    file: PathBuf,
    function: String,
}

impl Init {
    pub(crate) fn run(self, root: &Path) -> anyhow::Result<Status> {
        let metadata = Metadata::alone(root)?;
        let package = metadata.package_in(root)?;
        let harness = package.dependencies.iter().find(|dependency| dependency.name == "gridiff-harness");
        let harness =
            harness.context("this crate does not depend on gridiff-harness; add it to [dev-dependencies]")?;
        let found = find_diffs(package)?;

        let folder = root.join("fuzz");
        let mut manifest = FuzzManifest::open(&folder, package)?;
        add_dependencies(&mut manifest, package, &found)?;
        manifest.add_patches(&metadata.workspace_root)?;
        for diff in &found {
            add_target(&mut manifest, &folder, diff)?;
        }
        manifest.save()?;
        write_if_missing(&folder.join(".gitignore"), IGNORED.as_bytes())?;
        // So the fuzzers get the versions that the tests have.
        let lock = metadata.workspace_root.join("Cargo.lock");
        if lock.exists() {
            write_if_missing(&folder.join("Cargo.lock"), &tools::read(&lock)?)?;
        }
        ensure_targets_have_functions(&folder)?;
        println!("To fuzz for a night: cargo gridiff fuzz --time 8h");
        if self.workflow {
            write_workflow(root, harness)?;
        } else {
            println!("For a GitHub workflow that does so each night: cargo gridiff init --workflow");
        }
        Ok(Status::Clean)
    }
}

fn write_if_missing(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if path.exists() { Ok(()) } else { tools::write(path, bytes) }
}

fn find_diffs(package: &Package) -> anyhow::Result<Vec<Found>> {
    let mut found = Vec::new();
    let roots: BTreeSet<_> = package.targets_of("test").map(|test| test.src_path.clone()).collect();
    let mut files = roots.clone();
    files.extend(tools::rust_files(&package.folder().join("tests"))?);
    for file in files {
        for function in scan::diff_functions(&tools::read_text(&file)?) {
            if function.is_reachable && roots.contains(&file) {
                found.push(Found { file: file.clone(), function: function.name });
            } else {
                let place = tools::shown(&file);
                println!(
                    "`{}` in {place} gets no target, since it is not `pub` at the top of a test.",
                    function.name
                );
            }
        }
    }
    ensure!(!found.is_empty(), "no file in tests/ has a function like `pub fn sort() -> Diff<'static>`");
    Ok(found)
}

/// Only those that the tests name, since each is compiled for three builds.
fn add_dependencies(manifest: &mut FuzzManifest, package: &Package, found: &[Found]) -> anyhow::Result<()> {
    let mut source = String::from("gridiff_harness\n");
    for Found { file, .. } in found {
        let own = tools::read_text(file)?;
        if scan::has_modules(&own) {
            let mut others = tools::rust_files(&file.with_file_name(""))?;
            // Without a library, a test can only include the program's files.
            if package.library().is_none() {
                others.extend(tools::rust_files(&package.folder().join("src"))?);
            }
            for other in others {
                source += &tools::read_text(&other)?;
            }
        }
        source += &own;
    }
    manifest.add_table("libfuzzer-sys", Table::from_iter([("version".into(), "0.4.13".into())]))?;
    if package.library().is_some() {
        manifest.add_path(&package.name, package.folder())?;
    }
    // A test sees the features of both kinds, and those for tests are the likelier to be more.
    for kind in [Some("dev"), None] {
        for dependency in package.dependencies.iter().filter(|dependency| dependency.kind.as_deref() == kind)
        {
            if scan::has_word(
                &source,
                &dependency.rename.as_ref().unwrap_or(&dependency.name).replace('-', "_"),
            ) {
                manifest.add_dependency(dependency)?;
            }
        }
    }
    Ok(())
}

fn add_target(
    manifest: &mut FuzzManifest,
    folder: &Path,
    Found { file, function }: &Found,
) -> anyhow::Result<()> {
    let sources = folder.join("fuzz_targets");
    let way = relative(&sources, file);
    let name = function.replace('_', "-");
    let path = format!("fuzz_targets/{name}.rs");
    for present in tools::rust_files(&sources)? {
        let source = tools::read_text(&present)?;
        // Looser than `scan::called_function`, since the user may have edited the target.
        let is_its_target = scan::is_gridiff_target(&source)
            && source.contains(&way)
            && source.contains(&format!("::{function}()"));
        // A run that was cut short may have left the file, and not its table.
        if is_its_target && (present != folder.join(&path) || manifest.has_program(&name)) {
            println!("`{function}` has the target {}.", tools::shown(&present));
            return Ok(());
        }
    }
    if manifest.has_program(&name) {
        bail!("another fuzz target is named {name}; rename it, or `{function}` in {}", tools::shown(file));
    }
    let source = format!(
        "#![no_main]\n\n#[allow(unused)]\n#[path = {way:?}]\nmod diff;\n\ngridiff_harness::fuzz_target!(diff::{function}());\n"
    );
    write_new_file(&folder.join(&path), source)?;
    manifest.add_program(&name, &path)?;
    println!("Wrote {}.", tools::shown(&folder.join(path)));
    Ok(())
}

/// A target whose function was renamed or removed would fail the build of all.
fn ensure_targets_have_functions(folder: &Path) -> anyhow::Result<()> {
    let sources = folder.join("fuzz_targets");
    for target in tools::rust_files(&sources)? {
        let source = tools::read_text(&target)?;
        let Some((way, function)) = scan::called_function(&source) else { continue };
        let file = target.with_file_name(way);
        ensure!(
            file.exists() && scan::has_word(&tools::read_text(&file)?, function),
            "{} fuzzes `{function}`, which is gone from {way}; remove that file, and its [[bin]] in {}",
            tools::shown(&target),
            tools::shown(&folder.join("Cargo.toml"))
        );
    }
    Ok(())
}

fn write_workflow(root: &Path, harness: &Dependency) -> anyhow::Result<()> {
    let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
    // The tool comes from where the library does, so that the two are of one release.
    let mut install = Vec::from(["cargo", "install", "--locked"].map(String::from));
    if let Some(path) = &harness.path {
        install.extend(["--path".into(), relative(root, &path.with_file_name("campaign"))]);
    } else {
        for (key, value) in git_source(harness).unwrap_or(vec![("version", &harness.req)]) {
            install.extend([format!("--{key}"), value.into()]);
        }
        install.push("gridiff-campaign".into());
    }
    let install = tools::command_line(&install.iter().map(String::as_str).collect::<Vec<_>>());
    let folder = Path::new("").join(root.strip_prefix(top)?).join("").display().to_string();
    let workflow = WORKFLOW.replace("@INSTALL@", &install).replace("@FOLDER@", &folder);
    let path = top.join(".github/workflows/gridiff.yml");
    write_new_file(&path, workflow)?;
    println!("Wrote {}.", tools::shown(&path));
    Ok(())
}
