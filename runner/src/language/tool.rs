//! Compilers and interpreters, from the environment or from PATH.

use std::ffi::OsStr;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::process::{Launch, capture};

pub(super) struct Tool(pub(super) Launch);

pub(super) fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

pub(crate) fn is_on_path(name: &str) -> bool {
    locate(name).is_some()
}

fn locate(name: &str) -> Option<PathBuf> {
    let on_path = || {
        std::env::split_paths(&std::env::var_os("PATH")?)
            .map(|folder| folder.join(name))
            .find(|path| is_executable(path))
    };
    let found = if name.contains('/') {
        Some(name.into()).filter(|path: &PathBuf| is_executable(path))
    } else {
        on_path()
    };
    std::path::absolute(found?).ok()
}

impl Tool {
    /// The command in the variable, or else the first of the names on PATH.
    pub(super) fn find(variable: &str, names: &[&str]) -> anyhow::Result<Self> {
        match std::env::var(variable).ok().filter(|value| !value.trim().is_empty()) {
            Some(command) => Self::named(&command).with_context(|| format!("{variable} is set")),
            None => match names.iter().find_map(|name| locate(name)) {
                Some(path) => Ok(Self(Launch::new([path]))),
                None => bail!("`{}` was not found on PATH; install it, or set {variable}", names[0]),
            },
        }
    }

    /// A command line such as `ccache g++`.
    pub(super) fn named(command: &str) -> anyhow::Result<Self> {
        let words = if locate(command).is_some() {
            vec![command.into()]
        } else {
            shlex::split(command).unwrap_or_default()
        };
        let path = words
            .first()
            .and_then(|name| locate(name))
            .with_context(|| format!("`{command}` was not found"))?;
        Ok(Self(Launch::new([path]).args(&words[1..])))
    }

    /// Text that changes when the tool is replaced.
    pub(super) fn identity(&self) -> String {
        let metadata = Path::new(&self.0.words[0]).metadata().ok();
        format!(
            "{:?} {:?}",
            self.0.words,
            metadata.map(|metadata| (metadata.len(), metadata.modified().ok()))
        )
    }

    /// Runs it in the folder, and returns what it printed. That is also the error if it fails.
    pub(super) fn run(
        &self,
        folder: &Path,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> anyhow::Result<String> {
        let mut command = self.0.command();
        let ran = capture(command.args(args).current_dir(folder).env("TMPDIR", folder));
        match ran.with_context(|| format!("cannot run {}", self.0.words[0].display()))? {
            (true, printed) => Ok(printed),
            (false, printed) => bail!("\n{printed}"),
        }
    }
}
