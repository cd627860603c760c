//! The words of a puzzle file's `layout`, to a format and back.

use gridiff_harness::{Batch, Field, Format, Section, Shape};

use super::schema::Schema;
use super::{Checked, mistake, require};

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
        .chain([("points", Field::PointCount)])
        .map(|(word, field)| (word.into(), field))
        .chain(params)
        .chain(spots)
        .collect()
}

/// A section as an entry of `layout`.
pub(super) fn words(shape: &Shape, section: &Section) -> String {
    match section {
        Section::Rows => "grid".into(),
        &Section::Points { col_first, base } => {
            format!("list {} from {base}", POINT_ORDERS[usize::from(col_first)])
        }
        Section::Fields(line) => {
            let word = |field: &Field| {
                fields(shape).into_iter().find(|known| known.1 == *field).map(|known| known.0)
            };
            line.iter().filter_map(word).collect::<Vec<_>>().join(" ")
        }
    }
}

impl Schema {
    pub(super) fn format(&self, shape: &Shape) -> Checked<Format> {
        let known = fields(shape);
        let lists = [false, true]
            .into_iter()
            .flat_map(|col_first| [0, 1].map(|base| Section::Points { col_first, base }));
        let bodies: Vec<_> = lists.chain([Section::Rows]).collect();
        let (mut sections, mut stated, mut has_cells) = (Vec::new(), Vec::new(), false);
        for line in self.layout.get_ref() {
            let line_words: Vec<_> = line.get_ref().split_whitespace().collect();
            if let Some(body) = bodies.iter().find(|body| words(shape, body) == line_words.join(" ")) {
                require(!std::mem::replace(&mut has_cells, true), line, "the cells come twice")?;
                for (word, field) in &known {
                    let is_needed = match field {
                        Field::Rows | Field::Side => shape.rows.start() != shape.rows.end(),
                        Field::Cols => shape.cols.start() != shape.cols.end(),
                        Field::PointCount => *body != Section::Rows,
                        _ => false,
                    };
                    require(
                        !is_needed || stated.contains(field),
                        line,
                        format!("`{word}` must come before the cells"),
                    )?;
                }
                require(
                    *body == Section::Rows
                        || self.tiles.as_ref().is_some_and(|tiles| tiles.get_ref().len() == 2),
                    line,
                    "a list needs exactly two `tiles`: unlisted, then listed",
                )?;
                sections.push(body.clone());
                continue;
            }
            require(!line_words.is_empty(), line, "this line of the layout is empty")?;
            let first = stated.len();
            for word in line_words {
                let choices = || known.iter().map(|known| &*known.0).collect::<Vec<_>>().join(", ");
                let field = known.iter().find(|known| known.0 == word);
                let &(_, field) = field.ok_or_else(|| {
                    mistake(
                        line,
                        format!("`{word}` is not known; a line is `grid`, or words from: {}", choices()),
                    )
                })?;
                require(!stated.contains(&field), line, format!("`{word}` comes twice"))?;
                let is_size = matches!(field, Field::Rows | Field::Cols | Field::Side | Field::PointCount);
                require(!is_size || !has_cells, line, format!("`{word}` must come before the cells"))?;
                stated.push(field);
            }
            sections.push(Section::Fields(stated[first..].into()));
        }
        require(has_cells, &self.layout, "the layout has no \"grid\"")?;
        require(
            !sections.contains(&Section::Rows) || !stated.contains(&Field::PointCount),
            &self.layout,
            "`points` needs a `list`",
        )?;
        for (word, field) in known
            .iter()
            .filter(|known| matches!(known.1, Field::Param(_) | Field::SpotRow(_) | Field::SpotCol(_)))
        {
            require(
                stated.contains(field),
                &self.layout,
                format!("the layout lacks `{word}`, or that name is taken"),
            )?;
        }
        Ok(Format { batch: self.batch()?, spaced: self.is_spaced(shape)?, sections })
    }

    fn batch(&self) -> Checked<Batch> {
        match (&self.grids, &self.until) {
            (None, None) => Ok(Batch::Single),
            (Some(_), None) => Ok(Batch::Counted),
            (None, Some(until)) => Err(mistake(until, "`until` needs `grids`, their number")),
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
                Err(mistake(
                    &self.layout,
                    "say whether spaces stand between the digits of a row: `spaced = true` or `false`",
                ))
            }
            None => Ok(!is_short),
        }
    }
}
