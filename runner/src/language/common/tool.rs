//! Compilers and interpreters, from the environment or from PATH.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::process::{Launch, capture};

/// A compiler or an interpreter, with the arguments that all its calls share.
#[derive(Clone)]
pub(crate) struct Tool {
    pub(crate) launch: Launch,
}

pub(crate) fn is_on_path(name: &str) -> bool {
    locate(name).is_some()
}

/// The executable that the shell would run for this name. The path is absolute, since tools run in the cache.
pub(crate) fn locate(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

impl Tool {
    /// The command in the environment variable, or else the first of the names that is on PATH.
    pub(crate) fn find(variable: &str, names: &[&str]) -> anyhow::Result<Self> {
        if let Ok(command) = std::env::var(variable)
            && !command.trim().is_empty()
        {
            return Self::named(&command).with_context(|| format!("{variable} is set"));
        }
        let path = names.iter().find_map(locate).with_context(|| {
            format!("`{}` was not found on PATH; install it, or set {variable}", names[0])
        })?;
        Ok(Self::at(path))
    }

    fn at(path: PathBuf) -> Self {
        Self { launch: Launch::new([path]) }
    }

    /// A path, which may contain blanks, or a command line such as `ccache g++`.
    pub(crate) fn named(command: &str) -> anyhow::Result<Self> {
        if let Some(path) = locate(command) {
            return Ok(Self::at(path));
        }
        let words = shlex::split(command).unwrap_or_default();
        let path = words.first().and_then(locate).with_context(|| format!("`{command}` was not found"))?;
        Ok(Self::at(path).with_args(&words[1..]))
    }

    pub(crate) fn with_args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { launch: self.launch.clone().args(args) }
    }

    pub(crate) fn with_env(self, name: &'static str, value: &str) -> Self {
        Self { launch: self.launch.env(name, value) }
    }

    /// The executable, without its arguments.
    pub(crate) fn path(&self) -> &Path {
        self.launch.words[0].as_ref()
    }

    /// Text that changes when the tool is replaced.
    pub(crate) fn identity(&self) -> String {
        let stamp = self.path().metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
        format!("{:?} {stamp:?}", self.launch.words)
    }

    /// Runs it in the folder. If it fails, the error is what it printed.
    pub(crate) fn run(
        &self,
        folder: &Path,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> anyhow::Result<()> {
        let mut command = self.launch.command();
        command.args(args).current_dir(folder).env("TMPDIR", folder);
        let captured =
            capture(&mut command).with_context(|| format!("cannot run {}", self.path().display()))?;
        captured.into_output()?;
        Ok(())
    }
}
