//! A picture as SVG.

use std::fmt::{self, Formatter};

use super::picture::Picture;
use crate::input::alphabet::Colour;
use crate::input::grid::{Pos, WAYS};

const CELL: usize = 48;
const MARGIN: usize = 12;
const LINE: usize = 20;
const LETTER_WIDTH: usize = 8;

/// A larger image is shown scaled down.
const LONGEST_SIDE: usize = 2000;

/// Above this many cells, tiles show only by their colour.
const MOST_LABELS: usize = 4000;

fn escape(text: &str) -> String {
    let is_xml = |letter: &char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    let printable: String = text.chars().filter(is_xml).collect();
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Colour {
    fn web(self) -> &'static str {
        match self {
            Self::White => "#f4f4f4",
            Self::Grey => "#8a8a8a",
            Self::Red => "#f26d6d",
            Self::Orange => "#ffb347",
            Self::Blue => "#6cb4ff",
            Self::Purple => "#b594f0",
            Self::Green => "#8fd694",
            Self::Yellow => "#fff176",
            Self::Pink => "#ffdcf0",
        }
    }
}

/// The pictures one below the other, under a caption.
pub fn svg(caption: &str, pictures: &[Picture]) -> String {
    let mut image = SvgImage { body: String::new(), top: MARGIN, width: 0 };
    image.add_line(caption);
    for picture in pictures {
        image.add_picture(picture);
        for line in picture.legend() {
            image.add_line(&line.replace(['⇒', '⇓'], "⇢"));
        }
    }
    image.finish()
}

/// An image that grows downward.
struct SvgImage {
    body: String,
    /// Where the next part goes.
    top: usize,
    /// That of the widest part so far.
    width: usize,
}

impl SvgImage {
    fn add_line(&mut self, line: &str) {
        const BELOW_BASELINE: usize = 6;
        self.top += LINE;
        self.width = self.width.max(line.chars().count() * LETTER_WIDTH);
        let y = self.top - BELOW_BASELINE;
        self.body += &format!(r#"<text x="{MARGIN}" y="{y}" xml:space="preserve">{}</text>"#, escape(line));
        self.body.push('\n');
    }

    fn add_picture(&mut self, picture: &Picture) {
        const GAP_ABOVE: usize = 4;
        let group = fmt::from_fn(|out| {
            writeln!(out, r#"<g transform="translate({MARGIN} {})">"#, self.top + GAP_ABOVE)?;
            picture.svg_tiles(out)?;
            picture.svg_arrows(out)?;
            writeln!(out, "</g>")
        });
        self.body += &group.to_string();
        self.top += picture.top_of(picture.grid.height() - 1) + CELL + MARGIN;
        self.width = self.width.max(picture.grid.cols * CELL);
    }

    fn finish(self) -> String {
        let body = self.body;
        let width = self.width + 2 * MARGIN;
        let height = self.top + MARGIN;
        let scale = width.max(height).div_ceil(LONGEST_SIDE);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="13">
<marker id="head" markerWidth="4" markerHeight="4" refX="3" refY="2" orient="auto"><path d="M0 0L4 2L0 4z"/></marker>
<rect width="100%" height="100%" fill="#fff"/>
{body}</svg>
"##,
            width.div_ceil(scale),
            height.div_ceil(scale)
        )
    }
}

impl Picture {
    /// A margin parts the layers.
    fn top_of(&self, row: usize) -> usize {
        row * CELL + row / self.grid.rows * MARGIN
    }

    /// Without labels, equal neighbours in a row are one rectangle.
    fn svg_tiles(&self, out: &mut Formatter) -> fmt::Result {
        let has_labels = self.grid.cells.len() <= MOST_LABELS;
        for (row, cells) in self.grid.cells.chunks(self.grid.cols).enumerate() {
            let y = self.top_of(row);
            let mut col = 0;
            for run in cells.chunk_by(|one, other| one == other && !has_labels) {
                let x = col * CELL;
                let width = run.len() * CELL - 1;
                let fill = self.alphabet().colour(run[0]).web();
                writeln!(
                    out,
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{}" fill="{fill}"/>"#,
                    CELL - 1
                )?;
                if has_labels {
                    self.svg_label(out, (row, col))?;
                }
                col += run.len();
            }
        }
        Ok(())
    }

    fn svg_label(&self, out: &mut Formatter, (row, col): Pos) -> fmt::Result {
        /// A label's font size times its length, at which it fills a cell.
        const ROOM: usize = 64;
        const LARGEST_FONT: usize = 17;
        const BASELINE: usize = CELL / 2 + 5;
        let mut label = self.alphabet().word(self.grid[(row, col)]).into_owned();
        if let Some(&mark) = self.marks.get(&(row, col)) {
            label.push(mark);
        }
        let size = (ROOM / label.chars().count()).min(LARGEST_FONT);
        let x = col * CELL + CELL / 2;
        let y = self.top_of(row) + BASELINE;
        writeln!(
            out,
            r#"<text x="{x}" y="{y}" text-anchor="middle" font-size="{size}">{}</text>"#,
            escape(&label)
        )
    }

    fn svg_arrows(&self, out: &mut Formatter) -> fmt::Result {
        /// How far from its cell's centre an arrow starts.
        const AHEAD: isize = 13;
        /// Each arrow keeps to its right, so that a way there and a way back both show.
        const ASIDE: isize = 3;
        const LENGTH: isize = 22;
        let centre = |line: usize| (line * CELL + CELL / 2) as isize;
        for step in self.steps() {
            let Some(heading) = step.heading() else { continue };
            let (row, col) = step.from;
            let (down, right) = WAYS[heading];
            let x = centre(col) + AHEAD * right - ASIDE * down;
            let y = centre(row) + AHEAD * down + ASIDE * right;
            let dashes = if step.is_forced { r#" stroke-dasharray="3 2""# } else { "" };
            writeln!(
                out,
                r##"<path d="M{x} {y}l{} {}" stroke="#000" stroke-width="2"{dashes} marker-end="url(#head)"/>"##,
                LENGTH * right,
                LENGTH * down
            )?;
        }
        Ok(())
    }
}
