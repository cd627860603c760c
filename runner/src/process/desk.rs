//! The scratch folder in which a program runs, with its input both as standard input and as files.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::os::unix::fs::{DirEntryExt, FileExt, MetadataExt, symlink};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// What a desk offers a program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Furniture {
    /// Names under which the input can be opened.
    inputs: BTreeSet<String>,
    /// Names that may be meant for the input. They get copies, since the program may as well write to them.
    possible_inputs: BTreeSet<String>,
    /// The file that counts as the output if it is written.
    output: Option<String>,
    /// Names that count as the output if nothing is printed.
    possible_outputs: BTreeSet<String>,
    /// Names that the program writes for its own use.
    scratch: BTreeSet<String>,
    /// For a shell command: the user's folder, whose entries appear as links so that relative paths
    /// work, and how many of its parents the command may reach.
    mirror: Option<(PathBuf, usize)>,
}

impl Furniture {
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
        let is_output = |name: &String| {
            let name = name.to_lowercase();
            match name.rsplit_once('.') {
                Some((stem, "txt")) => stem.starts_with("out") || stem.ends_with("out"),
                other => other.is_some_and(|(_, extension)| extension == "out"),
            }
        };
        let (possible_outputs, possible_inputs) = others.partition(is_output);
        Self { inputs, possible_inputs, output, possible_outputs, scratch: BTreeSet::new(), mirror: None }
    }

    /// For a shell command. A file that it redirects to is its own on each desk, and never the user's.
    pub(crate) fn mirroring(mut self, folder: PathBuf, command: &str) -> Self {
        let targets = command.split('>').skip(1).filter_map(|rest| shlex::Shlex::new(rest).next());
        self.scratch = targets
            .filter_map(|target| {
                Some(target.trim_start_matches("./").split([';', '&', '|', ')']).next()?.into())
            })
            .collect();
        Self { mirror: Some((folder, command.matches("../").count())), ..self }
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        [&self.inputs, &self.possible_inputs, &self.possible_outputs, &self.scratch]
            .into_iter()
            .flatten()
            .chain(&self.output)
    }
}

pub(crate) struct Desk {
    _root: TempDir,
    folder: PathBuf,
    furniture: Furniture,
    input_path: PathBuf,
    writer: File,
    /// Shares its position with a server's standard input, so that rewinding it rewinds that.
    reader: File,
    inode: u64,
}

impl Desk {
    pub(crate) fn new(furniture: &Furniture) -> io::Result<Self> {
        // Memory is much faster than a disk at thousands of small files a second.
        let mut builder = tempfile::Builder::new();
        let in_memory = std::env::var_os("TMPDIR")
            .is_none()
            .then(|| builder.prefix("gridiff-").tempdir_in("/dev/shm").ok());
        let root = in_memory.flatten().map_or_else(|| builder.prefix("gridiff-").tempdir(), Ok)?;
        let mut folder = std::path::absolute(root.path().join("work"))?;
        fs::create_dir(&folder)?;
        if let Some((real, depth)) = &furniture.mirror {
            folder = mirror(real, *depth, folder, furniture)?;
        }
        let input_path = root.path().join("stdin");
        let (writer, reader) = (File::create(&input_path)?, File::open(&input_path)?);
        let inode = reader.metadata()?.ino();
        Ok(Self { _root: root, folder, furniture: furniture.clone(), input_path, writer, reader, inode })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn stdin(&self, is_server: bool) -> io::Result<File> {
        if is_server { self.reader.try_clone() } else { File::open(&self.input_path) }
    }

    /// Removes all that the last run left, and lays out the next one's input and further files.
    pub(crate) fn lay(&self, input: &str, files: &[(&str, &str)]) -> io::Result<()> {
        let mut missing: Vec<_> = self.furniture.inputs.iter().collect();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry.ino() == self.inode {
                missing.retain(|name| entry.file_name() != name.as_str());
            } else if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?;
            } else if !entry.file_type()?.is_symlink() {
                fs::remove_file(entry.path())?;
            }
        }
        missing.into_iter().try_for_each(|name| fs::hard_link(&self.input_path, self.folder.join(name)))?;
        let copies = self.furniture.possible_inputs.iter().map(|name| (name.as_str(), input));
        copies
            .chain(files.iter().copied())
            .try_for_each(|(name, text)| fs::write(self.folder.join(name), text))?;
        self.writer.write_all_at(input.as_bytes(), 0)?;
        self.writer.set_len(input.len() as u64)?;
        (&self.reader).rewind()
    }

    /// The first `most` bytes of the output file, if the program wrote one.
    pub(crate) fn written_output(&self, most: usize, has_printed: bool) -> Option<Vec<u8>> {
        let possible = self.furniture.possible_outputs.iter().filter(|_| !has_printed);
        self.furniture.output.iter().chain(possible).find_map(|name| {
            let mut bytes = Vec::new();
            File::open(self.folder.join(name)).ok()?.take(most as u64).read_to_end(&mut bytes).ok()?;
            (!bytes.is_empty()).then_some(bytes)
        })
    }
}

/// Fills `top` with links to the entries of `real`'s ancestor, and so on down. Returns `real`'s twin.
fn mirror(real: &Path, depth: usize, top: PathBuf, furniture: &Furniture) -> io::Result<PathBuf> {
    let mut levels: Vec<_> = real.ancestors().take(depth + 1).collect();
    let mut twin = top;
    while let Some(level) = levels.pop() {
        let next: Option<OsString> = levels.last().and_then(|next| next.file_name()).map(Into::into);
        for name in fs::read_dir(level)?.flatten().map(|entry| entry.file_name()) {
            let is_ours = furniture.names().any(|ours| name == ours.as_str());
            if !is_ours && Some(&name) != next.as_ref() {
                symlink(level.join(&name), twin.join(&name))?;
            }
        }
        if let Some(next) = next {
            twin.push(next);
            fs::create_dir(&twin)?;
        }
    }
    Ok(twin)
}
