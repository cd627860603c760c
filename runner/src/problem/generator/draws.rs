//! A generator's random draws, each a number from 0 up.
//!
//! The shims in `shims/draws/` take the first draws from standard input, where a number that is too high stands for the
//! highest one, and leave the rest to chance. After the generator's output they print a line break, the byte 0x1E, and
//! all draws that were made.

const SEPARATOR: &str = "\n\x1e";

/// An input, and the draws that made it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Drawn {
    pub(super) text: String,
    /// Empty if the generator does not tell them.
    pub(super) draws: Vec<u64>,
}

impl Drawn {
    pub(super) fn from_output(mut output: String) -> Self {
        let mut draws = Vec::new();
        if let Some(end) = output.rfind(SEPARATOR) {
            draws = output[end + SEPARATOR.len()..]
                .split_ascii_whitespace()
                .map_while(|word| word.parse().ok())
                .collect();
            output.truncate(end);
        }
        if !output.ends_with('\n') {
            output.push('\n');
        }
        Self { text: output, draws }
    }

    /// Fewer words, a shorter text, and then fewer and lower draws.
    pub(super) fn is_simpler_than(&self, other: &Self) -> bool {
        let words = |drawn: &Self| drawn.text.split_ascii_whitespace().count();
        let key = |drawn: &'_ Self| (words(drawn), drawn.text.len(), drawn.draws.len());
        key(self).cmp(&key(other)).then_with(|| self.draws.cmp(&other.draws)).is_lt()
    }
}

/// The standard input on which a generator makes these draws first.
pub(super) fn script(draws: &[u64]) -> String {
    draws.iter().map(|draw| format!("{draw} ")).collect()
}
