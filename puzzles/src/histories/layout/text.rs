//! Bytes as raw text for the parsers.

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
        let whole = Feed::whole(bytes);
        let pieces = (0..bytes.len()).step_by((1 + bytes.len() % 23).max(bytes.len() / 64));
        let before_newlines = lines(bytes).into_iter().map(|line| line.end - 1);
        History::new([whole.clone(), whole.clone().cut_at(pieces), whole.cut_at(before_newlines)])
    }

    /// The small stored cases, rows that end at each edge and at the judge's limit, and the largest headers.
    fn seeds(&self, set: &SolverSet, stored: &[Grid], random: &mut Random) -> Vec<Vec<u8>> {
        let stored = stored.iter().take(8).map(|grid| set.write_grid(grid).into_bytes());
        let wide = [16, 32, 63, 64, 65, 128, usize::MAX]
            .into_iter()
            .filter_map(|cols| valid_text(set, (2, cols), random));
        let limit = OVERSIZE * set.shape.max_cells();
        let headers = [(1, limit), (limit, 1), (1, limit + 1), (limit / 2 + 1, 2)];
        stored
            .chain(wide)
            .chain(headers.map(|(rows, cols)| format!("{rows} {cols}\n").into_bytes()))
            .collect()
    }

    fn mutate(&self, set: &SolverSet, _: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        random.percent(10).then_some(())?;
        let mut text = valid_text(set, few_wide_rows(&set.shape, random), random)?;
        Damage::random(set, random).apply(set, &mut text);
        Some(text)
    }

    /// The first lines of one, and the last of the other.
    fn cross(&self, _: &SolverSet, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let mut any_line = |text| {
            Some(lines(text))
                .filter(|lines| !lines.is_empty())
                .map(|lines| lines[random.below(lines.len())].clone())
        };
        Some([&one[..any_line(one)?.end], &other[any_line(other)?.start..]].concat())
    }
}
