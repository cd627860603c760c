//! From an inferred layout to the shape and format of version 1, where that has them.

use std::ops::RangeInclusive;

use super::format::{Batch, Field, Format, Records, Section};
use super::shape::{Item, List, Param, Place, Quota, Shape, Spot};
use crate::input::infer::domain::Domain;
use crate::input::infer::findings::Findings;
use crate::input::infer::layout::{self, Count, Form, Id, Length, Part, Repeat};
use crate::input::infer::rule::{Region, Rule};
use crate::input::{Alphabet, Span};

use layout::Item::{Blank, Line, Points, Repeat as Repeated};

/// `None` unless each case is lines of numbers around one grid, and at most one list after it.
pub(super) fn raise(findings: &Findings) -> Option<(Format, Shape)> {
    let (batch, cases, items) = match &findings.layout[..] {
        [Repeated(Repeat { id, count: Count::Until(last), body })] => {
            (Batch::Until(last.join(" ")), Length::of(*id), body)
        }
        [Line(first), Repeated(cases)]
            if first.len() == 1 && !cases.is_list() && cases.as_grid().is_none() =>
        {
            (
                Batch::Counted,
                cases.count.stated().filter(|&count| count == Length::of(first[0].id))?,
                &cases.body,
            )
        }
        _ => (Batch::Single, Length::Fixed(1), &findings.layout),
    };
    let shape = Shape::new(1..=1, 1..=1, Alphabet::Numbers(Span { min: 0, max: 0 }));
    let format = Format { batch, gap: items.last() == Some(&Blank), ..Format::new(vec![], false) };
    let mut raised = Raised { findings, format, shape, sizes: vec![] };
    raised.shape.grids = raised.range(cases)?;

    let items: Vec<_> = items.iter().filter(|&item| *item != Blank).collect();
    let (above, rest) = items.split_at(items.iter().position(|item| is_cells(item))?);
    let (cells, below) = rest.split_at(rest.iter().take_while(|item| is_cells(item)).count());
    let cells = raised.cells(cells)?;
    let list = below.last().and_then(|last| raised.list(last));
    for item in above.iter().chain(&below[..below.len() - usize::from(list.is_some())]) {
        let Line(parts) = item else { return None };
        let fields = parts.iter().map(|&part| raised.field(part)).collect::<Option<_>>()?;
        raised.format.sections.push(Section::Fields(fields));
    }
    raised.format.sections.insert(above.len(), cells);
    raised.format.sections.extend(list);
    Some((raised.format, raised.shape))
}

pub(super) fn has_cells(layout: &[layout::Item]) -> bool {
    layout::flattened(layout).into_iter().any(is_cells)
}

fn is_cells(item: &layout::Item) -> bool {
    matches!(item, Points(_)) || matches!(item, Repeated(rows) if rows.as_grid().is_some())
}

struct Raised<'f> {
    findings: &'f Findings,
    format: Format,
    shape: Shape,
    /// The numbers that count something, and what each counts.
    sizes: Vec<(Id, Field)>,
}

