//! The valid inputs of a grid problem, as puzzle files of version 1 state them.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::input::property::count;
use crate::input::property::fixed::Region;
use crate::input::{Alphabet, GridShape, Pos, Span};

/// A tile's rank in its alphabet, or a number.
pub type Cell = i32;

impl Alphabet {
    /// The cell as the judge writes it.
    pub fn symbol(&self, cell: Cell) -> Cow<'_, str> {
        self.word(cell.into())
    }

    /// The cell that the judge writes so.
    pub fn cell(&self, symbol: &str) -> Option<Cell> {
        self.value(symbol)?.try_into().ok()
    }
}

/// One word of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A number or a symbol.
    Value(Alphabet),
    /// A row of the grid.
    Row,
    /// A column of the grid.
    Col,
}

/// Records of like words. A grid holds them end to end, with rows and columns as they are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    /// The statement's name for it.
    pub name: String,
    /// Records in the list.
    pub lens: RangeInclusive<usize>,
    /// The words of a record; at least one.
    pub items: Vec<Item>,
    /// The number of the first row and column: 0 or 1.
    pub base: usize,
}

impl List {
    /// Whether its records name rows or columns, and so depend on `base` and on the grid's size.
    pub fn has_coordinates(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Row | Item::Col))
    }
}

/// How often a tile occurs in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    /// The tile.
    pub cell: Cell,
    /// At least this often.
    pub min: usize,
    /// At most this often.
    pub max: usize,
}

/// Cells that always hold the same tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Place {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    Border,
}

impl Place {
    /// Whether the position is in this place, in a grid of that size.
    pub fn holds(self, size: (usize, usize), pos: Pos) -> bool {
        self.region().holds(size, pos)
    }

    /// The name in messages and puzzle files.
    pub fn name(self) -> &'static str {
        self.region().name()
    }

    fn region(self) -> Region {
        [Region::TopLeft, Region::TopRight, Region::BottomLeft, Region::BottomRight, Region::Border]
            [self as usize]
    }
}

/// A number that comes with each grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    /// The statement's name for it.
    pub name: String,
    /// Its values.
    pub span: Span,
}

/// A position that comes with each grid, written as coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    /// The statement's name for it.
    pub name: String,
    /// The tiles on which it may lie; any if empty.
    pub on: Vec<Cell>,
    /// The number of the first row and column: 0 or 1.
    pub base: usize,
}

/// The valid inputs of a puzzle, apart from how they are written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Grids in one input.
    pub grids: RangeInclusive<usize>,
    /// Layers in a grid. With more than one, there are no fixed cells and no positions.
    pub layers: RangeInclusive<usize>,
    /// Rows in a layer.
    pub rows: RangeInclusive<usize>,
    /// Columns in a grid.
    pub cols: RangeInclusive<usize>,
    /// Whether rows and columns are equal in number.
    pub square: bool,
    /// What cells hold.
    pub alphabet: Alphabet,
    /// The tile of which mazes are built, if one is known to block the way.
    pub wall: Option<Cell>,
    /// Limits on tile counts, at most one per tile.
    pub quotas: Vec<Quota>,
    /// Fixed cells. Where two places overlap, the first one counts.
    pub fixed: Vec<(Place, Cell)>,
    /// The numbers that come with a grid.
    pub params: Vec<Param>,
    /// The positions that come with a grid.
    pub spots: Vec<Spot>,
    /// The lists that come with a grid.
    pub lists: Vec<List>,
}

impl Shape {
    /// One grid of these sizes and cells, without further rules.
    pub fn new(rows: RangeInclusive<usize>, cols: RangeInclusive<usize>, alphabet: Alphabet) -> Self {
        Self {
            grids: 1..=1,
            layers: 1..=1,
            rows,
            cols,
            square: false,
            alphabet,
            wall: None,
            quotas: vec![],
            fixed: vec![],
            params: vec![],
            spots: vec![],
            lists: vec![],
        }
    }

    /// The number of cells in the largest grid.
    pub fn max_cells(&self) -> usize {
        self.rows.end().saturating_mul(*self.cols.end()).saturating_mul(*self.layers.end())
    }

    /// The rules of one grid's cells.
    pub(super) fn grid_shape(&self) -> GridShape {
        let quota = |&Quota { cell, min, max }: &Quota| count::Quota { cell: cell.into(), min, max };
        GridShape {
            layers: self.layers.clone(),
            square: self.square,
            wall: self.wall.map(i64::from),
            quotas: self.quotas.iter().map(quota).collect(),
            fixed: self.fixed.iter().map(|&(place, cell)| (place.region(), cell.into())).collect(),
            ..GridShape::new(self.rows.clone(), self.cols.clone(), self.alphabet.clone())
        }
    }

    /// The shape of one grid with these rules. A fixed diagonal, and a tile beyond 32 bits, are left out.
    pub(super) fn of_grid(grid: &GridShape) -> Self {
        let places = [Place::TopLeft, Place::TopRight, Place::BottomLeft, Place::BottomRight, Place::Border];
        let fixed = |&(region, cell): &(Region, i64)| {
            Some((places.into_iter().find(|place| place.region() == region)?, cell.try_into().ok()?))
        };
        let quota = |&count::Quota { cell, min, max }| Some(Quota { cell: cell.try_into().ok()?, min, max });
        Self {
            layers: grid.layers.clone(),
            square: grid.square,
            wall: grid.wall.and_then(|wall| wall.try_into().ok()),
            quotas: grid.quotas.iter().filter_map(quota).collect(),
            fixed: grid.fixed.iter().filter_map(fixed).collect(),
            ..Self::new(grid.rows.clone(), grid.cols.clone(), grid.alphabet.clone())
        }
    }
}
