//! The manifest of a fuzz crate. Tables are only ever appended, so all that the user has written stays.

use std::path::{Path, PathBuf};

use anyhow::Context;
use gridiff_campaign::tools;
use toml::{Table, Value};

use crate::metadata::{Dependency, Package};

pub(crate) struct FuzzManifest {
    path: PathBuf,
    text: String,
    present: Table,
}

/// The way from one absolute folder to a path.
pub(crate) fn relative(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    // Where only the root is shared, the two do not move together.
    if shared <= 1 {
        return to.display().to_string();
    }
    let mut way: PathBuf = from.components().skip(shared).map(|_| "..").collect();
    way.extend(to.components().skip(shared));
    way.display().to_string()
}

/// Where a dependency from git is, as the keys of its table.
pub(crate) fn git_source(dependency: &Dependency) -> Option<Vec<(&str, &str)>> {
    let source = dependency.source.as_ref()?.strip_prefix("git+")?;
    let (url, query) = source.split_once('?').unwrap_or((source, ""));
    Some([("git", url)].into_iter().chain(query.split_once('=')).collect())
}

impl FuzzManifest {
    /// The one in that folder, or a new one for the package.
    pub(crate) fn open(folder: &Path, package: &Package) -> anyhow::Result<Self> {
        let path = folder.join("Cargo.toml");
        let text = if path.exists() {
            tools::read_text(&path)?
        } else {
            let Package { name, edition, .. } = package;
            format!(
                "[package]\nname = \"{name}-fuzz\"\nversion = \"0.0.0\"\nedition = \"{edition}\"\npublish = false\n\n\
                 [package.metadata]\ncargo-fuzz = true\n\n[workspace]\n"
            )
        };
        let present = text.parse().with_context(|| path.display().to_string())?;
        Ok(Self { path, text, present })
    }

    pub(crate) fn has_program(&self, name: &str) -> bool {
        let programs = self.present.get("bin").and_then(Value::as_array);
        programs
            .into_iter()
            .flatten()
            .any(|program| program.get("name").and_then(Value::as_str) == Some(name))
    }

    fn append(&mut self, tables: &str) -> anyhow::Result<()> {
        self.text += &format!("\n{tables}");
        self.present = self.text.parse().with_context(|| format!("cannot add to {}", self.path.display()))?;
        Ok(())
    }

    pub(crate) fn add_program(&mut self, name: &str, path: &str) -> anyhow::Result<()> {
        self.append(&format!("[[bin]]\nname = \"{name}\"\npath = \"{path}\"\ntest = false\ndoc = false\n"))
    }

    /// Unless it has a dependency of that name.
    pub(crate) fn add_table(&mut self, name: &str, table: Table) -> anyhow::Result<()> {
        if self.present.get("dependencies").is_some_and(|dependencies| dependencies.get(name).is_some()) {
            return Ok(());
        }
        println!("The fuzz crate now depends on {name}.");
        self.append(&format!("[dependencies.{name}]\n{table}"))
    }

    /// Those of the workspace in that folder, since it is a workspace of its own and would fuzz the unpatched code.
    pub(crate) fn add_patches(&mut self, workspace: &Path) -> anyhow::Result<()> {
        let mut manifest: Table = tools::read_text(&workspace.join("Cargo.toml"))?.parse()?;
        let Some(Value::Table(mut sources)) = manifest.remove("patch") else { return Ok(()) };
        if self.present.contains_key("patch") || !self.present.contains_key("workspace") {
            return Ok(());
        }
        for (_, patch) in sources.iter_mut().filter_map(|(_, patches)| patches.as_table_mut()).flatten() {
            if let Some(Value::String(path)) = patch.get_mut("path") {
                *path = self.way_to(&workspace.join(&*path));
            }
        }
        self.append(&Table::from_iter([("patch".into(), sources.into())]).to_string())
    }

    pub(crate) fn add_path(&mut self, name: &str, path: &Path) -> anyhow::Result<()> {
        self.add_table(name, Table::from_iter([("path".into(), self.way_to(path).into())]))
    }

    /// As the tests have it.
    pub(crate) fn add_dependency(&mut self, dependency: &Dependency) -> anyhow::Result<()> {
        let mut table = Table::new();
        if let Some(path) = &dependency.path {
            table.insert("path".into(), self.way_to(path).into());
        } else if let Some(keys) = git_source(dependency) {
            table.extend(keys.into_iter().map(|(key, value)| (key.into(), value.into())));
        } else {
            table.insert("version".into(), dependency.req.trim_start_matches('^').into());
        }
        if dependency.rename.is_some() {
            table.insert("package".into(), dependency.name.clone().into());
        }
        if !dependency.features.is_empty() {
            table.insert("features".into(), dependency.features.clone().into());
        }
        // A fuzz target checks no snapshot, and so need not compile insta.
        if !dependency.uses_default_features || dependency.name == "gridiff-harness" {
            table.insert("default-features".into(), false.into());
        }
        self.add_table(dependency.rename.as_ref().unwrap_or(&dependency.name), table)
    }

    fn way_to(&self, path: &Path) -> String {
        relative(&self.path.with_file_name(""), path)
    }

    pub(crate) fn save(&self) -> anyhow::Result<()> {
        tools::write(&self.path, &self.text)
    }
}
