//! The scratch folder in which a program runs, with its input both as standard input and as files.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, File};
use std::io::{self, Seek};
use std::os::unix::fs::{DirEntryExt, FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::io_files::IoFiles;
use super::run::{Ending, Run, RunBounds};
use super::scratch::ScratchDir;
use crate::files::read_start;

/// The folder within the scratch folder that a program sees, or the top of its mirror.
const WORK: &str = "work";

/// A work folder. It serves one run at a time, and is prepared anew for each.
pub(crate) struct WorkDir {
    root: ScratchDir,
    /// The program's current folder.
    folder: PathBuf,
    io_files: IoFiles,
    /// The inodes of the mirror's links in `folder`, which tell them from a link that a run has made.
    mirror_links: BTreeSet<u64>,
    /// The one file with the input. Its names in `folder` are hard links.
    input_path: PathBuf,
    input_inode: u64,
    input_writer: File,
    /// Shares its position with a server's standard input, so that rewinding it rewinds that.
    input_reader: File,
}

impl WorkDir {
    pub(crate) fn new(io_files: &IoFiles) -> io::Result<Self> {
        let root = ScratchDir::new()?;
        let mut folder = std::path::absolute(root.path().join(WORK))?;
        fs::create_dir(&folder)?;
        let mut mirror_links = BTreeSet::new();
        if let Some(mirror) = &io_files.mirror {
            folder = mirror.build(&folder, &io_files.names())?;
            mirror_links = links_in(&folder)?;
        }
        let input_path = root.path().join("stdin");
        let input_writer = File::create(&input_path)?;
        let input_reader = File::open(&input_path)?;
        let input_inode = input_reader.metadata()?.ino();
        Ok(Self {
            root,
            folder,
            io_files: io_files.clone(),
            mirror_links,
            input_path,
            input_inode,
            input_writer,
            input_reader,
        })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The standard input for one run.
    pub(super) fn fresh_stdin(&self) -> io::Result<File> {
        File::open(&self.input_path)
    }

    /// The standard input for a server, which [`Self::prepare`] rewinds.
    pub(super) fn shared_stdin(&self) -> io::Result<File> {
        self.input_reader.try_clone()
    }

    /// Removes all that the last run left, and writes the next one's input and further `files`.
    pub(crate) fn prepare(&self, input: &str, files: &[(&str, &str)]) -> io::Result<()> {
        let missing_links = self.clear()?;
        for name in missing_links {
            fs::hard_link(&self.input_path, self.folder.join(name))?;
        }
        for name in &self.io_files.possible_inputs {
            fs::write(self.folder.join(name), input)?;
        }
        for (name, text) in files {
            fs::write(self.folder.join(name), text)?;
        }
        self.input_writer.write_all_at(input.as_bytes(), 0)?;
        self.input_writer.set_len(input.len() as u64)?;
        (&self.input_reader).rewind()
    }

    /// Removes all but the mirror and our own links to the input. Returns the input's names that have no link.
    fn clear(&self) -> io::Result<Vec<&String>> {
        let mut missing_links: Vec<_> = self.io_files.inputs.iter().collect();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if let Some(index) = self.input_link_among(&missing_links, &entry) {
                missing_links.swap_remove(index);
            } else {
                self.remove_unless_mirrored(&entry)?;
            }
        }
        if let Some(mirror) = &self.io_files.mirror {
            mirror.reset(&self.root.path().join(WORK), &self.io_files.names())?;
        }
        Ok(missing_links)
    }

    /// The index of the entry's name, if it is a link to the input.
    fn input_link_among(&self, names: &[&String], entry: &DirEntry) -> Option<usize> {
        if entry.ino() != self.input_inode {
            return None;
        }
        let own_name = entry.file_name();
        names.iter().position(|name| own_name == name.as_str())
    }

    fn remove_unless_mirrored(&self, entry: &DirEntry) -> io::Result<()> {
        let kind = entry.file_type()?;
        let is_mirrored = match &self.io_files.mirror {
            Some(mirror) if kind.is_dir() => mirror.has_folder(entry.file_name().as_ref()),
            Some(_) => kind.is_symlink() && self.mirror_links.contains(&entry.ino()),
            None => false,
        };
        if is_mirrored {
            return Ok(());
        }
        if kind.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) }
    }

    /// Prepares the folder, makes the run in it, and collects its output.
    pub(crate) fn run(
        &self,
        input: &str,
        files: &[(&str, &str)],
        bounds: &RunBounds,
        run: impl FnOnce() -> io::Result<Run>,
    ) -> io::Result<Run> {
        self.prepare(input, files)?;
        let mut run = run()?;
        self.ensure_space_is_left()?;
        self.take_output_file(&mut run, bounds);
        Ok(run)
    }

    /// Few programs notice a failed write, and their output is then cut short.
    fn ensure_space_is_left(&self) -> io::Result<()> {
        let disk = rustix::fs::fstatvfs(&self.input_reader)?;
        if disk.f_blocks > 0 && disk.f_bavail == 0 {
            let folder = self.root.path().parent().unwrap_or(&self.folder).display();
            return Err(io::Error::other(format!("no space left in {folder}; set TMPDIR to another folder")));
        }
        Ok(())
    }

    /// If the run wrote an output file, that replaces what it printed.
    fn take_output_file(&self, run: &mut Run, bounds: &RunBounds) {
        let read = |name: &String| self.read_written(name, bounds.output_bytes as u64 + 1);
        let mut written = self.io_files.output.as_ref().and_then(read);
        if written.is_none() && run.stdout.is_empty() {
            written = self.io_files.possible_outputs.iter().find_map(read);
        }
        let Some(written) = written else { return };
        if written.len() > bounds.output_bytes {
            run.ending = Ending::TooMuchOutput;
        }
        run.stdout = written;
    }

    /// The start of a file in the folder. `None` if the run left nothing under that name that can be read.
    fn read_written(&self, name: &str, most_bytes: u64) -> Option<Vec<u8>> {
        let file = File::open(self.folder.join(name)).ok()?;
        let bytes = read_start(file, most_bytes).ok()?;
        if bytes.is_empty() { None } else { Some(bytes) }
    }
}

