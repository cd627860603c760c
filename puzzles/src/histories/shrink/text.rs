//! Edits for a text that is cut or not valid, and so cannot be shrunk as a grid. They keep the header in step
//! with the rows and columns that they drop.

use std::ops::Range;

use super::shrinker::{Shrinker, without};
use crate::builtin::grammar::Grammar;
use crate::histories::layout::lines;
use crate::histories::{Feed, History};

/// A text's header, and all lines after it.
struct Table {
    size: (usize, usize),
    header: Range<usize>,
    lines: Vec<Range<usize>>,
    is_bad: Vec<bool>,
}

impl Table {
    fn of(grammar: &Grammar, feed: &Feed) -> Option<Self> {
        let reading = grammar.read(feed.text());
        let (size, header) = reading.header?;
        let lines: Vec<_> = lines(feed.text()).into_iter().filter(|line| line.start >= header.end).collect();
        let is_bad = |line: &Range<usize>| {
            reading.bad_lines.binary_search_by_key(&line.start, |bad| bad.bytes.start).is_ok()
        };
        Some(Self { size, header, is_bad: lines.iter().map(is_bad).collect(), lines })
    }

    /// The text with that size in its header, and without those bytes.
    fn resized(
        &self,
        feed: &Feed,
        (rows, cols): (usize, usize),
        dropped: impl Iterator<Item = Range<usize>>,
    ) -> Option<Feed> {
        let header = format!("{rows} {cols}");
        let header = (self.header.start..self.header.end - 1, header.as_bytes());
        let splices: Vec<_> = [header].into_iter().chain(dropped.map(|bytes| (bytes, &[][..]))).collect();
        (rows > 0 && cols > 0).then(|| feed.spliced(&splices))
    }
}

fn drop_rows(grammar: &Grammar, feed: &Feed, band: Range<usize>) -> Option<Feed> {
    let table = Table::of(grammar, feed)?;
    let rows = table.size.0 - table.is_bad.get(band.clone())?.iter().filter(|&&is_bad| !is_bad).count();
    table.resized(feed, (rows, table.size.1), table.lines[band].iter().cloned())
}

fn drop_cols(grammar: &Grammar, feed: &Feed, band: Range<usize>) -> Option<Feed> {
    let table = Table::of(grammar, feed)?;
    // The last column has no space after it, so it takes the one before.
    let shift = usize::from(band.end == table.size.1) * (grammar.pitch - 1);
    let offset = |col: usize| (col * grammar.pitch).saturating_sub(shift);
    let in_line = |line: &Range<usize>| {
        let place = |col| (line.start + offset(col)).min(line.end - 1);
        place(band.start)..place(band.end)
    };
    let cols = table.size.1.checked_sub(band.len()).filter(|_| band.end <= table.size.1)?;
    table.resized(feed, (table.size.0, cols), table.lines.iter().map(in_line))
}

impl Shrinker<'_> {
    /// Drops the same rows or columns of every input, for a failure that needs them to be of one size.
    pub(super) fn drop_lines_of_all(&mut self) {
        let grammar = &self.set.grammar;
        let size = |history: &History| {
            history.feeds.last().and_then(|last| Table::of(grammar, last)).map(|table| table.size)
        };
        let on_all = |edit: fn(&Grammar, &Feed, Range<usize>) -> Option<Feed>| {
            move |history: &History, band: Range<usize>| {
                let edited = |feed: &Feed| edit(grammar, feed, band.clone()).unwrap_or_else(|| feed.clone());
                Some(History::new(history.feeds.iter().map(edited)))
            }
        };
        self.on_bands(
            |history| size(history).map_or(0, |size| size.0.min(history.bytes())),
            on_all(drop_rows),
        );
        self.on_bands(
            |history| size(history).map_or(0, |size| size.1.min(history.bytes())),
            on_all(drop_cols),
        );
    }

    pub(super) fn shrink_text(&mut self, index: usize) {
        let (grammar, alphabet) = (&self.set.grammar, &self.set.shape.alphabet);
        let table = |feed: &Feed| Table::of(grammar, feed);
        self.on_feed(
            index,
            |feed| feed.cuts().len(),
            |feed, band| Some(feed.clone().cut_at(without(feed.cuts(), band))),
        );
        self.on_feed(
            index,
            |feed| table(feed).map_or(0, |table| table.lines.len()),
            |feed, band| drop_rows(grammar, feed, band),
        );
        self.on_feed(
            index,
            |feed| table(feed).map_or(0, |table| table.size.1.min(feed.text().len())),
            |feed, band| drop_cols(grammar, feed, band),
        );
        let plain = alphabet.word(alphabet.plain()).as_bytes()[0];
        self.on_feed(
            index,
            |feed| feed.text().len(),
            |feed, band| {
                let start = table(feed)?.header.end.clamp(band.start, band.end);
                let tiles = feed.text()[start..band.end]
                    .iter()
                    .map(|&byte| grammar.cell(byte).map_or(byte, |_| plain));
                let text =
                    [&feed.text()[..start], &tiles.collect::<Vec<_>>(), &feed.text()[band.end..]].concat();
                Some(Feed::whole(text).cut_at(feed.cuts().to_vec()).repeated(feed.times()))
            },
        );
        self.on_feed(
            index,
            |feed| lines(feed.text()).len(),
            |feed, band| {
                let lines = lines(feed.text());
                Some(feed.spliced(&[(lines[band.start].start..lines[band.end - 1].end, b"")]))
            },
        );
        self.on_feed(index, |feed| feed.text().len(), |feed, band| Some(feed.spliced(&[(band, b"")])));
    }

    /// Like [`on_bands`](Self::on_bands), for an edit of one input.
    fn on_feed(
        &mut self,
        index: usize,
        len: impl Fn(&Feed) -> usize,
        edit: impl Fn(&Feed, Range<usize>) -> Option<Feed>,
    ) {
        self.on_bands(
            |history| len(&history.feeds[index]),
            |history, band| Some(history.with_feed(index, edit(&history.feeds[index], band)?)),
        );
    }
}
