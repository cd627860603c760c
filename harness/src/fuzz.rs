//! What the fuzz targets check. No fuzz engine is known here, so plain tests run the same code.

use arbitrary::Unstructured;

use crate::builtin::answer_of;
use crate::codec;
use crate::grid::Grid;
use crate::lineup::{Disagreement, Lineup};
use crate::read::Sizes;
use crate::subject::{Outcome, catch_panic};

impl Lineup {
    /// Decodes a grid, and holds every solver against the reference on it.
    pub fn fuzz_grid(&self, bytes: &[u8]) -> Result<(), Box<Disagreement>> {
        let (grid, margins) = codec::decode(&self.puzzle.shape, Unstructured::new(bytes));
        self.diff(&grid, margins)
    }

    /// The two grids that [`fuzz_grid`](Self::fuzz_grid) runs for these bytes: bare and embedded.
    pub fn decode(&self, bytes: &[u8]) -> [Grid; 2] {
        let (grid, margins) = codec::decode(&self.puzzle.shape, Unstructured::new(bytes));
        let (embedded, _) = self.embed(&grid, margins, 0);
        [grid, embedded]
    }

    /// The bytes that decode to this grid, unless a side is longer than 256.
    pub fn encode(&self, grid: &Grid) -> Option<Vec<u8>> {
        codec::encode(&self.puzzle.shape, grid)
    }

    /// Feeds raw bytes to the tolerant reader and to each strict parser, whole and in pieces. They
    /// must agree on what an input is, and on its answer.
    pub fn fuzz_text(&self, bytes: &[u8]) -> Result<(), String> {
        let complaint = catch_panic(|| self.text_complaint(bytes)).unwrap_or_else(|panic| Some(panic.detail));
        complaint.map_or(Ok(()), |what| {
            Err(format!("{}: {what}, on \"{}\"", self.puzzle.name, bytes.escape_ascii()))
        })
    }

    fn text_complaint(&self, bytes: &[u8]) -> Option<String> {
        let read = self.puzzle.read(bytes, Sizes::Oversized).map(|input| self.puzzle.write(&input));
        let expected =
            read.as_ref().map(|text| self.builtin.reference_answer(text)).map_err(ToString::to_string);
        let is_clean = read.is_ok_and(|text| text.as_bytes() == bytes);
        for (index, (name, make)) in (self.builtin.backends)().into_iter().enumerate() {
            let mut solver = make();
            if solver.solve(bytes).is_ok() != is_clean {
                return Some(format!("{name} {} the text", if is_clean { "refuses" } else { "accepts" }));
            }
            let piece = 1 + (bytes.len() + index) % 23;
            let streamed =
                self.builtin.solve_with(solver.as_mut(), bytes, piece).map_err(|error| error.to_string());
            if streamed != expected {
                return Some(format!(
                    "the reader and the reference say {expected:?}, but {name} says {streamed:?}"
                ));
            }
            if let (true, Ok(answer)) = (is_clean, &expected)
                && answer_of(solver.as_mut(), &String::from_utf8_lossy(bytes)) != Outcome::answer(*answer)
            {
                return Some(format!("{name} does not say {answer} when it is used again"));
            }
        }
        None
    }
}
