//! `regen`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Context;

use crate::doors::Doors;
use crate::project::{Project, StoredCase};
use crate::status::Status;
use crate::tools;

/// Rewrite the snapshots. No `.ans` file is touched, and a wrong answer stops it
#[derive(clap::Args)]
pub struct Regen {
    /// Write nothing; fail if a file is stale, missing or orphaned
    #[arg(long)]
    check: bool,
}

impl StoredCase {
    /// Its snapshot's path and text, if the stored answers, the reference and every solver agree.
    pub fn verify(&self, project: &dyn Project, doors: &Doors) -> anyhow::Result<Option<(PathBuf, String)>> {
        // Only this step has a watchdog, so it goes first.
        doors.verify(project, &project.read_case(self)?)?;
        project.snapshot(self)
    }
}

impl Regen {
    pub fn run(self, project: &dyn Project) -> anyhow::Result<Status> {
        for note in project.notes_on_stray_cases()? {
            println!("{note}");
        }
        let Some(wanted) = wanted_files(project)? else { return Ok(Status::Faulty) };
        let mut changes = 0;
        for (path, text) in &wanted {
            if path.exists() && tools::read(path)? == text.as_bytes() {
                continue;
            }
            changes += 1;
            println!("{} {}", if self.check { "stale:" } else { "wrote" }, tools::shown(path));
            if !self.check {
                tools::write(path, text)?;
            }
        }
        for path in project.snapshot_files()? {
            if wanted.contains_key(&path) {
                continue;
            }
            changes += 1;
            println!("{} {}", if self.check { "orphan:" } else { "removed" }, tools::shown(&path));
            if !self.check {
                std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        if self.check && changes > 0 {
            println!("To mend this: {}", project.workspace().command(&["regen"]));
            return Ok(Status::Faulty);
        }
        println!("{} generated files are up to date.", wanted.len());
        Ok(Status::Clean)
    }
}

/// `None` if a case is wrong, which is then told.
fn wanted_files(project: &dyn Project) -> anyhow::Result<Option<BTreeMap<PathBuf, String>>> {
    let doors = Doors::default();
    let mut wanted = project.generated_files()?;
    let mut wrong = 0;
    for case in project.cases()? {
        match case.verify(project, &doors) {
            Ok(snapshot) => wanted.extend(snapshot),
            Err(error) => {
                println!("{}: {}", case.id, format!("{error:#}").trim_end());
                wrong += 1;
            }
        }
    }
    if wrong > 0 {
        println!("{wrong} case(s) are wrong, so nothing was written.");
        return Ok(None);
    }
    Ok(Some(wanted))
}
