//! A copy of the user's folder, so that no relative path leads a program to one of the user's own files.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use super::scratch::Scratch;

/// What the command does not name is copied up to these limits, the nearest first.
const MOST_BYTES: u64 = 128 << 20;
const MOST_ENTRIES: usize = 10_000;

#[derive(Debug)]
pub(crate) struct Snapshot {
    scratch: Scratch,
    /// The first entry for which there was no room.
    pub(super) left_out: Option<PathBuf>,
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

impl Snapshot {
    /// `named` are copied whatever their size, and then what lies near them. They start from `top`.
    pub(super) fn of(top: &Path, named: &[PathBuf]) -> io::Result<Self> {
        let mut snapshot = Self { scratch: Scratch::on_disk()?, left_out: None };
        let mut copier = Copier {
            from: &top.canonicalize()?,
            to: snapshot.path(),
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
        snapshot.left_out = copier.left_out;
        Ok(snapshot)
    }

    /// A copy of what a script may reach from its own folder, and the script's path in that.
    pub(crate) fn around(script: &Path) -> io::Result<(Self, PathBuf)> {
        const MOST_PARENTS: usize = 2;
        let parents = String::from_utf8_lossy(&fs::read(script)?).matches("../").count().min(MOST_PARENTS);
        let script = script.canonicalize()?;
        let top = script.ancestors().skip(1).take(1 + parents).last().unwrap_or(&script);
        let inside = script.strip_prefix(top).unwrap_or(&script);
        let folder = inside.parent().unwrap_or(inside);
        let snapshot = Self::of(top, &[inside.into(), folder.into()])?;
        let copy = std::path::absolute(snapshot.path().join(inside))?;
        Ok((snapshot, copy))
    }

    pub(super) fn path(&self) -> PathBuf {
        self.scratch.path().join("copy")
    }
}

impl Copier<'_> {
    /// Copies the way to it, and where a link on that way leads.
    fn copy_named(&mut self, path: &Path) -> io::Result<()> {
        let real = self.target_inside(path);
        for path in real.as_deref().into_iter().chain([path]) {
            let mut way: Vec<_> = path.ancestors().collect();
            while let Some(step) = way.pop() {
                self.copy(step, true)?;
                if self.to.join(step).is_symlink() {
                    break;
                }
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
                self.left_out.get_or_insert(folder.join(name));
                self.pending.clear();
                break;
            }
            if name != ".git" && !Scratch::is_named(&name) {
                self.copy(&folder.join(name), false)?;
            }
        }
        Ok(())
    }

    /// Where the path really leads, if that is within the folder.
    fn target_inside(&self, path: &Path) -> Option<PathBuf> {
        let real = self.from.join(path).canonicalize().ok()?;
        real.strip_prefix(self.from).ok().map(Into::into)
    }

    fn copy(&mut self, path: &Path, is_named: bool) -> io::Result<()> {
        let (from, to) = (self.from.join(path), self.to.join(path));
        // A link may lead nowhere, and a named file may be one that the command makes.
        let Ok(metadata) = from.metadata() else { return Ok(()) };
        if !self.seen.insert(path.into()) {
            return Ok(());
        }
        if !path.as_os_str().is_empty() && from.is_symlink() {
            if let Some(inside) = self.target_inside(path) {
                return symlink(self.to.join(inside), to);
            }
            // An interpreter finds its library from where it really lies.
            if metadata.is_file() && metadata.permissions().mode() & 0o111 != 0 {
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
        if !is_named && self.bytes + metadata.len() > MOST_BYTES {
            self.left_out.get_or_insert(path.into());
            return Ok(());
        }
        self.bytes += metadata.len();
        match fs::copy(&from, &to) {
            Err(error)
                if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::NotFound) =>
            {
                Ok(())
            }
            // A build tool in the command goes by these times.
            copied => copied.and_then(|_| File::open(to)?.set_modified(metadata.modified()?)),
        }
    }
}
