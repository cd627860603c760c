//! A shell command runs in a mirror of the user's folders, so that relative paths work and the user's files are safe.
//!
//! Each job has a mirror. Its entries are links into one [`Snapshot`] of the real folders, except for what the
//! command names: a folder is mirrored in turn, a file that it redirects to is left out, and a small data file is
//! copied.

use std::collections::BTreeSet;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::snapshot::Snapshot;

const MOST_COPIED_BYTES: u64 = 1 << 20;
const SHELL_SIGNS: [char; 8] = [';', '&', '|', '(', ')', '<', '>', '='];

/// The plan of a mirror, from which each work folder builds its own. Paths are relative to `top`.
#[derive(Clone, Debug)]
pub(crate) struct Mirror {
    /// The copy of the highest folder that the command may reach.
    top: PathBuf,
    snapshot: Arc<Snapshot>,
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
    let words =
        command.split('>').skip(1).filter_map(|rest| shlex::Shlex::new(rest.trim_start_matches('|')).next());
    words.filter_map(|word| word.split(SHELL_SIGNS).next().filter(|name| !name.is_empty()).map(Into::into))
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
    Path::new(name).components().try_fold(folder.to_path_buf(), |mut path, part| match part {
        Component::Normal(part) => Some(path.join(part)),
        Component::CurDir => Some(path),
        Component::ParentDir => path.pop().then_some(path),
        Component::RootDir | Component::Prefix(_) => None,
    })
}

impl Mirror {
    pub(crate) fn new(current: &Path, command: &str) -> io::Result<Self> {
        let top = current.ancestors().take(1 + command.matches("..").count()).last().unwrap_or(current);
        let current = current.strip_prefix(top).unwrap_or(current).to_path_buf();
        let words: Vec<_> = shlex::Shlex::new(command).collect();
        let names: Vec<_> = words.iter().flat_map(|word| word.split(SHELL_SIGNS)).collect();
        // After a `cd`, names start from any folder that the command names.
        let named = names.iter().filter_map(|name| resolve(&current, name));
        let starts: BTreeSet<_> =
            named.filter(|path| top.join(path).is_dir()).chain([current.clone()]).collect();
        let places = |name: &str| starts.iter().filter_map(|start| resolve(start, name)).collect::<Vec<_>>();

        let is_file_or_absent = |path: &PathBuf| !top.join(path).is_dir();
        let written: BTreeSet<_> =
            targets(command).flat_map(|name| places(&name)).filter(is_file_or_absent).collect();
        let is_data = |path: &PathBuf| {
            let metadata = top.join(path).metadata();
            metadata.is_ok_and(|file| {
                file.is_file() && file.len() <= MOST_COPIED_BYTES && file.permissions().mode() & 0o111 == 0
            })
        };
        let copied: BTreeSet<_> = names
            .iter()
            .flat_map(|name| places(name))
            .filter(|path| is_data(path) && !written.contains(path))
            .collect();
        let parents = written.iter().chain(&copied).filter_map(|file| file.parent());
        let folders = parents.chain(starts.iter().map(|start| &**start)).flat_map(Path::ancestors);
        let folders = folders.filter(|folder| top.join(folder).is_dir()).map(Into::into).collect();
        let named: Vec<_> =
            [current.clone()].into_iter().chain(names.iter().flat_map(|name| places(name))).collect();
        let snapshot = Arc::new(Snapshot::of(top, &named)?);
        Ok(Self { top: std::path::absolute(snapshot.path())?, snapshot, current, folders, written, copied })
    }

    /// The first of the user's files that the mirror lacks.
    pub(crate) fn left_out(&self) -> Option<&Path> {
        self.snapshot.left_out.as_deref()
    }

    /// Builds the mirror in the empty folder `root`, and returns where the current folder is in it.
    /// `reserved` are the names that the work folder needs for input and output.
    pub(super) fn build(&self, root: &Path, reserved: &[&String]) -> io::Result<PathBuf> {
        let reserved: Vec<_> = reserved.iter().map(|name| self.current.join(name)).collect();
        for folder in &self.folders {
            fs::create_dir_all(root.join(folder))?;
            for entry in fs::read_dir(self.top.join(folder))? {
                let path = folder.join(entry?.file_name());
                let is_named =
                    [&self.folders, &self.written, &self.copied].iter().any(|set| set.contains(&path));
                if !is_named && !reserved.contains(&path) {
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
        let is_reserved = |path: &&PathBuf| reserved.iter().any(|name| self.current.join(name) == **path);
        for path in self.written.iter().chain(&self.copied).filter(|path| !is_reserved(path)) {
            match fs::remove_file(root.join(path)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ if self.copied.contains(path) => _ = fs::copy(self.top.join(path), root.join(path))?,
                _ => {}
            }
        }
        Ok(())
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
