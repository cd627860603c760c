//! The one place where a shape and a format become a schema.
//!
//! The variables depend on the shape alone, so an input suits every format of it. It is the number of grids and
//! a record for each: layers, rows, columns, cells, parameters, positions, and each list after its length.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::Read;
use std::rc::Rc;

use super::format::{Batch, Field, Format, Records, Section};
use super::shape::{Item, List, Shape};
use crate::differential::Chunk;
use crate::input::builder::{Builder, lengths};
use crate::input::expr::{Expr, VarId};
use crate::input::layout::{Block, End, Word};
use crate::input::property::Property;
use crate::input::property::position::Footing;
use crate::input::value::Value;
use crate::input::variable::ROOT;
use crate::input::{Alphabet, Grid, Input, ReadError, Schema, Sizes, Span};
use crate::search::enumerate::{Enumeration, NARROW};

/// The variables of a shape.
struct Variables {
    count: VarId,
    grids: VarId,
    sizes: [VarId; 3],
    grid: VarId,
    params: Vec<VarId>,
    spots: Vec<[VarId; 2]>,
    /// Each with its length first.
    lists: Vec<[VarId; 2]>,
}

impl Variables {
    fn declare(shape: &Shape, builder: &mut Builder) -> Option<Self> {
        let count = builder.scalar(ROOT, "the number of grids", lengths(&shape.grids));
        let grids = builder.list(ROOT, "grids", Expr::Value(count));
        let layers = builder.scalar(grids, "the number of layers", lengths(&shape.layers));
        let rows = if shape.square { "the grid's side" } else { "the number of rows" };
        let rows = builder.scalar(grids, rows, lengths(&shape.rows));
        let cols = builder.scalar(
            grids,
            "the number of columns",
            lengths(if shape.square { &(0..=0) } else { &shape.cols }),
        );
        let sizes = [layers, rows, if shape.square { rows } else { cols }];
        let grid = builder.grid(grids, "the grid", sizes.map(Expr::Value), shape.grid_shape());
        let params = shape
            .params
            .iter()
            .map(|param| builder.scalar(grids, &param.name, Alphabet::Numbers(param.span)));
        let mut variables =
            Self { count, grids, sizes, grid, params: params.collect(), spots: vec![], lists: vec![] };
        for spot in &shape.spots {
            let [row, col] = [(1, "row"), (2, "column")].map(|(axis, name)| {
                coordinate(builder, grids, &format!("the {name} of {}", spot.name), sizes[axis], spot.base)
            });
            let tiles = spot.on.iter().map(|&cell| cell.into()).collect();
            let footing = Footing { name: spot.name.clone(), tiles, base: spot.base as i64 };
            builder.rule(Property::Position(footing), vec![grid, row?, col?]);
            variables.spots.push([row?, col?]);
        }
        for List { name, lens, items, base } in &shape.lists {
            let len = builder.scalar(grids, &format!("the number of {name}"), lengths(lens));
            let list = builder.list(grids, name, Expr::Value(len));
            for item in items {
                match item {
                    Item::Value(alphabet) => {
                        builder.scalar(list, &format!("an item of {name}"), alphabet.clone())
                    }
                    Item::Row => coordinate(builder, list, &format!("a row of {name}"), sizes[1], *base)?,
                    Item::Col => coordinate(builder, list, &format!("a column of {name}"), sizes[2], *base)?,
                };
            }
            variables.lists.push([len, list]);
        }
        Some(variables)
    }

    fn layout(&self, schema: &Schema, format: &Format) -> Vec<Block> {
        let word = |field: &Field| match *field {
            Field::Layers => Word::Value(self.sizes[0]),
            Field::Rows | Field::Side => Word::Value(self.sizes[1]),
            Field::Cols => Word::Value(self.sizes[2]),
            Field::Param(index) => Word::Value(self.params[index]),
            Field::SpotRow(index) => Word::Value(self.spots[index][0]),
            Field::SpotCol(index) => Word::Value(self.spots[index][1]),
            Field::PointCount => Word::PointCount(self.grid),
            Field::ListLen(index) => Word::Value(self.lists[index][0]),
        };
        let block = |section: &Section| match *section {
            Section::Fields(ref fields) => Block::Line(fields.iter().map(word).collect()),
            Section::Rows => Block::Rows { grid: self.grid, is_spaced: format.spaced, has_gaps: format.gap },
            Section::Points { col_first, base } => {
                Block::Points { grid: self.grid, is_col_first: col_first, base }
            }
            Section::List(index, Records::Words) => Block::Line(vec![Word::Words(self.lists[index][1])]),
            Section::List(index, Records::Letters) => Block::Line(vec![Word::Letters(self.lists[index][1])]),
            Section::List(index, Records::Lines) => {
                let list = self.lists[index][1];
                let line = Block::Line(schema.list(list).fields.iter().copied().map(Word::Value).collect());
                Block::Repeat { list, body: vec![line], end: End::Counted }
            }
        };
        let end = if let Batch::Until(last) = &format.batch { End::Line(last.clone()) } else { End::Counted };
        let count = (format.batch == Batch::Counted).then(|| Block::Line(vec![Word::Value(self.count)]));
        count
            .into_iter()
            .chain([Block::Repeat {
                list: self.grids,
                body: format.sections.iter().map(block).collect(),
                end,
            }])
            .collect()
    }
}

