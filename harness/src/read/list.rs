//! The lines of one list.

use std::io::Read;

use super::ReadError;
use super::lines::{Lines, Word, quote};
use crate::format::Records;
use crate::grid::Cell;
use crate::list::List;

pub(super) struct ListReader<'a> {
    pub(super) list: &'a List,
    /// The grid's, which bounds coordinates.
    pub(super) size: (usize, usize),
}

impl ListReader<'_> {
    /// Starts on the list's first line, and leaves the lines on the one after its last.
    pub(super) fn read<R: Read>(
        &self,
        lines: &mut Lines<R>,
        records: Records,
        stated: Option<usize>,
        line_bytes: usize,
    ) -> Result<Vec<Cell>, ReadError> {
        let (List { name, lens, items, .. }, mut entries) = (self.list, Vec::new());
        let (least, most) = stated.map_or((*lens.start(), *lens.end()), |len| (len, len));
        let (line_count, per_line) = match records {
            Records::Lines => (most, (1, 1)),
            Records::Words | Records::Letters => (most.min(1), (least, most)),
        };
        let (least, most) = (per_line.0 * items.len(), per_line.1 * items.len());
        for _ in 0..line_count {
            let words: Vec<_> = match records {
                Records::Letters => lines.words().flat_map(Word::characters).collect(),
                Records::Lines | Records::Words => lines.words().collect(),
            };
            if words.is_empty() {
                return Err(lines.error(1, format!("the input ends before the last of the {name}")));
            } else if !(least..=most).contains(&words.len()) {
                let column = words.get(most).map_or(lines.end_column(), |extra| extra.column);
                let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
                let cause = format!("this line of {name} has {} items; expected {wanted}", words.len());
                return Err(lines.error(column, cause));
            }
            for word in words {
                let alphabet = self.list.alphabet(entries.len(), self.size);
                entries.push(alphabet.cell(word.text).ok_or_else(|| {
                    let cause = format!("{} in {name}; expected {}", quote(word.text), alphabet.describe());
                    lines.error(word.column, cause)
                })?);
            }
            lines.advance(line_bytes)?;
        }
        Ok(entries)
    }
}
