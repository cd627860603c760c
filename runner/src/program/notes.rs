//! What a program's author should know, though it is no fault here.

use std::io;
use std::time::Duration;

use gridiff_harness::check::{Outcome, RunMode};

use super::slots::locked;
use super::subject::{FirstAnswer, Program};
use crate::process::{IoFiles, RunBounds, WorkDir, is_output_name, quoted_file_names, run_fresh};

impl Program {
    /// Sentences on what its runs so far have shown. This may run it twice more.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        match self.note_on_own_files() {
            Ok(Some(note)) => notes.push(note),
            Ok(None) => {}
            Err(error) => notes.push(format!(
                "{} could not be run without the files that it names, which a judge may lack: {error}",
                self.name()
            )),
        }
        // The plain build of the same file has the same to say.
        if !self.is_sanitized {
            notes.extend_from_slice(&self.build.notes);
        }
        if let Some(mirror) = &self.io_files.mirror
            && let Some(path) = mirror.left_out()
        {
            notes.push(format!(
                "The command ran in a copy of your folder, which was too large to hold {}. Name such files by \
                 their absolute paths.",
                path.display()
            ));
        }
        if let Some(file) = &self.shared_file {
            notes.push(format!("Every run writes to {}, so they ran one at a time.", locked(file)));
        }
        notes.extend(locked(&self.harmless_reports).values().cloned());
        notes
    }

    /// A note if it works only because we offer the file names that it quotes, which a judge would not.
    fn note_on_own_files(&self) -> io::Result<Option<String>> {
        let mut names = quoted_file_names(&self.build.source);
        if let Some((input, output)) = &self.options.files {
            names.retain(|name| name != input && name != output);
        }
        if names.is_empty() || self.is_sanitized {
            return Ok(None);
        }
        let Some(first) = self.first_answer.get() else { return Ok(None) };

        let on_the_judge = self.run_again(first, &IoFiles::as_on_the_judge(self.options.files.clone()))?;
        if first.is_repeated_by(&on_the_judge) {
            return Ok(None);
        }
        // A program that answers differently each time would otherwise get the note too.
        let as_before = self.run_again(first, &self.io_files)?;
        if !first.is_repeated_by(&as_before) {
            return Ok(None);
        }
        let uses: Vec<_> = names.iter().map(|name| describe_use(name)).collect();
        let uses = uses.join(", and ");
        Ok(Some(format!("{} {uses}. On a judge that offers no such file, it fails.", self.name())))
    }

    /// Runs it on the first input that it answered, and offers it these files.
    fn run_again(&self, FirstAnswer { input, .. }: &FirstAnswer, io_files: &IoFiles) -> io::Result<Outcome> {
        const PATIENCE: Duration = Duration::from_millis(600);
        let bounds =
            RunBounds { time: PATIENCE, sleep: PATIENCE, ..self.policy.bounds(input.len(), RunMode::Quick) };
        let work_dir = WorkDir::new(io_files)?;
        let run = work_dir.run(input, &[], &bounds, || run_fresh(&self.build.fresh, &work_dir, &bounds))?;
        Ok(self.judge(&run))
    }
}

impl FirstAnswer {
    fn is_repeated_by(&self, outcome: &Outcome) -> bool {
        matches!(outcome, Outcome::Printed(again) if *again == self.printed)
    }
}

fn describe_use(file_name: &str) -> String {
    if is_output_name(file_name) {
        format!("wrote {file_name}, not standard output")
    } else {
        format!("read {file_name}, not standard input")
    }
}
