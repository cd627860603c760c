//! Which artifacts have been reproduced. It tells one whose bug is fixed from one that never failed again.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::artifact::is_artifact;
use crate::tools;
use crate::workspace::Workspace;

pub(super) struct Reproduced {
    path: PathBuf,
    names: HashSet<String>,
}

impl Reproduced {
    pub(super) fn open(workspace: &Workspace) -> anyhow::Result<Self> {
        let path = workspace.artifacts(".reproduced");
        let text = if path.exists() { tools::read_text(&path)? } else { String::new() };
        Ok(Self { path, names: text.lines().map(String::from).collect() })
    }

    pub(super) fn has(&self, artifact: &Path) -> bool {
        self.names.contains(&tools::file_name(artifact))
    }

    /// Appends, since shards may share the file. A line that a kill tears names no artifact, and does no harm.
    pub(super) fn record(&self, files: &[PathBuf]) -> anyhow::Result<()> {
        let new = files.iter().filter(|file| is_artifact(file) && !self.has(file));
        let lines: String = new.map(|file| tools::file_name(file) + "\n").collect();
        if lines.is_empty() {
            return Ok(());
        }
        std::fs::create_dir_all(self.path.with_file_name(""))
            .and_then(|()| {
                File::options().create(true).append(true).open(&self.path)?.write_all(lines.as_bytes())
            })
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
