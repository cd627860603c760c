//! `cargo xtask dist`.

use std::fs;
use std::process::Command;

use gridiff_campaign::Status;

use crate::tools;

/// Build the release archive for this system in target/dist/
#[derive(clap::Args)]
pub(crate) struct Dist;

const CONTENTS: [&str; 7] =
    ["README.md", "README.ko.md", "ARCHITECTURE.md", "LICENSE-MIT", "LICENSE-APACHE", "docs", "examples"];

impl Dist {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let scratch = tempfile::tempdir()?;
        let name = format!("gridiff-{}-{}", env!("CARGO_PKG_VERSION"), tools::host()?);
        let top = scratch.path().join(&name);
        let archive = scratch.path().join("archive");
        let binary = top.join("gridiff");
        tools::install(tools::checkout(), scratch.path())?;
        fs::create_dir(&top)?;
        fs::rename(scratch.path().join("bin/gridiff"), &binary)?;
        // Only tracked files: an example may have been built where it stands.
        let mut list = Command::new("git");
        list.arg("ls-files").args(CONTENTS).current_dir(tools::checkout());
        for path in tools::output(&mut list)?.lines() {
            tools::write(&top.join(path), tools::read(&tools::checkout().join(path))?)?;
        }
        for shell in ["bash", "fish", "zsh"] {
            let script = tools::output(Command::new(&binary).args(["completions", shell]))?;
            tools::write(&top.join(format!("completions/gridiff.{shell}")), script + "\n")?;
        }
        tools::output(Command::new("tar").arg("-czf").arg(&archive).arg(&name).current_dir(scratch.path()))?;
        let path = tools::checkout().join(format!("target/dist/{name}.tar.gz"));
        tools::write(&path, tools::read(&archive)?)?;
        println!("{}", tools::shown(&path));
        Ok(Status::Clean)
    }
}
