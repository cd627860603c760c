//! Writes an input as judge text.

use crate::input::alphabet::Alphabet;
use crate::input::grid::Cell;
use crate::input::layout::{Block, End, Word};
use crate::input::schema::Schema;
use crate::input::value::Value;

impl Schema {
    pub(super) fn write_blocks(&self, text: &mut String, blocks: &[Block], record: &[Value]) {
        let value = |var: usize| &record[self[var].slot];
        for block in blocks {
            match *block {
                Block::Line(ref words) => self.write_line(text, words, record),
                Block::Kinds { tag, ref lines } => {
                    self.write_line(text, &lines[value(tag).as_scalar().unwrap_or(0) as usize], record)
                }
                Block::Rows { grid: var, is_spaced, has_gaps } => {
                    let Value::Grid(grid) = value(var) else { continue };
                    for layer in grid.cells.chunks(grid.rows * grid.cols) {
                        write_rows(text, &self[var].alphabet, is_spaced, layer, grid.cols);
                        text.extend(has_gaps.then_some('\n'));
                    }
                }
                Block::Points { grid, is_col_first, base } => {
                    let Value::Grid(grid) = value(grid) else { continue };
                    for (row, col) in grid.positions().filter(|&pos| grid[pos] != 0) {
                        let [first, second] = if is_col_first { [col, row] } else { [row, col] };
                        *text += &format!("{} {}\n", first + base, second + base);
                    }
                }
                Block::Repeat { list, ref body, ref end } => {
                    value(list).records().for_each(|record| self.write_blocks(text, body, record));
                    if let End::Line(line) = end {
                        text.extend([line, "\n"]);
                    }
                }
            }
        }
    }

    fn write_line(&self, text: &mut String, words: &[Word], record: &[Value]) {
        let start = text.len();
        for word in words {
            let before = text.len();
            self.write_word(text, word, record);
            text.extend((text.len() > before).then_some(' '));
        }
        text.truncate(start.max(text.len().saturating_sub(1)));
        text.push('\n');
    }

    fn write_word(&self, text: &mut String, word: &Word, record: &[Value]) {
        match *word {
            Word::Value(var) => {
                if let Value::Scalar(value) = record[self[var].slot] {
                    write_value(text, &self[var].alphabet, value);
                }
            }
            Word::Text(ref fixed) => text.push_str(fixed),
            Word::Joined(ref parts) => parts.iter().for_each(|part| self.write_word(text, part, record)),
            Word::Words(list) if let Some(string) = self.string_in(list) => {
                for (index, inner) in record[self[list].slot].records().enumerate() {
                    text.extend((index > 0).then_some(' '));
                    self.write_word(text, &Word::Letters(string), inner);
                }
            }
            Word::Words(list) | Word::Letters(list) => {
                let (fields, is_spaced) = (&self.list(list).fields, matches!(word, Word::Words(_)));
                let values = record[self[list].slot].records().flat_map(|record| record.iter().zip(fields));
                for (index, (value, &field)) in values.enumerate() {
                    text.extend((is_spaced && index > 0).then_some(' '));
                    write_value(text, &self[field].alphabet, value.as_scalar().unwrap_or(0));
                }
            }
        }
    }
}

fn write_value(text: &mut String, alphabet: &Alphabet, value: i64) {
    match alphabet {
        Alphabet::Tiles(tiles) => text.push_str(&tiles[value as usize].symbol),
        Alphabet::Numbers(_) => text.push_str(itoa::Buffer::new().format(value)),
    }
}

/// Writes a line for each `cols` cells.
pub fn write_rows(text: &mut String, alphabet: &Alphabet, is_spaced: bool, cells: &[Cell], cols: usize) {
    let gap = usize::from(is_spaced);
    match alphabet {
        // The fuzzers write every input, and filling in a line is much quicker than growing one.
        Alphabet::Tiles(tiles) if tiles.iter().all(|tile| tile.symbol.len() == 1) => {
            let bytes: Vec<_> = tiles.iter().map(|tile| tile.symbol.as_bytes()[0]).collect();
            let pitch = 1 + gap;
            let mut line = vec![b' '; pitch * cols - gap];
            line.push(b'\n');
            for row in cells.chunks(cols) {
                row.iter().enumerate().for_each(|(col, &cell)| line[pitch * col] = bytes[cell as usize]);
                text.push_str(str::from_utf8(&line).expect("a symbol of one byte is ASCII"));
            }
        }
        _ => {
            for row in cells.chunks(cols) {
                for (col, &cell) in row.iter().enumerate() {
                    text.extend((is_spaced && col > 0).then_some(' '));
                    write_value(text, alphabet, cell);
                }
                text.push('\n');
            }
        }
    }
}
