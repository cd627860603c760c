//! What a cell can hold, and how it is spelled.

use std::borrow::Cow;

use crate::grid::Cell;

/// The whole numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The least.
    pub min: i64,
    /// The greatest.
    pub max: i64,
}

impl Span {
    /// Whether the value lies in the span.
    pub fn contains(self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    pub(crate) fn simplest(self) -> i64 {
        0.clamp(self.min, self.max)
    }

    pub(crate) fn len(self) -> u64 {
        self.max.abs_diff(self.min).saturating_add(1)
    }

    /// Every value, simplest first.
    pub(crate) fn values(self) -> impl Iterator<Item = i64> {
        let origin = self.simplest();
        let reach = self.max.abs_diff(origin).max(self.min.abs_diff(origin));
        let around = (1..=reach)
            .flat_map(move |by| [origin.checked_add_unsigned(by), origin.checked_sub_unsigned(by)]);
        std::iter::once(origin).chain(around.flatten().filter(move |&value| self.contains(value)))
    }
}

/// The background of a tile in a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Colour {
    White,
    Grey,
    Red,
    Orange,
    Blue,
    Purple,
    Green,
    Yellow,
    Pink,
}

/// One kind of cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// As the judge writes it.
    pub symbol: String,
    /// What a legend calls it. May be empty.
    pub name: String,
    /// How it is drawn.
    pub colour: Colour,
}

/// The values of a puzzle's cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// Tiles from the simplest to the most complex. A cell is an index into them.
    Tiles(Vec<Tile>),
    /// Numbers that fit in a [`Cell`].
    Numbers(Span),
}

impl Alphabet {
    pub(crate) fn named(tiles: &[(char, &str, Colour)]) -> Self {
        let tile = |&(symbol, name, colour): &(char, &str, Colour)| Tile {
            symbol: symbol.into(),
            name: name.into(),
            colour,
        };
        Self::Tiles(tiles.iter().map(tile).collect())
    }

    /// Unnamed tiles in colours that tell them apart.
    pub fn of_symbols(symbols: impl IntoIterator<Item = String>) -> Self {
        use Colour::*;
        let colours = [White, Grey]
            .into_iter()
            .chain([Red, Green, Blue, Orange, Purple, Yellow, Pink].into_iter().cycle());
        let tile = |(symbol, colour)| Tile { symbol, name: String::new(), colour };
        Self::Tiles(symbols.into_iter().zip(colours).map(tile).collect())
    }

    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Tiles(tiles) => Span { min: 0, max: tiles.len() as i64 - 1 },
            Self::Numbers(span) => *span,
        }
    }

    /// The simplest cell.
    pub(crate) fn plain(&self) -> Cell {
        self.span().simplest() as Cell
    }

    /// Every cell, simplest first.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.span().values().map(|value| value as Cell)
    }

    /// The cell as the judge writes it.
    pub fn symbol(&self, cell: Cell) -> Cow<'_, str> {
        match self {
            Self::Tiles(tiles) => Cow::Borrowed(&tiles[cell as usize].symbol),
            Self::Numbers(_) => Cow::Owned(cell.to_string()),
        }
    }

    /// The cell that the judge writes so.
    pub fn cell(&self, symbol: &str) -> Option<Cell> {
        match self {
            Self::Tiles(tiles) => {
                tiles.iter().position(|tile| tile.symbol == symbol).map(|index| index as Cell)
            }
            Self::Numbers(span) => symbol.parse().ok().filter(|&cell: &Cell| span.contains(cell.into())),
        }
    }

    /// Whether rows can be read without spaces between their cells.
    pub fn is_single_character(&self) -> bool {
        match self {
            Self::Tiles(tiles) => tiles.iter().all(|tile| tile.symbol.chars().count() == 1),
            Self::Numbers(span) => span.min >= 0 && span.max <= 9,
        }
    }

    pub(crate) fn colour(&self, cell: Cell) -> Colour {
        match self {
            Self::Tiles(tiles) => tiles[cell as usize].colour,
            Self::Numbers(_) => Colour::White,
        }
    }

    /// The choices, for an error message.
    pub fn describe(&self) -> String {
        match self {
            Self::Tiles(tiles) => {
                format!(
                    "one of {}",
                    tiles.iter().map(|tile| tile.symbol.as_str()).collect::<Vec<_>>().join(" ")
                )
            }
            Self::Numbers(span) => format!("a number from {} to {}", span.min, span.max),
        }
    }
}
