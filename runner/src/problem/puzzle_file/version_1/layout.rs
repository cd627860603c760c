//! The words of a puzzle file's `layout`, to a format and back.

use std::ops::RangeInclusive;

use gridiff_harness::compat::{Alphabet, Batch, Field, Format, Item, Records, Section, Shape};
use toml::Spanned;

use super::keys::GridKeys;
use crate::problem::puzzle_file::error::{Checked, error_at, require};

const POINT_ORDERS: [&str; 2] = ["row col", "col row"];

/// Every field that the shape has, by its word.
fn fields(shape: &Shape) -> Vec<(String, Field)> {
    let sizes = if shape.square {
        vec![("side", Field::Side)]
    } else {
        vec![("rows", Field::Rows), ("cols", Field::Cols)]
    };
    let params =
        shape.params.iter().enumerate().map(|(index, param)| (param.name.clone(), Field::Param(index)));
    let spots = shape.spots.iter().enumerate();
    let spots = spots.flat_map(|(index, spot)| {
        [
            (format!("{}.row", spot.name), Field::SpotRow(index)),
            (format!("{}.col", spot.name), Field::SpotCol(index)),
        ]
    });
    sizes
        .into_iter()
        .chain((shape.layers != (1..=1)).then_some(("layers", Field::Layers)))
        .chain([("points", Field::PointCount)])
        .map(|(word, field)| (word.into(), field))
        .chain(params)
        .chain(spots)
        .chain(shape.lists.iter().enumerate().map(|(index, list)| (list.name.clone(), Field::ListLen(index))))
        .collect()
}

/// A section as an entry of `layout`.
pub(crate) fn words(shape: &Shape, section: &Section) -> String {
    match section {
        Section::Rows => "grid".into(),
        &Section::Points { col_first, base } => {
            format!("cells at {} from {base}", POINT_ORDERS[usize::from(col_first)])
        }
        &Section::List(index, records) => {
            let form = match records {
                Records::Lines => "lines",
                Records::Words => "words",
                Records::Letters => "letters",
            };
            format!("{form} of {}", shape.lists[index].name)
        }
        Section::Fields(line) => {
            let word = |field: &Field| {
                fields(shape).into_iter().find(|known| known.1 == *field).map(|known| known.0)
            };
            line.iter().filter_map(word).collect::<Vec<_>>().join(" ")
        }
    }
}

/// Every entry of `layout` that is not a line of numbers.
fn bodies(shape: &Shape) -> impl Iterator<Item = Section> {
    let points = [false, true]
        .into_iter()
        .flat_map(|col_first| [0, 1].map(|base| Section::Points { col_first, base }));
    let lists = (0..shape.lists.len()).flat_map(|index| {
        [Records::Lines, Records::Words, Records::Letters].map(|records| Section::List(index, records))
    });
    points.chain(lists).chain([Section::Rows])
}

/// Whether a reader must be told this number before it can read the section.
fn is_needed(shape: &Shape, section: &Section, field: Field) -> bool {
    let varies = |lens: &RangeInclusive<usize>| lens.start() != lens.end();
    let needs_size = match *section {
        Section::Fields(_) => false,
        Section::Rows | Section::Points { .. } => true,
        Section::List(index, _) => shape.lists[index].has_coordinates(),
    };
    match field {
        Field::Layers => !matches!(section, Section::List(..)) && needs_size && varies(&shape.layers),
        Field::Rows | Field::Side => needs_size && varies(&shape.rows),
        Field::Cols => needs_size && varies(&shape.cols),
        Field::PointCount => matches!(section, Section::Points { .. }),
        Field::ListLen(index) => {
            let lens = &shape.lists[index].lens;
            matches!(*section, Section::List(list, records) if list == index && varies(lens) && (records == Records::Lines || lens.contains(&0)))
        }
        Field::Param(_) | Field::SpotRow(_) | Field::SpotCol(_) => false,
    }
}

/// A format in the making, an entry of `layout` at a time.
struct Builder<'a> {
    shape: &'a Shape,
    known: Vec<(String, Field)>,
    format: Format,
}

