//! Puts a package's files on the disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::file::PackageFile;
use crate::files::write_new_file;

const SCRIPT_MODE: u32 = 0o755;
const TEXT_MODE: u32 = 0o644;

pub(super) fn check_vacant(folder: &Path) -> anyhow::Result<()> {
    let is_vacant =
        !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_vacant, "{} is not an empty folder; remove it, or choose another", folder.display());
    Ok(())
}

pub(super) fn folder(files: &[PackageFile], folder: &Path) -> anyhow::Result<()> {
    check_vacant(folder)?;
    write_aside_and_move(files, folder).with_context(|| format!("cannot write in {}", folder.display()))
}

fn write_aside_and_move(files: &[PackageFile], folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let aside = tempfile::tempdir_in(folder)?;
    for PackageFile { path, text, is_script } in files {
        let path = aside.path().join(path);
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent)?;
        }
        fs::write(&path, text)?;
        if *is_script {
            fs::set_permissions(&path, fs::Permissions::from_mode(SCRIPT_MODE))?;
        }
    }
    let entries = fs::read_dir(aside.path())?.collect::<Result<Vec<_>, _>>()?;
    for entry in entries {
        fs::rename(entry.path(), folder.join(entry.file_name()))?;
    }
    Ok(())
}

pub(super) fn zip(files: &[PackageFile], path: &Path) -> anyhow::Result<()> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    // DOMjudge finds a submission by the entry of its folder.
    let folders: BTreeSet<_> =
        files.iter().filter_map(|file| file.path.rsplit_once('/')).map(|(folder, _)| folder).collect();
    for folder in folders {
        archive.add_directory(folder, SimpleFileOptions::default())?;
    }
    for PackageFile { path, text, is_script } in files {
        let mode = if *is_script { SCRIPT_MODE } else { TEXT_MODE };
        archive.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(write_new_file(path, archive.finish()?.into_inner())?)
}
