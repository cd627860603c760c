//! What may come next in a layout, going by a look at the samples. Reading them has the last word.

use super::cursor::SampleCursor;
use super::layout::{Form, Id, Item, Length, Part, Points, RepeatCount, RepeatItem, numbered};
use super::sample::{SampleLine, number};

/// A longer line is an array.
const MOST_WORDS: usize = 8;
// The single words that may stand before an array on its line, and after it.
const MOST_LEADING_WORDS: usize = 3;
const MOST_TRAILING_WORDS: usize = 1;
/// Only this many of the latest numbers are tried as lengths.
const MOST_SIZES: usize = 10;
/// A number is multiplied by, and added to, only this many before it.
const MOST_PARTNERS: usize = 2;
/// The factor and the offset of each length that is tried of one number.
const LINEAR_LENGTHS: [(i64, i64); 10] =
    [(1, 0), (1, -1), (1, 1), (1, -2), (1, 2), (2, 0), (2, -1), (2, 1), (3, 0), (4, 0)];
/// Nearly any expression can come to less, so such a fit says nothing.
const LEAST_TELLING_LENGTH: usize = 3;
/// Fewer lines or words than this are listed one by one, unless a number counts them.
const LEAST_FIXED_LENGTH: usize = 3;
/// How far to look for a line that ends a list, or for the end of a run of similar lines.
const LOOKAHEAD: usize = 200;
const LAST_WORDS: [&str; 9] = ["end", "endofinput", "eof", "stop", "quit", "#", "*", ".", "$"];
/// A wider line of zeros ends no list within the input.
const MOST_FILLERS: usize = 4;
/// In fewer samples, a line is too easily taken for the end of a list.
const MANY_SAMPLES: usize = 4;

/// The lengths that these numbers can state.
fn lengths(sizes: &[Id]) -> Vec<Length> {
    let mut found = Vec::new();
    for (index, &of) in sizes.iter().enumerate() {
        found.extend(LINEAR_LENGTHS.map(|(factor, offset)| Length::Linear { of, factor, offset }));
        found.extend([0, -1].map(|offset| Length::PowerOfTwo { of, offset }));
        found.push(Length::Product(of, of));
        for &earlier in &sizes[index.saturating_sub(MOST_PARTNERS)..index] {
            found.extend([Length::Product(earlier, of), Length::Sum(earlier, of)]);
        }
    }
    found
}

/// Proposes items for one place in a layout, as each sample has reached it.
pub(super) struct Proposer<'s, 'a> {
    /// Shortest sample first.
    cursors: &'s [SampleCursor<'a>],
    sizes: Vec<Id>,
    lengths: Vec<Length>,
}

