//! A first puzzle file of version 1, for programs written against the first release.

use std::ops::RangeInclusive;

use gridiff_harness::compat::{Alphabet, Batch, Field, Item, List, Place, Section, Sketch, Tile};

use super::layout;
use crate::problem::puzzle_file::draft::{Draft, quoted};

/// Nearly every statement allows this side.
const SAFE_SIDE: usize = 8;

/// Few problems give more numbers than this with a grid.
const MOST_LIKELY_PARAMS: usize = 3;

fn symbols(tiles: &[Tile]) -> String {
    format!("[{}]", tiles.iter().map(|tile| quoted(&tile.symbol)).collect::<Vec<_>>().join(", "))
}

impl Draft {
    fn sizes(&mut self, Sketch { format, seen, may_be_swapped, may_be_list, .. }: &Sketch) {
        let lines: Vec<_> =
            format.sections.iter().map(|section| quoted(&layout::words(seen, section))).collect();
        let doubt = match (may_be_swapped, &format.sections[0]) {
            _ if *may_be_list => "doubtful: these rows may be a list of coordinates or edges, and no grid",
            _ if seen.params.len() > MOST_LIKELY_PARAMS => {
                "doubtful: so many unexplained numbers suggest a damaged sample"
            }
            (true, _) => "the sample is square: check that rows and cols are not swapped",
            (_, Section::Fields(line))
                if format.batch == Batch::Single && matches!(line[..], [Field::Param(_)]) =>
            {
                "if the first number counts the grids, drop it here and write grids = [1, 10]"
            }
            _ => "the input, line by line",
        };
        self.guess(format!("layout = [{}]", lines.join(", ")), doubt);
        let least = if seen.fixed.iter().any(|fixed| fixed.0 == Place::Border) { 3 } else { 2 };
        let mut size = |name: &str, field, lens: &RangeInclusive<usize>| match format.states(field) {
            true => self.guess(
                format!("{name} = [{}, {}]", least.min(*lens.start()), SAFE_SIDE.max(*lens.end())),
                "copy the statement's limits",
            ),
            false => {
                self.guess(format!("{name} = {}", lens.end()), "no number states it, so it never changes")
            }
        };
        if seen.square {
            size("side", Field::Side, &seen.rows);
        } else {
            size("rows", Field::Rows, &seen.rows);
            size("cols", Field::Cols, &seen.cols);
        }
        if seen.layers != (1..=1) {
            size("layers", Field::Layers, &seen.layers);
        }
        if format.gap {
            self.guess("gap = true".into(), "a blank line follows each block of rows");
        }
        if format.batch != Batch::Single {
            self.guess(format!("grids = [1, {}]", seen.grids.end().max(&3)), "grids in one input");
        }
        if let Batch::Until(last) = &format.batch {
            self.guess(format!("until = {}", quoted(last)), "the input's last line");
        }
    }

    fn cells(&mut self, Sketch { format, seen, .. }: &Sketch) {
        let symbol = |cell| quoted(&seen.alphabet.symbol(cell));
        match &seen.alphabet {
            Alphabet::Numbers(span) => self.guess(
                format!("numbers = [{}, {}]", span.min.min(1), span.max),
                "copy the statement's range",
            ),
            Alphabet::Tiles(tiles) => {
                self.guess(
                    format!("tiles = {}", symbols(tiles)),
                    "simplest first; add those that the sample lacks",
                );
            }
        }
        self.line(format!("spaced = {}", format.spaced));
        seen.wall
            .into_iter()
            .for_each(|wall| self.guess(format!("wall = {}", symbol(wall)), "mazes are built of it"));
        for quota in &seen.quotas {
            self.guess(
                format!("counts.{} = 1", symbol(quota.cell)),
                "once in the sample; else [least, most], or delete this",
            );
        }
        for &(place, cell) in &seen.fixed {
            self.guess(
                format!("fixed.{} = {}", place.name(), symbol(cell)),
                "so in the sample; delete this if by chance",
            );
        }
        for param in &seen.params {
            self.guess(
                format!("params.{} = [{}, {}]", param.name, param.span.min.min(1), param.span.max.max(3)),
                "copy the statement's range",
            );
        }
        for spot in &seen.spots {
            let on: Vec<_> = spot.on.iter().map(|&cell| symbol(cell)).collect();
            let line =
                format!("positions.{} = {{ base = {}, on = [{}] }}", spot.name, spot.base, on.join(", "));
            self.guess(line, "taken for coordinates; base is the first row's number");
        }
    }

    fn lists(&mut self, Sketch { seen, .. }: &Sketch) {
        let item = |item: &Item| match item {
            Item::Row => quoted("row"),
            Item::Col => quoted("col"),
            Item::Value(Alphabet::Numbers(span)) => format!("[{}, {}]", span.min, span.max),
            Item::Value(Alphabet::Tiles(tiles)) => symbols(tiles),
        };
        for list @ List { name, lens, items, base } in &seen.lists {
            let (least, most) = (lens.start().min(&1), lens.end());
            self.guess(format!("lists.{name}.length = [{least}, {most}]"), "copy the statement's range");
            let words: Vec<_> = items.iter().map(item).collect();
            self.guess(format!("lists.{name}.items = [{}]", words.join(", ")), "the words of one record");
            if list.has_coordinates() {
                self.guess(format!("lists.{name}.base = {base}"), "the first row's number");
            }
        }
    }
}

/// Drafts the file. `reference` is the brute force's path from the file's folder.
pub fn draft(sketch: &Sketch, reference: &str) -> Draft {
    let mut draft = Draft::start(1, reference);
    draft.sizes(sketch);
    draft.line("");
    draft.cells(sketch);
    draft.lists(sketch);
    draft.finished()
}
