//! The table of general styles.

use super::{climb, layouts};
use crate::input::grid::Grid;
use crate::input::sorting::sort_by_number;
use crate::input::style::{Canvas, Style};

pub(super) const DEFAULT_STYLE: Style =
    Style { name: Style::MIXED, about: "any of the others (the default)", weight: 0, paint: mixed };

const GENERAL_STYLES: [Style; 10] = [
    DEFAULT_STYLE,
    Style { name: "swarm", about: "random tile weights, some tiles off", weight: 8, paint: layouts::swarm },
    Style { name: "uniform", about: "every tile equally likely", weight: 1, paint: layouts::uniform },
    Style { name: "maze", about: "a maze with a few gaps in its walls", weight: 2, paint: layouts::maze },
    Style {
        name: "corridors",
        about: "one corridor that winds through all",
        weight: 1,
        paint: layouts::corridors,
    },
    Style { name: "tiled", about: "a small motif, repeated", weight: 1, paint: layouts::tiled },
    Style {
        name: Style::PLANTED,
        about: "a long route, planted among random tiles",
        weight: 6,
        paint: layouts::planted,
    },
    Style { name: Style::CLIMB, about: "hill-climbed toward a large answer", weight: 0, paint: climb::long },
    Style { name: "open", about: "nothing in the way", weight: 0, paint: layouts::open },
    Style {
        name: Style::SNAKE,
        about: "one plain corridor, as long as can be",
        weight: 0,
        paint: layouts::snake,
    },
];

fn mixed(canvas: &mut Canvas) -> Grid {
    const CLIMB_PERCENT: usize = 12;
    const MOST_CLIMBED_CELLS: usize = 400;
    // A climb needs many answers.
    let may_climb = canvas.answerer.is_cheap && canvas.rows * canvas.cols <= MOST_CLIMBED_CELLS;
    if may_climb && canvas.random.percent(CLIMB_PERCENT) {
        return climb::short(canvas);
    }
    canvas.any_layout()
}

/// The general styles and a puzzle's own, the default first.
pub(super) fn all_styles(own: &[Style]) -> Vec<Style> {
    let general = GENERAL_STYLES.iter().filter(|style| own.iter().all(|own| own.name != style.name));
    general.chain(own).copied().collect()
}

/// The quick ones among these styles. Those that are hardest on time, memory and recursion come first.
pub fn adversaries(mut styles: Vec<Style>) -> Vec<Style> {
    /// A style of no more weight than this is one that the default seldom mixes in.
    const RARE_WEIGHT: usize = 1;
    styles.retain(Style::is_quick);
    // A puzzle's own styles are listed last.
    styles.reverse();
    sort_by_number(&mut styles, &|style| {
        if style.name == Style::SNAKE {
            0
        } else if style.weight <= RARE_WEIGHT {
            1
        } else {
            2
        }
    });
    styles
}
