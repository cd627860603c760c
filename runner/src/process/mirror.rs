//! A shell command runs in a mirror of the user's folders, so that relative paths work and the user's files are safe.
//!
//! Each job has a mirror. Its entries are links into one [`FolderCopy`] of the real folders, except for what the
//! command names: a folder is mirrored in turn, a file that it redirects to is left out, and a small data file is
//! copied.

use std::collections::BTreeSet;
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::folder_copy::{FolderCopy, ancestor, is_executable};
use super::shell_text::{most_steps_up, names_in, targets};

const MOST_COPIED_BYTES: u64 = 1 << 20;

/// The plan of a mirror, from which each work folder builds its own. Paths start from the top: the highest of the
/// user's folders that the command may reach.
#[derive(Clone, Debug)]
pub(crate) struct Mirror {
    folder_copy: Arc<FolderCopy>,
    /// The absolute path of the top's copy.
    copy_path: PathBuf,
    /// The folder in which the command starts.
    current: PathBuf,
    /// The folders that are made as real folders instead of links.
    folders: BTreeSet<PathBuf>,
    /// The files that the command redirects to.
    written: BTreeSet<PathBuf>,
    /// The small data files that the command names, and so might change.
    copied: BTreeSet<PathBuf>,
}

/// Where a command's names may lead among the user's real files. All other paths start from `top`.
struct Reach<'a> {
    top: &'a Path,
    /// The current folder and, since the command may have a `cd`, each folder that it names.
    starts: BTreeSet<PathBuf>,
}

impl<'a> Reach<'a> {
    fn new(top: &'a Path, current: &Path, names: &[String]) -> Self {
        let mut reach = Self { top, starts: [current.into()].into() };
        for place in reach.places(names) {
            if reach.is_folder(&place) {
                reach.starts.insert(place);
            }
        }
        reach
    }

    /// Where each name may lead from any start.
    fn places(&self, names: &[String]) -> Vec<PathBuf> {
        let mut places = Vec::new();
        for name in names {
            places.extend(self.starts.iter().filter_map(|start| resolve(start, name)));
        }
        places
    }

    fn written_by(&self, command: &str) -> BTreeSet<PathBuf> {
        let targets: Vec<_> = targets(command).collect();
        self.places(&targets).into_iter().filter(|place| !self.is_folder(place)).collect()
    }

    fn small_data_files(&self, places: &[PathBuf]) -> BTreeSet<PathBuf> {
        places.iter().filter(|place| is_small_data_file(&self.top.join(place))).cloned().collect()
    }

    /// The folders on the way to each start, and to each of these files.
    fn folders_up_to<'f>(&'f self, files: impl Iterator<Item = &'f PathBuf>) -> BTreeSet<PathBuf> {
        let ways = self.starts.iter().chain(files).flat_map(|end| end.ancestors());
        ways.filter(|step| self.is_folder(step)).map(Into::into).collect()
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.top.join(path).is_dir()
    }
}

/// Where a relative name leads from a folder, unless that is above the top.
fn resolve(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut path = folder.to_path_buf();
    for part in Path::new(name).components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::CurDir => {}
            Component::ParentDir => path = path.parent()?.to_path_buf(),
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(path)
}

fn is_small_data_file(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.len() <= MOST_COPIED_BYTES && !is_executable(&file))
}

fn remove_if_present(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

impl Mirror {
    /// For a command that starts in the folder with this absolute path.
    pub(crate) fn new(users_folder: &Path, command: &str) -> io::Result<Self> {
        let top = ancestor(users_folder, most_steps_up(command));
        let current = users_folder.strip_prefix(top).expect("it is an ancestor").to_path_buf();
        let names = names_in(command);
        let reach = Reach::new(top, &current, &names);

        let named = reach.places(&names);
        let written = reach.written_by(command);
        let copied = &reach.small_data_files(&named) - &written;
        let folders = reach.folders_up_to(written.union(&copied));

        // What lies near the current folder is copied first.
        let folder_copy = FolderCopy::of(top, &[vec![current.clone()], named].concat())?;
        let copy_path = std::path::absolute(folder_copy.path())?;
        Ok(Self { folder_copy: Arc::new(folder_copy), copy_path, current, folders, written, copied })
    }

    /// The first of the user's files that the mirror lacks.
    pub(crate) fn left_out(&self) -> Option<&Path> {
        self.folder_copy.left_out.as_deref()
    }

    /// Builds the mirror in the empty folder `root`, and returns where the current folder is in it.
    /// `reserved` are the names that the work folder needs for input and output.
    pub(super) fn build(&self, root: &Path, reserved: &[&String]) -> io::Result<PathBuf> {
        for folder in &self.folders {
            fs::create_dir_all(root.join(folder))?;
            for entry in fs::read_dir(self.copy_path.join(folder))? {
                let path = folder.join(entry?.file_name());
                if self.is_named(&path) || self.is_among(&path, reserved) {
                    continue;
                }
                symlink(self.copy_path.join(&path), root.join(&path))?;
            }
        }
        Ok(root.join(&self.current))
    }

    fn is_named(&self, path: &Path) -> bool {
        self.folders.contains(path) || self.written.contains(path) || self.copied.contains(path)
    }

    /// Whether this entry of the mirrored current folder is one of the mirror's folders.
    pub(super) fn has_folder(&self, name: &Path) -> bool {
        self.folders.contains(&self.current.join(name))
    }

    /// Undoes what a run did to the files that the command names.
    pub(super) fn reset(&self, root: &Path, reserved: &[&String]) -> io::Result<()> {
        for path in self.written.iter().chain(&self.copied) {
            if self.is_among(path, reserved) {
                continue;
            }
            remove_if_present(&root.join(path))?;
            if self.copied.contains(path) {
                fs::copy(self.copy_path.join(path), root.join(path))?;
            }
        }
        Ok(())
    }

    /// Whether the path is that of one of these names in the current folder.
    fn is_among(&self, path: &Path, names: &[&String]) -> bool {
        names.iter().any(|name| self.current.join(name) == path)
    }
}
