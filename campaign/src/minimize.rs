//! `minimize`: failures in, one small stored case for each bug out.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gridiff_harness::worker::questions::Show;

use crate::doors::Doors;
use crate::project::{Build, Project, Sanitizer, Specimen};
use crate::status::Status;
use crate::tools;
use crate::triage::Triage;

/// Shrink a failure, and store it as a case with a snapshot test that is red until the bug is fixed
#[derive(clap::Args)]
pub struct Minimize {
    /// The failing input [default: everything in fuzz/artifacts/]
    #[arg(value_name = "ARTIFACT | FILE")]
    file: Option<PathBuf>,
    /// Whose file it is, where neither its folder nor its text tells
    #[arg(long, visible_alias = "puzzle")]
    target: Option<String>,
    /// The new case's name [default: its verdict and a digest]
    #[arg(long, requires = "file")]
    name: Option<String>,
    /// Whether to try a sanitizer [default: only if an artifact does not fail without]
    #[arg(long, short)]
    sanitizer: Option<Sanitizer>,
}

/// An input that breaks the assumption does not fail either, but no solver has seen it.
fn ensure_judged(project: &dyn Project, file: &Path, target: Option<&str>) -> anyhow::Result<()> {
    let doors = Doors::default();
    for Specimen { diff, history, .. } in project.specimens(file, target)? {
        let show = Show { workers: project.launch(&diff, Build::Plain)?, history };
        doors.ask(project, &diff, &show).with_context(|| tools::shown(file))?;
    }
    Ok(())
}

impl Minimize {
    pub fn run(self, project: &dyn Project) -> anyhow::Result<Status> {
        ensure!(
            self.name.as_deref().is_none_or(tools::is_plain_name),
            "--name takes letters, digits and hyphens"
        );
        let workspace = project.workspace();
        let files = match &self.file {
            Some(file) => vec![file.clone()],
            None => tools::list_folders(
                project.artifact_folders().iter().map(|folder| workspace.artifacts(folder)),
            )?,
        };
        if files.is_empty() {
            println!("There are no artifacts in {}.", tools::shown(&workspace.artifacts("")));
        }
        let triage = Triage {
            target: self.target.as_deref(),
            sanitizer: self.sanitizer,
            name: self.name.as_deref(),
            reuses_cases: self.file.is_none(),
            ..Triage::new(project)
        };
        let triaged = triage.run(&files)?;
        if let (Some(file), [_]) = (&self.file, &triaged.passing[..]) {
            ensure_judged(project, file, self.target.as_deref())?;
        }
        match &triaged.passing[..] {
            [] => {}
            [file] => println!(
                "{} does not fail: every solver agrees. Nothing was written for it.",
                tools::shown(file)
            ),
            passing => println!(
                "{} files do not fail: every solver agrees. Nothing was written for them.",
                passing.len()
            ),
        }
        let findings = triaged.into_findings(project, |_| false);
        if !findings.is_empty() {
            println!("{findings}{}", findings.summary());
        }
        Ok(Status::faulty_if(!findings.is_empty()))
    }
}
