//! A set of small numbers that finds a successor in two steps.

/// A bit for each number below [`LIMIT`](Self::LIMIT), and one for each word that has any.
pub struct WordSet {
    words: [u64; 64],
    filled: u64,
}

impl WordSet {
    pub const LIMIT: usize = 64 * 64;
    pub const EMPTY: Self = Self { words: [0; 64], filled: 0 };

    pub fn insert(&mut self, number: usize) {
        self.words[number / 64] |= 1 << (number % 64);
        self.filled |= 1 << (number / 64);
    }

    pub fn remove(&mut self, number: usize) {
        self.words[number / 64] &= !(1 << (number % 64));
        if self.words[number / 64] == 0 {
            self.filled &= !(1 << (number / 64));
        }
    }

    /// The least member that is not below the number.
    pub fn next(&self, number: usize) -> Option<usize> {
        let own = self.words[number / 64] >> (number % 64);
        if own != 0 {
            return Some(number + own.trailing_zeros() as usize);
        }
        let later = self.filled & (!1 << (number / 64));
        let word = later.trailing_zeros() as usize;
        Some(64 * word + self.words.get(word)?.trailing_zeros() as usize)
    }
}
