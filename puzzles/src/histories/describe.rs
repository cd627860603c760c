//! A history in a few lines, however large it is.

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
            let number = index + 1;
            if number == MOST_INPUTS && count > MOST_INPUTS {
                out += &format!("... and {} more inputs, then\n", count - MOST_INPUTS);
            }
            if number >= MOST_INPUTS && number < count {
                continue;
            }
            out += &format!("input {number}");
            if feed.times() > 1 {
                out += &format!(", {} times", feed.times());
            }
            if !feed.cuts().is_empty() {
                out += &format!(", in {} chunks, cut at each |", feed.cuts().len() + 1);
            }
            out += ":\n";
            out += &match self.whole_grid(feed) {
                Some(grid) => self.excerpt(&grid),
                None => self.marked_up(feed),
            };
        }
        out
    }

    /// The text with its newlines and odd bytes escaped, and its cuts and bad lines marked.
    fn marked_up(&self, feed: &Feed) -> String {
        let text = feed.text();
        let reading = self.grammar.read(feed.text());
        let mut out = String::new();
        let lines = lines(text);
        let is_bad = |line: &Range<usize>| reading.bad_lines.iter().any(|bad| bad.bytes == *line);
        let first_odd_line =
            lines.iter().position(|line| is_bad(line) || line.clone().any(|at| is_cut(feed, at)));
        let shown_lines = window(0..lines.len(), first_odd_line, MOST_LINES);
        if shown_lines.start > 0 {
            out += &format!("... {} lines, then\n", shown_lines.start);
        }
        for line in &lines[shown_lines.clone()] {
            out += &self.marked_up_line(feed, line);
            out += if is_bad(line) { "   <- not valid\n" } else { "\n" };
        }
        if shown_lines.end < lines.len() {
            out += &format!("... and {} more lines\n", lines.len() - shown_lines.end);
        }
        if reading.grid.is_none() {
            out += "(no whole grid)\n";
        }
        out
    }

    /// Of a long line, the bytes around the first that is foreign, or else around the first cut.
    fn marked_up_line(&self, feed: &Feed, line: &Range<usize>) -> String {
        let text = feed.text();
        let is_foreign = |byte: u8| self.grammar.cell(byte).is_none() && !b" \n".contains(&byte);
        let first_foreign = line.clone().find(|&at| is_foreign(text[at]));
        let first_cut = line.clone().find(|&at| is_cut(feed, at));
        let shown = window(line.clone(), first_foreign.or(first_cut), MOST_BYTES);
        let mut out = String::new();
        if shown.start > line.start {
            out += &format!("({} bytes) ...", shown.start - line.start);
        }
        for at in shown.clone() {
            if is_cut(feed, at) {
                out.push('|');
            }
            if text[at] == b'|' {
                out += "\\x7c";
            } else {
                out += &text[at].escape_ascii().to_string();
            }
        }
        if shown.end < line.end {
            out += &format!("... ({} more bytes)", line.end - shown.end);
        }
        out
    }
}

fn is_cut(feed: &Feed, at: usize) -> bool {
    feed.cuts().binary_search(&at).is_ok()
}

/// At most `most` places of the whole: around the focus, or else the first.
fn window(whole: Range<usize>, focus: Option<usize>, most: usize) -> Range<usize> {
    let end = (focus.unwrap_or(0) + most / 2).max(whole.start + most).min(whole.end);
    end.saturating_sub(most).max(whole.start)..end
}
