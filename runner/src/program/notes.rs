//! What a program's author should know, though it is no fault here.

use std::time::Duration;

use gridiff_harness::check::{Outcome, RunMode};

use super::slots::locked;
use super::subject::{Answered, Program};
use crate::process::{IoFiles, RunBounds, WorkDir, is_output_name, quoted_file_names, run_fresh};

impl Program {
    /// Sentences on what its runs so far have shown. This may run it twice more.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(note) = self.note_on_own_files() {
            notes.push(note);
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
    fn note_on_own_files(&self) -> Option<String> {
        let mut names = quoted_file_names(&self.build.source);
        if let Some((input, output)) = &self.options.files {
            names.retain(|name| name != input && name != output);
        }
        if names.is_empty() || self.is_sanitized {
            return None;
        }
        let on_the_judge = IoFiles::as_on_the_judge(self.options.files.clone());
        if self.answer_again(&on_the_judge)? == SecondAnswer::Same {
            return None;
        }
        // A program that answers differently each time would otherwise get the note too.
        if self.answer_again(&self.io_files)? == SecondAnswer::Different {
            return None;
        }
        let uses: Vec<_> = names.iter().map(|name| describe_use(name)).collect();
        Some(format!(
            "{} {}. On a judge that offers no such file, it fails.",
            self.name(),
            uses.join(", and ")
        ))
    }

    /// Runs it on the first input that it answered, and offers it these files. `None` if that cannot be tried.
    fn answer_again(&self, io_files: &IoFiles) -> Option<SecondAnswer> {
        const PATIENCE: Duration = Duration::from_millis(600);
        let Answered { input, printed } = self.first_answered.get()?;
        let bounds =
            RunBounds { time: PATIENCE, sleep: PATIENCE, ..self.policy.bounds(input.len(), RunMode::Quick) };
        let work_dir = WorkDir::new(io_files).ok()?;
        let run =
            work_dir.run(input, &[], &bounds, || run_fresh(&self.build.fresh, &work_dir, &bounds)).ok()?;
        match self.judge(&run) {
            Outcome::Printed(again) if again == *printed => Some(SecondAnswer::Same),
            _ => Some(SecondAnswer::Different),
        }
    }
}

#[derive(PartialEq)]
enum SecondAnswer {
    Same,
    Different,
}

fn describe_use(file_name: &str) -> String {
    if is_output_name(file_name) {
        format!("wrote {file_name}, not standard output")
    } else {
        format!("read {file_name}, not standard input")
    }
}
