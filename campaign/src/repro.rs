//! `repro`.

use std::path::PathBuf;

use anstream::{print, println};
use anyhow::bail;
use gridiff_harness::history::History;
use gridiff_harness::worker::Sighting;
use gridiff_harness::worker::questions::{Examine, Show};

use crate::artifact::is_artifact;
use crate::doors::Doors;
use crate::project::{Build, Project, Sanitizer, Specimen};
use crate::status::Status;

/// Show a case with the reference's answer and each solver's
#[derive(clap::Args)]
pub struct Repro {
    /// A case's name or file, an artifact, or another input
    #[arg(value_name = "CASE | FILE")]
    what: PathBuf,
    /// Whose file it is, where neither its folder nor its text tells
    #[arg(long, visible_alias = "puzzle")]
    target: Option<String>,
    /// Whether to try a sanitizer [default: if the case needs one, or an artifact does not fail without]
    #[arg(long, short)]
    sanitizer: Option<Sanitizer>,
}

impl Repro {
    pub fn run(self, project: &dyn Project) -> anyhow::Result<Status> {
        let specimens = if self.what.is_file() {
            project.specimens(&self.what, self.target.as_deref())?
        } else {
            vec![self.stored(project)?]
        };
        let is_artifact = self.what.is_file() && is_artifact(&self.what);
        let tries_sanitizer = match self.sanitizer {
            Some(sanitizer) => sanitizer == Sanitizer::Address,
            None => specimens[0].needs_sanitizer || is_artifact,
        };
        let builds = if tries_sanitizer { &[Build::Plain, Build::Sanitized][..] } else { &[Build::Plain] };
        let shower = Shower { project, doors: Doors::default(), is_artifact };
        for &build in builds {
            for specimen in &specimens {
                let examine = Examine {
                    workers: project.launch(&specimen.diff, build)?,
                    history: specimen.history.clone(),
                };
                if let Some(sighting) = shower.doors.ask(project, &specimen.diff, &examine)? {
                    shower.show_failure(specimen, build, sighting)?;
                    return Ok(Status::Faulty);
                }
            }
        }
        let [specimen] = &specimens[..] else {
            println!("All parsers agree on this text.");
            return Ok(Status::Clean);
        };
        // The other inputs of an artifact are mostly its first, embedded or turned.
        let shown = if is_artifact { 1 } else { usize::MAX };
        let history = History::new(specimen.history.feeds.iter().take(shown).cloned());
        Ok(Status::faulty_if(shower.show(&specimen.diff, builds[builds.len() - 1], history)?))
    }

    /// A case by its name, with or without what stands before that in its id.
    fn stored(&self, project: &dyn Project) -> anyhow::Result<Specimen> {
        let name = self.what.to_string_lossy();
        let mut cases = project.cases()?;
        cases.retain(|case| {
            [&case.id, &format!("{}/{}", case.diff, case.name), &case.name].iter().any(|own| **own == name)
        });
        if let Some(target) = &self.target {
            let targets = project.targets(Some(target))?;
            cases.retain(|case| targets[0].diffs.contains(&case.diff));
        }
        match &cases[..] {
            [] => {
                let mut lines =
                    vec![format!("`{name}` is neither a file nor a stored case of a fuzz target")];
                lines.extend(project.notes_on_stray_cases()?);
                bail!(lines.join("\n"))
            }
            [case] => project.read_case(case),
            _ => bail!(
                "`{name}` may be {}",
                cases.iter().map(|case| &*case.id).collect::<Vec<_>>().join(" or ")
            ),
        }
    }
}

struct Shower<'a> {
    project: &'a dyn Project,
    doors: Doors,
    is_artifact: bool,
}

impl Shower<'_> {
    fn show_failure(&self, specimen: &Specimen, build: Build, mut sighting: Sighting) -> anyhow::Result<()> {
        // An artifact has inputs that only came with it; a history that was written down is shown whole.
        if self.is_artifact || sighting.fault.history != specimen.history {
            sighting = self.doors.isolated(self.project, &specimen.diff, build, sighting)?;
        }
        if !self.show(&specimen.diff, build, sighting.fault.history)? {
            println!("\nThis run passed, but the one before it failed: {}.", sighting.fault.failure.detail);
        }
        Ok(())
    }

    /// Returns whether any solver is wrong.
    fn show(&self, diff: &str, build: Build, history: History) -> anyhow::Result<bool> {
        let show = Show { workers: self.project.launch(diff, build)?, history };
        let (shown, is_wrong) = self.doors.ask(self.project, diff, &show)?;
        print!("{shown}");
        if build == Build::Sanitized {
            println!("\nThis ran under AddressSanitizer.");
        }
        Ok(is_wrong)
    }
}
