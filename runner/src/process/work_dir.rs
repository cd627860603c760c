//! The scratch folder in which a program runs, with its input both as standard input and as files.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::unix::fs::{DirEntryExt, FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::io_files::IoFiles;
use super::run::{Bounds, Ending, Run};
use super::scratch::Scratch;
use crate::files::read_start;

/// The folder within the scratch folder that a program sees, or the top of its mirror.
const WORK: &str = "work";

/// A work folder. It serves one run at a time, and is prepared anew for each.
pub(crate) struct WorkDir {
    root: Scratch,
    /// The program's current folder.
    folder: PathBuf,
    io_files: IoFiles,
    /// The one file with the input. Its names in `folder` are hard links.
    input_path: PathBuf,
    input_inode: u64,
    input_writer: File,
    /// Shares its position with a server's standard input, so that rewinding it rewinds that.
    input_reader: File,
}

impl WorkDir {
    pub(crate) fn new(io_files: &IoFiles) -> io::Result<Self> {
        let root = Scratch::new()?;
        let mut folder = std::path::absolute(root.path().join(WORK))?;
        fs::create_dir(&folder)?;
        if let Some(mirror) = &io_files.mirror {
            folder = mirror.build(&folder, &io_files.names())?;
        }
        let input_path = root.path().join("stdin");
        let (input_writer, input_reader) = (File::create(&input_path)?, File::open(&input_path)?);
        let input_inode = input_reader.metadata()?.ino();
        Ok(Self {
            root,
            folder,
            io_files: io_files.clone(),
            input_path,
            input_inode,
            input_writer,
            input_reader,
        })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn stdin(&self, is_server: bool) -> io::Result<File> {
        if is_server { self.input_reader.try_clone() } else { File::open(&self.input_path) }
    }

    /// Removes all that the last run left, and writes the next one's input and further `files`.
    pub(crate) fn prepare(&self, input: &str, files: &[(&str, &str)]) -> io::Result<()> {
        let mut missing_links: Vec<_> = self.io_files.inputs.iter().collect();
        let mirror = self.io_files.mirror.as_ref();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry.ino() == self.input_inode {
                missing_links.retain(|name| entry.file_name() != name.as_str());
            } else if entry.file_type()?.is_dir() {
                if mirror.is_none_or(|mirror| !mirror.has_folder(entry.file_name().as_ref())) {
                    fs::remove_dir_all(entry.path())?;
                }
            } else if !entry.file_type()?.is_symlink() {
                fs::remove_file(entry.path())?;
            }
        }
        if let Some(mirror) = mirror {
            mirror.reset(&self.root.path().join(WORK), &self.io_files.names())?;
        }
        for name in missing_links {
            fs::hard_link(&self.input_path, self.folder.join(name))?;
        }
        let copies = self.io_files.possible_inputs.iter().map(|name| (name.as_str(), input));
        for (name, text) in copies.chain(files.iter().copied()) {
            fs::write(self.folder.join(name), text)?;
        }
        self.input_writer.write_all_at(input.as_bytes(), 0)?;
        self.input_writer.set_len(input.len() as u64)?;
        (&self.input_reader).rewind()
    }

    /// Prepares the folder, makes the run in it, and collects its output.
    pub(crate) fn run(
        &self,
        input: &str,
        files: &[(&str, &str)],
        bounds: &Bounds,
        run: impl FnOnce() -> io::Result<Run>,
    ) -> io::Result<Run> {
        self.prepare(input, files)?;
        let mut run = run()?;
        // Few programs notice a failed write, and their output is then cut short.
        let disk = rustix::fs::fstatvfs(&self.input_reader)?;
        if disk.f_blocks > 0 && disk.f_bavail == 0 {
            let folder = self.root.path().parent().unwrap_or(&self.folder).display();
            return Err(io::Error::other(format!("no space left in {folder}; set TMPDIR to another folder")));
        }
        self.take_output_file(&mut run, bounds);
        Ok(run)
    }

    /// If the run wrote an output file, that replaces what it printed.
    fn take_output_file(&self, run: &mut Run, bounds: &Bounds) {
        let possible = self.io_files.possible_outputs.iter().filter(|_| run.stdout.is_empty());
        let read =
            |name| read_start(File::open(self.folder.join(name)).ok()?, bounds.output_bytes as u64 + 1).ok();
        let written =
            self.io_files.output.iter().chain(possible).filter_map(read).find(|bytes| !bytes.is_empty());
        if let Some(written) = written {
            if written.len() > bounds.output_bytes {
                run.ending = Ending::TooMuchOutput;
            }
            run.stdout = written;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn work_dir() -> WorkDir {
        let contest = Some(("dream.in".into(), "dream.out".into()));
        WorkDir::new(&IoFiles::new(&["own.in".into()].into(), contest)).unwrap()
    }

    #[test]
    fn a_run_finds_its_input_and_nothing_from_the_run_before() {
        let work_dir = work_dir();
        let path = |name| work_dir.folder().join(name);
        work_dir.prepare("a long input", &[]).unwrap();
        fs::remove_file(path("dream.in")).unwrap();
        fs::write(path("debug.log"), "").unwrap();
        fs::create_dir_all(path("logs/old")).unwrap();

        work_dir.prepare("short", &[]).unwrap();
        assert!(!path("debug.log").exists() && !path("logs").exists());
        for name in ["dream.in", "input.txt", "own.in"] {
            assert_eq!(fs::read_to_string(path(name)).unwrap(), "short");
        }
    }

    #[test]
    fn only_the_contests_output_file_counts_over_what_was_printed() {
        let (work_dir, zero) = (work_dir(), Duration::ZERO);
        let bounds = Bounds {
            time: zero,
            sleep: zero,
            resident_bytes: 0,
            stack_bytes: 0,
            output_bytes: 99,
            grace: zero,
        };
        for (file, printed, output) in [
            ("dream.out", "printed", "written"),
            ("output.txt", "printed", "printed"),
            ("output.txt", "", "written"),
        ] {
            work_dir.prepare("", &[(file, "written")]).unwrap();
            let mut run =
                Run { ending: Ending::Interrupted, stdout: printed.into(), stderr: vec![], asleep: zero };
            work_dir.take_output_file(&mut run, &bounds);
            assert_eq!(run.stdout, output.as_bytes(), "{file}");
        }
    }
}