impl Builder<'_> {
    fn has_cells(&self) -> bool {
        self.format.sections.iter().any(|section| matches!(section, Section::Rows | Section::Points { .. }))
    }

    fn has_list(&self, index: usize) -> bool {
        self.format.sections.iter().any(|section| matches!(*section, Section::List(list, _) if list == index))
    }

    fn add(&mut self, line: &Spanned<String>) -> Checked<()> {
        let line_words: Vec<_> = line.get_ref().split_whitespace().collect();
        require(!line_words.is_empty(), line, "this line of the layout is empty")?;
        let section = match bodies(self.shape).find(|body| words(self.shape, body) == line_words.join(" ")) {
            Some(body) => self.check_body(&body, line).map(|()| body)?,
            None => Section::Fields(self.numbers(&line_words, line)?),
        };
        self.format.sections.push(section);
        Ok(())
    }

    fn check_body(&self, body: &Section, line: &Spanned<String>) -> Checked<()> {
        let (shape, mut name) = (self.shape, "the cells");
        if let &Section::List(index, records) = body {
            let is_short =
                |item: &Item| matches!(item, Item::Value(alphabet) if alphabet.is_single_character());
            let items = &shape.lists[index].items;
            name = "the list";
            require(!self.has_list(index), line, "this list comes twice")?;
            require(
                records == Records::Lines || items.len() == 1,
                line,
                "records of several items need `lines`",
            )?;
            require(
                records != Records::Letters || is_short(&items[0]),
                line,
                "`letters` must be single characters",
            )?;
        } else {
            require(!self.has_cells(), line, "the cells come twice")?;
        }
        if let Section::Points { .. } = body {
            let has_two_tiles = matches!(&shape.alphabet, Alphabet::Tiles(tiles) if tiles.len() == 2);
            require(
                has_two_tiles && shape.layers == (1..=1),
                line,
                "`cells at` needs one layer and two `tiles`: unlisted, then listed",
            )?;
        }
        self.known.iter().try_for_each(|(word, field)| {
            let is_known = !is_needed(shape, body, *field) || self.format.states(*field);
            require(is_known, line, format!("`{word}` must come before {name}"))
        })
    }

    fn numbers(&self, words: &[&str], line: &Spanned<String>) -> Checked<Vec<Field>> {
        let mut fields = Vec::new();
        for word in words {
            let Some(&(_, field)) = self.known.iter().find(|known| known.0 == *word) else {
                let choices: Vec<_> = self.known.iter().map(|known| &*known.0).collect();
                let cause = format!(
                    "`{word}` is not known; a line is `grid`, `lines of LIST`, or words from: {}",
                    choices.join(", ")
                );
                return Err(error_at(line, cause));
            };
            require(
                !self.format.states(field) && !fields.contains(&field),
                line,
                format!("`{word}` comes twice"),
            )?;
            match field {
                Field::Param(_) | Field::SpotRow(_) | Field::SpotCol(_) => {}
                Field::ListLen(index) => {
                    require(!self.has_list(index), line, format!("`{word}` must come before the list"))?
                }
                _ => require(!self.has_cells(), line, format!("`{word}` must come before the cells"))?,
            }
            fields.push(field);
        }
        Ok(fields)
    }

    fn check_whole<T>(&self, layout: &Spanned<T>) -> Checked<()> {
        let has_points = self.format.sections.iter().any(|section| matches!(section, Section::Points { .. }));
        require(self.has_cells(), layout, "the layout has no \"grid\"")?;
        require(has_points || !self.format.states(Field::PointCount), layout, "`points` needs `cells at`")?;
        self.known.iter().try_for_each(|(word, field)| match *field {
            Field::ListLen(index) => {
                require(self.has_list(index), layout, format!("the layout lacks `lines of {word}`"))
            }
            Field::Param(_) | Field::SpotRow(_) | Field::SpotCol(_) => require(
                self.format.states(*field),
                layout,
                format!("the layout lacks `{word}`, or that name is taken"),
            ),
            _ => Ok(()),
        })
    }
}

/// The shape and the format that a file's text describes.
pub(in crate::problem::puzzle_file) fn parse(text: &str) -> Checked<(Shape, Format)> {
    let keys: GridKeys = toml::from_str(text)?;
    let shape = keys.shape()?;
    keys.format(&shape).map(|format| (shape, format))
}

impl GridKeys {
    fn format(&self, shape: &Shape) -> Checked<Format> {
        let mut builder = Builder { shape, known: fields(shape), format: Format::new(vec![], false) };
        self.layout.get_ref().iter().try_for_each(|line| builder.add(line))?;
        builder.check_whole(&self.layout)?;
        let mut format = builder.format;
        (format.batch, format.spaced, format.gap) = (self.batch()?, self.is_spaced(shape)?, self.gap);
        Ok(format)
    }

    fn batch(&self) -> Checked<Batch> {
        match (&self.grids, &self.until) {
            (None, None) => Ok(Batch::Single),
            (Some(_), None) => Ok(Batch::Counted),
            (None, Some(until)) => Err(error_at(until, "`until` needs `grids`, their number")),
            (Some(_), Some(until)) => {
                let words: Vec<_> = until.get_ref().split_whitespace().collect();
                require(!words.is_empty(), until, "the last line is empty")?;
                Ok(Batch::Until(words.join(" ")))
            }
        }
    }

    fn is_spaced(&self, shape: &Shape) -> Checked<bool> {
        let is_short = shape.alphabet.is_single_character();
        match &self.spaced {
            Some(spaced) => {
                require(*spaced.get_ref() || is_short, spaced, "cells of several characters need spaces")
                    .map(|()| *spaced.get_ref())
            }
            // Digits are written both ways, and a wrong guess would make every solution look wrong.
            None if is_short && (0..10).any(|digit| shape.alphabet.cell(&digit.to_string()).is_some()) => {
                Err(error_at(
                    &self.layout,
                    "say whether spaces stand between the digits of a row: `spaced = true` or `false`",
                ))
            }
            None => Ok(!is_short),
        }
    }
}
