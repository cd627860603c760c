//! Cuts chunks of judge text into a header and rows, the same way for every puzzle.

use crate::backend::Backend;
use crate::error::{Cause, ParseError};
use crate::header::{self, Shape};

/// What a puzzle adds to the shared line handling: its rows and its search.
pub(crate) trait Puzzle {
    /// The most cells that a header may announce.
    const MAX_CELLS: usize;

    /// A puzzle that has allocated nothing yet.
    fn new(backend: Backend) -> Self;

    /// The bytes in a row of `cols` tiles, without the newline.
    fn row_len(cols: usize) -> usize;

    /// Starts an empty grid. Memory is taken as rows arrive, since a header can lie.
    fn begin(&mut self, shape: Shape);

    /// Stores the next row, given as [`row_len`](Self::row_len) bytes. An error changes nothing.
    fn push_row(&mut self, row: usize, text: &[u8]) -> Result<(), Cause>;

    /// Appends the text of a stored row, without the newline.
    fn write_row(&self, row: usize, out: &mut Vec<u8>);

    /// Searches the complete grid. Once this has succeeded it is not called again.
    fn search(&mut self) -> Result<Option<u32>, Cause>;
}

/// A puzzle, and how far its text has been read.
pub(crate) struct Stream<P> {
    puzzle: P,
    progress: Progress,
}

#[derive(Default)]
struct Progress {
    shape: Option<Shape>,
    rows: usize,
    /// How much of the unfinished row is known to hold no newline. Without this, a huge row offered
    /// again with each chunk would take quadratic time.
    scanned: usize,
    answer: Option<Option<u32>>,
}

impl<P: Puzzle> Stream<P> {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { puzzle: P::new(backend), progress: Progress::default() }
    }

    pub(crate) fn reset(&mut self) {
        self.progress = Progress::default();
    }

    pub(crate) fn feed(&mut self, text: &[u8]) -> Result<usize, ParseError> {
        let mut rest = text;
        let outcome = self.take_lines(&mut rest);
        let accepted = text.len() - rest.len();
        outcome.map(|()| accepted).map_err(|cause| ParseError { line: self.lines() + 1, accepted, cause })
    }

    pub(crate) fn write_accepted(&self, out: &mut Vec<u8>) {
        let Some(Shape { rows, cols }) = self.progress.shape else { return };
        out.extend_from_slice(format!("{rows} {cols}\n").as_bytes());
        for row in 0..self.progress.rows {
            self.puzzle.write_row(row, out);
            out.push(b'\n');
        }
    }

    pub(crate) fn finish(&mut self) -> Result<Option<u32>, ParseError> {
        let lines = self.lines();
        let error = |line, cause| ParseError { line, accepted: 0, cause };
        match self.progress {
            Progress { answer: Some(answer), .. } => Ok(answer),
            Progress { shape: None, .. } => Err(error(1, Cause::Header)),
            Progress { shape: Some(shape), rows, .. } if rows < shape.rows => {
                Err(error(lines + 1, Cause::MissingRow))
            }
            _ => {
                let answer = self.puzzle.search().map_err(|cause| error(lines, cause))?;
                self.progress.answer = Some(answer);
                Ok(answer)
            }
        }
    }

    fn lines(&self) -> usize {
        usize::from(self.progress.shape.is_some()) + self.progress.rows
    }

    /// Advances `text` past each line that is accepted.
    fn take_lines(&mut self, text: &mut &[u8]) -> Result<(), Cause> {
        let shape = match self.progress.shape {
            Some(shape) => shape,
            None => {
                let Some((shape, rest)) = header::parse(text, P::MAX_CELLS)? else { return Ok(()) };
                self.puzzle.begin(shape);
                self.progress.shape = Some(shape);
                *text = rest;
                shape
            }
        };
        let len = P::row_len(shape.cols);
        let wrong_length = Cause::RowLength { cols: shape.cols };
        while self.progress.rows < shape.rows {
            let scanned = std::mem::take(&mut self.progress.scanned);
            // The header says where the newline must be, so clean rows are never searched for it.
            match text.get(len) {
                Some(b'\n') => {}
                Some(_) => return Err(wrong_length),
                None if text.get(scanned..).unwrap_or(text).contains(&b'\n') => return Err(wrong_length),
                None => {
                    self.progress.scanned = text.len();
                    return Ok(());
                }
            }
            let row = &text[..len];
            if let Err(cause) = self.puzzle.push_row(self.progress.rows, row) {
                return Err(if row.contains(&b'\n') { wrong_length } else { cause });
            }
            self.progress.rows += 1;
            *text = &text[len + 1..];
        }
        if text.is_empty() { Ok(()) } else { Err(Cause::TrailingText) }
    }
}
