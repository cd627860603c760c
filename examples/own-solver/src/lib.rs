//! The edit distance of two strings: the fewest insertions, deletions and replacements that turn one into the other.
//! And a [`WordSet`], as something that has a state.

mod word_set;

pub use word_set::WordSet;

/// The textbook table, a row at a time.
pub fn naive(pattern: &[u8], text: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=text.len()).collect();
    for (done, letter) in pattern.iter().enumerate() {
        let mut next = vec![done + 1];
        for (col, other) in text.iter().enumerate() {
            next.push((row[col] + usize::from(letter != other)).min(row[col + 1] + 1).min(next[col] + 1));
        }
        row = next;
    }
    row[text.len()]
}

/// Myers' method: a column of that table is held as its steps up and down, 64 rows to a word.
pub fn bit_parallel(pattern: &[u8], text: &[u8]) -> usize {
    // The steps along the table's row above the present 64 rows. Those of the top row are all 1.
    let mut steps = vec![1i8; text.len()];
    for rows in pattern.chunks(64) {
        let mut equal = [0u64; 256];
        rows.iter().enumerate().for_each(|(row, &letter)| equal[usize::from(letter)] |= 1 << row);
        let mut up = u64::MAX;
        let mut down = 0u64;
        let last_row = rows.len() - 1;
        for (&letter, step) in text.iter().zip(&mut steps) {
            let rises_above = u64::from(*step > 0);
            let falls_above = u64::from(*step < 0);
            let free = equal[usize::from(letter)] | falls_above;
            let same_as_diagonal = ((free & up).wrapping_add(up) ^ up) | free | down;
            let rises = down | !(same_as_diagonal | up);
            let falls = up & same_as_diagonal;
            *step = (rises >> last_row & 1) as i8 - (falls >> last_row & 1) as i8;
            let rises = rises << 1 | rises_above;
            let falls = falls << 1 | falls_above;
            up = falls | !(same_as_diagonal | rises);
            down = rises & same_as_diagonal;
        }
    }
    pattern.len().strict_add_signed(steps.into_iter().map(isize::from).sum())
}
