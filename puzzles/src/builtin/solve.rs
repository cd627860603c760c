//! From a user's file to the optimized solver's answer, without ever holding the file.

use std::fmt;
use std::io::{self, ErrorKind, Read};

use gridiff_harness::check::NO_ROUTE;
use gridiff_harness::input::{Grid, ReadError, write_rows};
use gridiff_solvers::{ParseError, Solver};

use crate::builtin::description::Builtin;

/// A smaller buffer costs more calls to read, and a larger one more page faults.
const BUFFER: usize = 64 * 1024;

/// Why a file has no answer.
#[derive(Debug)]
pub enum SolveError {
    /// It cannot be read.
    Io(io::Error),
    /// It is not an input of the puzzle.
    Input(ReadError),
    /// The reader and the solver disagree on what an input is, which is a bug in gridiff.
    Refused(ParseError),
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Input(error) => error.fmt(f),
            Self::Refused(error) => write!(f, "the solver refused a valid input: {error}"),
        }
    }
}

impl std::error::Error for SolveError {}

impl Builtin {
    /// The optimized solver's answer to an input as people really save it.
    pub fn solve(&self, source: impl Read) -> Result<i64, SolveError> {
        self.solve_with((self.solver)().as_mut(), source, BUFFER)
    }

    /// Clean text goes straight to the strict solver. At the first line that it refuses, the tolerant
    /// reader takes over, with the solver's copy of the lines before: a pipe cannot be read twice.
    pub(crate) fn solve_with(
        &self,
        solver: &mut dyn Solver,
        mut source: impl Read,
        buffer_len: usize,
    ) -> Result<i64, SolveError> {
        let mut buffer = vec![0; buffer_len];
        let mut filled = 0;
        solver.reset();
        let unread = loop {
            if filled == buffer.len() {
                buffer.resize(2 * filled, 0);
            }
            let count = match source.read(&mut buffer[filled..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                count => count.map_err(SolveError::Io)?,
            };
            filled += count;
            if count == 0 {
                if filled == 0
                    && let Ok(answer) = solver.finish()
                {
                    return Ok(answer.map_or(NO_ROUTE, i64::from));
                }
                // A terminal would wait for a second end of input.
                return self.solve_unclean(solver, &buffer[..filled]);
            }
            match solver.feed(&buffer[..filled]) {
                Ok(0) => {}
                Ok(taken) => {
                    buffer.copy_within(taken..filled, 0);
                    filled -= taken;
                }
                Err(error) => break error.accepted()..filled,
            }
        };
        self.solve_unclean(solver, buffer[unread].chain(source))
    }

    #[cold]
    fn solve_unclean(&self, solver: &mut dyn Solver, rest: impl Read) -> Result<i64, SolveError> {
        let alphabet = &self.grid_shape().alphabet;
        let mut accepted = Vec::new();
        solver.write_accepted(&mut accepted);
        solver.reset();
        let mut line = String::new();
        let mut is_first_row = true;
        let mut fed = Ok(0);
        let mut feed_row = |grid: &mut Grid| {
            line.clear();
            if is_first_row {
                line = format!("{} {}\n", grid.rows, grid.cols);
                is_first_row = false;
            }
            write_rows(&mut line, alphabet, self.is_spaced(), &grid.cells, grid.cols);
            grid.cells.clear();
            if fed.is_ok() {
                fed = solver.feed(line.as_bytes());
            }
        };
        self.schema().read_by_row(&mut accepted.chain(rest), &mut feed_row).map_err(SolveError::Input)?;
        fed.map_err(SolveError::Refused)?;
        let answer = solver.finish().map_err(SolveError::Refused)?;
        Ok(answer.map_or(NO_ROUTE, i64::from))
    }
}
