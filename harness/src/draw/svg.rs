//! A picture as SVG.

use std::fmt::Write;

use super::picture::Picture;
use crate::input::alphabet::Colour;
use crate::input::grid::Pos;

const CELL: usize = 48;
const MARGIN: usize = 12;
const LINE: usize = 20;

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
    let (mut body, mut top, mut width) = (String::new(), MARGIN, 0);
    let text = |body: &mut String, top: &mut usize, line: &str| {
        *top += LINE;
        _ = writeln!(
            body,
            r#"<text x="{MARGIN}" y="{}" xml:space="preserve">{}</text>"#,
            *top - 6,
            escape(line)
        );
        line.chars().count() * 8
    };
    width = width.max(text(&mut body, &mut top, caption));
    for picture in pictures {
        _ = writeln!(body, r#"<g transform="translate({MARGIN} {})">"#, top + 4);
        picture.tiles(&mut body);
        picture.arrows_svg(&mut body);
        body += "</g>\n";
        top += picture.top_of(picture.grid.height() - 1) + CELL + MARGIN;
        width = width.max(picture.grid.cols * CELL);
        for line in picture.legend() {
            width = width.max(text(&mut body, &mut top, &line.replace(['⇒', '⇓'], "⇢")));
        }
    }
    let (width, height) = (width + 2 * MARGIN, top + MARGIN);
    let scale = width.max(height).div_ceil(2000);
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

impl Picture {
    /// A margin parts the layers.
    fn top_of(&self, row: usize) -> usize {
        row * CELL + row / self.grid.rows * MARGIN
    }

    fn tiles(&self, out: &mut String) {
        let has_labels = self.grid.cells.len() <= MOST_LABELS;
        for (row, cells) in self.grid.cells.chunks(self.grid.cols).enumerate() {
            let mut col = 0;
            for run in cells.chunk_by(|one, other| one == other && !has_labels) {
                let (x, y, fill) = (col * CELL, self.top_of(row), self.alphabet().colour(run[0]).web());
                _ = writeln!(
                    out,
                    r#"<rect x="{x}" y="{y}" width="{}" height="{}" fill="{fill}"/>"#,
                    run.len() * CELL - 1,
                    CELL - 1
                );
                if has_labels {
                    let label = format!(
                        "{}{}",
                        self.alphabet().word(run[0]),
                        String::from_iter(self.marks.get(&(row, col)))
                    );
                    let size = (64 / label.chars().count()).min(17);
                    let (x, y) = (x + CELL / 2, y + CELL / 2 + 5);
                    _ = writeln!(
                        out,
                        r#"<text x="{x}" y="{y}" text-anchor="middle" font-size="{size}">{}</text>"#,
                        escape(&label)
                    );
                }
                col += run.len();
            }
        }
    }

    fn arrows_svg(&self, out: &mut String) {
        let centre = |(row, col): Pos| ((col * CELL + CELL / 2) as isize, (row * CELL + CELL / 2) as isize);
        for step in self.route.iter().flat_map(|route| &route.steps) {
            let Some(heading) = step.heading() else { continue };
            // Each arrow keeps to its right, so that a way there and a way back both show.
            let ((x, y), (down, right)) = (centre(step.from), crate::input::grid::WAYS[heading]);
            let (x, y) = (x + 13 * right - 3 * down, y + 13 * down + 3 * right);
            let dashes = if step.is_forced { r#" stroke-dasharray="3 2""# } else { "" };
            _ = writeln!(
                out,
                r##"<path d="M{x} {y}l{} {}" stroke="#000" stroke-width="2"{dashes} marker-end="url(#head)"/>"##,
                22 * right,
                22 * down
            );
        }
    }
}