/// The inodes of a folder's symbolic links.
fn links_in(folder: &Path) -> io::Result<BTreeSet<u64>> {
    let mut links = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_symlink() {
            links.insert(entry.ino());
        }
    }
    Ok(links)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;
    use std::time::Duration;

    use super::*;
    use crate::process::mirror::Mirror;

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
        assert!(!path("debug.log").exists());
        assert!(!path("logs").exists());
        for name in ["dream.in", "input.txt", "own.in"] {
            assert_eq!(fs::read_to_string(path(name)).unwrap(), "short");
        }
    }

    #[test]
    fn a_runs_own_links_are_removed_and_the_mirrors_stay() {
        let users = tempfile::tempdir().unwrap();
        fs::write(users.path().join("table"), "kept").unwrap();
        let mirror = Mirror::new(users.path(), "./my").unwrap();
        for mirror in [None, Some(mirror)] {
            let has_mirror = mirror.is_some();
            let work_dir = WorkDir::new(&IoFiles { mirror, ..IoFiles::new(&[].into(), None) }).unwrap();
            let path = |name| work_dir.folder().join(name);
            work_dir.prepare("first", &[]).unwrap();
            symlink("input.txt", path("soft")).unwrap();
            fs::hard_link(path("input.txt"), path("hard")).unwrap();

            work_dir.prepare("second", &[]).unwrap();
            assert_eq!(["soft", "hard"].map(|name| path(name).exists()), [false, false]);
            assert_eq!(path("table").exists(), has_mirror);
            assert_eq!(fs::read_to_string(path("input.txt")).unwrap(), "second");
        }
    }

    #[test]
    fn only_the_contests_output_file_counts_over_what_was_printed() {
        let work_dir = work_dir();
        let zero = Duration::ZERO;
        let bounds = RunBounds {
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