impl<'s, 'a> Proposer<'s, 'a> {
    pub(super) fn new(cursors: &'s [SampleCursor<'a>], visible: &[Id]) -> Self {
        let is_size = |&id: &Id| cursors.iter().all(|cursor| cursor.length(Length::of(id)).is_some());
        let mut sizes: Vec<_> = visible.iter().copied().filter(is_size).collect();
        sizes.drain(..sizes.len().saturating_sub(MOST_SIZES));
        let is_telling = |&length: &Length| {
            let mut values = cursors.iter().filter_map(|cursor| cursor.length(length));
            length.is_usual() || values.any(|value| value >= LEAST_TELLING_LENGTH)
        };
        Self { cursors, lengths: lengths(&sizes).into_iter().filter(is_telling).collect(), sizes }
    }

    /// The ways to read the next line, with ids from `first`.
    pub(super) fn lines(&self, first: Id) -> Vec<Vec<Part>> {
        // An empty array or list has no line, so one sample may show the line after it instead.
        let widest =
            self.cursors.iter().max_by_key(|cursor| cursor.rest().first().map(|line| line.words.len()));
        let middle = self.cursors.get(self.cursors.len() / 2);
        let mut found = vec![numbered([Form::Rest], first)];
        for cursor in [widest, middle, self.cursors.last()].into_iter().flatten() {
            let Some(line) = cursor.rest().first() else { continue };
            for forms in (NextLine { cursor, words: &line.words, first, lengths: &self.lengths }).forms() {
                let parts = numbered(forms, first);
                if !found.contains(&parts) {
                    found.push(parts);
                }
            }
        }
        found
    }

    /// The counts of repeats that may start here.
    /// `outer_repetitions` is what the innermost open block has in the last sample.
    pub(super) fn counts(&self, outer_repetitions: Option<usize>) -> Vec<RepeatCount> {
        let fixed = self.fixed_counts(outer_repetitions).into_iter().map(|count| Length::Fixed(count as i64));
        let mut counts: Vec<_> = self.lengths.iter().copied().chain(fixed).map(RepeatCount::Stated).collect();
        counts.extend(self.last_lines().into_iter().map(RepeatCount::Until));
        if outer_repetitions.is_none() {
            counts.push(RepeatCount::UntilEnd);
        }
        counts.retain(|count| {
            self.cursors.iter().all(|cursor| cursor.rows(count).is_some())
                && self.cursors.iter().any(|cursor| cursor.has_rows(count))
        });
        counts
    }

    /// The runs of similar lines that start here, and an equal share of the rest for each repetition.
    fn fixed_counts(&self, outer_repetitions: Option<usize>) -> Vec<usize> {
        let left = self.cursors.last().map_or(0, |cursor| cursor.rest().len());
        let mut counts = vec![
            self.shortest_run(|line| line.words.len()),
            self.shortest_run(|line| (line.words.len(), number(line.words[0]).is_some())),
            self.shortest_run(|line| (line.words.len(), line.words[0].len())),
            left / outer_repetitions.unwrap_or(1).max(1),
        ];
        counts.retain(|count| (LEAST_FIXED_LENGTH..LOOKAHEAD).contains(count));
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    /// How many lines of one likeness come next in every sample.
    fn shortest_run<T: PartialEq>(&self, likeness: impl Fn(&SampleLine) -> T) -> usize {
        let run = |cursor: &SampleCursor| {
            let rest = cursor.rest();
            rest.iter().take(LOOKAHEAD).take_while(|line| likeness(line) == likeness(&rest[0])).count()
        };
        self.cursors.iter().map(run).min().unwrap_or(0)
    }

    /// Lines that may end a repeat: the sample's last, and the first that has only 0 or only -1.
    fn last_lines(&self) -> Vec<Vec<String>> {
        let Some(shortest) = self.cursors.first() else { return vec![] };
        let has_many_samples = self.cursors.len() >= MANY_SAMPLES;
        let mut found = Vec::new();
        if let Some(last) = shortest.rest().last()
            && last.words.len() <= MOST_WORDS
            && (has_many_samples || looks_like_end(last))
        {
            found.push(&last.words);
        }
        if has_many_samples {
            for filler in ["0", "-1"] {
                let mut ahead = shortest.rest().iter().take(LOOKAHEAD);
                if let Some(line) = ahead.find(|line| is_filled_with(line, filler)) {
                    found.push(&line.words);
                }
            }
        }
        found.sort();
        found.dedup();
        found.iter().map(|words| words.iter().map(|&word| word.into()).collect()).collect()
    }

    /// Grids whose layers and rows are both stated.
    pub(super) fn layers(&self, id: Id) -> Vec<Item> {
        let repeat = |id, size, body| {
            Item::Repeat(RepeatItem { id, count: RepeatCount::Stated(Length::of(size)), body: vec![body] })
        };
        let rows_id = id + 1;
        let cells_id = id + 2;
        let mut found = Vec::new();
        for row in self.lines(cells_id) {
            let [cells] = row[..] else { continue };
            if cells.length().and_then(Length::as_variable).is_none() {
                continue;
            }
            for &layers in &self.sizes {
                for &rows in &self.sizes {
                    found.push(repeat(id, layers, repeat(rows_id, rows, Item::Line(row.clone()))));
                }
            }
        }
        found
    }

    /// Lists of cells. Both sides must be stated: `N M` and M pairs is far more often a graph than a square
    /// grid.
    pub(super) fn points(&self, id: Id) -> Vec<Item> {
        let mut found = Vec::new();
        for (&rows, &cols) in self.sizes.iter().zip(self.sizes.iter().skip(1)) {
            for &count in self.sizes.iter().filter(|&&count| count != rows && count != cols) {
                for (col_first, base) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
                    found.push(Item::Points(Points { id, rows, cols, count, col_first, base }));
                }
            }
        }
        found
    }
}

