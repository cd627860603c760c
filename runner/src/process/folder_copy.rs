//! A copy of the user's folder, so that no relative path leads a program to one of the user's own files.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use super::scratch::ScratchDir;

/// What the command does not name is copied up to these limits, the nearest first.
const MOST_BYTES: u64 = 128 << 20;
const MOST_ENTRIES: usize = 10_000;

#[derive(Debug)]
pub(crate) struct FolderCopy {
    scratch: ScratchDir,
    /// The first entry for which there was no room.
    pub(super) left_out: Option<PathBuf>,
}

/// Whether a file is copied even if it goes beyond [`MOST_BYTES`].
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Named,
    Nearby,
}

struct Copier<'a> {
    from: &'a Path,
    to: PathBuf,
    /// Folders whose entries are yet to be copied.
    pending: VecDeque<PathBuf>,
    seen: HashSet<PathBuf>,
    bytes: u64,
    left_out: Option<PathBuf>,
}

impl FolderCopy {
    /// `named` are copied whatever their size, and then what lies near them. They start from `top`.
    pub(super) fn of(top: &Path, named: &[PathBuf]) -> io::Result<Self> {
        let mut folder_copy = Self { scratch: ScratchDir::on_disk()?, left_out: None };
        let mut copier = Copier {
            from: &top.canonicalize()?,
            to: folder_copy.path(),
            pending: VecDeque::new(),
            seen: HashSet::new(),
            bytes: 0,
            left_out: None,
        };
        for path in named {
            copier.copy_named(path)?;
        }
        while let Some(folder) = copier.pending.pop_front() {
            copier.copy_entries(&folder)?;
        }
        folder_copy.left_out = copier.left_out;
        Ok(folder_copy)
    }

    /// A copy of what a script may reach from its own folder, and the script's path in that.
    pub(crate) fn around(script: &Path) -> io::Result<(Self, PathBuf)> {
        const MOST_PARENTS: usize = 2;
        let parents = String::from_utf8_lossy(&fs::read(script)?).matches("../").count().min(MOST_PARENTS);
        let script = script.canonicalize()?;
        let top = ancestor(&script, 1 + parents);
        let inside = script.strip_prefix(top).expect("it is an ancestor");
        let folder = ancestor(inside, 1);
        let folder_copy = Self::of(top, &[inside.into(), folder.into()])?;
        let copy = std::path::absolute(folder_copy.path().join(inside))?;
        Ok((folder_copy, copy))
    }

    pub(super) fn path(&self) -> PathBuf {
        self.scratch.path().join("copy")
    }
}

impl Copier<'_> {
    /// Copies the way to it, and where a link on that way leads.
    fn copy_named(&mut self, path: &Path) -> io::Result<()> {
        if let Some(real) = self.target_inside(path) {
            self.copy_way_to(&real)?;
        }
        self.copy_way_to(path)
    }

    /// Copies from the top down, as far as the first link.
    fn copy_way_to(&mut self, path: &Path) -> io::Result<()> {
        let way: Vec<_> = path.ancestors().collect();
        for step in way.into_iter().rev() {
            self.copy(step, Need::Named)?;
            if self.to.join(step).is_symlink() {
                break;
            }
        }
        Ok(())
    }

    fn copy_entries(&mut self, folder: &Path) -> io::Result<()> {
        let entries = match fs::read_dir(self.from.join(folder)) {
            // The command could not read it either.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return Ok(()),
            entries => entries?,
        };
        for entry in entries {
            let name = entry?.file_name();
            if self.seen.len() >= MOST_ENTRIES {
                self.leave_out(&folder.join(name));
                self.pending.clear();
                break;
            }
            if name == ".git" || ScratchDir::is_named(&name) {
                continue;
            }
            self.copy(&folder.join(name), Need::Nearby)?;
        }
        Ok(())
    }

    /// Where the path really leads, if that is within the folder.
    fn target_inside(&self, path: &Path) -> Option<PathBuf> {
        let real = self.from.join(path).canonicalize().ok()?;
        real.strip_prefix(self.from).ok().map(Into::into)
    }

    fn leave_out(&mut self, path: &Path) {
        if self.left_out.is_none() {
            self.left_out = Some(path.into());
        }
    }

    fn copy(&mut self, path: &Path, need: Need) -> io::Result<()> {
        let from = self.from.join(path);
        let to = self.to.join(path);
        // A link may lead nowhere, and a named file may be one that the command makes.
        let Ok(metadata) = from.metadata() else { return Ok(()) };
        let is_new = self.seen.insert(path.into());
        if !is_new {
            return Ok(());
        }
        // The top has its real path, and so is no link.
        if from.is_symlink() {
            if let Some(inside) = self.target_inside(path) {
                return symlink(self.to.join(inside), to);
            }
            // An interpreter finds its library from where it really lies.
            if metadata.is_file() && is_executable(&metadata) {
                return symlink(from.canonicalize()?, to);
            }
        }
        if metadata.is_dir() {
            self.pending.push_back(path.into());
            return fs::create_dir(to);
        }
        if !metadata.is_file() {
            return Ok(());
        }
        if need == Need::Nearby && self.bytes + metadata.len() > MOST_BYTES {
            self.leave_out(path);
            return Ok(());
        }
        self.bytes += metadata.len();
        copy_file(&from, &to, &metadata)
    }
}

/// A file that may not be read, or that is gone by now, is skipped.
fn copy_file(from: &Path, to: &Path, metadata: &Metadata) -> io::Result<()> {
    match fs::copy(from, to) {
        // A build tool in the command goes by these times.
        Ok(_) => File::open(to)?.set_modified(metadata.modified()?),
        Err(error) if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::NotFound) => {
            Ok(())
        }
        Err(error) => Err(error),
    }
}

/// The folder so many steps above the path, or the highest if there are fewer.
pub(super) fn ancestor(path: &Path, steps: usize) -> &Path {
    path.ancestors().take(1 + steps).last().unwrap_or(path)
}

pub(super) fn is_executable(metadata: &Metadata) -> bool {
    metadata.permissions().mode() & 0o111 != 0
}
