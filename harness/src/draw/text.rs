//! A picture as lines of text. Colour only repeats what the characters already say.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::{Ansi256Color, Style};

use super::picture::Picture;
use crate::input::Colour;
use crate::input::grid::Pos;

/// Arrows by [`Step::heading`](crate::check::Step::heading): chosen steps, then forced ones.
const ARROWS: [[char; 4]; 2] = [['→', '↓', '←', '↑'], ['⇒', '⇓', '⇐', '⇑']];

/// The widest grid that fits in 80 characters with arrows between its cells.
const ROOMY_COLS: usize = 15;

const DIM: Style = Style::new().dimmed();

impl Colour {
    /// The index among a terminal's 256 colours. All are light enough for black text.
    fn terminal(self) -> u8 {
        match self {
            Self::White => 255,
            Self::Grey => 244,
            Self::Red => 203,
            Self::Orange => 214,
            Self::Blue => 75,
            Self::Purple => 141,
            Self::Green => 114,
            Self::Yellow => 227,
            Self::Pink => 225,
        }
    }
}

impl Picture {
    /// The picture and its legend, with ANSI colours.
    pub fn text(&self) -> String {
        let mut out = String::new();
        if self.route.is_some() && self.grid.cols <= ROOMY_COLS {
            self.roomy(&mut out);
        } else {
            self.tight(&mut out);
        }
        for line in self.legend() {
            _ = writeln!(out, "{DIM}{line}{DIM:#}");
        }
        out
    }

    /// The same, and below it the route in words, cut short after `most` lines.
    pub fn text_with_steps(&self, most: usize) -> String {
        let mut out = self.text();
        let steps = match &self.route {
            Some(route) => route.itinerary(),
            None => Vec::from_iter(self.route_legend.map(|_| "There is no route.".into())),
        };
        if !steps.is_empty() {
            _ = writeln!(out, "\n{}", steps[..steps.len().min(most)].join("\n"));
        }
        if steps.len() > most {
            _ = writeln!(out, "... and {} more", steps.len() - most);
        }
        out
    }

    fn style(&self, pos: Pos) -> Style {
        Ansi256Color(16).on(Ansi256Color(self.alphabet().colour(self.grid[pos]).terminal()))
    }

    /// The arrow of each step, by its start and its end.
    fn arrows(&self) -> BTreeMap<(Pos, Pos), char> {
        let steps = self.route.iter().flat_map(|route| &route.steps);
        steps
            .filter_map(|step| {
                Some(((step.from, step.to), ARROWS[usize::from(step.is_forced)][step.heading()?]))
            })
            .collect()
    }

    /// Every tile with its mark, and the arrows in the gaps between the tiles.
    fn roomy(&self, out: &mut String) {
        let ((rows, cols), arrows) = (self.grid.size(), self.arrows());
        let margin = rows.to_string().len();
        let between = |one: Pos, other: Pos| {
            [(other, one), (one, other)].map(|step| arrows.get(&step).copied().unwrap_or(' '))
        };
        let ruler: String = (1..=cols).map(|col| format!("{col:>2}   ")).collect();
        _ = writeln!(out, "{DIM}{:margin$}  {}{DIM:#}", "", ruler.trim_end());
        for row in 0..rows {
            let (mut tiles, mut gaps) =
                (format!("{DIM}{:>margin$} │{DIM:#}", row + 1), format!("{DIM}{:margin$} │{DIM:#}", ""));
            for pos @ (_, col) in (0..cols).map(|col| (row, col)) {
                let (style, mark) = (self.style(pos), self.marks.get(&pos).unwrap_or(&' '));
                let ([left, right], [up, down]) =
                    (between(pos, (row, col + 1)), between(pos, (row + 1, col)));
                let (first, second) = if down == ' ' { (up, ' ') } else { (down, up) };
                let (left, right) = if left == ' ' { (right, ' ') } else { (left, right) };
                _ = write!(
                    tiles,
                    "{style} {}{mark}{style:#}{left}{right}",
                    self.alphabet().word(self.grid[pos])
                );
                _ = write!(gaps, " {first}{second}  ");
            }
            _ = writeln!(out, "{}", tiles.trim_end());
            if row + 1 < rows {
                _ = writeln!(out, "{}", gaps.trim_end());
            }
        }
    }

    /// No gaps: on the route, the arrow that leaves a cell takes the place of its tile.
    fn tight(&self, out: &mut String) {
        let (rows, cols) = self.grid.size();
        let leaving: BTreeMap<Pos, char> =
            self.arrows().into_iter().map(|((from, _), arrow)| (from, arrow)).collect();
        let width =
            self.grid.cells.iter().map(|&cell| self.alphabet().word(cell).chars().count()).max().unwrap_or(1);
        let margin = rows.to_string().len();
        for row in 0..self.grid.height() {
            if self.grid.layers > 1 && row % rows == 0 {
                _ = writeln!(out, "{DIM}layer {}{DIM:#}", row / rows + 1);
            }
            _ = write!(out, "{DIM}{:>margin$} │{DIM:#} ", row % rows + 1);
            let line: Vec<Pos> = (0..cols).map(|col| (row, col)).collect();
            for run in line.chunk_by(|&one, &other| self.style(one) == self.style(other)) {
                let style = self.style(run[0]);
                _ = write!(out, "{style}");
                for pos in run {
                    let (symbol, mark) = (self.alphabet().word(self.grid[*pos]), self.marks.get(pos));
                    let is_marker = self.shape.quota(self.grid[*pos]).max == 1;
                    _ = match (leaving.get(pos).filter(|_| !is_marker), mark) {
                        (Some(arrow), Some(mark)) => write!(out, "{arrow}{mark}"),
                        (Some(arrow), None) => write!(out, "{arrow} "),
                        (None, mark) => write!(out, "{symbol:>width$}{}", mark.unwrap_or(&' ')),
                    };
                }
                _ = write!(out, "{style:#}");
            }
            out.push('\n');
        }
    }
}
