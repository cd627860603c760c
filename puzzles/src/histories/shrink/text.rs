//! Edits for a text that is cut or not valid, and so cannot be shrunk as a grid. They keep the header in step
//! with the rows and columns that they drop.

use std::ops::Range;

use gridiff_harness::history::{Feed, History, without};

use super::shrinker::GridsShrinker;
use crate::builtin::grammar::Grammar;
use crate::histories::layout::lines;

/// A text's header, and all lines after it.
struct GridText {
    /// As the header states them.
    rows: usize,
    cols: usize,
    header: Range<usize>,
    lines: Vec<Range<usize>>,
    is_bad: Vec<bool>,
}

impl GridText {
    fn of(grammar: &Grammar, feed: &Feed) -> Option<Self> {
        let reading = grammar.read(feed.text());
        let ((rows, cols), header) = reading.header?;
        let lines: Vec<_> = lines(feed.text()).into_iter().filter(|line| line.start >= header.end).collect();
        let is_bad = |line: &Range<usize>| {
            reading.bad_lines.binary_search_by_key(&line.start, |bad| bad.bytes.start).is_ok()
        };
        Some(Self { rows, cols, header, is_bad: lines.iter().map(is_bad).collect(), lines })
    }

    /// The text with that size in its header, and without those bytes.
    fn resized(&self, feed: &Feed, rows: usize, cols: usize, dropped: &[Range<usize>]) -> Option<Feed> {
        if rows == 0 || cols == 0 {
            return None;
        }
        let header = format!("{rows} {cols}");
        let mut splices = vec![(self.header.start..self.header.end - 1, header.as_bytes())];
        for bytes in dropped {
            splices.push((bytes.clone(), b""));
        }
        Some(feed.spliced(&splices))
    }
}

fn drop_rows(grammar: &Grammar, feed: &Feed, band: Range<usize>) -> Option<Feed> {
    let text = GridText::of(grammar, feed)?;
    let lost_rows = text.is_bad.get(band.clone())?.iter().filter(|&&is_bad| !is_bad).count();
    text.resized(feed, text.rows - lost_rows, text.cols, &text.lines[band])
}

fn drop_cols(grammar: &Grammar, feed: &Feed, band: Range<usize>) -> Option<Feed> {
    let text = GridText::of(grammar, feed)?;
    if band.end > text.cols {
        return None;
    }
    // The last column has no space after it, so it takes the one before.
    let shift = if band.end == text.cols { grammar.pitch - 1 } else { 0 };
    let start = (band.start * grammar.pitch).saturating_sub(shift);
    let end = (band.end * grammar.pitch).saturating_sub(shift);
    let mut dropped = Vec::new();
    for line in &text.lines {
        let last = line.end - 1;
        dropped.push(last.min(line.start + start)..last.min(line.start + end));
    }
    text.resized(feed, text.rows, text.cols - band.len(), &dropped)
}

/// Makes each tile among those bytes the plain one, but for the header's.
fn flatten_tiles(grammar: &Grammar, feed: &Feed, band: Range<usize>, plain: u8) -> Option<Feed> {
    let start = GridText::of(grammar, feed)?.header.end.clamp(band.start, band.end);
    let mut text = feed.text().to_vec();
    for byte in &mut text[start..band.end] {
        if grammar.cell(*byte).is_some() {
            *byte = plain;
        }
    }
    Some(Feed::whole(text).cut_at(feed.cuts().to_vec()).repeated(feed.times()))
}

fn drop_cuts(feed: &Feed, band: Range<usize>) -> Option<Feed> {
    Some(feed.clone().cut_at(without(feed.cuts(), band)))
}

/// Any lines, whatever the header says.
fn drop_lines(feed: &Feed, band: Range<usize>) -> Option<Feed> {
    let lines = lines(feed.text());
    drop_bytes(feed, lines[band.start].start..lines[band.end - 1].end)
}

fn drop_bytes(feed: &Feed, band: Range<usize>) -> Option<Feed> {
    Some(feed.spliced(&[(band, b"")]))
}

impl GridsShrinker<'_> {
    /// Drops the same rows or columns of every input, for a failure that needs them to be of one size.
    pub(super) fn drop_lines_of_all(&mut self) {
        self.on_all_feeds(|text| text.rows, drop_rows);
        self.on_all_feeds(|text| text.cols, drop_cols);
    }

    pub(super) fn shrink_text(&mut self, index: usize) {
        let grammar = &self.set.grammar;
        let alphabet = &self.set.shape.alphabet;
        let plain = alphabet.word(alphabet.plain()).as_bytes()[0];
        let bytes = |feed: &Feed| feed.text().len();
        let rows = |feed: &Feed| GridText::of(grammar, feed).map_or(0, |text| text.lines.len());
        let cols = |feed: &Feed| GridText::of(grammar, feed).map_or(0, |text| text.cols.min(bytes(feed)));
        self.on_feed(index, &|feed| feed.cuts().len(), &drop_cuts);
        self.on_feed(index, &rows, &|feed, band| drop_rows(grammar, feed, band));
        self.on_feed(index, &cols, &|feed, band| drop_cols(grammar, feed, band));
        self.on_feed(index, &bytes, &|feed, band| flatten_tiles(grammar, feed, band, plain));
        self.on_feed(index, &|feed| lines(feed.text()).len(), &drop_lines);
        self.on_feed(index, &bytes, &drop_bytes);
    }

    /// Tries an edit of one input on every band.
    fn on_feed(
        &mut self,
        index: usize,
        len: &dyn Fn(&Feed) -> usize,
        edit: &dyn Fn(&Feed, Range<usize>) -> Option<Feed>,
    ) {
        self.steps.on_bands(&|history| len(&history.feeds[index]), &|history, band| {
            Some(history.with_feed(index, edit(&history.feeds[index], band)?))
        });
    }

    /// The same for an edit of every input that it fits. The bands are those of the last one.
    fn on_all_feeds(
        &mut self,
        len: fn(&GridText) -> usize,
        edit: fn(&Grammar, &Feed, Range<usize>) -> Option<Feed>,
    ) {
        let grammar = &self.set.grammar;
        let len_of_last = |history: &History| {
            let last = history.feeds.last().and_then(|last| GridText::of(grammar, last));
            // A header may state any size.
            last.map_or(0, |text| len(&text).min(history.bytes()))
        };
        self.steps.on_bands(&len_of_last, &|history, band| {
            let mut feeds = Vec::new();
            for feed in &history.feeds {
                feeds.push(edit(grammar, feed, band.clone()).unwrap_or_else(|| feed.clone()));
            }
            Some(History::new(feeds))
        });
    }
}
