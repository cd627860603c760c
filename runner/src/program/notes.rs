//! What a program's author should know, though it is no fault here.

use std::time::Duration;

use gridiff_harness::{Outcome, Rigor};

use super::{Program, locked, take_written_output};
use crate::process::{Bounds, IoFiles, WorkDir, is_output_name};

impl Program {
    /// Sentences on what its runs so far have shown. This may run it twice more.
    pub fn notes(&self) -> Vec<String> {
        let shared = self
            .shared_file
            .iter()
            .map(|file| format!("Every run writes to {}, so they ran one at a time.", locked(file)));
        let harmless = locked(&self.harmless).clone().into_values();
        self.need_for_files().into_iter().chain(shared).chain(harmless).collect()
    }

    /// Finds out whether it works only because its input is also offered under the file names that it quotes.
    fn need_for_files(&self) -> Option<String> {
        const PATIENCE: Duration = Duration::from_millis(600);
        let is_contests =
            |name: &&String| self.options.files.iter().any(|(input, output)| [input, output].contains(name));
        let names: Vec<_> =
            self.build.file_names.iter().filter(|name| !is_contests(name)).map(String::as_str).collect();
        let (input, printed) = self.specimen.get().filter(|_| !names.is_empty() && !self.is_sanitized)?;
        let bounds = Bounds { time: PATIENCE, sleep: PATIENCE, ..self.bounds(input.len(), Rigor::Quick) };
        let is_unchanged = |io_files: &IoFiles| {
            let work_dir = WorkDir::new(io_files).ok()?;
            let mut run = work_dir
                .lay(input, &[])
                .and_then(|()| self.build.fresh.run_fresh(&work_dir, &bounds))
                .ok()?;
            take_written_output(&work_dir, &mut run, &bounds);
            Some(self.judge(&run) == Outcome::Printed(printed.clone()))
        };
        (!is_unchanged(&IoFiles::bare(self.options.files.clone()))? && is_unchanged(&self.io_files)?).then(
            || {
                let uses = names.iter().map(|name| match is_output_name(name) {
                    true => format!("wrote {name}, not standard output"),
                    false => format!("read {name}, not standard input"),
                });
                let uses: Vec<_> = uses.collect();
                format!(
                    "{} {}. On a judge that offers no such file, it fails.",
                    self.name(),
                    uses.join(", and ")
                )
            },
        )
    }
}
