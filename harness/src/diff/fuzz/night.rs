//! A fuzz target in a campaign. It goes on past a failure, since a shallow bug would otherwise hide every other one.
//! Of the thousands of failures, it keeps the few that shrink to something new.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::target::Fuzz;
use crate::check::{Deadline, Failure, Signature};
use crate::files::write_file;
use crate::history::{HistoryFault, Suite};
use crate::search::{Effort, Minimal};

/// In a campaign, it names the folder for the artifacts.
pub const ARTIFACTS_VARIABLE: &str = "GRIDIFF_ARTIFACTS";

/// Starts a line for each artifact. Its name, its symptom and its class follow, with tabs between them.
pub const FAULT_LINE: &str = "gridiff keeps\t";

const SHRINK_TIME: Duration = Duration::from_millis(500);

/// Fuzzing gets this many times as long as shrinking.
const FUZZING_SHARE: u32 = 3;

const ARTIFACTS_PER_CLASS: usize = 2;

pub(super) struct Night {
    folder: PathBuf,
    /// By symptom, until when its failures are passed over.
    rests: HashMap<String, Instant>,
    /// By symptom and class, the names of the artifacts.
    kept: HashMap<(String, String), Vec<String>>,
}

fn symptom(failure: &Failure) -> String {
    match &failure.signature {
        Signature::Panic(place) => format!("panic at {place}"),
        Signature::Named(name) => format!("{} of {}", failure.verdict.name(), name.escape_debug()),
        _ => failure.verdict.name().into(),
    }
}

impl Night {
    /// `None` outside a campaign.
    pub(super) fn of_this_process() -> Option<Self> {
        let folder = std::env::var_os(ARTIFACTS_VARIABLE)?.into();
        Some(Self { folder, rests: HashMap::new(), kept: HashMap::new() })
    }

    pub(super) fn note(
        &mut self,
        target: &dyn Fuzz,
        bytes: &[u8],
        suite: &dyn Suite,
        fault: HistoryFault,
    ) -> std::io::Result<()> {
        let symptom = symptom(&fault.failure);
        let started = Instant::now();
        if self.rests.get(&symptom).is_some_and(|&until| started < until) {
            return Ok(());
        }
        let effort = Effort::of_edits(Deadline::after(SHRINK_TIME));
        let shrunk = suite.shrink(fault, &|history| suite.failure_here(history), effort, 1);
        let class = match shrunk.minimal {
            Minimal::Unfinished => "not shrunk".into(),
            _ => suite.outline(&shrunk.history).class(),
        };
        let bytes = target.encode(&shrunk.history).unwrap_or_else(|| bytes.into());
        let name = format!("crash-{}", sha1_smol::Sha1::from(&bytes).digest());
        let kept = self.kept.entry((symptom.clone(), class.clone())).or_default();
        if kept.len() < ARTIFACTS_PER_CLASS && !kept.contains(&name) {
            write_file(&self.folder.join(&name), &bytes)?;
            eprintln!("\n{FAULT_LINE}{name}\t{symptom}\t{class}");
            kept.push(name);
        }
        let symptoms = self.rests.len().max(1) as u32;
        self.rests.insert(symptom, Instant::now() + started.elapsed() * FUZZING_SHARE * symptoms);
        Ok(())
    }
}
