//! Reading and writing the user's files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

/// Reads text of at most `most_bytes`, and refuses more.
///
/// The text is UTF-8 unless a byte order mark says UTF-16. Bytes that are not valid become U+FFFD,
/// so a comment in another encoding does no harm.
pub(crate) fn read_text(source: impl Read, most_bytes: u64) -> anyhow::Result<String> {
    let bytes = read_start(source, most_bytes.saturating_add(1))?;
    let (amount, unit) =
        if most_bytes >= 1 << 20 { (most_bytes >> 20, "MB") } else { (most_bytes >> 10, "KB") };
    anyhow::ensure!(bytes.len() as u64 <= most_bytes, "it is larger than {amount} {unit}");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

/// Like [`read_text`], for a file. An error names the file.
pub(crate) fn read_text_file(path: &Path, most_bytes: u64) -> anyhow::Result<String> {
    let read = || read_text(File::open(path)?, most_bytes);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The first `most_bytes` bytes, or all if there are fewer.
pub(crate) fn read_start(source: impl Read, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made like any other file, since a temporary one would be readable by its owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// The text with a line feed after each line, the last one too.
pub(crate) fn with_unix_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// Writes a file whole or not at all, and makes its folder.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let write = || io::Result::Ok(draft(path, bytes.as_ref())?.persist(path).map(drop)?);
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Like [`write_file`], but refuses to replace a file that holds anything else.
pub fn write_new_file(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    if fs::read(path).is_ok_and(|present| present == bytes.as_ref()) {
        return Ok(());
    }
    let write = || io::Result::Ok(draft(path, bytes.as_ref())?.persist_noclobber(path).map(drop)?);
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The visible entries of a folder, by name; none if it does not exist.
pub fn list_folder(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let listed = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(vec![]),
        listed => listed.and_then(|listed| listed.map(|entry| Ok(entry?.path())).collect()),
    };
    let mut paths: Vec<PathBuf> =
        listed.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

/// A path's last part, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

#[cfg(test)]
mod tests {
    use super::read_text;

    #[test]
    fn a_byte_order_mark_tells_the_encoding_and_other_bytes_spare_ascii() {
        let read = |bytes: &[u8]| read_text(bytes, 1 << 10).unwrap();
        assert_eq!(read(b"\xEF\xBB\xBF\xEA\xBF\x88"), "꿈");
        assert_eq!(read(b"\xFF\xFEa\0\xC8\xAF"), "a꿈");
        assert_eq!(read(b"/* \xC7\xD7*/ a"), "/* \u{FFFD}\u{FFFD}*/ a");
    }

    #[test]
    fn text_may_be_as_large_as_its_cap_and_no_larger() {
        assert!(read_text(&[b'a'; 1024][..], 1024).is_ok());
        assert_eq!(read_text(&[b'a'; 1025][..], 1024).unwrap_err().to_string(), "it is larger than 1 KB");
    }
}
