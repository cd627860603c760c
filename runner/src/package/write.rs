//! Puts a package's files on the disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::file::File;
use crate::files::write_new_file;

const SCRIPT_MODE: u32 = 0o755;

pub(super) fn check_vacant(folder: &Path) -> anyhow::Result<()> {
    let is_vacant =
        !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_vacant, "{} is not an empty folder; remove it, or choose another", folder.display());
    Ok(())
}

pub(super) fn folder(files: &[File], folder: &Path) -> anyhow::Result<()> {
    check_vacant(folder)?;
    let write = || -> std::io::Result<()> {
        fs::create_dir_all(folder)?;
        let draft = tempfile::tempdir_in(folder)?;
        for File { path, text, is_script } in files {
            let path = draft.path().join(path);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(&path, text)?;
            if *is_script {
                fs::set_permissions(&path, fs::Permissions::from_mode(SCRIPT_MODE))?;
            }
        }
        let entries = fs::read_dir(draft.path())?.collect::<Result<Vec<_>, _>>()?;
        entries.iter().try_for_each(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
    };
    write().with_context(|| format!("cannot write in {}", folder.display()))
}

pub(super) fn zip(files: &[File], path: &Path) -> anyhow::Result<()> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    // DOMjudge finds a submission by the entry of its folder.
    let folders: BTreeSet<_> = files.iter().filter_map(|file| Some(file.path.rsplit_once('/')?.0)).collect();
    for folder in folders {
        archive.add_directory(folder, SimpleFileOptions::default())?;
    }
    for File { path, text, is_script } in files {
        let mode = if *is_script { SCRIPT_MODE } else { 0o644 };
        archive.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(write_new_file(path, archive.finish()?.into_inner())?)
}