fn looks_like_end(line: &SampleLine) -> bool {
    let has_no_amount = line.words.iter().all(|word| number(word).is_some_and(|value| value <= 0));
    has_no_amount || LAST_WORDS.contains(&line.words.concat().to_lowercase().as_str())
}

fn is_filled_with(line: &SampleLine, filler: &str) -> bool {
    line.words.len() <= MOST_FILLERS && line.words.iter().all(|&word| word == filler)
}

/// The line at which one sample's cursor stands.
struct NextLine<'s, 'a> {
    cursor: &'s SampleCursor<'a>,
    words: &'s [&'a str],
    /// The id of its first word.
    first: Id,
    /// Those that earlier lines can state.
    lengths: &'s [Length],
}

impl NextLine<'_, '_> {
    /// The ways to share it among variables.
    fn forms(&self) -> Vec<Vec<Form>> {
        let width = self.words.len();
        let mut found = Vec::new();
        if width <= MOST_WORDS {
            found.push(vec![Form::Word; width]);
            // The last word may be a string whose length is stated, as in `3 abc`.
            let leading = width - 1;
            let characters = self.words[leading].chars().count();
            for length in self.lengths_equal_to(characters, leading) {
                found.push(among_words(leading, Form::Characters(length), 0));
            }
            if width == 1 && characters >= LEAST_FIXED_LENGTH {
                found.push(vec![Form::Characters(Length::Fixed(characters as i64))]);
            }
        }
        if width >= LEAST_FIXED_LENGTH {
            found.push(vec![Form::Words(Length::Fixed(width as i64))]);
        }
        for leading in 0..=MOST_LEADING_WORDS {
            for trailing in 0..=MOST_TRAILING_WORDS {
                self.add_arrays(leading, trailing, &mut found);
            }
        }
        found
    }

    /// Adds the ways to read it as an array between so many single words.
    fn add_arrays(&self, leading: usize, trailing: usize, found: &mut Vec<Vec<Form>>) {
        let Some(len) = self.words.len().checked_sub(leading + trailing) else { return };
        for length in self.lengths_equal_to(len, leading) {
            found.push(among_words(leading, Form::Words(length), trailing));
        }
        // As in `2 x1 y1 x2 y2`.
        if leading > 0 && trailing == 0 && len % 2 == 0 {
            for length in self.lengths_equal_to(len / 2, leading) {
                found.push(among_words(leading, Form::Pairs(length), 0));
            }
        }
    }

    /// For an array after `leading` single words. Only one that starts its line has an expression for its length.
    fn lengths_equal_to(&self, len: usize, leading: usize) -> impl Iterator<Item = Length> {
        let own = (self.first..self.first + leading).map(Length::of);
        let earlier =
            self.lengths.iter().copied().filter(move |length| leading == 0 || length.as_variable().is_some());
        own.chain(earlier).filter(move |length| length.value(|id| self.number(id)) == Some(len as i64))
    }

    /// The value of a word of this line, or of an earlier one.
    fn number(&self, id: Id) -> Option<i64> {
        match id.checked_sub(self.first) {
            Some(index) => number(self.words[index]),
            None => self.cursor.number(id),
        }
    }
}

fn among_words(leading: usize, array: Form, trailing: usize) -> Vec<Form> {
    let mut forms = vec![Form::Word; leading + 1 + trailing];
    forms[leading] = array;
    forms
}
