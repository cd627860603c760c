//! What a program's author should know, though it is no fault here.

use std::time::Duration;

use gridiff_harness::check::{Outcome, RunMode};

use super::subject::{Program, locked};
use crate::process::{Bounds, IoFiles, WorkDir, is_output_name, quoted_file_names, run_fresh};

impl Program {
    /// Sentences on what its runs so far have shown. This may run it twice more.
    pub fn notes(&self) -> Vec<String> {
        let shared = self
            .shared_file
            .iter()
            .map(|file| format!("Every run writes to {}, so they ran one at a time.", locked(file)));
        let harmless = locked(&self.harmless_reports).clone().into_values();
        let left_out = self.io_files.mirror.as_ref().and_then(|mirror| mirror.left_out()).map(|path| {
            format!(
                "The command ran in a copy of your folder, which was too large to hold {}. Name such files by \
                 their absolute paths.",
                path.display()
            )
        });
        self.note_on_own_files().into_iter().chain(left_out).chain(shared).chain(harmless).collect()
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
        let works_on_the_judge =
            self.repeats_first_answer(&IoFiles::as_on_the_judge(self.options.files.clone()))?;
        // A program that answers differently each time would otherwise get the note too.
        if works_on_the_judge || !self.repeats_first_answer(&self.io_files)? {
            return None;
        }
        let describe = |name: &String| match is_output_name(name) {
            true => format!("wrote {name}, not standard output"),
            false => format!("read {name}, not standard input"),
        };
        let uses: Vec<_> = names.iter().map(describe).collect();
        Some(format!(
            "{} {}. On a judge that offers no such file, it fails.",
            self.name(),
            uses.join(", and ")
        ))
    }

    /// Whether it gives its first answer again when offered these files. `None` if that cannot be tried.
    fn repeats_first_answer(&self, io_files: &IoFiles) -> Option<bool> {
        const PATIENCE: Duration = Duration::from_millis(600);
        let (input, printed) = self.first_answered.get()?;
        let bounds =
            Bounds { time: PATIENCE, sleep: PATIENCE, ..self.policy.bounds(input.len(), RunMode::Quick) };
        let work_dir = WorkDir::new(io_files).ok()?;
        let run =
            work_dir.run(input, &[], &bounds, || run_fresh(&self.build.fresh, &work_dir, &bounds)).ok()?;
        Some(self.judge(&run) == Outcome::Printed(printed.clone()))
    }
}
