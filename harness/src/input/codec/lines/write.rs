//! Writes an input as judge text.

use crate::input::alphabet::{Alphabet, Tile};
use crate::input::expr::VarId;
use crate::input::grid::Cell;
use crate::input::layout::{Block, End, Word};
use crate::input::schema::Schema;
use crate::input::value::Value;
use crate::input::variable::Variable;

impl Schema {
    pub(super) fn write_blocks(&self, text: &mut String, blocks: &[Block], record: &[Value]) {
        let value = |var: VarId| &record[self[var].slot];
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
                        if has_gaps {
                            text.push('\n');
                        }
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
                    for record in value(list).records() {
                        self.write_blocks(text, body, record);
                    }
                    if let End::Line(line) = end {
                        text.push_str(line);
                        text.push('\n');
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
            // An empty array takes no space.
            if text.len() > before {
                text.push(' ');
            }
        }
        if text.len() > start {
            text.pop();
        }
        text.push('\n');
    }

    fn write_word(&self, text: &mut String, word: &Word, record: &[Value]) {
        match *word {
            Word::Value(var) => {
                if let Value::Scalar(value) = record[self[var].slot] {
                    write_scalar(text, &self[var], value);
                }
            }
            Word::Text(ref fixed) => text.push_str(fixed),
            Word::Joined(ref parts) => {
                for part in parts {
                    self.write_word(text, part, record);
                }
            }
            Word::Words(list) if let Some(string) = self.string_in(list) => {
                for (index, inner) in record[self[list].slot].records().enumerate() {
                    if index > 0 {
                        text.push(' ');
                    }
                    self.write_array(text, string, false, inner);
                }
            }
            Word::Words(list) => self.write_array(text, list, true, record),
            Word::Letters(list) => self.write_array(text, list, false, record),
        }
    }

    fn write_array(&self, text: &mut String, list: VarId, is_spaced: bool, record: &[Value]) {
        let fields = &self.list(list).fields;
        let mut needs_space = false;
        for inner in record[self[list].slot].records() {
            for (value, &field) in inner.iter().zip(fields) {
                if needs_space {
                    text.push(' ');
                }
                write_scalar(text, &self[field], value.as_scalar().unwrap_or(0));
                needs_space = is_spaced;
            }
        }
    }
}

fn write_scalar(text: &mut String, variable: &Variable, value: i64) {
    if variable.decimals.is_some() {
        text.push_str(&variable.word(value));
    } else {
        write_value(text, &variable.alphabet, value);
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
    if let Alphabet::Tiles(tiles) = alphabet
        && tiles.iter().all(|tile| tile.symbol.len() == 1)
    {
        write_byte_rows(text, tiles, is_spaced, cells, cols);
        return;
    }
    for row in cells.chunks(cols) {
        for (col, &cell) in row.iter().enumerate() {
            if is_spaced && col > 0 {
                text.push(' ');
            }
            write_value(text, alphabet, cell);
        }
        text.push('\n');
    }
}

/// The same for symbols of one byte. The fuzzers write every input, and filling in a line is much quicker than
/// growing one.
fn write_byte_rows(text: &mut String, tiles: &[Tile], is_spaced: bool, cells: &[Cell], cols: usize) {
    let bytes: Vec<_> = tiles.iter().map(|tile| tile.symbol.as_bytes()[0]).collect();
    let gap = if is_spaced { 1 } else { 0 };
    let pitch = 1 + gap;
    let mut line = vec![b' '; pitch * cols - gap];
    line.push(b'\n');
    for row in cells.chunks(cols) {
        for (col, &cell) in row.iter().enumerate() {
            line[pitch * col] = bytes[cell as usize];
        }
        text.push_str(str::from_utf8(&line).expect("a symbol of one byte is ASCII"));
    }
}
