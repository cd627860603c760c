//! Reading the user's text files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
pub(crate) use gridiff_harness::files::{file_name, list_folder, write_new_file};

/// Reads text of at most `most_bytes`, and refuses more.
///
/// The text is UTF-8 unless a byte order mark says UTF-16. Bytes that are not valid become U+FFFD,
/// so a comment in another encoding does no harm.
pub(crate) fn read_text(source: impl Read, most_bytes: u64) -> anyhow::Result<String> {
    let bytes = read_start(source, most_bytes.saturating_add(1))?;
    anyhow::ensure!(bytes.len() as u64 <= most_bytes, "it is larger than {}", describe_size(most_bytes));
    let (text, _encoding, _has_invalid_bytes) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into())
}

fn describe_size(bytes: u64) -> String {
    if bytes >= 1 << 20 { format!("{} MB", bytes >> 20) } else { format!("{} KB", bytes >> 10) }
}

/// Like [`read_text`], for a file. An error names the file.
pub(crate) fn read_text_file(path: &Path, most_bytes: u64) -> anyhow::Result<String> {
    let context = || format!("cannot read {}", path.display());
    let file = File::open(path).with_context(context)?;
    read_text(file, most_bytes).with_context(context)
}

/// The first `most_bytes` bytes, or all if there are fewer.
pub(crate) fn read_start(source: impl Read, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text with a line feed after each line, the last one too.
pub(crate) fn with_unix_lines(text: &str) -> String {
    text.lines().flat_map(|line| line.split('\r')).flat_map(|line| [line, "\n"]).collect()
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
