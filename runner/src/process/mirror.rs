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

use super::folder_copy::{FolderCopy, is_executable};

const MOST_COPIED_BYTES: u64 = 1 << 20;
const SHELL_SIGNS: [char; 8] = [';', '&', '|', '(', ')', '<', '>', '='];

/// The plan of a mirror, from which each work folder builds its own. Paths are relative to `top`.
#[derive(Clone, Debug)]
pub(crate) struct Mirror {
    /// The copy of the highest folder that the command may reach.
    top: PathBuf,
    folder_copy: Arc<FolderCopy>,
    /// The folder in which the command starts.
    current: PathBuf,
    /// The folders that are made as real folders instead of links.
    folders: BTreeSet<PathBuf>,
    /// The files that the command redirects to.
    written: BTreeSet<PathBuf>,
    /// The small data files that the command names, and so might change.
    copied: BTreeSet<PathBuf>,
}

/// The files that a command redirects to.
fn targets(command: &str) -> impl Iterator<Item = String> {
    command.split('>').skip(1).filter_map(target_at_start)
}

/// The file that the text after a `>` names.
fn target_at_start(text: &str) -> Option<String> {
    let word = shlex::Shlex::new(text.trim_start_matches('|')).next()?;
    let name = word.split(SHELL_SIGNS).next()?;
    if name.is_empty() { None } else { Some(name.into()) }
}

/// All that may be the name of a file or a folder in a command.
fn names_in(command: &str) -> Vec<String> {
    let mut names = Vec::new();
    for word in shlex::Shlex::new(command) {
        names.extend(word.split(SHELL_SIGNS).map(String::from));
    }
    names
}

/// A file outside any mirror that the command redirects to, and that all its runs thus share.
pub(crate) fn shared_target(command: &str) -> Option<String> {
    let is_private_to_a_run = |target: &str| {
        ["/dev/", "/proc/", "$TMPDIR"].iter().any(|start| target.starts_with(start)) || target.contains("$$")
    };
    targets(command).find(|target| target.starts_with(['/', '~', '$']) && !is_private_to_a_run(target))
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

/// Where each name may lead from any of the folders.
fn places(names: &[String], starts: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let mut places = Vec::new();
    for name in names {
        places.extend(starts.iter().filter_map(|start| resolve(start, name)));
    }
    places
}

fn is_small_data_file(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.len() <= MOST_COPIED_BYTES && !is_executable(&file))
}

impl Mirror {
    pub(crate) fn new(current: &Path, command: &str) -> io::Result<Self> {
        let top = current.ancestors().take(1 + command.matches("..").count()).last().unwrap_or(current);
        let current = current.strip_prefix(top).unwrap_or(current).to_path_buf();
        let is_folder = |path: &Path| top.join(path).is_dir();
        let names = names_in(command);

        // After a `cd`, names start from any folder that the command names.
        let mut starts: BTreeSet<_> = names.iter().filter_map(|name| resolve(&current, name)).collect();
        starts.retain(|path| is_folder(path));
        starts.insert(current.clone());

        let targets: Vec<_> = targets(command).collect();
        let mut written = BTreeSet::from_iter(places(&targets, &starts));
        written.retain(|path| !is_folder(path));

        let mut named = places(&names, &starts);
        let mut copied: BTreeSet<_> = named.iter().cloned().collect();
        copied.retain(|path| is_small_data_file(&top.join(path)) && !written.contains(path));

        let parents = written.iter().chain(&copied).filter_map(|file| file.parent());
        let innermost = parents.chain(starts.iter().map(PathBuf::as_path));
        let folders =
            innermost.flat_map(Path::ancestors).filter(|path| is_folder(path)).map(Into::into).collect();

        // What lies near the current folder is copied first.
        named.insert(0, current.clone());
        let folder_copy = Arc::new(FolderCopy::of(top, &named)?);
        Ok(Self {
            top: std::path::absolute(folder_copy.path())?,
            folder_copy,
            current,
            folders,
            written,
            copied,
        })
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
            for entry in fs::read_dir(self.top.join(folder))? {
                let path = folder.join(entry?.file_name());
                let is_named = self.folders.contains(&path)
                    || self.written.contains(&path)
                    || self.copied.contains(&path);
                if !is_named && !self.is_among(&path, reserved) {
                    symlink(self.top.join(&path), root.join(&path))?;
                }
            }
        }
        Ok(root.join(&self.current))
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
            if let Err(error) = fs::remove_file(root.join(path))
                && error.kind() != io::ErrorKind::NotFound
            {
                return Err(error);
            }
            if self.copied.contains(path) {
                fs::copy(self.top.join(path), root.join(path))?;
            }
        }
        Ok(())
    }

    /// Whether the path is that of one of these names in the current folder.
    fn is_among(&self, path: &Path, names: &[&String]) -> bool {
        names.iter().any(|name| self.current.join(name) == path)
    }
}

#[cfg(test)]
mod tests {
    use super::shared_target;

    #[test]
    fn only_a_redirection_out_of_the_mirror_is_shared() {
        assert_eq!(shared_target("./my >'/var/my log'; cat").as_deref(), Some("/var/my log"));
        for command in ["./my > out.txt", "./my 2>/dev/null", "./my >$TMPDIR/out", "./my >/var/out.$$"] {
            assert_eq!(shared_target(command), None, "{command}");
        }
    }
}
