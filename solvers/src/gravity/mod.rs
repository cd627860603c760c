//! What's Up With Gravity.
//!
//! [`board`] holds the grid as bit planes, and [`search`] floods it once for each flip.

mod board;
mod search;

use self::board::Board;
use self::search::Search;
use crate::backend::Backend;
use crate::error::Cause;
use crate::header::Shape;
use crate::solver::impl_solver;
use crate::stream::{Puzzle, Stream};

/// Solves What's Up With Gravity (USACO Open 2013 Silver, BOJ 5827), on up to 2.5 × 10<sup>7</sup> cells.
///
/// The answer is the fewest flips with which the captain reaches the doctor.
pub struct Gravity(Stream<Grid>);

impl_solver!(Gravity);

impl Gravity {
    /// Every distinct back end that this machine supports, the best first.
    pub fn backends() -> Vec<Backend> {
        let mut backends = vec![Backend::best(), Backend::PORTABLE, Backend::NARROW];
        backends.dedup();
        backends
    }
}

/// The captain and the doctor.
const MARKERS: [u8; 2] = *b"CD";

const BAD_TILES: Cause = Cause::Tiles { expected: "only the tiles `.`, `#`, `C` and `D`" };

#[derive(Clone, Copy)]
struct Place {
    row: usize,
    col: usize,
}

struct Grid {
    backend: Backend,
    shape: Shape,
    /// Where each of [`MARKERS`] is, once it has been read.
    markers: [Option<Place>; 2],
    wide: Board<u64>,
    narrow: Board<u8>,
    search: Search,
}

/// Evaluates `$body` with `$board` bound to the board that the grid's shape calls for.
macro_rules! with_board {
    ($grid:expr, |$board:pat_param| $body:expr) => {
        match $grid {
            Grid { backend, shape, narrow: $board, .. } if backend.is_narrow(*shape) => $body,
            Grid { wide: $board, .. } => $body,
        }
    };
}

impl Puzzle for Grid {
    const MAX_CELLS: usize = 25_000_000;

    fn new(backend: Backend) -> Self {
        Self {
            backend,
            shape: Shape::default(),
            markers: [None; 2],
            wide: Board::default(),
            narrow: Board::default(),
            search: Search::default(),
        }
    }

    fn row_len(cols: usize) -> usize {
        cols
    }

    fn begin(&mut self, shape: Shape) {
        self.shape = shape;
        self.markers = [None; 2];
        with_board!(self, |board| board.begin(shape));
    }

    fn push_row(&mut self, row: usize, text: &[u8]) -> Result<(), Cause> {
        let isa = self.backend.isa;
        let mut markers = self.markers;
        let note_marker = |col: usize| {
            let which = MARKERS.iter().position(|&marker| marker == text[col]).ok_or(BAD_TILES)?;
            match markers[which].replace(Place { row, col }) {
                None => Ok(()),
                Some(_) => Err(Cause::RepeatedMarker(text[col].into())),
            }
        };
        with_board!(self, |board| board.parse_row(isa, row, text, note_marker))?;
        self.markers = markers;
        Ok(())
    }

    fn write_row(&self, row: usize, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend((0..self.shape.cols).map(|col| {
            if with_board!(self, |board| board.is_block(Place { row, col })) { b'#' } else { b'.' }
        }));
        for (marker, place) in MARKERS.into_iter().zip(self.markers) {
            if let Some(place) = place.filter(|place| place.row == row) {
                out[start + place.col] = marker;
            }
        }
    }

    fn search(&mut self) -> Result<Option<u32>, Cause> {
        let place = |which: usize| self.markers[which].ok_or(Cause::MissingMarker(MARKERS[which].into()));
        let captain = place(0)?;
        let doctor = place(1)?;
        Ok(self.backend.isa.run(
            #[inline(always)]
            || with_board!(self, |board| self.search.fewest_flips(board, captain, doctor)),
        ))
    }
}
