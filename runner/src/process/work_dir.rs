//! The scratch folder in which a program runs, with its input both as standard input and as files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::os::unix::fs::{DirEntryExt, FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::Mirror;
use super::scratch::Scratch;

/// The folder in the scratch folder that a program sees, or the top of its mirror.
const WORK: &str = "work";

/// What a work folder offers a program.
#[derive(Clone, Debug, Default)]
pub(crate) struct IoFiles {
    /// Names under which the input can be opened.
    inputs: BTreeSet<String>,
    /// Names that may be meant for the input. They get copies, since the program may as well write to them.
    possible_inputs: BTreeSet<String>,
    /// The file that counts as the output if it is written.
    output: Option<String>,
    /// Names that count as the output if nothing is printed.
    possible_outputs: BTreeSet<String>,
    /// For a shell command.
    pub(crate) mirror: Option<Mirror>,
}

pub(crate) fn is_output_name(name: &str) -> bool {
    match name.to_lowercase().rsplit_once('.') {
        Some((stem, "txt")) => stem.starts_with("out") || stem.ends_with("out"),
        other => other.is_some_and(|(_, extension)| extension == "out"),
    }
}

impl IoFiles {
    /// For a program whose source quotes these file names, and a contest with these two.
    pub(crate) fn new(quoted: &BTreeSet<String>, contest: Option<(String, String)>) -> Self {
        let (input, output) = contest.unzip();
        let inputs: BTreeSet<_> = input
            .into_iter()
            .chain(["input.txt".into()])
            .filter(|name| Some(name) != output.as_ref())
            .collect();
        let others = quoted
            .iter()
            .cloned()
            .chain(["output.txt".into()])
            .filter(|name| !inputs.contains(name) && Some(name) != output.as_ref());
        let (possible_outputs, possible_inputs) = others.partition(|name| is_output_name(name));
        Self { inputs, possible_inputs, output, possible_outputs, mirror: None }
    }

    /// Only what the real judge offers: the standard streams, and the contest's files.
    pub(crate) fn bare(contest: Option<(String, String)>) -> Self {
        let (input, output) = contest.unzip();
        Self { inputs: input.into_iter().collect(), output, ..Self::default() }
    }

    fn names(&self) -> Vec<&String> {
        [&self.inputs, &self.possible_inputs, &self.possible_outputs]
            .into_iter()
            .flatten()
            .chain(&self.output)
            .collect()
    }
}

pub(crate) struct WorkDir {
    root: Scratch,
    folder: PathBuf,
    io_files: IoFiles,
    input_path: PathBuf,
    writer: File,
    /// Shares its position with a server's standard input, so that rewinding it rewinds that.
    reader: File,
    inode: u64,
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
        let (writer, reader) = (File::create(&input_path)?, File::open(&input_path)?);
        let inode = reader.metadata()?.ino();
        Ok(Self { root, folder, io_files: io_files.clone(), input_path, writer, reader, inode })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn stdin(&self, is_server: bool) -> io::Result<File> {
        if is_server { self.reader.try_clone() } else { File::open(&self.input_path) }
    }

    /// Removes all that the last run left, and lays out the next one's input and further files.
    pub(crate) fn lay(&self, input: &str, files: &[(&str, &str)]) -> io::Result<()> {
        let mut missing: Vec<_> = self.io_files.inputs.iter().collect();
        let mirror = self.io_files.mirror.as_ref();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry.ino() == self.inode {
                missing.retain(|name| entry.file_name() != name.as_str());
            } else if entry.file_type()?.is_dir() {
                if mirror.is_none_or(|mirror| !mirror.has_folder(entry.file_name().as_ref())) {
                    fs::remove_dir_all(entry.path())?;
                }
            } else if !entry.file_type()?.is_symlink() {
                fs::remove_file(entry.path())?;
            }
        }
        mirror
            .map(|mirror| mirror.reset(&self.root.path().join(WORK), &self.io_files.names()))
            .transpose()?;
        missing.into_iter().try_for_each(|name| fs::hard_link(&self.input_path, self.folder.join(name)))?;
        let copies = self.io_files.possible_inputs.iter().map(|name| (name.as_str(), input));
        copies
            .chain(files.iter().copied())
            .try_for_each(|(name, text)| fs::write(self.folder.join(name), text))?;
        self.writer.write_all_at(input.as_bytes(), 0)?;
        self.writer.set_len(input.len() as u64)?;
        (&self.reader).rewind()
    }

    /// The first `most` bytes of the output file, if the program wrote one.
    pub(crate) fn written_output(&self, most: usize, has_printed: bool) -> Option<Vec<u8>> {
        let possible = self.io_files.possible_outputs.iter().filter(|_| !has_printed);
        self.io_files.output.iter().chain(possible).find_map(|name| {
            let mut bytes = Vec::new();
            File::open(self.folder.join(name)).ok()?.take(most as u64).read_to_end(&mut bytes).ok()?;
            (!bytes.is_empty()).then_some(bytes)
        })
    }
}
