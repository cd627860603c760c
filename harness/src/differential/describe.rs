//! A history in a few lines, however large it is.

use std::fmt::Write;

use super::history::{Feed, History};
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
            return self.puzzle.excerpt(&grid);
        }
        let (mut out, count) = (String::new(), history.feeds.len());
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
            out += &self
                .whole_grid(feed)
                .map_or_else(|| self.marked_up(feed), |grid| self.puzzle.excerpt(&grid));
        }
        out
    }

    /// The text with its newlines and odd bytes escaped, and its cuts and bad lines marked.
    fn marked_up(&self, feed: &Feed) -> String {
        let (text, reading, mut out) = (feed.text(), self.grammar.read(feed.text()), String::new());
        let lines = lines(text);
        for line in lines.iter().take(MOST_LINES) {
            for at in line.clone().take(MOST_BYTES) {
                out.extend(feed.cuts().binary_search(&at).is_ok().then_some('|'));
                _ = if text[at] == b'|' {
                    write!(out, "\\x7c")
                } else {
                    write!(out, "{}", text[at].escape_ascii())
                };
            }
            if line.len() > MOST_BYTES {
                _ = write!(out, "... ({} bytes)", line.len());
            }
            let is_bad = reading.bad_lines.iter().any(|bad| bad.bytes == *line);
            out += if is_bad { "   <- not valid\n" } else { "\n" };
        }
        if lines.len() > MOST_LINES {
            _ = writeln!(out, "... and {} more lines", lines.len() - MOST_LINES);
        }
        if reading.grid.is_none() {
            out += "(no whole grid)\n";
        }
        out
    }
}
