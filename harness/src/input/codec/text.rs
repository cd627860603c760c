//! Text in UTF-8, or in UTF-16 with a byte order mark, as numbered lines of words.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::ReadError;

/// Text between blanks, and the column of its first character.
#[derive(Clone, Copy)]
pub(super) struct Lexeme<'a> {
    pub(super) column: usize,
    pub(super) text: &'a str,
}

impl<'a> Lexeme<'a> {
    pub(super) fn characters(self) -> impl Iterator<Item = Self> {
        let characters = self.text.split_inclusive(|_| true);
        (self.column..).zip(characters).map(|(column, text)| Self { column, text })
    }
}

/// The lines that are not blank. LF, CRLF and CR all end a line.
pub(super) struct Lines<'r> {
    source: BufReader<DecodeReaderBytes<&'r mut dyn Read, Vec<u8>>>,
    line: String,
    number: usize,
    after_cr: bool,
    /// The blank lines just above the current one that have not been taken for empty arrays.
    blanks_above: usize,
}

impl<'r> Lines<'r> {
    pub(super) fn new(source: &'r mut dyn Read) -> Self {
        Self {
            source: BufReader::new(decoded(source)),
            line: String::new(),
            number: 0,
            after_cr: false,
            blanks_above: 0,
        }
    }

    /// The current line's number, from 1. At the end of the input, the number that the next would have.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    pub(super) fn error(&self, column: usize, cause: impl Into<String>) -> ReadError {
        ReadError::new((self.number, column), cause)
    }

    /// The column just after the current line's last word.
    pub(super) fn end_column(&self) -> usize {
        self.line.trim_end_matches(is_blank).chars().count() + 1
    }

    pub(super) fn words(&self) -> impl Iterator<Item = Lexeme<'_>> {
        // Each piece is followed by exactly one blank character, which keeps the columns countable.
        let mut column = 1;
        let located = self.line.split(is_blank).map(move |text| {
            let word = Lexeme { column, text };
            column += text.chars().count() + 1;
            word
        });
        located.filter(|word| !word.text.is_empty())
    }

    /// Moves to the next line that has a word; `false` at the end. A line past `max_bytes` is an error.
    pub(super) fn advance(&mut self, max_bytes: usize) -> Result<bool, ReadError> {
        self.blanks_above = 0;
        while self.read_line(max_bytes)? {
            if !self.line.chars().all(is_blank) {
                return Ok(true);
            }
            self.blanks_above += 1;
        }
        Ok(false)
    }

    /// Uses up a blank line above the current one, if there is one.
    pub(super) fn take_blank(&mut self) -> bool {
        if self.blanks_above == 0 {
            return false;
        }
        self.blanks_above -= 1;
        true
    }

    fn read_line(&mut self, max_bytes: usize) -> Result<bool, ReadError> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.number += 1;
        let was_ended = loop {
            let chunk = match self.source.fill_buf() {
                Ok([]) => break false,
                Ok(chunk) => chunk,
                Err(error) => return Err(self.error(1, format!("cannot read: {error}"))),
            };
            if std::mem::take(&mut self.after_cr) && chunk[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = chunk.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let taken = end.unwrap_or(chunk.len());
            bytes.extend_from_slice(&chunk[..taken]);
            self.after_cr = chunk.get(taken) == Some(&b'\r');
            self.source.consume(if end.is_some() { taken + 1 } else { taken });
            if bytes.len() > max_bytes {
                return Err(self.error(1, format!("this line is too long: more than {max_bytes} bytes")));
            }
            if end.is_some() {
                break true;
            }
        };
        let exists = was_ended || !bytes.is_empty();
        self.line = String::from_utf8_lossy(&bytes).into_owned();
        Ok(exists)
    }
}

pub(super) fn decoded(source: &mut dyn Read) -> DecodeReaderBytes<&mut dyn Read, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// For a text that is held whole.
pub(super) const MOST_BYTES: usize = 64 << 20;
pub(super) const TOO_LARGE: &str = "the input is larger than 64 MB";

/// Any text as numbered lines of words with single spaces, for when there is no schema yet.
pub fn numbered_lines(mut source: impl Read) -> Result<Vec<(usize, String)>, ReadError> {
    let mut lines = Lines::new(&mut source);
    let mut numbered = Vec::new();
    let mut bytes = 0;
    while lines.advance(MOST_BYTES)? {
        let line = lines.words().map(|word| word.text).collect::<Vec<_>>().join(" ");
        bytes += line.len() + 1;
        if bytes > MOST_BYTES {
            return Err(lines.error(1, TOO_LARGE));
        }
        numbered.push((lines.number(), line));
    }
    Ok(numbered)
}

/// White space, the zero-width kinds that web pages add, and the end-of-file mark of DOS.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}

/// The start of a user's text, safe to print.
pub(super) fn quote(text: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = text.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    format!("`{start}{}`", if text.chars().count() > SHOWN { "..." } else { "" })
}