/// A row or a column of a grid that has `size` of them.
fn coordinate(builder: &mut Builder, parent: VarId, name: &str, size: VarId, base: usize) -> Option<VarId> {
    let var = builder.scalar(parent, name, Alphabet::Numbers(Span { min: base as i64, max: i64::MAX }));
    builder.at_most(Expr::Value(var), Expr::Value(size) + (base as i128 - 1)).ok().map(|()| var)
}

impl Format {
    /// The schema of that shape in this format; an opaque one if the shape has no input.
    pub fn to_schema(&self, shape: &Shape) -> Schema {
        let mut builder = Builder::new();
        let Some(variables) = Variables::declare(shape, &mut builder) else { return Schema::opaque() };
        let layout = variables.layout(&builder.schema, self);
        builder.finish(layout).unwrap_or_else(|_| Schema::opaque())
    }

    /// The same. Callers write many inputs of one shape, whose fields they may change at any time.
    fn cached_schema(&self, shape: &Shape) -> Rc<Schema> {
        thread_local!(static LAST: RefCell<Option<(Format, Shape, Rc<Schema>)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|last| (&last.0, &last.1) != (self, shape));
            last.get_or_insert_with(|| (self.clone(), shape.clone(), Rc::new(self.to_schema(shape))))
                .2
                .clone()
        })
    }

    /// The input as the judge writes it.
    pub fn write(&self, shape: &Shape, input: &Input) -> String {
        self.cached_schema(shape).write(input)
    }

    /// Reads an input, forgiving all that cannot change its meaning.
    pub fn read(&self, shape: &Shape, source: impl Read, sizes: Sizes) -> Result<Input, ReadError> {
        self.cached_schema(shape).read(source, sizes)
    }
}

impl Shape {
    fn schema(&self) -> Schema {
        Format::new(vec![Section::Rows], true).to_schema(self)
    }

    /// Whether any input obeys all rules, as far as the smallest and the largest size tell.
    pub fn has_room(&self) -> bool {
        let (shape, schema) = (self.grid_shape(), Self { grids: 1..=1, ..self.clone() }.schema());
        let sides = (0..8).map(|more| shape.clamp_size(self.rows.start() + more, self.cols.start() + more));
        let largest = (*self.layers.end(), (*self.rows.end(), *self.cols.end()));
        sides.map(|size| (*self.layers.start(), size)).chain([largest]).any(|(layers, (rows, cols))| {
            schema
                .input_with(Grid::filled(layers * rows, cols, self.alphabet.plain()).folded(layers))
                .is_some()
        })
    }

    /// Whether the input obeys every rule of the shape.
    pub fn admits(&self, input: &Input) -> bool {
        self.schema().admits(input)
    }

    /// The allowed sizes of a layer with exactly that many cells, fewest rows first.
    pub fn sizes_with(&self, cells: usize) -> impl Iterator<Item = (usize, usize)> + Send {
        self.grid_shape().sizes_with(cells)
    }

    /// Every input with exactly that many cells in all. Its lists are the simplest.
    pub fn inputs_with(&self, cells: usize) -> impl Iterator<Item = Input> + Send {
        let (whole, without_lists) = (self.schema(), Self { lists: vec![], ..self.clone() }.schema());
        let lists = vec![Value::Absent; 2 * self.lists.len()];
        Enumeration::new(Cow::Owned(without_lists), cells, NARROW).filter_map(move |mut input| {
            let records: Vec<_> =
                input.record.get(1)?.records().map(|record| [record, &lists].concat()).collect();
            input.record[1] = Value::list(records.first()?.len(), records.concat());
            whole.repair(input)
        })
    }

    /// The number of grids of that size.
    pub fn count(&self, size: (usize, usize)) -> u128 {
        self.grid_shape().count(size)
    }

    /// Chunks that together have each grid of that size once.
    pub fn chunks(&self, size: (usize, usize)) -> impl Iterator<Item = Chunk> + Send + use<> {
        self.grid_shape().chunks(size)
    }
}
