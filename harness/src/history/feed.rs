//! What one solver is given from its creation on: the unit that is fuzzed, replayed and shrunk.

use std::ops::Range;

/// Inputs for one solver, in order.
///
/// A failure is confirmed in a new process, so it depends on nothing but its history.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct History {
    /// The inputs.
    pub feeds: Vec<Feed>,
}

/// One input, and how it arrives. Only a solver that reads in chunks has cuts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Feed {
    /// A box has no spare capacity, in which a read past the end would escape the sanitizer.
    text: Box<[u8]>,
    cuts: Vec<usize>,
    times: usize,
}

impl History {
    /// These inputs.
    pub fn new(feeds: impl IntoIterator<Item = Feed>) -> Self {
        Self { feeds: feeds.into_iter().collect() }
    }

    /// This input alone.
    pub fn of_one(text: impl Into<Vec<u8>>) -> Self {
        Self::new([Feed::whole(text)])
    }

    /// The same, with another input in that place.
    pub fn with_feed(&self, index: usize, feed: Feed) -> Self {
        let mut feeds = self.feeds[..index].to_vec();
        feeds.push(feed);
        feeds.extend_from_slice(&self.feeds[index + 1..]);
        Self::new(feeds)
    }

    /// That of its last input, or nothing.
    pub(crate) fn last_text(&self) -> &[u8] {
        self.feeds.last().map_or(&[], Feed::text)
    }

    /// Whether it is no more than one input, given once.
    pub fn is_single(&self) -> bool {
        matches!(&self.feeds[..], [feed] if feed.times == 1)
    }

    /// Eight hexadecimal digits, for the name of its case.
    pub fn digest(&self) -> String {
        let mut digest = sha1_smol::Sha1::new();
        for feed in &self.feeds {
            digest.update(&feed.text);
            if !feed.cuts.is_empty() || feed.times > 1 {
                digest.update(format!("{:?}{}", feed.cuts, feed.times).as_bytes());
            }
        }
        digest.digest().to_string()[..8].into()
    }

    /// The bytes that a solver reads in all.
    pub fn bytes(&self) -> usize {
        self.feeds
            .iter()
            .map(|feed| feed.text.len().saturating_mul(feed.times))
            .fold(0, usize::saturating_add)
    }
}

impl Feed {
    /// A text that arrives once, in one chunk.
    pub fn whole(text: impl Into<Vec<u8>>) -> Self {
        Self { text: text.into().into(), cuts: vec![], times: 1 }
    }

    /// The same text, in chunks that end at these offsets. Those that lie outside it are left out.
    pub fn cut_at(self, cuts: impl IntoIterator<Item = usize>) -> Self {
        let mut cuts: Vec<_> = cuts.into_iter().filter(|cut| (1..self.text.len()).contains(cut)).collect();
        cuts.sort_unstable();
        cuts.dedup();
        Self { cuts, ..self }
    }

    /// The same input, that many times in a row.
    pub fn repeated(self, times: usize) -> Self {
        Self { times: times.max(1), ..self }
    }

    /// The text, which need not be valid.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The offsets at which one chunk ends and the next begins, in order.
    pub fn cuts(&self) -> &[usize] {
        &self.cuts
    }

    /// How often it arrives.
    pub fn times(&self) -> usize {
        self.times
    }

    /// Replaces ranges of the text, which are in order and do not overlap. Each cut stays with its bytes.
    pub fn spliced(&self, splices: &[(Range<usize>, &[u8])]) -> Self {
        let mut text = Vec::with_capacity(self.text.len());
        let mut cuts = Vec::new();
        let mut start = 0;
        let mut old_cuts = self.cuts.iter().copied().peekable();
        let end = self.text.len();
        for (range, new) in splices.iter().chain([&(end..end, &[][..])]) {
            while let Some(cut) = old_cuts.next_if(|&cut| cut < range.end) {
                cuts.push(text.len() + (cut - start).min(range.start - start + new.len()));
            }
            text.extend_from_slice(&self.text[start..range.start]);
            text.extend_from_slice(new);
            start = range.end;
        }
        Self::whole(text).cut_at(cuts).repeated(self.times)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_stay_with_their_bytes() {
        let feed = Feed::whole("10 3\nabc\ndef\n").cut_at([0, 1, 6, 8, 12, 13]);
        assert_eq!(feed.cuts(), [1, 6, 8, 12]);
        let spliced = feed.spliced(&[(0..2, b"9"), (5..7, b""), (9..11, b"")]);
        assert_eq!((spliced.text(), spliced.cuts()), (&b"9 3\nc\nf\n"[..], &[1, 4, 5, 7][..]));
    }
}
