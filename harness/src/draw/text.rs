//! A picture as lines of text. Colour only repeats what the characters already say.

use std::collections::HashMap;
use std::fmt::{self, Formatter};

use anstyle::{Ansi256Color, Style};

use super::picture::Picture;
use crate::input::Colour;
use crate::input::grid::Pos;
use crate::input::sorting::sort_by_number;

// Arrows by `Step::heading`.
const CHOSEN_ARROWS: [char; 4] = ['→', '↓', '←', '↑'];
const FORCED_ARROWS: [char; 4] = ['⇒', '⇓', '⇐', '⇑'];

/// The arrow of each step, by its start and its end.
type Arrows = HashMap<(Pos, Pos), char>;

/// The widest grid that fits in 80 characters with arrows between its cells.
const ROOMY_COLS: usize = 15;

const BLACK: Ansi256Color = Ansi256Color(16);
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
    pub(crate) fn text(&self) -> String {
        let text = fmt::from_fn(|out| {
            if self.route.is_some() && self.grid.cols <= ROOMY_COLS {
                self.roomy(out)?;
            } else {
                self.tight(out)?;
            }
            for line in self.legend() {
                writeln!(out, "{DIM}{line}{DIM:#}")?;
            }
            Ok(())
        });
        text.to_string()
    }

    /// The same, and below it the route in words, cut short after `most` lines.
    pub fn text_with_steps(&self, most: usize) -> String {
        let steps = match &self.route {
            Some(route) => route.itinerary(),
            None if self.route_legend.is_some() => vec!["There is no route.".into()],
            None => vec![],
        };
        let mut out = self.text();
        if !steps.is_empty() {
            out += &format!("\n{}\n", steps[..steps.len().min(most)].join("\n"));
        }
        if steps.len() > most {
            out += &format!("... and {} more\n", steps.len() - most);
        }
        out
    }

    fn style(&self, pos: Pos) -> Style {
        BLACK.on(Ansi256Color(self.alphabet().colour(self.grid[pos]).terminal()))
    }

    fn arrows(&self) -> Arrows {
        let mut arrows = Arrows::new();
        for step in self.steps() {
            if let Some(heading) = step.heading() {
                let kind = if step.is_forced { FORCED_ARROWS } else { CHOSEN_ARROWS };
                arrows.insert((step.from, step.to), kind[heading]);
            }
        }
        arrows
    }

    /// Every tile with its mark, and the arrows in the gaps between the tiles.
    fn roomy(&self, out: &mut Formatter) -> fmt::Result {
        let (rows, cols) = self.grid.size();
        let arrows = self.arrows();
        let margin = rows.to_string().len();
        let ruler: String = (1..=cols).map(|col| format!("{col:>2}   ")).collect();
        writeln!(out, "{DIM}{:margin$}  {}{DIM:#}", "", ruler.trim_end())?;
        for row in 0..rows {
            let mut tiles = format!("{DIM}{:>margin$} │{DIM:#}", row + 1);
            let mut gaps = format!("{DIM}{:margin$} │{DIM:#}", "");
            for col in 0..cols {
                let pos = (row, col);
                let style = self.style(pos);
                let symbol = self.alphabet().word(self.grid[pos]);
                let mark = self.marks.get(&pos).unwrap_or(&' ');
                let beside = arrows_between(&arrows, (row, col + 1), pos);
                let below = arrows_between(&arrows, pos, (row + 1, col));
                tiles += &format!("{style} {symbol}{mark}{style:#}{beside:2}");
                gaps += &format!(" {below:2}  ");
            }
            writeln!(out, "{}", tiles.trim_end())?;
            if row + 1 < rows {
                writeln!(out, "{}", gaps.trim_end())?;
            }
        }
        Ok(())
    }

    /// No gaps: on the route, the arrow that leaves a cell takes the place of its tile.
    fn tight(&self, out: &mut Formatter) -> fmt::Result {
        let (rows, cols) = self.grid.size();
        // Where the route leaves a cell twice, the step to the later cell is shown.
        let mut steps: Vec<_> = self.arrows().into_iter().collect();
        sort_by_number(&mut steps, &|((_, (row, col)), _)| (row * cols + col) as i64);
        let mut leaving = HashMap::new();
        for ((from, _), arrow) in steps {
            leaving.insert(from, arrow);
        }
        let widths = self.grid.cells.iter().map(|&cell| self.alphabet().word(cell).chars().count());
        let width = widths.max().unwrap_or(1);
        let margin = rows.to_string().len();
        for row in 0..self.grid.height() {
            if self.grid.layers > 1 && row % rows == 0 {
                writeln!(out, "{DIM}layer {}{DIM:#}", row / rows + 1)?;
            }
            write!(out, "{DIM}{:>margin$} │{DIM:#} ", row % rows + 1)?;
            let line: Vec<Pos> = (0..cols).map(|col| (row, col)).collect();
            for run in line.chunk_by(|&one, &other| self.style(one) == self.style(other)) {
                let style = self.style(run[0]);
                write!(out, "{style}")?;
                for &pos in run {
                    self.tight_cell(out, pos, leaving.get(&pos), width)?;
                }
                write!(out, "{style:#}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn tight_cell(&self, out: &mut Formatter, pos: Pos, arrow: Option<&char>, width: usize) -> fmt::Result {
        let cell = self.grid[pos];
        let mark = self.marks.get(&pos).unwrap_or(&' ');
        let is_marker = self.shape.quota(cell).max == 1;
        match arrow {
            Some(arrow) if !is_marker => write!(out, "{arrow}{mark}"),
            _ => write!(out, "{:>width$}{mark}", self.alphabet().word(cell)),
        }
    }
}

/// The arrow from one cell to the other and then the one back, as far as the route has them.
fn arrows_between(arrows: &Arrows, one: Pos, other: Pos) -> String {
    [(one, other), (other, one)].iter().filter_map(|step| arrows.get(step)).collect()
}
