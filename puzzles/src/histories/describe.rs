//! A history in a few lines, however large it is.

use std::fmt::Write;
use std::ops::Range;

use gridiff_harness::history::{Feed, History};

use super::layout::lines;
use super::solver_set::SolverSet;

/// The most inputs that are shown, and the most lines and bytes a line of a text that is no grid.
const MOST_INPUTS: usize = 6;
const MOST_LINES: usize = 12;
const MOST_BYTES: usize = 160;

impl SolverSet {
    /// Plain ASCII. A lone grid is its text, and a large one an excerpt.
    pub fn describe(&self, history: &History) -> String {
        if let Some(grid) = self.as_grid(history) {
            return self.excerpt(&grid);
        }
        let mut out = String::new();
        let count = history.feeds.len();
        for (index, feed) in history.feeds.iter().enumerate() {
            if index + 1 == MOST_INPUTS && count > MOST_INPUTS {
                _ = writeln!(out, "... and {} more inputs, then", count - MOST_INPUTS);
            }
            if index + 1 >= MOST_INPUTS && index + 1 < count {
                continue;
            }
            let times = (feed.times() > 1).then(|| format!(", {} times", feed.times()));
            let chunks = (!feed.cuts().is_empty())
                .then(|| format!(", in {} chunks, cut at each |", feed.cuts().len() + 1));
            _ = writeln!(out, "input {}{}:", index + 1, times.into_iter().chain(chunks).collect::<String>());
            out += &self.whole_grid(feed).map_or_else(|| self.marked_up(feed), |grid| self.excerpt(&grid));
        }
        out
    }

    /// The text with its newlines and odd bytes escaped, and its cuts and bad lines marked.
    fn marked_up(&self, feed: &Feed) -> String {
        let text = feed.text();
        let reading = self.grammar.read(feed.text());
        let mut out = String::new();
        let lines = lines(text);
        let is_cut = |at: usize| feed.cuts().binary_search(&at).is_ok();
        let is_bad = |line: &Range<usize>| reading.bad_lines.iter().any(|bad| bad.bytes == *line);
        let first_odd_line = lines.iter().position(|line| is_bad(line) || line.clone().any(is_cut));
        let shown_lines = window(0..lines.len(), first_odd_line, MOST_LINES);
        if shown_lines.start > 0 {
            _ = writeln!(out, "... {} lines, then", shown_lines.start);
        }
        for line in &lines[shown_lines.clone()] {
            let is_foreign = |byte: u8| self.grammar.cell(byte).is_none() && !b" \n".contains(&byte);
            let first_odd =
                line.clone().find(|&at| is_foreign(text[at])).or(line.clone().find(|&at| is_cut(at)));
            let shown = window(line.clone(), first_odd, MOST_BYTES);
            if shown.start > line.start {
                _ = write!(out, "({} bytes) ...", shown.start - line.start);
            }
            for at in shown.clone() {
                out.extend(is_cut(at).then_some('|'));
                _ = if text[at] == b'|' {
                    write!(out, "\\x7c")
                } else {
                    write!(out, "{}", text[at].escape_ascii())
                };
            }
            if shown.end < line.end {
                _ = write!(out, "... ({} more bytes)", line.end - shown.end);
            }
            out += if is_bad(line) { "   <- not valid\n" } else { "\n" };
        }
        if shown_lines.end < lines.len() {
            _ = writeln!(out, "... and {} more lines", lines.len() - shown_lines.end);
        }
        if reading.grid.is_none() {
            out += "(no whole grid)\n";
        }
        out
    }
}

/// At most `most` places of the whole: around the focus, or else the first.
fn window(whole: Range<usize>, focus: Option<usize>, most: usize) -> Range<usize> {
    let end = (focus.unwrap_or(0) + most / 2).max(whole.start + most).min(whole.end);
    end.saturating_sub(most).max(whole.start)..end
}
