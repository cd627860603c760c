//! What sample inputs suggest, in the terms of version 1.

use std::io::Read;

use super::format::{Batch, Field, Format, Records, Section};
use super::raise::{has_cells, raise};
use super::shape::{Cell, Item, List, Shape};
use crate::input::infer::findings::{Doubt, Findings};
use crate::input::{Alphabet, Input, ReadError, Span, numbered_lines};

/// What some samples suggest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sketch {
    /// Their layout.
    pub format: Format,
    /// The narrowest shape that has them all.
    pub seen: Shape,
    /// Whether the samples would also fit with rows and columns swapped.
    pub may_be_swapped: bool,
    /// Whether the rows look like a list of coordinates or edges, which fits only by chance.
    pub may_be_list: bool,
}

impl Sketch {
    /// A sample as people really save it, as clean lines of words.
    pub fn clean(source: impl Read) -> Result<String, ReadError> {
        Ok(Self::join(&Self::lines(source)?))
    }

    /// The lines of a sample that are not blank, with their numbers and with single spaces.
    pub fn lines(source: impl Read) -> Result<Vec<(usize, String)>, ReadError> {
        numbered_lines(source)
    }

    /// Such lines as text, with one blank line wherever the sample had any between them.
    pub fn join(lines: &[(usize, String)]) -> String {
        let is_apart = lines.windows(2).map(|pair| pair[1].0 > pair[0].0 + 1).chain([false]);
        lines
            .iter()
            .zip(is_apart)
            .flat_map(|((_, line), is_apart)| [line.as_str(), if is_apart { "\n\n" } else { "\n" }])
            .collect()
    }

    /// The likeliest reading that fits nearly all of the samples, or `None` if they are no grids.
    pub fn infer(samples: &[&str]) -> Option<Self> {
        const MOST_SHARES_TRIED: usize = 8;
        let most_odd = samples.len() / 10;
        // Of more shares than there are odd samples, one has none.
        let like_share = |first: usize| {
            let share: Vec<_> = samples.iter().copied().skip(first).step_by(most_odd + 1).collect();
            let findings = Findings::among(has_cells, &share, &[])?;
            let fitting: Vec<_> = samples.iter().copied().filter(|text| findings.fit(text)).collect();
            (1..=most_odd).contains(&(samples.len() - fitting.len())).then(|| Self::of_all(&fitting))?
        };
        Self::of_all(samples).or_else(|| (0..=most_odd).take(MOST_SHARES_TRIED).find_map(like_share))
    }

    fn of_all(samples: &[&str]) -> Option<Self> {
        let findings = Findings::among(has_cells, samples, &[])?;
        let (format, seen) = raise(&findings)?;
        let [may_be_swapped, may_be_list] =
            [Doubt::MayBeSwapped, Doubt::MayBeList].map(|doubt| findings.doubts.contains(&doubt));
        Some(Self { format, seen, may_be_swapped, may_be_list })
    }

    /// Two shapes for a problem whose validator has the last word: one with no rule but the layout,
    /// and one that also has the markers, fixed cells and coordinates that were seen.
    pub fn open_shapes(&self) -> (Shape, Shape) {
        let (format, mut hint) = (&self.format, self.seen.clone());
        let is_square = format.states(Field::Side);
        for (lens, is_stated) in [
            (&mut hint.grids, format.batch != Batch::Single),
            (&mut hint.layers, format.states(Field::Layers)),
            (&mut hint.rows, format.states(Field::Rows) || is_square),
            (&mut hint.cols, format.states(Field::Cols) || is_square),
        ] {
            if is_stated {
                *lens = 1..=lens.end().saturating_mul(100);
            }
        }
        // A folder's random inputs are often tiny, and its largest test must still be read.
        for (sides, field) in [(&mut hint.rows, Field::Rows), (&mut hint.cols, Field::Cols)] {
            if is_square || format.states(field) {
                *sides = 1..=Input::MOST_VALUES.isqrt().max(*sides.end());
            }
        }
        for list in &mut hint.lists {
            list.lens = usize::from(!format.states(Field::ListLen(0)))..=list.lens.end().saturating_mul(100);
        }
        let is_one_word = format.sections.contains(&Section::List(0, Records::Letters));
        let longest_side = *hint.rows.end().max(hint.cols.end());
        let mut wide = Shape {
            alphabet: widened_alphabet(&hint.alphabet, format.spaced),
            quotas: vec![],
            fixed: vec![],
            lists: hint.lists.iter().map(|list| widened_list(list, !is_one_word, longest_side)).collect(),
            ..hint.clone()
        };
        wide.params.iter_mut().for_each(|param| param.span = widened(param.span));
        wide.spots.iter_mut().for_each(|spot| spot.on.clear());
        (wide, hint)
    }
}

/// The alphabet with the values that samples may well have missed, after those that they have.
fn widened_alphabet(alphabet: &Alphabet, is_spaced: bool) -> Alphabet {
    match alphabet {
        Alphabet::Numbers(span) => {
            let (span, limit) = (widened(*span), i64::from(Cell::MAX));
            Alphabet::Numbers(Span {
                min: span.min.max(-limit),
                max: span.max.min(if is_spaced { limit } else { 9 }),
            })
        }
        Alphabet::Tiles(tiles) => {
            let seen: Vec<String> = tiles.iter().map(|tile| tile.symbol.clone()).collect();
            let is_common =
                |class: &Vec<String>| class.iter().filter(|symbol| seen.contains(symbol)).count() >= 5;
            let classes =
                ['0'..='9', 'A'..='Z', 'a'..='z'].map(|class| class.map(String::from).collect::<Vec<_>>());
            let unseen =
                classes.into_iter().filter(is_common).flatten().filter(|symbol| !seen.contains(symbol));
            Alphabet::of_symbols(seen.iter().cloned().chain(unseen))
        }
    }
}

/// The list with nothing but plain values, among them those that samples may well have missed.
fn widened_list(list: &List, is_spaced: bool, longest_side: usize) -> List {
    let item = |item: &Item| match item {
        Item::Value(alphabet) => widened_alphabet(alphabet, is_spaced),
        Item::Row | Item::Col => Alphabet::Numbers(Span { min: 0, max: longest_side as i64 }),
    };
    List { items: list.items.iter().map(item).map(Item::Value).collect(), ..list.clone() }
}

/// Down to 0, and ten times as far out.
fn widened(span: Span) -> Span {
    Span { min: span.min.min(0).saturating_mul(10), max: span.max.max(1).saturating_mul(10) }
}
