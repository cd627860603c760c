//! Judge text as rows of characters.

/// A row and a column, from 0 at the top left.
pub(crate) type Cell = (usize, usize);

/// A change of row and of column.
pub(crate) type Way = (isize, isize);

pub(crate) const WAYS: [Way; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub(crate) struct Board(Vec<Vec<char>>);

impl Board {
    pub(crate) fn parse(text: &str) -> Self {
        Self(text.lines().skip(1).map(|line| line.chars().filter(|&tile| tile != ' ').collect()).collect())
    }

    pub(crate) fn tile(&self, (row, col): Cell) -> char {
        self.0[row][col]
    }

    pub(crate) fn bottom_right(&self) -> Cell {
        (self.0.len() - 1, self.0[0].len() - 1)
    }

    /// The neighbour that way, or `None` off the grid.
    pub(crate) fn next(&self, (row, col): Cell, (down, right): Way) -> Option<Cell> {
        let row = row.checked_add_signed(down)?;
        let col = col.checked_add_signed(right)?;
        self.0.get(row)?.get(col).map(|_| (row, col))
    }

    pub(crate) fn find(&self, marker: char) -> Cell {
        let in_row =
            |(row, tiles): (usize, &Vec<char>)| Some((row, tiles.iter().position(|&t| t == marker)?));
        self.0.iter().enumerate().find_map(in_row).expect("a valid input has its markers")
    }
}
