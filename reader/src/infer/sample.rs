//! A sample input as lines of words.

/// A line that is not blank.
pub(super) struct SampleLine<'a> {
    pub(super) words: Vec<&'a str>,
    pub(super) follows_blank: bool,
}

pub(super) struct SplitSample<'a> {
    pub(super) lines: Vec<SampleLine<'a>>,
    pub(super) ends_with_blank: bool,
}

impl<'a> SplitSample<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut lines = Vec::new();
        let mut follows_blank = false;
        for line in text.lines() {
            let words: Vec<_> = line.split_whitespace().collect();
            let is_blank = words.is_empty();
            if !is_blank {
                lines.push(SampleLine { words, follows_blank });
            }
            follows_blank = is_blank;
        }
        Self { lines, ends_with_blank: follows_blank }
    }
}

/// The word's value, if writing that value gives the word back. `007` and `+7` are strings.
pub(super) fn number(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_plain = word == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    if !is_plain {
        return None;
    }
    word.parse().ok().filter(|&value| value != i64::MIN)
}