impl Raised<'_> {
    fn span(&self, id: Id) -> Option<Span> {
        let &Domain::Numbers((min, max)) = self.findings.domain(id)? else { return None };
        Some(Span { min, max })
    }

    fn range(&self, length: Length) -> Option<RangeInclusive<usize>> {
        let Span { min, max } = match length {
            Length::Fixed(len) => Span { min: len, max: len },
            _ => self.span(length.as_variable()?)?,
        };
        Some(min.try_into().ok()?..=max.try_into().ok()?)
    }

    /// Notes what the length counts, unless its number already counts something else.
    fn size(&mut self, length: Length, field: Field) -> Option<RangeInclusive<usize>> {
        if let Some(id) = length.as_variable() {
            self.sizes.iter().all(|size| size.0 != id).then(|| self.sizes.push((id, field)))?;
        }
        self.range(length)
    }

    /// What the values of all these variables have between them.
    fn alphabet(&self, ids: &[Id]) -> Option<Alphabet> {
        let mut symbols = Vec::new();
        for &id in ids {
            match self.findings.domain(id)? {
                Domain::Numbers(_) => {
                    let spans = ids.iter().map(|&id| self.span(id)).collect::<Option<Vec<_>>>()?;
                    let (min, max) =
                        (spans.iter().map(|span| span.min).min()?, spans.iter().map(|span| span.max).max()?);
                    return i32::try_from(min)
                        .and(i32::try_from(max))
                        .is_ok()
                        .then_some(Alphabet::Numbers(Span { min, max }));
                }
                Domain::Strings { .. } => return None,
                Domain::Characters(tiles) if tiles.len() > 256 => return None,
                domain => symbols.extend(
                    domain.symbols().into_iter().filter(|new| !symbols.contains(new)).collect::<Vec<_>>(),
                ),
            }
        }
        Some(Alphabet::of_symbols(symbols))
    }

    /// One grid, or two of the same size, which are its layers.
    fn cells(&mut self, items: &[&layout::Item]) -> Option<Section> {
        if let [Points(points)] = items {
            self.shape.rows = self.size(Length::of(points.rows), Field::Rows)?;
            self.shape.cols = self.size(Length::of(points.cols), Field::Cols)?;
            self.size(Length::of(points.count), Field::PointCount)?;
            self.shape.alphabet = self.alphabet(&[points.id])?;
            return Some(Section::Points { col_first: points.col_first, base: points.base.try_into().ok()? });
        }
        let is_own = |grid: &&layout::Grid| {
            items.iter().any(|item| matches!(item, Repeated(rows) if rows.id == grid.repeat))
        };
        let grids: Vec<_> = self.findings.grids.iter().filter(is_own).collect();
        let (grid, layers) = match grids[..] {
            _ if grids.len() != items.len() => return None,
            [grid] => (grid, grid.layers.unwrap_or(Length::Fixed(1))),
            [one, other]
                if one.layers.is_none()
                    && one.sides().eq(other.sides())
                    && one.is_spaced == other.is_spaced =>
            {
                (one, Length::Fixed(2))
            }
            _ => return None,
        };
        self.shape.square = grid.rows == grid.cols && grid.rows.as_variable().is_some();
        self.shape.layers = self.size(layers, Field::Layers)?;
        self.shape.rows = self.size(grid.rows, if self.shape.square { Field::Side } else { Field::Rows })?;
        self.shape.cols =
            if self.shape.square { self.shape.rows.clone() } else { self.size(grid.cols, Field::Cols)? };
        self.shape.alphabet = self.alphabet(&grids.iter().map(|grid| grid.cells).collect::<Vec<_>>())?;
        self.shape.wall = self.shape.alphabet.cell("#");
        (self.format.spaced, self.format.gap) = (grid.is_spaced, self.format.gap || grid.has_gaps);
        self.findings
            .rules
            .iter()
            .filter(|_| grids.len() == 1)
            .try_for_each(|rule| self.cell_rule(rule, grid.cells))?;
        Some(Section::Rows)
    }

    fn cell_rule(&mut self, rule: &Rule, cells: Id) -> Option<()> {
        match rule {
            Rule::Once(id, tiles) if *id == cells => {
                for tile in tiles {
                    self.shape.quotas.push(Quota { cell: self.shape.alphabet.cell(tile)?, min: 1, max: 1 });
                }
            }
            Rule::Fixed(id, region, tile) if *id == cells => {
                let places: &[Place] = match region {
                    Region::FirstCorner => &[Place::TopLeft],
                    Region::LastCorner => &[Place::BottomRight],
                    Region::Diagonal => &[Place::TopLeft, Place::BottomRight],
                    Region::Border => &[Place::Border],
                };
                let cell = self.shape.alphabet.cell(tile)?;
                self.shape.fixed.extend(places.iter().map(|&place| (place, cell)));
            }
            _ => {}
        }
        Some(())
    }

    /// The position that the number is part of: its row, its column, its base and its tile.
    fn position(&self, id: Id) -> Option<(Id, Id, usize, Option<&String>)> {
        self.findings.rules.iter().find_map(|rule| match rule {
            Rule::Position { row, col, base, on, .. } if [*row, *col].contains(&id) => {
                Some((*row, *col, usize::from(*base == 1), on.as_ref()))
            }
            _ => None,
        })
    }

    fn field(&mut self, Part { id, form }: Part) -> Option<Field> {
        let span = self.span(id).filter(|_| form == Form::Word)?;
        if let Some(&(_, field)) = self.sizes.iter().find(|size| size.0 == id) {
            return Some(field);
        }
        let Some((row, col, base, on)) = self.position(id).filter(|_| self.shape.layers == (1..=1)) else {
            self.shape.params.push(Param { name: format!("k{}", self.shape.params.len() + 1), span });
            return Some(Field::Param(self.shape.params.len() - 1));
        };
        if id == row.min(col) {
            let on = on.and_then(|tile| self.shape.alphabet.cell(tile)).into_iter().collect();
            self.shape.spots.push(Spot { name: format!("p{}", self.shape.spots.len() + 1), on, base });
        }
        let spot = self.shape.spots.len().checked_sub(1)?;
        Some(if id == row { Field::SpotRow(spot) } else { Field::SpotCol(spot) })
    }

    fn list(&mut self, item: &layout::Item) -> Option<Section> {
        let (records, count, parts) = match item {
            Repeated(Repeat { count, body, .. }) => match &body[..] {
                [Line(parts)] if parts.iter().all(|part| part.form == Form::Word) => {
                    (Records::Lines, count.stated(), parts)
                }
                _ => return None,
            },
            Line(parts) => match parts[..] {
                [Part { form: Form::Words(length), .. }] => (Records::Words, Some(length), parts),
                [Part { form: Form::Characters(length), .. }] => (Records::Letters, Some(length), parts),
                [Part { form: Form::Word, .. }] => (Records::Letters, None, parts),
                _ => return None,
            },
            _ => return None,
        };
        let item = |part: &Part| match self.position(part.id) {
            Some((row, ..)) => Some(if row == part.id { Item::Row } else { Item::Col }),
            None => self.alphabet(&[part.id]).map(Item::Value),
        };
        let (items, lens) = match (count, self.findings.domain(parts[0].id)?) {
            (Some(count), _) => {
                (parts.iter().map(item).collect::<Option<_>>()?, self.size(count, Field::ListLen(0))?)
            }
            (None, Domain::Strings { characters, lengths }) if records == Records::Letters => {
                let letters = Alphabet::of_symbols(characters.iter().map(char::to_string));
                (vec![Item::Value(letters)], lengths.0.try_into().ok()?..=lengths.1.try_into().ok()?)
            }
            (None, _) => return None,
        };
        let base = parts.iter().find_map(|part| self.position(part.id)).map_or(1, |position| position.2);
        self.shape.lists.push(List { name: "records".into(), lens, items, base });
        Some(Section::List(0, records))
    }
}
