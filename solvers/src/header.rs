//! The line `N M` that starts every puzzle.

use crate::error::Cause;

/// The size of a grid. Both sides are at least 1 once a header has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
}

/// Reads the header at the start of `text`, and returns it with the text after it.
///
/// `Ok(None)` means that more text could still complete it.
pub(crate) fn parse(text: &[u8], max_cells: usize) -> Result<Option<(Shape, &[u8])>, Cause> {
    let too_many = Cause::TooManyCells { limit: max_cells };
    let Some((rows, text)) = side(text, b' ', max_cells, too_many)? else { return Ok(None) };
    let Some((cols, text)) = side(text, b'\n', max_cells / rows, too_many)? else { return Ok(None) };
    Ok(Some((Shape { rows, cols }, text)))
}

/// Reads a canonical decimal in `1..=max` and the byte `end` after it.
fn side(text: &[u8], end: u8, max: usize, too_large: Cause) -> Result<Option<(usize, &[u8])>, Cause> {
    let mut value = 0;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'0' if value == 0 => return Err(Cause::Header),
            b'0'..=b'9' => value = value * 10 + usize::from(byte - b'0'),
            _ if byte == end && value != 0 => return Ok(Some((value, &text[at + 1..]))),
            _ => return Err(Cause::Header),
        }
        if value > max {
            return Err(too_large);
        }
    }
    Ok(None)
}
