//! Bytes as raw text for the parsers.

use std::ops::Range;

use gridiff_harness::history::{Feed, History};
use gridiff_harness::input::{Grid, OVERSIZE, Random};

use super::codec::Layout;
use super::damage::{Damage, lines};
use super::recipe::Recipe;
use super::sizes::few_wide_rows;
use crate::histories::SolverSet;

pub(crate) struct Texts;

fn valid_text(set: &SolverSet, (rows, cols): (usize, usize), random: &mut Random) -> Option<Vec<u8>> {
    let mut recipe = Recipe::random(set, cols, random);
    recipe.size = set.shape.clamp_size(rows, cols);
    Some(set.write_grid(&recipe.grid(set)?).into_bytes())
}

fn any_line(text: &[u8], random: &mut Random) -> Option<Range<usize>> {
    let lines = lines(text);
    if lines.is_empty() {
        return None;
    }
    Some(lines[random.below(lines.len())].clone())
}

impl Layout for Texts {
    fn suffix(&self) -> &'static str {
        ""
    }

    /// Room for three of Dream's widest rows, and a damaged copy of one.
    fn max_len(&self) -> usize {
        8192
    }

    /// The text in one chunk, in pieces of one length, and cut before each newline.
    fn decode(&self, _: &SolverSet, bytes: &[u8]) -> History {
        const PIECE_LENGTHS: usize = 23;
        /// A long text gets about this many pieces.
        const PIECES: usize = 64;
        let whole = Feed::whole(bytes);
        let piece_len = (1 + bytes.len() % PIECE_LENGTHS).max(bytes.len() / PIECES);
        let pieces = (0..bytes.len()).step_by(piece_len);
        let before_newlines = lines(bytes).into_iter().map(|line| line.end - 1);
        History::new([whole.clone(), whole.clone().cut_at(pieces), whole.cut_at(before_newlines)])
    }

    /// The small stored cases, rows that end at each edge and at the judge's limit, and the largest headers.
    fn seeds(&self, set: &SolverSet, stored: &[Grid], random: &mut Random) -> Vec<Vec<u8>> {
        const MOST_STORED: usize = 8;
        let mut seeds = Vec::new();
        for grid in stored.iter().take(MOST_STORED) {
            seeds.push(set.write_grid(grid).into_bytes());
        }
        for cols in [16, 32, 63, 64, 65, 128, usize::MAX] {
            if let Some(text) = valid_text(set, (2, cols), random) {
                seeds.push(text);
            }
        }
        let limit = OVERSIZE * set.shape.max_cells();
        for (rows, cols) in [(1, limit), (limit, 1), (1, limit + 1), (limit / 2 + 1, 2)] {
            seeds.push(format!("{rows} {cols}\n").into_bytes());
        }
        seeds
    }

    fn mutate(&self, set: &SolverSet, _: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        const OWN_TURN_PERCENT: usize = 10;
        if !random.percent(OWN_TURN_PERCENT) {
            return None;
        }
        let mut text = valid_text(set, few_wide_rows(&set.shape, random), random)?;
        Damage::random(set, random).apply(set, &mut text);
        Some(text)
    }

    /// The first lines of one, and the last of the other.
    fn cross(&self, _: &SolverSet, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let end = any_line(one, random)?.end;
        let start = any_line(other, random)?.start;
        Some([&one[..end], &other[start..]].concat())
    }
}
